//! What is printed, as a puzzle: the kinds, the words that state them, and the interpreter. It sees no pixels.

pub(crate) mod interpret;
pub(crate) mod kinds;
pub(crate) mod verdict;
pub(crate) mod wording;

pub use kinds::Kind;
