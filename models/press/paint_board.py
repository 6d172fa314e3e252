"""Paints a scene, layer by layer; this file holds the order, the fills, the grid lines and the digits."""

import math
from dataclasses import replace

import skia

from . import colours, paint_clues, paint_figures, paint_margin, paint_play, paint_ribbons, paint_symbols
from .pen import Pen, Point, fill, stroke
from .printing import Printing
from .scene import SIDES, Cell, Scene, step
from .style import Style

HEXAGON_RADIUS = 0.5774
HEXAGON_NEIGHBOURS = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)]


def paint(pen: Pen, scene: Scene, style: Style) -> Printing:
    job = Printing(pen, scene, style)
    paint_fills(job)
    layers = [paint_all_lines, paint_grid] if job.dice.chance(0.6) else [paint_grid, paint_all_lines]
    layers.insert(job.dice.choice([0, 2]), paint_figures.paint_shapes)
    for layer in layers:
        layer(job)
    paint_symbols.paint_cell_symbols(job)
    paint_figures.paint_cages(job)
    paint_clues.paint_clues(job)
    paint_symbols.paint_badges(job)
    paint_margin.paint_margin(job)
    paint_givens(job)
    paint_play.paint_play(job)
    return job


def paint_all_lines(job: Printing) -> None:
    paint_ribbons.paint_ribbons(job)
    paint_figures.paint_lines(job)


def outline(scene: Scene, cell: Cell) -> list[tuple[Point, Cell]]:
    """The cell's vertices clockwise, each with the neighbour beyond the side that starts there."""
    x, y = scene.centre(cell)
    if scene.layout == "square":
        offsets, beyond = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], list(SIDES.values())
    elif scene.layout == "bricks":
        offsets, beyond = [(0.5, -0.5), (0.5, 0.5), (0, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0, -0.5)], HEXAGON_NEIGHBOURS
    else:
        angles = [math.radians(60 * i - 30) for i in range(6)]
        offsets = [(HEXAGON_RADIUS * math.cos(a), HEXAGON_RADIUS * math.sin(a)) for a in angles]
        beyond = HEXAGON_NEIGHBOURS
    return [((x + dx, y + dy), step(cell, by)) for (dx, dy), by in zip(offsets, beyond, strict=True)]


def paint_fills(job: Printing) -> None:
    pen, scene, style, dice = job.pen, job.scene, job.style, job.dice

    def flood(cells: list[Cell], paint: skia.Paint) -> None:
        path = skia.Path()
        for cell in job.visible(cells):
            path.addPoly([skia.Point(*vertex) for vertex, _ in outline(scene, cell)], True)
        pen.path(path, paint)

    if not (scene.shaded or scene.shapes or scene.bubbles) and dice.chance(0.07):
        job.paper = colours.blend(colours.tint(dice), colours.WHITE, 0.3)
        flood(list(scene.regions), fill(job.paper))
    for index, colour in enumerate(style.palette):
        flood([cell for cell, chosen in scene.colours.items() if chosen == index], fill(colour))
    if scene.shades:
        job.shade_colours = colours.shades(dice, max(scene.shades.values()) + 1)
        for index, ink in enumerate(scene.shade_inks):
            job.shade_colours[index] = colours.lightened(ink, 165) if ink else job.shade_colours[index]
        for index, colour in enumerate(job.shade_colours):
            flood([cell for cell, chosen in scene.shades.items() if chosen == index], fill(colour))
    elif scene.may_inset and dice.chance(0.35):
        job.inset_shading, shading = True, style.shading()
        gap = dice.uniform(0.05, 0.15)
        shading.setPathEffect(skia.CornerPathEffect.Make(dice.choice([0.01, dice.uniform(0.01, 0.25)])))
        for group in scene.shaded:
            pen.path(paint_figures.inset_outline(group, gap), shading)
    elif scene.shaded:
        flood([cell for group in scene.shaded for cell in group], style.shading())
        if scene.layout == "square" and not (scene.edge_marks or scene.cages) and dice.chance(0.18):
            paint_battlements(job)
    flood(sorted(scene.holes), fill(colours.grey(dice.uniform(0, 60))))


def paint_battlements(job: Printing) -> None:
    """Setters' programs put small arrowheads just inside the rim of a fortress. They belong to its shading."""
    dice, shaded = job.dice, {cell for group in job.scene.shaded for cell in group}
    paint = stroke(colours.grey(dice.uniform(0, 70)), dice.uniform(0.02, 0.04))
    half, base, tip = dice.uniform(0.08, 0.15), dice.uniform(0.33, 0.38), dice.uniform(0.41, 0.46)
    base, tip = (base, tip) if dice.chance(0.8) else (tip, base)
    for cell in job.visible(sorted(shaded)):
        x, y = job.scene.centre(cell)
        for down, right in SIDES.values():
            if (other := step(cell, (down, right))) in job.scene.regions and other not in shaded:
                corners = [(base, -half), (tip, 0), (base, half)]
                job.pen.line([(x + out * right + by * down, y + out * down + by * right) for out, by in corners], paint)


def paint_grid(job: Printing) -> None:
    scene, style = job.scene, job.style
    thin, thick, frame = skia.Path(), skia.Path(), skia.Path()
    for cell in job.visible(scene.regions):
        vertices = outline(scene, cell)
        for (start, other), (end, _) in zip(vertices, vertices[1:] + vertices[:1], strict=True):
            if other not in scene.regions or other > cell:
                inner = thin if scene.regions.get(other) == scene.regions[cell] else thick
                (inner if other in scene.regions else frame).moveTo(*start).lineTo(*end)
    rounded = scene.layout == "hexagons"
    job.pen.path(thin, stroke(style.thin_ink, style.thin_width, style.thin_dashes))
    job.pen.path(thick, stroke(style.thick_ink, style.thick_width, rounded=rounded))
    if style.frame_width:
        job.pen.path(frame, stroke(style.thick_ink, style.frame_width, rounded=rounded))


def paint_givens(job: Printing) -> None:
    scene, style = job.scene, job.style
    lettering = style.digits
    if scene.sums or scene.edge_texts or scene.layout == "hexagons":
        lettering = replace(lettering, height=min(lettering.height, 0.56))
    if any(len(text) > 1 for text in scene.givens.values()):
        widest = max(map(lettering.width, ["16", *scene.givens.values()]))
        lettering = replace(lettering, height=min(lettering.height, 0.85 * lettering.height / widest))
    job.lettering = lettering
    second = replace(lettering, colour=colours.strong(job.dice))
    star = job.dice.choice("★★★☆✱")
    for cell in job.visible(scene.givens):
        (x, y), text = scene.centre(cell), scene.givens[cell]
        centre = (x + style.digit_offset[0], y + style.digit_offset[1])
        if cell in scene.sums:
            centre = (x + 0.05, y + max(style.digit_offset[1], 0.06))
        centres = job.pen.text(star if text == "*" else text, centre, second if cell in scene.recoloured else lettering)
        if text == "*":
            job.forms.setdefault(cell, None if star == "✱" else "star")
        else:
            job.record("cell", cell, text, centres, lettering.height)
