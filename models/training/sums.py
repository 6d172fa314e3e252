"""The `sums` model: the small sums of a killer, in colour, among a player's digits and pencil marks."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from press import camera, clutter, invent, paint_board
from press.dice import Dice
from press.pen import Pen
from press.scene import Scene, usual_regions
from press.style import Style

from . import strips
from .alphabet import ALPHABET
from .layers import Residual, conv
from .strips import FEATURES, Comparison
from .task import Example, Task

CELLS: int = ALPHABET["sums"]["cells"]
LARGEST: int = ALPHABET["sums"]["largest"]
WINDOW = 6


class Network(nn.Module):
    """For each crop: the logits of no sum, and of each sum from 1. Sums that share a digit share its evidence."""

    def __init__(self) -> None:
        super().__init__()
        self.local = nn.Sequential(
            conv(3, 16, 4, stride=2),
            conv(16, 32),
            conv(32, 48, stride=2),
            Residual(conv(48, 48)),
            conv(48, 64, stride=2),
        )
        self.whole = nn.Sequential(Residual(conv(64, 64)), conv(64, 64, stride=2))
        self.pool = nn.Sequential(nn.Conv2d(64, FEATURES, (2, 3), 2, bias=False), nn.BatchNorm2d(FEATURES), nn.ReLU())
        self.compare = Comparison(CELLS)
        self.head = nn.Conv1d(FEATURES, 1 + 5 + 10, 1)
        digits = torch.zeros(1 + 5 + 10, LARGEST + 1)
        digits[0, 0] = 1
        for number in range(1, LARGEST + 1):
            digits[[1 + number // 10, 6 + number % 10], number] = 1
        self.digits = nn.Buffer(digits)
        self.prior = nn.Parameter(torch.zeros(LARGEST + 1))

    def forward(self, strip: Tensor) -> Tensor:
        cells = self.compare(self.pool(self.whole(self.local(strip)))[..., 0])
        logits: Tensor = self.head(cells).transpose(1, 2).float() @ self.digits + self.prior
        return logits


def played_killer(dice: Dice) -> Scene:
    scene = Scene(9, 9, usual_regions(9), is_app=dice.chance(0.07))
    groups = invent.grow_groups(dice, list(scene.regions), 1, 3)
    if dice.chance(0.08):
        invent.colour_groups(dice, scene, groups)
    else:
        scene.cages = groups
    # Small cages give many examples a picture, so their sums are those of larger ones.
    sizes = {1: 6, 2: 30, 3: 28, 4: 18, 5: 9, 6: 5, 7: 2, 8: 1, 9: 0.5}
    scene.sums = {
        min(group): str(sum(dice.sample(range(1, 10), dice.weighted(sizes)))) for group in groups if dice.chance(0.96)
    }
    scene.givens = {cell: invent.digits(dice, 1, 1) for cell in invent.some(dice, scene, -0.1, 0.15)}
    scene.entries = {
        cell: invent.digits(dice, 1, 1) for cell in invent.some(dice, scene, -0.1, 0.8) if cell not in scene.givens
    }
    for cell in invent.some(dice, scene, -0.1, 0.9):
        if cell not in scene.givens and cell not in scene.entries:
            scene.pencilled[cell] = "".join(sorted(dice.sample("123456789", dice.randint(1, 4))))
    if not scene.colours and dice.chance(0.12):
        invent.tinted(dice, scene)
    return scene


def draw(dice: Dice, held_out: bool) -> list[Example]:
    scene, device = played_killer(dice), dice.weighted({"clean": 8, "scan": 12, "photo": 80})
    top, left = (dice.randint(0, 9 - WINDOW) for _ in "yx")
    pen = Pen((left - 0.2, top - 0.2, left + WINDOW, top + WINDOW), round(dice.uniform(40, 72)))
    scene.least_sum_pixels = dice.uniform(5.5, 7)
    paint_board.paint(pen, scene, Style(dice, held_out))
    clutter.blemish(pen, dice)
    picture = camera.capture(dice, pen.picture(), pen.scale, dice.choice([0.018, 0.024]), device)
    cells = [(top + row, left + column) for row in range(WINDOW) for column in range(WINDOW)]
    cells = sorted(cells, key=lambda cell: dice.random() + 0.7 * (cell not in scene.sums))[:CELLS]
    return [(strips.cut(dice, picture, pen, cells, "sums"), np.array([int(scene.sums.get(cell, 0)) for cell in cells]))]


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    logits, sums = model(batch[0]).flatten(0, 1), batch[1].flatten()
    return functional.cross_entropy(logits, sums), {"sum": float((logits.argmax(1) != sums).float().mean())}


TASK = Task(
    "sums",
    Network,
    draw,
    strips.augment,
    loss,
    (3, CELLS * ALPHABET["sums"]["height"], ALPHABET["sums"]["width"]),
    batch=8,
    rounds=22,
    examples_a_round=1500,
    passes_a_round=3,
)
