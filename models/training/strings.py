"""The `strings` model: up to four small characters around one site, however they are arranged."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from press import invent, invent_wide, rulebook
from press.dice import Dice
from press.imitate import imitate
from press.printing import PrintedText
from press.scene import Scene

from . import levels, views
from .alphabet import ALPHABET, IGNORE
from .layers import Residual, conv
from .task import Example, Task

PIXELS: int = ALPHABET["strings"]["pixels"]
SLOTS: int = ALPHABET["strings"]["slots"]
CHARACTERS: str = ALPHABET["strings"]["characters"]
CROPS: dict[str, list[float]] = ALPHABET["strings"]["crops"]
END = len(CHARACTERS)  # the class of a slot past the end of the text
SIDE = PIXELS // 4
WINDOW = 7
WIDE_SHARE = 0.42  # of scenes


class Network(nn.Module):
    """Each slot attends to one place in the crop and takes the character that is read there."""

    def __init__(self) -> None:
        super().__init__()
        self.local = nn.Sequential(conv(1, 16, 4, stride=2), conv(16, 32, stride=2), conv(32, 48))
        self.middle = nn.Sequential(conv(48, 64, stride=2), Residual(conv(64, 64)))
        self.whole = nn.Sequential(conv(64, 32, stride=2), nn.Conv2d(32, 96, 3), nn.ReLU())
        self.spread = nn.Conv2d(96, 64, 1)
        self.place = nn.Parameter(torch.zeros(1, 64, SIDE // 2, SIDE // 2))
        self.merge = conv(64, 48, 1)
        self.head = nn.Sequential(conv(48, 64, 1), nn.Conv2d(64, SLOTS + END, 1))
        self.ended = nn.Conv2d(96, SLOTS, 1)

    def attend(self, crop: Tensor) -> tuple[Tensor, Tensor]:
        """Attention logits over the places, and each slot's log-probabilities of the characters and the end."""
        local = self.local(crop)
        middle = self.middle(local)
        whole = self.whole(middle)
        context = self.merge(middle + self.spread(whole) + self.place)
        maps = self.head(local + functional.interpolate(context, scale_factor=2.0)).float().flatten(2)
        attention, characters = maps[:, :SLOTS], maps[:, SLOTS:]
        read = attention.softmax(2) @ characters.transpose(1, 2)
        ended = self.ended(whole).float().flatten(2)
        return attention, torch.cat([read.log_softmax(2) - functional.softplus(ended), -functional.softplus(-ended)], 2)

    def forward(self, crop: Tensor) -> Tensor:
        return self.attend(crop)[1]


def closest_crop(dice: Dice, printed: PrintedText) -> str:
    """A margin clue that stays near the frame is mostly read from a crop of twice the detail."""
    near = f"{printed.crop}_near"
    if near not in CROPS or dice.chance(0.2):
        return printed.crop
    left, top, right, bottom = np.array(CROPS[near]) + printed.cell[::-1] * 2
    reach = printed.height * 0.45
    fits = all(left + reach < x < right - reach and top + reach < y < bottom - reach for x, y in printed.centres)
    return near if fits else printed.crop


def cut(dice: Dice, view: views.View, grey: np.ndarray, printed: PrintedText) -> Example | None:
    pen, (row, column) = view.job.pen, printed.cell
    dx, dy = dice.gauss(0, 0.025), dice.gauss(0, 0.025)
    origin = np.array([column + dx - pen.window[0], row + dy - pen.window[1]] * 2)
    box = (origin + CROPS[closest_crop(dice, printed)] + [dice.around(0.02) for _ in range(4)]) * pen.scale
    left, top, right, bottom = np.rint(box).astype(int)
    if left < 0 or top < 0 or right > grey.shape[1] or bottom > grey.shape[0]:
        return None
    classes, places = np.full(SLOTS, END), np.full((SLOTS, 2), float(IGNORE), np.float32)
    # A text that is too long must not be taken for its beginning.
    text = printed.text.upper() if len(printed.text) <= SLOTS else "?" * SLOTS
    for slot, (character, centre) in enumerate(zip(text, printed.centres[:SLOTS], strict=True)):
        classes[slot] = CHARACTERS.index(character if character in CHARACTERS else "?")
        places[slot] = ((np.array(centre) - pen.window[:2]) * pen.scale - (left, top)) / (right - left, bottom - top)
    return views.resize(grey[top:bottom, left:right], PIXELS, PIXELS), classes, places


def print_window(dice: Dice, scene: Scene, held_out: bool) -> tuple[views.View, np.ndarray]:
    """The view, and its picture in grey."""
    outer = scene.has_margin()
    top, left = (dice.choice([-2.3, scene.rows + 2.3 - WINDOW]) if outer else dice.randint(-1, 2) for _ in "yx")
    view = views.print_view(dice, scene, (left, top, left + WINDOW, top + WINDOW), held_out)
    return view, view.picture.mean(axis=2).astype(np.uint8)


def draw(dice: Dice, held_out: bool) -> list[Example]:
    return (draw_wide if dice.chance(WIDE_SHARE) else draw_usual)(dice, held_out)


def draw_wide(dice: Dice, held_out: bool) -> list[Example]:
    return wide_examples(dice, invent_wide.invent_wide(dice, invent_wide.TEXT_DECORATORS), held_out)


def draw_kind(dice: Dice) -> list[Example]:
    labelled = [kind for kind in rulebook.built_in() if any(specimen.label for specimen in kind.specimens)]
    return wide_examples(dice, imitate(dice, dice.choice(labelled)), held_out=False)


def wide_examples(dice: Dice, scene: Scene, held_out: bool) -> list[Example]:
    view, grey = print_window(dice, scene, held_out)

    def is_wanted(text: PrintedText) -> bool:
        """A large digit is for `sites` to read, and a cell's crop must hold one text only."""
        if text.crop != "cell":
            return not (text.crop == "sum" and text.cell in view.job.labels)
        is_digit = len(text.text) == 1 and text.text.isdigit()
        return not is_digit and text.cell not in view.job.labels and text.cell not in scene.sums

    texts = [*filter(is_wanted, view.job.texts), *blanks(dice, view)]
    return [example for text in texts if (example := cut(dice, view, grey, text))]


def blanks(dice: Dice, view: views.View) -> list[PrintedText]:
    """Sites with nothing written on them, most of all those that look as if there were."""
    job, scene, (left, top) = view.job, view.job.scene, view.job.pen.window[:2]
    sites = [
        (crop, (round(top) + dice.randint(1, WINDOW - 2), round(left) + dice.randint(1, WINDOW - 2)))
        for crop in ("sum", "left_edge", "top_edge", "corner", "label")
    ]
    sites += [("sum", min(cage)) for cage in scene.cages]
    sites += [
        (f"{side}_edge", cell)
        for cell, side in job.edge_forms
        if scene.edge_marks.get((cell, side)) in (None, "white", "black", "bar")
    ]
    sites += [("corner", cell) for cell in job.corner_forms]
    taken = {(text.crop, text.cell) for text in job.texts}
    taken |= {(crop, cell) for crop in ("sum", "label") for cell in [*job.labels, *scene.sums, *scene.pencilled]}
    taken |= {(f"{side}_edge", cell) for (cell, side), mark in scene.edge_marks.items() if mark in ("x", "v", "other")}
    taken |= {("label", cell) for cell in [*scene.givens, *scene.entries]}
    return [PrintedText(*site, "", [], 0) for site in sites if site not in taken and dice.chance(0.25)]


def draw_usual(dice: Dice, held_out: bool) -> list[Example]:
    large = dice.chance(0.06)
    scene = invent.invent(dice, plain_share=0, decorators=invent.TEXT_DECORATORS)
    for cell in scene.sums:  # a clue over a sum leaves neither legible
        for side in ("left", "top"):
            scene.edge_texts.pop((cell, side), None)
    if large:
        scene.sums = {}
        symbols = [*map(str, range(1, 17)), *map(str, range(10, 17)), *"ABCDEFGABCDEFGHKMNPRSTUWXY"]
        scene.givens = {cell: dice.choice(symbols) for cell in invent.some(dice, scene, 0.5, 0.8)}
    view, grey = print_window(dice, scene, held_out)
    texts = [text for text in view.job.texts if large or text.crop != "cell"] + blanks(dice, view)
    for cell in view.job.visible(scene.pencilled, reach=-1):
        if cell not in scene.sums and dice.chance(0.25 if scene.sums else 0.03):
            texts.append(PrintedText("sum", cell, "", [], 0))
    return [example for text in texts if (example := cut(dice, view, grey, text))]


def augment(dice: Dice, example: Example) -> Example:
    crop, classes, places = example
    dx, dy = dice.randint(-2, 2), dice.randint(-2, 2)
    rows, columns = (np.clip(np.arange(PIXELS) - shift, 0, PIXELS - 1) for shift in (dy, dx))
    values = levels.string_levels(crop[rows][:, columns])
    return values[..., None] * dice.spread(0.8, 1.25), classes, places + np.array([dx, dy], np.float32) / PIXELS


def loss(model: nn.Module, batch: list[Tensor]) -> tuple[Tensor, dict[str, float]]:
    assert isinstance(model, Network)
    crops, classes, places = batch
    attention, scores = model.attend(crops)
    axis = (torch.arange(SIDE) + 0.25) / SIDE
    across, down = ((places[..., i, None] - axis) * SIDE for i in (0, 1))
    wanted = (-(down[..., :, None] ** 2 + across[..., None, :] ** 2) * 1.5).flatten(2).softmax(2)
    attention_cost = (-(wanted * attention.log_softmax(2)).sum(2) * (classes != END)).mean()
    cost = functional.nll_loss(scores.flatten(0, 1), classes.flatten())
    return cost + 0.15 * attention_cost, {"string": float((scores.argmax(2) != classes).any(1).float().mean())}


TASK = Task(
    "strings",
    Network,
    draw,
    augment,
    loss,
    (1, PIXELS, PIXELS),
    batch=96,
    rounds=24,
    examples_a_round=32000,
    passes_a_round=3,
    draw_kind=draw_kind,
)
