"""Ink that is no part of the alphabet: clues that are partly rubbed out, and marks that no setter's program draws."""

import math

import numpy as np
import skia

from . import colours, outlines
from .dice import Dice
from .pen import Box, Point, fill, polyline, stroke
from .printing import Printing
from .scene import Cell, edge_middle

SYMBOLS = "§¶†‡&@£¥€©®°±µ∞∑∆√∫≈♠♣♥♦♪☺☼✓✗[]{}()~^_|\\"
# A clue that keeps more of its ink than the first share still reads well, and one with less than the second is gone.
MOST_KEPT, LEAST_KEPT = 0.76, 0.2
RUBBING_TRIES = 20


def spoil(job: Printing) -> None:
    """Spoils a few places in view, and notes them in `job.spoilt`."""
    cells = job.visible(job.scene.regions, reach=-0.6)
    for _ in range(job.dice.randint(2, 6) if cells else 0):
        box = rub_out(job) if job.dice.chance(0.45) else add_foreign_mark(job, job.dice.choice(cells))
        if box:
            job.spoilt.append(box)


def spoil_once(job: Printing, flaw: str) -> None:
    """A try at rubbing may leave too much or too little of a clue, and a board may have none."""
    for _ in range(RUBBING_TRIES):
        if rub_out(job) if flaw == "rubbed" else add_foreign_mark(job, job.dice.choice(list(job.scene.regions))):
            return


def clue_boxes(job: Printing) -> list[Box]:
    """One sort of clue is chosen first, so that the few dots among many digits have their turn."""
    sorts: dict[str, list[Box]] = {}
    for text in (text for text in job.texts if text.centres):
        (left, top), (right, bottom) = np.min(text.centres, 0), np.max(text.centres, 0)
        across, down = text.height * 0.5, text.height * 0.62
        sorts.setdefault(text.crop, []).append((left - across, top - down, right + across, bottom + down))
    for x, y in map(edge_middle, job.scene.edge_marks):
        sorts.setdefault("dot", []).append((x - 0.22, y - 0.22, x + 0.22, y + 0.22))
    seen = [
        [box for box in boxes if job.pen.sees(box[:2], -0.3) and job.pen.sees(box[2:], -0.3)]
        for boxes in sorts.values()
    ]
    return job.dice.choice([boxes for boxes in seen if boxes] or [[]])


def rub_out(job: Printing) -> Box | None:
    """Paints one side of a clue over in the colour of its ground."""
    pen, dice = job.pen, job.dice
    if not (boxes := clue_boxes(job)):
        return None
    box = dice.choice(boxes)
    left, top, right, bottom = (round((at - pen.window[i % 2]) * pen.scale) for i, at in enumerate(box))
    patch = pen.pixels[top : bottom + 1, left : right + 1, :3]
    ground = np.percentile(patch.reshape(-1, 3), 85, axis=0)
    y, x = np.mgrid[: patch.shape[0], : patch.shape[1]]
    angle = dice.randrange(4) * math.pi / 2 if dice.chance(0.75) else dice.uniform(0, math.tau)
    along = (x / patch.shape[1] - 0.5) * math.cos(angle) + (y / patch.shape[0] - 0.5) * math.sin(angle)
    is_gone, ink = along > dice.around(0.14), np.abs(patch - ground).sum(2)
    if not LEAST_KEPT < ink[~is_gone].sum() / (ink.sum() + 1) < MOST_KEPT:
        return None
    patch[is_gone] = ground
    return box


def add_foreign_mark(job: Printing, cell: Cell) -> Box | None:
    pen, dice, (x, y) = job.pen, job.dice, job.scene.centre(cell)
    ink = dice.weighted({job.style.ink: 5, colours.strong(dice): 3, colours.grey(dice.uniform(60, 140)): 2})
    dashes = (dice.spread(0.05, 0.2), dice.spread(0.05, 0.12)) if dice.chance(0.15) else ()
    sort = dice.weighted({stroke_mark: 5, loose_shape: 4, corner_mark: 2.5, symbol_mark: 1.5})
    path, is_solid = sort(job)
    path.offset(x, y)
    pen.path(path, fill(ink) if is_solid else stroke(ink, dice.spread(0.025, 0.08), dashes, dice.chance(0.5)))
    left, top, right, bottom = path.computeTightBounds()
    return left, top, right, bottom


def off_site(dice: Dice) -> Point:
    """A place in a cell that is well away from its centre, its corners and the middles of its edges."""
    while True:
        x, y = dice.around(0.42), dice.around(0.42)
        if math.hypot(x - round(2 * x) / 2, y - round(2 * y) / 2) > 0.19:
            return x, y


def stroke_mark(job: Printing) -> tuple[skia.Path, bool]:
    """A tick, a bar, an arc or a squiggle."""
    dice, (x, y) = job.dice, off_site(job.dice)
    half = dice.uniform(0.14, 0.4)
    if dice.chance(0.5):
        aside = dice.choice([-1, 1]) * dice.uniform(0.17, 0.38)
        ends = [(-half, aside), (half, aside)]
        return polyline(ends if dice.chance(0.6) else [end[::-1] for end in ends]), False
    angle = dice.uniform(0, math.pi)
    dx, dy = half * math.cos(angle), half * math.sin(angle)
    bends = [at + dice.around(dice.choice([0.02, 0.4])) for at in (x, y, x, y)]
    return skia.Path().moveTo(x - dx, y - dy).cubicTo(*bends, x + dx, y + dy), False


def loose_shape(job: Printing) -> tuple[skia.Path, bool]:
    dice = job.dice
    if dice.chance(0.5):
        path = outlines.shape(dice, dice.choice(["circle", "square", "triangle", "diamond", "star", "cross", "other"]))
    else:
        path = outlines.spokes([dice.uniform(0.25, 0.55) for _ in range(dice.randint(3, 8))], dice.uniform(0, 360))
    size = dice.uniform(0.17, 0.42)
    path.transform(skia.Matrix.Scale(size, size).postTranslate(*off_site(dice)))
    return path, dice.chance(0.6)


def corner_mark(job: Printing) -> tuple[skia.Path, bool]:
    """A wedge, a block, a quarter circle or a stroke that cuts a corner of the cell off."""
    dice = job.dice
    near, far = dice.uniform(0.42, 0.5), dice.uniform(0, 0.25)
    form = dice.choice(["wedge", "wedge", "block", "quarter", "stroke"])
    path = skia.Path().moveTo(near, far)
    if form == "quarter":
        path.quadTo(far, far, far, near)
    else:
        for point in [(far, far)] * (form == "block") + [(far, near)]:
            path.lineTo(*point)
    if form != "stroke":
        path.lineTo(near, near).close()
    path.transform(skia.Matrix.RotateDeg(90 * dice.randrange(4)))
    return path, form != "stroke"


def symbol_mark(job: Printing) -> tuple[skia.Path, bool]:
    dice = job.dice
    path, size = skia.Path(job.style.font.glyph(dice.choice(SYMBOLS)).outline), dice.uniform(0.22, 0.45)
    bounds = path.computeTightBounds()
    path.offset(-bounds.centerX(), -bounds.centerY())
    path.transform(skia.Matrix.Scale(size, size).postTranslate(*off_site(dice)))
    return path, True
