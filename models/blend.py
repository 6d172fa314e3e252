"""Mixes the weights of a tuned model with those of the model that it started from.

Tuning teaches new styles and loses a few old ones. A weighted mean of the two models keeps most of both.
"""

import argparse
import json
from pathlib import Path

import onnx
from onnx import numpy_helper


def weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    """In the order in which they are used, since their names change when a layer is added."""
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    return [stored.pop(name) for node in model.graph.node for name in node.input if name in stored]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the model from which train.py --tune started")
    parser.add_argument("tuned", type=Path)
    parser.add_argument("mixture", type=Path, help="the file to write")
    parser.add_argument("--share", type=float, default=0.65, help="the tuned model's share")
    options = parser.parse_args()
    start, tuned = onnx.load(options.start), onnx.load(options.tuned)
    # Layers and classes that were added come last, and keep their tuned weights.
    for old_tensor, tensor in zip(weights(start), weights(tuned), strict=False):
        old, mixed = numpy_helper.to_array(old_tensor), numpy_helper.to_array(tensor).copy()
        mixed[: len(old)] = options.share * mixed[: len(old)] + (1 - options.share) * old
        tensor.raw_data = mixed.tobytes()
    recipe = json.loads(next((note.value for note in tuned.metadata_props if note.key == "recipe"), "{}"))
    onnx.helper.set_model_props(tuned, {"recipe": json.dumps(recipe | {"blend": options.share})})
    onnx.save(tuned, options.mixture, format="protobuf")


if __name__ == "__main__":
    main()
