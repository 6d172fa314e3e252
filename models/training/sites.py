"""The `sites` model: what is printed in each cell, on its left and top edges, and on its top-left corner."""

import functools

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from press import camera, rulebook
from press.dice import Dice
from press.imitate import imitate
from press.invent import invent
from press.invent_wide import invent_wide
from press.scene import Scene

from . import levels, site_labels, views
from .alphabet import ALPHABET, CELL_PIXELS, HEADS, IGNORE
from .layers import Residual, conv
from .task import Example, Task

WINDOW = 6  # cells drawn; each pass trains on a random CROP of them
CROP = 5
LOSS_WEIGHTS = {"digit": 3.0, "hand": 0.7, "turn": 0.4, "sum": 2.0, "pencil": 0.5, "stray": 2.0, "margin": 1.5}
SMOOTHING = 1e-4
Mishaps = dict[str | None, float]
MISHAPS: Mishaps = {None: 70, "covered": 7, "spoilt": 23}
BRANCH_MISHAPS: Mishaps = {None: 40, "spoilt": 60}
WIDE_SHARE = 0.36  # of scenes, in the wider alphabet of marks
SIZES = [len(classes) for classes in HEADS.values()]
FIRST_BRANCH_HEAD = "form"
MAIN_CHANNELS = sum(SIZES[: list(HEADS).index(FIRST_BRANCH_HEAD)])
# The first row and column of a crop show only half of their top and left sites.
CUT_AT_TOP = [i for i, h in enumerate(HEADS) if h.startswith(("top_", "down_", "up_", "corner", "slash"))]
CUT_AT_LEFT = [i for i, h in enumerate(HEADS) if h.startswith(("left_", "down_", "up_", "corner", "slash"))]


class Network(nn.Module):
    """A trunk with the main heads, and a branch for the heads from FIRST_BRANCH_HEAD on.

    The trunk's last features have forgotten what its heads never asked, such as where an arrow points. So the branch
    also looks at earlier ones.
    """

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(
            conv(3, 16, 4, stride=2),
            conv(16, 32, stride=2),
            Residual(conv(32, 32)),
            conv(32, 64, stride=2),
            Residual(conv(64, 64)),
        )
        self.late = nn.Sequential(
            conv(64, 128, stride=2),  # one position for each centre, edge and corner
            conv(128, 224, 2, stride=2),
            Residual(conv(224, 48, 1), conv(48, 96), conv(96, 224, 1)),
            Residual(conv(224, 48, 1), conv(48, 96), conv(96, 224, 1)),
        )
        self.heads = nn.Conv2d(224, MAIN_CHANNELS, 1)
        self.branch_detail = nn.Sequential(conv(64, 64, stride=2), conv(64, 128, 2, stride=2))
        self.branch_context = conv(224, 128, 1)
        self.branch_heads = nn.Sequential(conv(128, 128, 1), nn.Conv2d(128, sum(SIZES) - MAIN_CHANNELS, 1))

    def forward(self, picture: Tensor) -> Tensor:
        early = self.early(picture)
        late = self.late(early)
        main = self.heads(late)
        return torch.cat([main, self.branch_heads(self.branch_detail(early) + self.branch_context(late))], 1)


def turned(array: np.ndarray, turn: int) -> np.ndarray:
    """Mirrored left to right if `turn` is 4 or more, then turned clockwise by that many quarters."""
    return np.ascontiguousarray(np.rot90(array[:, ::-1] if turn >= 4 else array, -turn))


def rectify(dice: Dice, view: views.View, origin: tuple[int, int]) -> np.ndarray:
    """The window at the model's scale, with the errors that a fitted lattice has."""
    scene, window, size = view.job.scene, view.job.pen.window, WINDOW * CELL_PIXELS
    wide, high = (round((window[i + 2] - window[i]) * CELL_PIXELS) for i in (0, 1))
    scaled = views.resize(view.picture, wide, high)
    along = (np.arange(size, dtype=np.float32) + 0.5) / CELL_PIXELS
    shifts = np.array([scene.row_shift(origin[0] + int(y)) for y in along], np.float32)
    x = (along[None] + shifts[:, None] + origin[1] - window[0]) * CELL_PIXELS - 0.5
    y = ((along[:, None] + origin[0]) * scene.row_pitch - window[1]) * CELL_PIXELS - 0.5
    error = dice.spread(0.3, 1.7)
    x, y = (axis + error * camera.smooth_field(dice, size, size, 3 * CELL_PIXELS) for axis in (x, y))
    return cv2.remap(
        scaled, x.astype(np.float32), y.astype(np.float32), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


def draw(dice: Dice, held_out: bool, mishaps: Mishaps = MISHAPS) -> list[Example]:
    return [draw_one(dice, held_out, dice.chance(WIDE_SHARE), mishaps)]


def draw_one(dice: Dice, held_out: bool, is_wide: bool, mishaps: Mishaps = MISHAPS) -> Example:
    return example_of(dice, invent_wide(dice) if is_wide else invent(dice), held_out, is_wide, mishaps)


def draw_kind(dice: Dice) -> list[Example]:
    return [example_of(dice, imitate(dice, dice.choice(rulebook.built_in())), held_out=False, is_wide=True)]


def example_of(dice: Dice, scene: Scene, held_out: bool, is_wide: bool, mishaps: Mishaps = MISHAPS) -> Example:
    depth = dice.randint(1, 3) if scene.margin_cells else 1
    top, left = (
        dice.choice([-depth, count + depth - WINDOW])
        if dice.chance(0.8 if scene.has_margin() else 0.25)
        else dice.randint(-1, count + 1 - WINDOW)
        for count in (scene.rows, scene.columns)
    )
    first, last = scene.row_shift(top + WINDOW - 1), scene.row_shift(top)
    window = (
        left + first - 0.125,
        top * scene.row_pitch - 0.125,
        left + last + WINDOW + 0.125,
        (top + WINDOW) * scene.row_pitch + 0.125,
    )
    mishap = dice.weighted(mishaps)
    view = views.print_view(
        dice, scene, window, held_out, mishap if scene.layout == "square" or mishap != "spoilt" else None
    )
    turn = dice.choices(range(8), ALPHABET["sites"]["turn_prior"])[0]
    if is_wide and dice.chance(0.7):  # a turned picture teaches few heads
        turn = 0
    labels = site_labels.label(view.job, (top, left), WINDOW, turn)
    if view.hidden is not None:
        site_labels.label_covered(view.job, labels, view.hidden)
    board = (slice(max(-top, 0), scene.rows - top), slice(max(-left, 0), scene.columns - left))
    ink = levels.ink_levels(rectify(dice, view, (top, left)), board)
    return turned(np.rint(ink * 60).astype(np.int8), turn), turned(labels.classes, turn)


def augment(dice: Dice, example: Example) -> Example:
    picture, classes = example
    row, column = dice.randint(0, WINDOW - CROP), dice.randint(0, WINDOW - CROP)
    spare = (WINDOW - CROP) * CELL_PIXELS
    y, x = (min(max(at * CELL_PIXELS + dice.randint(-1, 1), 0), spare) for at in (row, column))
    crop = picture[y : y + CROP * CELL_PIXELS, x : x + CROP * CELL_PIXELS].astype(np.float32)
    crop = crop * (dice.spread(0.75, 1.25) / 60) + dice.gauss(0, 0.04)
    classes = classes[row : row + CROP, column : column + CROP].astype(np.int64)
    classes[0, :, CUT_AT_TOP] = IGNORE
    classes[:, 0, CUT_AT_LEFT] = IGNORE
    return crop, classes


def split(logits: Tensor) -> tuple[Tensor, ...]:
    """Each head's scores, with a row for each site."""
    return logits.flatten(0, 2).split(SIZES, 1)


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    pictures, classes = batch
    total, errors = torch.zeros(()), {}
    heads = zip(HEADS, split(model(pictures).float().permute(0, 2, 3, 1)), classes.flatten(0, 2).T, strict=True)
    for head, scores, truth in heads:
        cost = functional.cross_entropy(scores, truth, ignore_index=IGNORE, reduction="sum", label_smoothing=SMOOTHING)
        total = total + LOSS_WEIGHTS.get(head, 1) * cost / len(truth)
        if not torch.is_grad_enabled():
            errors[head] = float(((scores.argmax(1) != truth) & (truth != IGNORE)).float().mean())
    return total, errors


TASK = Task(
    "sites",
    Network,
    draw,
    augment,
    loss,
    (3, 352, 352),
    batch=24,
    rounds=80,
    examples_a_round=2400,
    passes_a_round=4,
    draw_kind=draw_kind,
    draw_branch=functools.partial(draw, mishaps=BRANCH_MISHAPS),
)
