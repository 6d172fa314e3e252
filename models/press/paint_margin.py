"""Clues and answer-line markers around the board."""

from dataclasses import replace

from . import colours
from .pen import Point, fill, stroke
from .printing import Printing
from .scene import SIDES, SLANTS, Cell

SLANT_GLYPHS = {"up_left": "↖", "up_right": "↗", "down_left": "↙", "down_right": "↘"}


def paint_margin(job: Printing) -> None:
    scene = job.scene
    if scene.slants:
        paint_slants(job)
    elif scene.margin_stacks:
        paint_clues(job, scene.margin_stacks, stacked=True)
    elif scene.margin_numbers:
        paint_clues(job, scene.margin_numbers, stacked=False)
    elif scene.margin_cells:
        paint_margin_cells(job)
    if scene.markers:
        paint_markers(job)


def beyond(job: Printing, slot: Cell, distance: float, along: float = 0) -> Point:
    """The point `distance` outside the frame, opposite the slot's row or column."""
    down, right = SIDES[job.scene.side_of(slot)]
    x, y = job.scene.centre(slot)
    return (x + right * (distance - 0.5) + down * along, y + down * (distance - 0.5) + right * along)


def paint_clues(job: Printing, clues: dict[Cell, str], stacked: bool) -> None:
    dice = job.dice
    lettering = job.style.small(0.17, 0.48) if stacked else job.style.small(0.24, 0.62)
    if lettering.width("00") > 0.9:
        lettering = replace(lettering, height=lettering.height * 0.9 / lettering.width("00"))
    gap = job.style.frame_width / 2 + dice.uniform(0.08, 0.32 if stacked else max(0.3, 0.9 - lettering.height * 1.3))
    pitch = min(lettering.height * dice.uniform(1.2, 1.6), (2.05 - gap - lettering.height) / 2)
    space = dice.choice(["", " ", " "]) if stacked and lettering.width("0 0 0") + gap < 2.05 else ""
    widest = max(lettering.width(space.join(text)) for text in clues.values())
    in_a_row = not stacked or (widest < 0.95 and dice.chance(0.6))
    job.margin_depth = gap + lettering.height + 2 * pitch if stacked else 1.1
    for slot in job.visible(clues, reach=2):
        side, text = job.scene.side_of(slot), clues[slot]
        if side in ("left", "right"):
            shown = space.join(text)
            centres = job.pen.text(shown, beyond(job, slot, gap + lettering.width(shown) / 2), lettering)
        elif in_a_row:
            centres = job.pen.text(space.join(text), beyond(job, slot, gap + lettering.height / 2), lettering)
        else:
            places = [beyond(job, slot, gap + lettering.height / 2 + i * pitch) for i in range(len(text))]
            centres = sorted(places, key=lambda place: place[1])
            for digit, centre in zip(text, centres, strict=True):
                job.pen.text(digit, centre, lettering)
        job.record(side, slot, text, centres, lettering.height)


def paint_margin_cells(job: Printing) -> None:
    """Clues set as if the grid went on, each in the middle of its own slot."""
    scene, dice, lettering = job.scene, job.dice, job.style.small(0.22, 0.62)
    ring = dice.uniform(0.3, 0.45) if dice.chance(0.2) else 0
    space = " " if not ring and dice.chance(0.2) else ""
    widest = max(lettering.width(space.join(text)) for text in scene.margin_cells.values())
    lettering = replace(
        lettering, height=min(lettering.height * min(1, (ring * 1.55 or 0.92) / widest), ring * 1.25 or 1)
    )
    rim = stroke(job.style.accent(170), dice.uniform(0.015, 0.05))
    job.margin_depth = 0.1 + max(max(-r, -c, r + 1 - scene.rows, c + 1 - scene.columns) for r, c in scene.margin_cells)
    for slot in job.visible(scene.margin_cells):
        text = scene.margin_cells[slot]
        if ring:
            job.pen.circle(scene.centre(slot), ring, rim)
        centres = job.pen.text(space.join(text), scene.centre(slot), lettering)
        job.record(f"{scene.side_of(slot)}_near", slot, text, centres, lettering.height)


def paint_slants(job: Printing) -> None:
    pen, dice = job.pen, job.dice
    if dice.chance(0.15):
        paint_typed_slants(job)
        return
    lettering, length, barb = job.style.small(0.22, 0.5), dice.uniform(0.12, 0.3), dice.uniform(0.08, 0.19)
    solid = dice.chance(0.6)
    paint = stroke(lettering.colour, dice.uniform(0.018, barb * 0.55 if solid else 0.05))
    reach, pull = dice.uniform(0.34, 0.5), dice.uniform(-0.14, 0.1)
    beside = dice.uniform(0.1, 0.2) if lettering.height < 0.36 and dice.chance(0.4) else 0
    job.margin_depth = 1.1
    for slot in job.visible(job.scene.slants):
        (direction, text), (x, y) = job.scene.slants[slot], job.scene.centre(slot)
        down, right = SLANTS[direction]
        tip = (x + right * reach, y + down * reach)
        out_down, out_right = SIDES[job.scene.side_of(slot)]
        if beside:  # the arrow stands next to its number, not at the corner
            tip = (tip[0] - right * abs(out_right) * 0.15, tip[1] - down * abs(out_down) * 0.15)
        pen.line([(tip[0] - right * back, tip[1] - down * back) for back in (length, solid * barb / 2)], paint)
        head = [(tip[0] - right * barb, tip[1]), tip, (tip[0], tip[1] - down * barb)]
        pen.line(head, fill(lettering.colour) if solid else paint)
        centre = (x + right * pull - out_right * beside / 2, y + down * pull - out_down * beside)
        job.record("slant", slot, text, pen.text(text, centre, lettering), lettering.height)


def paint_typed_slants(job: Printing) -> None:
    """The arrow is a character beside the number."""
    lettering, is_last = job.style.small(0.2, 0.33), job.dice.chance(0.7)
    job.margin_depth = 1.1
    for slot in job.visible(job.scene.slants):
        direction, text = job.scene.slants[slot]
        shown = text + SLANT_GLYPHS[direction] if is_last else SLANT_GLYPHS[direction] + text
        centres = job.pen.text(shown, job.scene.centre(slot), lettering)
        job.record("slant", slot, text, centres[:-1] if is_last else centres[1:], lettering.height)


def paint_markers(job: Printing) -> None:
    pen, dice, scene = job.pen, job.dice, job.scene
    form = dice.weighted({"arrow": 4, "triangle": 3, "tag": 3, "disc": 0.7, "disc and arrow": 3.5})
    ink = job.style.ink if dice.chance(0.5) else job.style.accent(130)
    lettering = replace(job.style.small(0.2, 0.36), colour=colours.WHITE if form not in ("arrow", "triangle") else ink)
    gap, head, half = dice.uniform(0.1, 0.35), dice.uniform(0.16, 0.32), dice.uniform(0.09, 0.2)
    shaft = stroke(ink, dice.uniform(0.025, 0.08))
    length = {"arrow": head + dice.uniform(0.15, 0.4), "triangle": head, "tag": head * 0.8}.get(form, 0)
    if form == "disc and arrow":
        head, half, shaft = dice.uniform(0.3, 0.55), dice.uniform(0.2, 0.36), stroke(ink, dice.uniform(0.08, 0.2))
        length = head + dice.uniform(0.25, 0.6)
    clear, radius = job.margin_depth, dice.uniform(0.3, 0.55)
    for slot, label in scene.markers.items():
        side, start = scene.side_of(slot), gap + clear
        extent = max(lettering.width(label), 0.2) if side in ("left", "right") else lettering.height
        middle = beyond(job, slot, start + length + 0.1 + extent / 2)
        if form == "tag":
            wide, end = max(0.27, lettering.width(label) / 2 + 0.05), start + length + extent + 0.22
            shape = [(start, 0), (start + length, wide), (end, wide), (end, -wide), (start + length, -wide)]
            pen.polygon([beyond(job, slot, *point) for point in shape], fill(ink))
        elif form == "disc":
            pen.circle(middle, max(0.26, lettering.width(label) / 2 + 0.06), fill(ink))
        else:
            pen.polygon(
                [beyond(job, slot, *p) for p in ((start, 0), (start + head, half), (start + head, -half))], fill(ink)
            )
            if form != "triangle":
                pen.line([beyond(job, slot, start + head), beyond(job, slot, start + length)], shaft)
            if form == "disc and arrow":
                extent = 2 * max(radius, lettering.width(label) / 2 + 0.06)
                middle = beyond(job, slot, start + length + extent / 2)
                pen.circle(middle, extent / 2, fill(ink))
        centres = pen.text(label, middle, lettering)
        if not clear and start + length + extent < 2:
            job.record(side, slot, label, centres, lettering.height)
    job.margin_depth += 2.6 if form == "disc and arrow" else 1.7
