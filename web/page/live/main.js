// The live view.
