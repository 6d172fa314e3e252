"""What a player leaves on a board, by hand or in an app, and the faint digits that might pass for it."""

from dataclasses import replace

import skia

from . import colours
from .handwriting import Hand
from .pen import Lettering, Point, fill
from .printing import Printing
from .scene import Cell

CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)]


def paint_play(job: Printing) -> None:
    scene = job.scene
    if scene.ghosts:
        paint_ghosts(job)
    if scene.is_app:
        type_entries(job)
        type_pencil_marks(job)
    elif scene.entries or scene.pencilled or scene.struck:
        hand = Hand(job.dice)
        job.handwriting_height = hand.height
        write_entries(job, hand)
        if not scene.entries and not scene.struck and job.dice.chance(0.2):
            type_pencil_marks(job)
        else:
            write_pencil_marks(job, hand)


def paint_ghosts(job: Printing) -> None:
    """The givens of the page's other side, mirrored, or handwriting that an eraser has left."""
    dice, canvas = job.dice, job.pen.canvas
    hand, strength = Hand(dice) if dice.chance(0.3) else None, dice.uniform(0.04, 0.22)
    shift = (dice.gauss(0, 0.12), dice.gauss(0, 0.12))
    layer = skia.Paint(Alphaf=strength, BlendMode=skia.BlendMode.kMultiply)
    canvas.saveLayer(None, layer)
    for cell in job.visible(job.scene.ghosts):
        (x, y), digit = job.scene.centre(cell), job.scene.ghosts[cell]
        if hand:
            hand.write(job.pen, digit, (x + dice.around(0.08), y + dice.around(0.08)), hand.height)
        else:
            canvas.save()
            canvas.translate(x + shift[0], y + shift[1])
            canvas.scale(-1, 1)
            job.pen.text(digit, (0, 0), job.lettering)
            canvas.restore()
    canvas.restore()


def write_entries(job: Printing, hand: Hand) -> None:
    scene, dice = job.scene, job.dice
    wander = dice.uniform(0.02, 0.05 + (0.82 - hand.height) * 0.1)
    for cell in job.visible(sorted(scene.entries.keys() | scene.struck)):
        x, y = scene.centre(cell)
        centre, height = (x + dice.gauss(0, wander), y + dice.gauss(0, wander)), hand.height * dice.uniform(0.85, 1.15)
        if cell in scene.struck:
            side = dice.choice([-1, 1]) * (cell in scene.entries)
            height = min(height, 0.5) if side else height
            wrong = (centre[0] - 0.17 * side, centre[1])
            hand.write(job.pen, str(dice.randint(1, 9)), wrong, height)
            hand.strike(job.pen, wrong, height)
            centre = (x + 0.28 * side, y + dice.around(0.15))
        if cell in scene.entries:
            # Some go over a digit again to be sure of it.
            for _ in range(2 if hand.source == "strokes" and dice.chance(0.05) else 1):
                hand.write(job.pen, scene.entries[cell], centre, height)


def write_pencil_marks(job: Printing, hand: Hand) -> None:
    scene, dice = job.scene, job.dice
    height = max(0.14, min(hand.height * dice.uniform(0.3, 0.72), 0.42))
    layout = dice.weighted({"top": 55, "middle": 15, "bottom": 8, "corners": 22 * (height < 0.3)})
    pitch, reach = height * dice.uniform(0.62, 0.9), 0.5 - height / 2 - dice.uniform(0.04, 0.13)
    is_centred = dice.chance(0.3)
    for cell in job.visible(scene.pencilled):
        (x, y), digits = scene.centre(cell), scene.pencilled[cell]
        if layout == "corners":
            free = [corner for corner in CORNERS if corner != (-1, -1) or cell not in job.sum_ends]
            places = [(x + across * reach, y + down * reach) for across, down in free]
        else:
            # A lone digit in the middle of a cell is an entry, however small.
            line = {"top": -reach, "middle": 0 if len(digits) > 1 else -reach, "bottom": reach}[layout]
            left = x - (min(len(digits) - 1, 0.6 // pitch) * pitch / 2 if is_centred else reach)
            if cell in job.sum_ends and line < 0:
                left = max(left, job.sum_ends[cell] + dice.uniform(0.02, 0.16) + height * 0.4)
            across = [at for i in range(9) if (at := left + i * pitch + dice.around(0.015)) < x + 0.42 or i == 0]
            lines = [line, line + 1.2 * height] if line < 0 else [line]
            places = [(at, y + down) for down in lines for at in across]
        job.pencilled[cell] = digits = digits[: len(places)]
        for digit, (left, top) in zip(digits, places, strict=False):
            hand.write(job.pen, digit, (left, top + dice.around(0.035)), height * dice.uniform(0.88, 1.12))


def type_entries(job: Printing) -> None:
    """In the givens' type, but coloured, paler or lighter in weight. The givens must be bolder for the last."""
    dice, scene, given = job.dice, job.scene, job.lettering
    blue = colours.hue(0.6 + dice.around(0.06), dice.uniform(0.55, 1), dice.uniform(0.6, 0.95))
    ink = dice.weighted({blue: 55, colours.strong(dice): 20, colours.grey(dice.uniform(105, 150)): 12})
    lettering = replace(given, colour=ink)
    if given.embolden > 0.04:
        lettering = replace(dice.choice([given, given, lettering]), embolden=0)
    if dice.chance(0.15):
        lettering = replace(lettering, font=job.style.small_font, height=given.height * dice.uniform(0.85, 1.1))
    wrong = replace(lettering, colour=colours.hue(dice.around(0.02), 0.85, 0.85))
    for cell in job.visible(scene.entries):
        x, y = scene.centre(cell)
        centre = (x + job.style.digit_offset[0], y + job.style.digit_offset[1])
        job.pen.text(scene.entries[cell], centre, wrong if dice.chance(0.04) else lettering)


def type_pencil_marks(job: Printing) -> None:
    dice, scene = job.dice, job.scene
    ink = dice.choice([job.style.ink, colours.grey(dice.uniform(60, 150)), colours.strong(dice)])
    lettering, reach = Lettering(job.style.small_font, dice.uniform(0.13, 0.23), ink), dice.uniform(0.26, 0.33)
    layout = dice.weighted({"keypad": 65, "middle": 20, "corners": 15})
    backing = dice.weighted({"none": 75, "some": 13, "all": 12})
    disc, roundness = dice.choice([colours.strong(dice), colours.tint(dice)]), dice.choice([1, 1, 0.3])
    on_disc = replace(lettering, colour=colours.WHITE if colours.brightness(disc) < 150 else ink)

    def places(cell: Cell, digits: str) -> list[Point]:
        if layout == "keypad":
            return [(reach * ((int(digit) - 1) % 3 - 1), reach * ((int(digit) - 1) // 3 - 1)) for digit in digits]
        if layout == "middle":
            return [((i - (len(digits) - 1) / 2) * lettering.width("8"), 0) for i in range(len(digits))]
        return [(across * reach, down * reach) for across, down in CORNERS[cell in job.sum_ends :]]

    for cell in job.visible(scene.pencilled):
        (x, y), digits = scene.centre(cell), scene.pencilled[cell]
        if layout == "middle":
            digits = digits[: int(0.9 / lettering.width("8"))]
        elif layout == "keypad" and cell in job.sum_ends:
            digits = digits.replace("1", "").replace("2", "")
        for digit, (across, down) in zip(digits, places(cell, digits), strict=False):
            is_backed = layout != "middle" and (backing == "all" or (backing == "some" and dice.chance(0.2)))
            if is_backed:
                job.pen.pill((x + across, y + down), reach * 1.02, reach * 1.02, fill(disc), roundness)
            job.pen.text(digit, (x + across, y + down), on_disc if is_backed else lettering)
            job.pencilled[cell] = job.pencilled.get(cell, "") + digit
