"""Lines, arrows, thermometers, shapes and cages."""

import math
from dataclasses import replace

import skia

from . import colours
from .pen import Lettering, Point, fill, ribbon, stroke
from .printing import GLYPH_FORMS, GLYPH_POINTERS, SIGNS, Printing
from .scene import Cell

ENDS = {"round": 55, "square": 12, "cut": 33}
STRANGE_SHAPES = "▲△▼◆◇✚✕➜↑←↗↙⬟♥♠◐▶"


def inset_outline(cells: list[Cell], gap: float) -> skia.Path:
    path, members = skia.Path(), set(cells)
    for row, column in cells:
        right, below = (row, column + 1) in members, (row + 1, column) in members
        path.addRect(column + gap, row + gap, column + 1 + right - gap, row + 1 - gap)
        path.addRect(column + gap, row + gap, column + 1 - gap, row + 1 + below - gap)
        if right and below and (row + 1, column + 1) in members:
            path.addRect(column + gap, row + gap, column + 2 - gap, row + 2 - gap)
    return skia.Simplify(path)


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def line_ink(wanted: colours.Colour | None, usual: colours.Colour) -> colours.Colour:
    """A white line would be labelled, but not seen."""
    return wanted if wanted and colours.brightness(wanted) < 220 else usual


def paint_lines(job: Printing) -> None:
    scene, dice = job.scene, job.dice
    if scene.diagonals:
        paint_diagonals(job)
    if scene.bubbles:
        paint_bubbles(job)
    for paths, widest in ((scene.lines, 0.75), (scene.thermos, 0.42)):
        if not paths:
            continue
        width = dice.choice([dice.spread, dice.uniform])(0.07, widest)
        ink = (
            colours.tint(dice)
            if dice.chance(0.75) or width > 0.3
            else colours.blend(job.style.accent(170), colours.WHITE, 0.3)
        )
        ink = line_ink(scene.inks.get(("thermo", paths[0][0])), ink)
        if scene.shaded or scene.colours or job.paper != colours.WHITE:
            ink = colours.blend(ink, (0, 0, 0), 0.35)
        elif colours.brightness(ink) > 220:
            ink = colours.blend(ink, (0, 0, 0), 0.1)
        paint, bulb = ribbon(ink, width, dice.weighted(ENDS)), dice.uniform(max(0.24, width / 2 + 0.11), 0.44)
        hollow = paths is scene.thermos and width > 0.18 and dice.chance(0.12)
        for grow, colour in (
            [(0.025, job.style.ink), (0, colours.blend(ink, colours.WHITE, 0.6))] if hollow else [(0, ink)]
        ):
            paint.setColor(skia.Color(*colour))
            paint.setStrokeWidth(width + 2 * grow)
            for path in paths:
                job.pen.line(map(scene.centre, path), paint)
                if paths is scene.thermos:
                    job.pen.circle(scene.centre(path[0]), bulb + grow, fill(colour))
                    job.record_form(path[0], "circle", is_hollow=False)
        job.strokes += [(path, width) for path in paths]
    if scene.arrows:
        paint_arrows(job)


def paint_diagonals(job: Printing) -> None:
    dice, size = job.dice, job.scene.rows
    width = dice.spread(0.014, 0.075)
    dashes = (dice.spread(0.03, 0.2), dice.spread(0.05, 0.12)) if dice.chance(0.4) else ()
    paint = stroke(job.style.accent(150 if dashes or width < 0.025 else 200), width, dashes)
    for direction in job.scene.diagonals:
        down = direction == "down"
        job.pen.line([(0, 0), (size, size)] if down else [(0, size), (size, 0)], paint)
        job.strokes.append(([(i, i if down else size - 1 - i) for i in range(-1, size + 1)], width))


def paint_bubbles(job: Printing) -> None:
    dice, width = job.dice, job.dice.uniform(0.6, 0.88)
    shading, roundness = job.style.shading(), dice.choice([1, 1, dice.random()])
    rim = stroke(job.style.accent(150), dice.uniform(0.01, 0.03)) if dice.chance(0.4) else None
    for run in job.scene.bubbles:
        (left, top), (right, bottom) = job.scene.centre(run[0]), job.scene.centre(run[-1])
        for paint in filter(None, (shading, rim)):
            centre = ((left + right) / 2, (top + bottom) / 2)
            job.pen.pill(centre, right - left + width, bottom - top + width, paint, roundness)
        job.strokes.append((run, width))


def paint_arrows(job: Printing) -> None:
    pen, scene, dice = job.pen, job.scene, job.dice
    width, radius = dice.spread(0.018, 0.098), dice.uniform(0.29, 0.46)
    ink = line_ink(scene.inks.get(("arrow", scene.arrows[0][0])), job.style.accent(150 if width < 0.03 else 200))
    paint, solid_head = stroke(ink, width, rounded=True), dice.chance(0.4)
    barb, opening, overshoot = dice.uniform(0.16, 0.44), dice.uniform(0.38, 0.8), dice.uniform(-0.12, 0.28)
    for path in scene.arrows:
        points = [scene.centre(cell) for cell in path]
        tip = towards(points[-1], points[-2], -overshoot)
        back = math.atan2(points[-2][1] - tip[1], points[-2][0] - tip[0])
        left, right = (
            (tip[0] + barb * math.cos(a), tip[1] + barb * math.sin(a)) for a in (back - opening, back + opening)
        )
        pen.line([towards(points[0], points[1], radius), *points[1:-1], tip], paint)
        pen.line([left, tip, right], fill(ink) if solid_head else paint)
        job.strokes.append((path, width))
    opaque, is_white, partners = dice.chance(0.6), dice.chance(0.5), dict(scene.pills)
    for start in dict.fromkeys(path[0] for path in scene.arrows):
        ends = (start, partners.get(start, start))
        first, last = sorted(map(scene.centre, ends))
        box = (first[0] - radius, first[1] - radius, last[0] + radius, last[1] + radius)
        if opaque:
            pen.box(box, fill(colours.WHITE if is_white else job.background(start)), radius)
        pen.box(box, paint, radius)
        for end in ends:
            job.record_form(end, "circle", is_hollow=True)


def paint_shapes(job: Printing) -> None:
    pen, scene, style, dice = job.pen, job.scene, job.style, job.dice
    if not scene.shapes:
        return
    size, rim = dice.uniform(0.6, 0.88), stroke(style.accent(195), dice.uniform(0.015, 0.045))
    shading, outlined = style.shading(), "ring" in scene.shapes.values()
    symbols = dice.sample(STRANGE_SHAPES, 2)
    strange = Lettering(style.font, dice.uniform(0.35, 0.7), style.accent(200))
    for cell in job.visible(scene.shapes):
        shape, centre = scene.shapes[cell], scene.centre(cell)
        if cell in job.shapes or (shape == "other" and cell in scene.givens):
            continue
        job.shapes[cell] = shape
        if shape == "other":
            symbol = dice.choice(symbols)
            pen.text(symbol, centre, strange)
            if symbol in GLYPH_POINTERS:
                job.record_pointer(cell, GLYPH_POINTERS[symbol])
            else:
                job.forms[cell] = GLYPH_FORMS.get(symbol, "other")
        elif shape == "square":
            job.forms[cell] = "square"
            pen.pill(centre, size * 0.94, size * 0.94, rim if outlined else shading, roundness=0)
        else:
            job.forms[cell] = "circle"
            pen.circle(centre, size / 2, rim if outlined else shading)


def paint_cages(job: Printing) -> None:
    pen, scene, style, dice = job.pen, job.scene, job.style, job.dice
    if not scene.cages and not scene.sums:
        return
    backing = colours.WHITE if dice.chance(0.25) else None
    gap = max(dice.uniform(0.055, 0.14), style.thick_width / 2 + 0.025)
    dashes = () if dice.chance(0.08) else (dice.spread(0.02, 0.13), dice.spread(0.03, 0.08))
    ink = style.ink if dice.chance(0.7) else style.accent(160)
    paint = stroke(ink, dice.spread(0.012, 0.036), dashes)
    if dashes and dice.chance(0.3):
        paint.setPathEffect(skia.PathEffect.MakeCompose(paint.getPathEffect(), skia.CornerPathEffect.Make(0.1)))
    inks = [colours.vivid(dice) for _ in range(dice.randint(1, 3))] if scene.has_coloured_cages else []
    for cage in scene.cages:
        if job.visible(cage):
            if inks:
                paint.setColor(skia.Color(*colours.blend(dice.choice(inks), (0, 0, 0), 0.15)))
            elif scene.inks:
                paint.setColor(skia.Color(*line_ink(scene.inks.get(("cage", min(cage))), ink)))
            pen.path(inset_outline(cage, gap), paint)
    lettering = style.small(max(0.095, scene.least_sum_pixels / pen.scale), 0.27)
    place = dice.weighted({"in a gap": 55, "inside": 28, "on the outline": 17})
    widest = max(map(lettering.width, ["00", *scene.sums.values()]))
    lettering = replace(lettering, height=lettering.height * min(1, 0.54 / widest))
    indent = gap + dice.uniform(0.01, 0.06) if place == "inside" else dice.uniform(0.04, gap + 0.04)
    drop = indent + dice.around(0.015)
    for cell in job.visible(scene.sums):
        text, shown = scene.sums[cell], scene.sums[cell].translate(SIGNS)
        width = lettering.width(shown)
        centre = (cell[1] + indent + width / 2, cell[0] + drop + lettering.height / 2)
        if place != "inside":
            paint = fill(backing or job.background(cell), 1 if place == "in a gap" else 0.6)
            pen.pill(centre, width + 0.03, lettering.height + 0.05, paint, roundness=0)
        job.sum_ends[cell] = centre[0] + width / 2
        job.record("sum", cell, text, pen.text(shown, centre, lettering), lettering.height)
