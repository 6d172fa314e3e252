"""Lines as setters' programs draw them: several colours and widths on a board, loops, and shapes at the ends."""

import math
from dataclasses import replace

from . import colours, stamps
from .paint_figures import ENDS, line_ink, towards
from .pen import Point, fill
from .pen import ribbon as ribbon_paint
from .printing import Printing
from .scene import Ribbon


def paint_ribbons(job: Printing) -> None:
    ribbons = job.scene.ribbons
    for look in dict.fromkeys((ribbon.look, ribbon.ends, ribbon.ink) for ribbon in ribbons):
        paint_alike(job, [ribbon for ribbon in ribbons if (ribbon.look, ribbon.ends, ribbon.ink) == look])


def paint_alike(job: Printing, ribbons: list[Ribbon]) -> None:
    pen, scene, dice, ends = job.pen, job.scene, job.dice, ribbons[0].ends
    # Widths near `site_labels.WIDE_LINE` are left out, since no label for them would be learnable.
    width = dice.spread(0.016 if job.style.is_crisp else 0.025, 0.085)
    if ends != "arrow" and dice.chance(0.8 if ends == "plain" else 0.4):
        width = dice.uniform(0.115, 0.4 if ends == "plain" else 0.2)
    ink = colours.grey(dice.uniform(110, job.style.palest(205)))
    if dice.chance(0.7 if ends == "plain" else 0.3):
        ink = colours.blend(colours.vivid(dice), colours.WHITE, dice.choice([0, dice.uniform(0, 0.5)]) * (width > 0.1))
    if job.style.is_crisp and width > 0.2 and dice.chance(0.25):
        ink = colours.hue(dice.random(), dice.uniform(0.12, 0.3), 1)
    ink = line_ink(ribbons[0].ink, ink)
    ink = colours.lightened(ink, 120) if width > 0.1 else ink
    paint = ribbon_paint(ink, width, dice.weighted(ENDS))
    paint.setAlphaf(dice.choice([1, 1, dice.uniform(0.7, 1)]))
    barb, solid_head, overshoot = dice.uniform(0.18, 0.38), dice.chance(0.3), dice.uniform(-0.05, 0.28)
    for ribbon in ribbons:
        points = [scene.centre(cell) for cell in ribbon.path]
        if ends == "arrow":
            points[-1] = towards(points[-1], points[-2], -overshoot)
            pen.line(arrowhead(points[-2], points[-1], barb), fill(ink) if solid_head else paint)
        if ribbon.path[0] == ribbon.path[-1]:
            pen.polygon(points[:-1], paint)
        else:
            pen.line(points, paint)
        job.strokes.append((ribbon.path, width))
    if ends in ("circle", "diamond", "square"):
        stamp = stamps.shape(job.style, ends, dice.uniform(0.6, 0.86), pale=True, hollow_share=0.65)
        rim = ink if dice.chance(0.5) else stamp.rim
        stamp = replace(stamp, body=stamp.body or colours.WHITE, rim=rim)
        if stamp.is_hollow and rim == ink and width < 0.1:
            stamp = replace(stamp, width=width)
        for cell in dict.fromkeys(cell for ribbon in ribbons for cell in (ribbon.path[0], ribbon.path[-1])):
            if cell not in job.shapes:
                stamp.press(pen, scene.centre(cell))
                job.record_form(cell, ends, stamp.is_hollow)


def arrowhead(start: Point, tip: Point, barb: float) -> list[Point]:
    back = math.atan2(start[1] - tip[1], start[0] - tip[0])
    left, right = ((tip[0] + barb * math.cos(a), tip[1] + barb * math.sin(a)) for a in (back - 0.65, back + 0.65))
    return [left, tip, right]
