"""The `hands` model: a close look at the cells of a board that someone has played on."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from press import camera, clutter, colours, fonts, invent, paint_board
from press.dice import Dice
from press.pen import Pen
from press.printing import Printing
from press.scene import Cell, Scene, usual_regions
from press.style import Style

from . import strips
from .alphabet import ALPHABET, IGNORE
from .layers import Residual, conv
from .strips import FEATURES, Comparison
from .task import Example, Task

PIXELS: int = ALPHABET["hands"]["width"]
CELLS: int = ALPHABET["hands"]["cells"]
ROLES: list[str] = ALPHABET["hands"]["roles"]
WINDOW = 6
DECORATORS: dict[invent.Decorator, float] = {
    invent.killer: 45, invent.thermos: 9, invent.arrows: 8, invent.lines: 4, invent.shading: 6, invent.diagonals: 5,
    invent.parity_shapes: 5, invent.irregular: 4, invent.edge_marks("white", "black"): 7, invent.quadruples: 2,
    invent.edge_marks("x", "v"): 3, invent.edge_marks("greater", "less"): 2, invent.arithmetic: 2,
}  # fmt: skip


class Network(nn.Module):
    """For each cell: the logits of its role, of its digit, of having pencil marks, and of each of those."""

    def __init__(self) -> None:
        super().__init__()
        self.local = nn.Sequential(
            conv(3, 16, 4, stride=2),
            conv(16, 40, stride=2),
            conv(40, 48),
            conv(48, 80, stride=2),
            Residual(conv(80, 80)),
        )
        self.whole = conv(80, FEATURES, stride=2)
        self.pool = nn.Sequential(nn.Conv2d(FEATURES, FEATURES, 3, 3, bias=False), nn.BatchNorm2d(FEATURES), nn.ReLU())
        self.compare = nn.Sequential(Comparison(CELLS), Comparison(CELLS))
        self.head = nn.Conv1d(FEATURES, len(ROLES) + 10, 1)
        self.marks = nn.Sequential(conv(80, 64, 1), nn.Conv2d(64, 9, 1), nn.MaxPool2d(PIXELS // 8))

    def forward(self, strip: Tensor) -> Tensor:
        local = self.local(strip)
        cells = self.compare(self.pool(self.whole(local))[..., 0])
        return torch.cat([self.head(cells), self.marks(local)[..., 0] - 3], 1).transpose(1, 2).float()


def played_scene(dice: Dice) -> Scene:
    scene = Scene(9, 9, usual_regions(9), is_app=dice.chance(0.17))
    if dice.chance(0.38):
        dice.weighted(DECORATORS)(dice, scene)
    share = (-0.1, 0.2) if scene.sums else (0.22, 0.5)
    scene.givens = {cell: invent.digits(dice, 1, 1) for cell in invent.some(dice, scene, *share)}
    written = dice.weighted({(0, 0): 14, (0.03, 0.2): 18, (0.3, 1.4): 68})
    free = [cell for cell in scene.regions if cell not in scene.givens]
    scene.entries = {cell: invent.digits(dice, 1, 1) for cell in invent.some(dice, scene, *written) if cell in free}
    if dice.chance(0.75 if scene.is_app else 0.5):
        most = dice.choice([2, 3, 4, 4, 7 if scene.is_app else 5])
        for cell in invent.some(dice, scene, 0.15, 1):
            if cell in free and (cell not in scene.entries or (not scene.is_app and dice.chance(0.12))):
                scene.pencilled[cell] = "".join(sorted(dice.sample("123456789", dice.randint(1, most))))
    if not scene.is_app and dice.chance(0.25):
        scene.struck = {cell for cell in free if cell not in scene.pencilled and dice.chance(0.15)}
        scene.entries = {c: d for c, d in scene.entries.items() if c not in scene.struck or dice.chance(0.5)}
    if not scene.is_app and dice.chance(0.25):
        scene.ghosts = {cell: invent.digits(dice, 1, 1) for cell in invent.some(dice, scene, 0.2, 0.6)}
    if not scene.shaded and not scene.colours and dice.chance(0.5 if scene.is_app else 0.15):
        invent.tinted(dice, scene)
    return scene


def house_style(dice: Dice, scene: Scene, held_out: bool, is_crisp: bool) -> Style:
    style = Style(dice, held_out, is_crisp)
    style.digits = replace(style.digits, height=max(style.digits.height, dice.uniform(0.3, 0.45)))
    if scene.is_app:
        weight = dice.choice([0, 0, dice.uniform(0.05, 0.09)])
        style.digits = replace(style.digits, colour=colours.grey(dice.uniform(0, 55)), embolden=weight)
    elif dice.chance(0.04):
        style.digits = replace(style.digits, font=fonts.pick(dice, fonts.HANDWRITTEN), embolden=dice.uniform(0, 0.08))
    return style


def labels(job: Printing, cell: Cell) -> list[int]:
    scene, marks = job.scene, job.pencilled.get(cell, "")
    entered = "typed" if scene.is_app else "written"
    empty = "struck" if cell in scene.struck else "blank"
    role = "printed" if cell in scene.givens else entered if cell in scene.entries else empty
    digit = scene.givens.get(cell) or scene.entries.get(cell)
    pencil = [bool(marks), *(str(n) in marks for n in range(1, 10))]
    return [ROLES.index(role), int(digit) - 1 if digit else IGNORE, *pencil]


def draw(dice: Dice, held_out: bool) -> list[Example]:
    scene = played_scene(dice)
    device = dice.weighted({"clean": 85, "photo": 15} if scene.is_app else {"clean": 8, "scan": 14, "photo": 78})
    scale = round(dice.spread(36 if scene.pencilled or scene.sums else 22, 68))
    top, left = (dice.randint(0, 9 - WINDOW) for _ in "yx")
    pen = Pen((left - 0.3, top - 0.3, left + WINDOW + 0.3, top + WINDOW + 0.3), scale)
    job = paint_board.paint(pen, scene, house_style(dice, scene, held_out, device == "clean"))
    clutter.blemish(pen, dice)
    smallest = min(job.lettering.height, job.handwriting_height, 0.24 if scene.pencilled else 1)
    picture = camera.capture(dice, pen.picture(), scale, smallest * dice.choice([0.06, 0.1, 0.14]), device)
    cells = [(top + row, left + column) for row in range(WINDOW) for column in range(WINDOW)]
    # The reader leaves out the cells that are plainly empty.
    inked = scene.givens.keys() | scene.entries.keys() | scene.pencilled.keys() | scene.struck | scene.ghosts.keys()
    cells = sorted(cells, key=lambda cell: dice.random() + 0.6 * (cell not in inked))[:CELLS]
    return [(strips.cut(dice, picture, pen, cells, "hands"), np.array([labels(job, cell) for cell in cells]))]


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    pictures, targets = batch
    roles, digits, pencil = model(pictures).flatten(0, 1).split([len(ROLES), 9, 10], 1)
    role, digit, marks = targets[..., 0].flatten(), targets[..., 1].flatten(), targets[..., 2:].flatten(0, 1).float()
    digit_cost = functional.cross_entropy(digits, digit, ignore_index=IGNORE, reduction="none").mean()
    pencil_cost = functional.binary_cross_entropy_with_logits(pencil, marks)
    is_written, is_marked = role == ROLES.index("written"), marks[:, 0] > 0

    def rate(wrong: Tensor, among: Tensor) -> float:
        return float((wrong & among).sum() / among.sum().clamp(min=1))

    return functional.cross_entropy(roles, role) + 1.5 * digit_cost + 3 * pencil_cost, {
        "role": float((roles.argmax(1) != role).float().mean()),
        "written": rate(digits.argmax(1) != digit, is_written),
        "pencil": rate(((pencil > 0) != (marks > 0)).any(1), is_marked),
    }


TASK = Task(
    "hands",
    Network,
    draw,
    strips.augment,
    loss,
    (3, CELLS * PIXELS, PIXELS),
    batch=6,
    rounds=30,
    examples_a_round=1800,
    passes_a_round=2,
)
