"""Copies a trained model to the file that is compiled in, with its kernels rounded so that they compress well.

The static site must carry all the models, and they are rounded here so that it reads with the command's own weights.
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

# A filter's step is about its typical weight over two to this power. The weights move by 0.5%, and take 10 bits each.
BITS = 6
# Every later crop follows from the centres, so their least change can tip a close reading either way.
FINER = {"centres": 12}


def rounded(kernel: np.ndarray, bits: int) -> np.ndarray:
    typical = np.sqrt(np.square(kernel).mean(axis=tuple(range(1, kernel.ndim)), keepdims=True))
    step = np.exp2(np.rint(np.log2(typical + 1e-12)) - bits)
    # Adding zero leaves no negative zeros.
    result: np.ndarray = (np.rint(kernel / step) * step + 0).astype(np.float32)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trained", type=Path)
    parser.add_argument("shipped", type=Path, help="the file to write")
    options = parser.parse_args()
    model = onnx.load(options.trained)
    bits = FINER.get(options.shipped.stem, BITS)
    kernels = {node.input[1] for node in model.graph.node if node.op_type == "Conv"}
    for tensor in model.graph.initializer:
        if tensor.name in kernels:
            tensor.raw_data = rounded(numpy_helper.to_array(tensor), bits).tobytes()
    onnx.save(model, options.shipped, format="protobuf")


if __name__ == "__main__":
    main()
