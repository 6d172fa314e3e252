"""Small clues on edges and corners: dots, bars, signs and numbers."""

from dataclasses import replace

from . import colours
from .pen import Lettering, Point, fill, stroke
from .printing import GLYPH_FORMS, GLYPH_POINTERS, SIGNS, Printing
from .scene import edge_middle

STRANGE_EDGE_MARKS = "◆▲▼▶◀△▷★✚≠≈#"
STRANGE_CORNER_MARKS = "●○■□◆◇✚✕▲↗↙↘★◐"


def paint_clues(job: Printing) -> None:
    scene = job.scene
    if scene.edge_marks:
        paint_edge_marks(job)
    if scene.edge_texts or scene.corner_texts:
        paint_numbers(job)
    if scene.quadruples:
        paint_quadruples(job)
    if scene.corner_symbols:
        symbol, lettering = job.dice.choice(STRANGE_CORNER_MARKS), job.style.small(0.2, 0.38)
        for row, column in job.visible(sorted(scene.corner_symbols)):
            job.pen.circle((column, row), lettering.height * 0.45, fill(job.paper))
            job.pen.text(symbol, (column, row), lettering)
            if symbol in GLYPH_POINTERS:
                job.corner_pointers[row, column] = GLYPH_POINTERS[symbol]
            else:
                job.corner_forms[row, column] = GLYPH_FORMS.get(symbol, "other")


def paint_edge_marks(job: Printing) -> None:
    pen, style, dice = job.pen, job.style, job.dice
    radius = max(dice.uniform(0.075, 0.21), style.thick_width * 0.9)
    ink = style.ink if dice.chance(0.7) else dice.choice([colours.strong(dice), colours.grey(dice.uniform(40, 110))])
    rim, paper = stroke(ink, dice.uniform(0.012, 0.035)), fill(job.paper)
    see_through = radius > 0.12 and dice.chance(0.3)
    length, breadth = dice.uniform(0.38, 0.8), max(dice.uniform(0.08, 0.2), style.thick_width + 0.03)
    bar_fill, roundness = dice.choice([paper, paper, fill(ink), fill(colours.grey(150))]), dice.choice([0, 0, 1])
    letters, gap, case = style.small(0.15, 0.36), dice.chance(0.75), dice.choice([str.upper] * 4 + [str.lower])
    reach, depth = dice.uniform(0.08, 0.19), dice.uniform(0.05, 0.12)
    strange, gap_reach = dice.choice(STRANGE_EDGE_MARKS), dice.uniform(0.55, 0.95)
    forms = {"white": "circle", "black": "circle", "bar": "bar", "other": GLYPH_FORMS.get(strange, "other")}
    misprint = (dice.around(0.07), dice.around(0.07)) if dice.chance(0.1) else (0, 0)
    for edge, mark in job.scene.edge_marks.items():
        x, y = edge_middle(edge)
        centre, upright = (x + misprint[0], y + misprint[1]), edge[1] == "left"
        if not pen.sees(centre):
            continue
        job.edge_forms[edge] = forms.get(mark, "none")
        if mark in ("white", "black"):
            if mark == "black" or not see_through:
                pen.circle(centre, radius, fill(ink) if mark == "black" else paper)
            pen.circle(centre, radius, rim)
        elif mark == "bar":
            for paint in (bar_fill, rim):
                pen.pill(centre, *((breadth, length) if upright else (length, breadth)), paint, roundness)
        elif mark in ("greater", "less"):
            # "greater": the cell before the edge is the greater, so the sign points right or down.
            sign = depth if mark == "greater" else -depth
            offsets = [(-sign, -reach), (sign, 0), (-sign, reach)]
            if gap:
                pen.circle((x, y), reach * 1.15, paper)
            points = [(x + a, y + b) if upright else (x + b, y + a) for a, b in offsets]
            pen.line(points, stroke(ink, rim.getStrokeWidth() * 1.4, rounded=True))
        else:
            if gap or mark == "other":
                pen.circle(centre, letters.height * gap_reach, paper)
            # A tiny symbol cannot be told from a dot, and would teach the model to distrust dots.
            size = max(letters.height, 0.3) if mark == "other" else letters.height
            centres = pen.text(strange if mark == "other" else case(mark), centre, replace(letters, height=size))
            if mark != "other" and case(mark) != "x" and dice.chance(0.3):
                job.record(f"{edge[1]}_edge", edge[0], mark, centres, size)


def paint_numbers(job: Printing) -> None:
    pen, scene, dice = job.pen, job.scene, job.dice
    longest = max(map(len, [*scene.edge_texts.values(), *scene.corner_texts.values()]))
    lettering = job.style.small(*((0.24, 0.4) if scene.bubbles else (0.16, 0.32) if longest == 1 else (0.14, 0.25)))
    if lettering.width("00×") > 0.7 and longest > 1:
        lettering = replace(lettering, height=lettering.height * 0.7 / lettering.width("00×"))
    backing = dice.weighted({"ringed": 45, "gap": 50, "none": 5 * bool(scene.bubbles)})
    padding, roundness = dice.uniform(0.06, 0.18), dice.choice([0, 1, 1, 1] if backing == "ringed" else [0, 1])
    rim = stroke(lettering.colour, dice.uniform(0.01, 0.025))
    signs = dice.weighted({0: 85, 1: 15})
    slash, slash_reach = stroke(lettering.colour, dice.uniform(0.015, 0.04)), dice.uniform(0.24, 0.36)
    # On a tint, the gap behind a number shows as a white shape that nobody meant.
    bare = None if scene.bubbles or scene.shaded or scene.colours else "none"
    form = ("circle" if roundness else "square") if backing == "ringed" else bare

    def put(text: str, centre: Point) -> list[Point]:
        shown = text.replace("*", "x").replace("/", "÷") if signs else text.translate(SIGNS)
        height = lettering.height + padding
        width = max(height, lettering.width(shown) + padding * 0.6)
        if backing != "none":
            pen.pill(centre, width, height, fill(job.paper), roundness)
        if backing == "ringed":
            pen.pill(centre, width, height, rim, roundness)
        return pen.text(shown, centre, lettering)

    for edge, text in scene.edge_texts.items():
        if pen.sees(edge_middle(edge)):
            job.edge_forms[edge] = form
            job.record(f"{edge[1]}_edge", edge[0], text, put(text, edge_middle(edge)), lettering.height)
    for cell in job.visible(scene.corner_texts):
        (y, x), text = cell, scene.corner_texts[cell]
        if cell in scene.slashes:
            rise = slash_reach if scene.slashes[cell] == "down" else -slash_reach
            pen.line([(x - slash_reach, y - rise), (x + slash_reach, y + rise)], slash)
        job.corner_forms[cell] = form
        job.record("corner", cell, text, put(text, (x, y)), lettering.height)


def paint_quadruples(job: Printing) -> None:
    pen, dice = job.pen, job.dice
    radius, layout = dice.uniform(0.24, 0.38), dice.weighted({"rows": 70, "row": 15, "diamond": 15})
    lettering: Lettering = job.style.small(radius * 0.4, radius * 0.66)
    rim, space = stroke(job.style.ink, dice.uniform(0.012, 0.04)), dice.choice(["", "", " "])
    for cell in job.visible(job.scene.quadruples):
        if cell in job.scene.corner_texts:
            continue
        (y, x), text = cell, job.scene.quadruples[cell]
        if layout == "diamond" and len(text) == 4:
            rows, leading = [text[0], f"{text[1]}  {text[2]}", text[3]], 0.95
        else:
            split = dice.choice([1, 2]) if len(text) == 3 else 2
            rows = [text] if layout == "row" else [space.join(part) for part in (text[:split], text[split:]) if part]
            leading = 1.25
        width = max(2 * radius, lettering.width(rows[0]) + 0.08)
        for paint in (fill(job.paper), rim):
            pen.pill((x, y), width, 2 * radius, paint)
        job.corner_forms[cell] = "circle"
        centres = []
        for i, row in enumerate(rows):
            centres += pen.text(row, (x, y + (i - (len(rows) - 1) / 2) * leading * lettering.height), lettering)
        job.record("corner", cell, text, centres, lettering.height)
