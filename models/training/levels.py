"""Brings crops to the levels that the networks know, as the reader does. `tools/check_crops.py` holds the two alike."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .alphabet import CELL_PIXELS

# `src/vision/marks/rectify.rs` has the same figures, with their reasons.
PAPER_QUANTILE, INK_QUANTILE, CELL_QUANTILE = 0.85, 0.99, 0.7
LEAST_CONTRAST, DEEP_SHADOW, DEEPEST_SHADOW = 0.2, 0.6, 0.13
SAMPLE_STEP = 7
LUMA = np.array([0.299, 0.587, 0.114], np.float32)

Extent = tuple[slice, slice]  # the rows and columns of cells that the board takes in a picture


def quantile(values: np.ndarray, share: float, axis: int = 0) -> np.ndarray:
    index = int((values.shape[axis] - 1) * share)
    return np.partition(values, index, axis).take(index, axis)


def samples(picture: np.ndarray, board: Extent) -> np.ndarray:
    """Some pixels of each cell of the board, by row, column, pixel and channel."""
    rows, columns = (length // CELL_PIXELS for length in picture.shape[:2])
    cells = picture.reshape(rows, CELL_PIXELS, columns, CELL_PIXELS, 3).swapaxes(1, 2)[board]
    down, across = np.divmod(np.arange(0, CELL_PIXELS**2, SAMPLE_STEP), CELL_PIXELS)
    return cells[:, :, down, across]


def lift_shadows(picture: np.ndarray, board: Extent) -> np.ndarray:
    lit = np.rint(quantile(samples(picture, board) @ LUMA, CELL_QUANTILE, axis=2))
    for extreme in (np.max, np.min):
        lit = extreme(sliding_window_view(np.pad(lit, 1, "edge"), (3, 3)), axis=(2, 3))
    brightest = max(float(quantile(lit.ravel(), PAPER_QUANTILE)), 1)
    gains = np.where(lit < DEEPEST_SHADOW * brightest, 1, np.maximum(DEEP_SHADOW * brightest / np.maximum(lit, 1), 1))
    if (gains == 1).all():
        return picture

    def weights(axis: int) -> np.ndarray:
        at = (np.arange(picture.shape[axis]) + 0.5) / CELL_PIXELS - 0.5 - board[axis].start
        return np.maximum(1 - abs(at.clip(0, lit.shape[axis] - 1)[:, None] - np.arange(lit.shape[axis])), 0)

    return picture * (weights(0) @ gains @ weights(1).T).astype(np.float32)[..., None]


def ink_levels(picture: np.ndarray, board: Extent) -> np.ndarray:
    """Flattened cells for `sites`: 0 is the board's paper and 1 its darkest ink."""
    picture = lift_shadows(picture.astype(np.float32), board)
    sample = samples(picture, board).reshape(-1, 3)
    paper = np.maximum(quantile(sample, PAPER_QUANTILE), 16)
    contrast = max(float(quantile(1 - (sample / paper).mean(axis=1), INK_QUANTILE)), LEAST_CONTRAST)
    return np.clip((paper - picture) / (paper * contrast), -1, 2)


def strip_levels(crops: np.ndarray) -> np.ndarray:
    """Crops for `hands` and `sums`: 0 is each one's own paper, and 1 the darkest ink among them all."""
    values = crops.astype(np.float32)
    sample = values.reshape(len(crops), -1, 3)[:, ::SAMPLE_STEP]
    paper = np.maximum(quantile(sample, CELL_QUANTILE, axis=1), 16)[:, None]
    contrast = max(float(quantile(1 - (sample / paper).mean(axis=2).ravel(), INK_QUANTILE)), LEAST_CONTRAST)
    return np.clip((1 - values / paper[:, None]) / contrast, -1, 2)


def string_levels(grey: np.ndarray) -> np.ndarray:
    """A crop for `strings`."""
    values = grey.astype(np.float32)
    return (values.mean() - values) / (2 * values.std() + 8)
