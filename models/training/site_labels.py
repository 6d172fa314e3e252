"""The class of every head at every site of a printed board."""

import itertools
import math

import numpy as np

from press import colours
from press.printing import Printing
from press.scene import SIDES, Cell, across, edge_between, step

from .alphabet import HEADS, IGNORE

HEAD_INDEX = {name: index for index, name in enumerate(HEADS)}
WIDE_LINE = 0.1  # cells
# Heads that keep their meaning when the picture is turned, or sheared row by row from a hex board.
CELL_HEADS = ["place", "hand", "turn", "shade", "shape", "tip", "view", "form", "stray"]
# Shares of a cell that are hidden: enough to spoil its marks, to reach its digit, and to hide that.
TOUCHED, GRAZED, COVERED = 0.12, 0.2, 0.55
SPOILT_REACH = 0.05  # cells
UNSPOILT_HEADS = {"place", "view", "shade", "left_tone", "top_tone", "left_border", "top_border"}


class Labels:
    def __init__(self, origin: Cell, size: int) -> None:
        self.origin, self.size = origin, size
        self.classes = np.zeros((size, size, len(HEADS)), np.int8)
        self.ignore(["hand", "turn", "left_border", "top_border", "left_tone", "top_tone"])

    def ignore(self, heads: list[str]) -> None:
        self.classes[..., [HEAD_INDEX[head] for head in heads]] = IGNORE

    def keep_only(self, heads: list[str]) -> None:
        self.ignore([head for head in HEADS if head not in heads])

    def put(self, cell: Cell, head: str, name: str | None) -> None:
        row, column = cell[0] - self.origin[0], cell[1] - self.origin[1]
        if 0 <= row < self.size and 0 <= column < self.size:
            self.classes[row, column, HEAD_INDEX[head]] = IGNORE if name is None else HEADS[head].index(name)


def label(job: Printing, origin: Cell, size: int, turn: int) -> Labels:
    labels = Labels(origin, size)
    label_cells(job, labels, turn)
    label_tones(job, labels)
    label_lines(job, labels)
    label_clues(job, labels)
    label_symbols(job, labels)
    label_spoilt(job, labels)
    if job.scene.layout != "square":
        labels.keep_only([*CELL_HEADS, "digit"])
    if turn:
        labels.keep_only(CELL_HEADS)
    return labels


def label_cells(job: Printing, labels: Labels, turn: int) -> None:
    scene = job.scene
    for cell in job.visible(scene.regions):
        labels.put(cell, "place", "cell")
        # Every cell votes on the turn, so one without a glyph must learn to go by its neighbours or abstain.
        labels.put(cell, "turn", str(turn) if job.dice.chance(0.2) else None)
        for side in ("left", "top"):
            if (other := across((cell, side))) in scene.regions:
                labels.put(cell, f"{side}_border", "thin" if scene.regions[other] == scene.regions[cell] else "thick")
    for cell in scene.holes:
        labels.put(cell, "place", "hole")
    for texts, hand in ((scene.entries, "written"), (scene.givens, "printed")):
        for cell, text in texts.items():
            labels.put(cell, "digit", "star" if text == "*" else text if text in HEADS["digit"] else "text")
            labels.put(cell, "hand", hand)
            labels.put(cell, "turn", None if text == "*" else str(turn))
    for printed in job.texts:
        labels.put(printed.cell, "turn", str(turn))
    for cell, shape in job.shapes.items():
        labels.put(cell, "shape", shape)
    for cage in scene.cages:
        for cell, (side, by) in itertools.product(cage, SIDES.items()):
            if step(cell, by) not in cage:
                labels.put(cell, f"cage_{side}", "yes")
    for cell in scene.sums:
        labels.put(cell, "sum", "yes")
    for cell in scene.pencilled:
        labels.put(cell, "pencil", "yes")


def label_covered(job: Printing, labels: Labels, hidden: np.ndarray) -> None:
    """What lies under a cover cannot be known, apart from there being a cell."""
    pen, (top, left) = job.pen, labels.origin
    for cell in itertools.product(range(top, top + labels.size), range(left, left + labels.size)):
        x, y = (np.array(job.scene.centre(cell)) - pen.window[:2]) * pen.scale

        def share(reach: float, x: float = x, y: float = y) -> float:
            rows, columns = (
                slice(max(round(at - reach * pen.scale), 0), round(at + reach * pen.scale)) for at in (y, x)
            )
            return float(hidden[rows, columns].mean())

        if share(0.6) > TOUCHED:
            for head in HEADS.keys() - {"place", "view"}:
                labels.put(cell, head, None)
        if share(0.35) > GRAZED:
            labels.put(cell, "view", "covered" if share(0.35) > COVERED else None)


def label_spoilt(job: Printing, labels: Labels) -> None:
    """Stray ink belongs to the cell that holds its middle. No reading of the sites that it touches is wrong."""
    for left, top, right, bottom in job.spoilt:
        for row in range(math.floor(top - SPOILT_REACH), math.floor(bottom + SPOILT_REACH) + 1):
            for column in range(math.floor(left - SPOILT_REACH), math.floor(right + SPOILT_REACH) + 1):
                for head in HEADS.keys() - UNSPOILT_HEADS:
                    labels.put((row, column), head, None)
    for left, top, right, bottom in job.spoilt:
        labels.put((math.floor((top + bottom) / 2 + 0.01), math.floor((left + right) / 2 + 0.01)), "stray", "yes")


def label_tones(job: Printing, labels: Labels) -> None:
    scene = job.scene
    groups = {cell: index if job.inset_shading else 0 for index, group in enumerate(scene.shaded) for cell in group}
    groups |= scene.shades
    for cell in job.visible(scene.regions):
        labels.put(
            cell, "shade", "shaded" if cell in groups else None if job.background(cell) != colours.WHITE else "plain"
        )
        for side in ("left", "top"):
            other = across((cell, side))
            if other not in scene.regions:
                continue
            if (cell in groups) != (other in groups):
                tone = None if scene.colours else "darker" if cell in groups else "lighter"
            elif cell in groups:
                tone = "same" if groups[cell] == groups[other] else "other"
            else:
                tone = "same" if scene.colours.get(cell) == scene.colours.get(other) else "other"
            labels.put(cell, f"{side}_tone", tone)


def label_lines(job: Printing, labels: Labels) -> None:
    for path, width in sorted(job.strokes, key=lambda stroke: stroke[1]):
        weight = "wide" if width > WIDE_LINE else "thin"
        for first, second in itertools.pairwise(path):
            if first[0] == second[0] or first[1] == second[1]:
                cell, side = edge_between(first, second)
                labels.put(cell, f"{side}_link", weight)
            else:
                falls = (first[0] < second[0]) == (first[1] < second[1])
                corner = (max(first[0], second[0]), max(first[1], second[1]))
                labels.put(corner, "down_link" if falls else "up_link", weight)
    for pill in job.scene.pills:
        cell, side = edge_between(*pill)
        labels.put(cell, f"{side}_link", "wide")
    for path in [*job.scene.arrows, *(ribbon.path for ribbon in job.scene.ribbons if ribbon.ends == "arrow")]:
        labels.put(path[-1], "tip", "yes")


def label_clues(job: Printing, labels: Labels) -> None:
    scene = job.scene
    for (cell, side), mark in [*scene.edge_marks.items(), *((edge, "text") for edge in scene.edge_texts)]:
        labels.put(cell, f"{side}_mark", mark)
    for cell in [*scene.corner_texts, *scene.quadruples]:
        labels.put(cell, "corner", "text")
    for cell in scene.corner_symbols:
        labels.put(cell, "corner", "other")
    for cell, direction in scene.slashes.items():
        labels.put(cell, "slash", direction)
    clues = {} if scene.slants else scene.margin_stacks or scene.margin_numbers
    for slot in [*clues, *scene.markers]:
        labels.put(step(slot, SIDES[scene.side_of(slot)]), "margin", None)
    for slot in clues:
        labels.put(slot, "margin", "clue")
    for slot in scene.markers if not clues else ():
        labels.put(slot, "margin", "marker")
    for slot, (direction, _) in scene.slants.items():
        labels.put(slot, "margin", direction)
        labels.put(slot, "pointer", None)
    for slot in [*scene.margin_cells, *(job.pointers.keys() - scene.regions.keys())]:
        labels.put(slot, "margin", "clue")


def label_symbols(job: Printing, labels: Labels) -> None:
    scene = job.scene

    def put_form(cell: Cell, head: str, form: str | None) -> None:
        labels.put(cell, head, form if form is None or form in HEADS[head] else "other")

    for cell, form in job.forms.items():
        put_form(cell, "form", form)
    for cell in job.stars:
        labels.put(cell, "digit", None)
        labels.put(cell, "shape", None)
    for cell, direction in job.pointers.items():
        labels.put(cell, "pointer", direction)
    for cell, is_top_left in job.labels.items():
        labels.put(cell, "label", "yes")
        # Only the rest of the board tells a label from a typed pencil mark, or from the sum of a cage of colour.
        labels.put(cell, "pencil", None)
        if is_top_left:
            labels.put(cell, "sum", None)
    for (cell, side), mark in job.edge_marks.items():
        labels.put(cell, f"{side}_mark", mark)
    for (cell, side), form in job.edge_forms.items():
        put_form(cell, f"{side}_form", form)
    for cell, form in job.corner_forms.items():
        put_form(cell, "corner_form", form)
    for cell, badge in scene.corner_badges.items():
        labels.put(cell, "corner", "text" if badge.text else "other")
    for cell, direction in job.corner_pointers.items():
        labels.put(cell, "corner", "other")
        labels.put(cell, "corner_pointer", direction)
