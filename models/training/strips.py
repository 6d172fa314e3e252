"""For the models that take a strip of crops from one board, and judge each beside the others.

One press printed a board, and one hand wrote on it, so a crop is read best in the company of its like.
"""

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from press.dice import Dice
from press.pen import Pen
from press.scene import Cell

from . import levels, views
from .alphabet import ALPHABET
from .layers import conv
from .task import Example

FEATURES = 96


class Comparison(nn.Module):
    """Each cell looks at those that are like it, and at the board as a whole."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count
        self.norm = nn.BatchNorm1d(FEATURES, momentum=0.02)
        self.asking = nn.Conv1d(FEATURES, 3 * FEATURES, 1)
        self.merge = nn.Sequential(conv(2 * FEATURES, 128, 1), nn.Conv2d(128, FEATURES, 1))

    def forward(self, cells: Tensor) -> Tensor:
        own = self.norm(cells)
        query, key, value = self.asking(own).reshape(-1, 3, 4, FEATURES // 4, self.count).unbind(1)
        seen = value @ (key.transpose(2, 3) @ query * 0.2).softmax(2)
        change: Tensor = self.merge(torch.cat([own, seen.reshape(-1, FEATURES, self.count)], 1)[..., None])
        return cells + change[..., 0]


def cut(dice: Dice, picture: np.ndarray, pen: Pen, cells: list[Cell], model: str) -> np.ndarray:
    """The model's crop of each cell, a little out of place, as a fitted lattice leaves it."""
    drift, slip, geometry = (dice.gauss(0, 0.025), dice.gauss(0, 0.025)), dice.uniform(0.005, 0.035), ALPHABET[model]

    def crop(cell: Cell) -> np.ndarray:
        origin = [cell[1 - axis] - pen.window[axis] + drift[axis] + dice.gauss(0, slip) for axis in (0, 1)]
        left, top, right, bottom = np.rint((np.array(origin * 2) + geometry["crop"]) * pen.scale).astype(int).clip(0)
        return views.resize(picture[top:bottom, left:right], geometry["width"], geometry["height"])

    return np.stack([crop(cell) for cell in cells])


def augment(dice: Dice, example: Example) -> Example:
    count, height, width, _ = example[0].shape
    order = dice.sample(range(count), count)
    crops, targets = (part[order] for part in example)
    # One slant for all, as a crooked photo leaves it.
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), dice.around(3), dice.uniform(0.94, 1.06))
    if dice.chance(0.5):
        crops = np.stack(
            [cv2.warpAffine(crop, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE) for crop in crops]
        )
    return levels.strip_levels(crops).reshape(-1, width, 3) * np.float32(dice.spread(0.85, 1.2)), targets
