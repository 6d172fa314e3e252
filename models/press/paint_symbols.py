"""Shapes, arrows and labels that stand on one site: a cell, an edge or a corner."""

from dataclasses import replace

from . import colours, stamps
from .outlines import DIRECTIONS
from .pen import Lettering, Point, fill
from .printing import SIGNS, Printing
from .scene import Badge, Cell, edge_middle

LABEL_PLACES = [(1, -1), (1, -1), (-1, 1), (1, 1), (1, 1), (0, -1), (0, 1), (-1, -1)]
INWARD = {"top": "down", "right": "left", "bottom": "up", "left": "right"}
# The share of a shape's size that a label inside it can take.
ROOM = {"circle": 0.78, "square": 0.78, "diamond": 0.6}


def paint_cell_symbols(job: Printing) -> None:
    scene = job.scene
    if scene.forms:
        paint_forms(job)
    if scene.pointers:
        paint_pointers(job)
    if scene.labels:
        paint_labels(job)


def is_written_in(job: Printing, cell: Cell) -> bool:
    return cell in job.scene.givens or cell in job.scene.entries


def can_take(job: Printing, cell: Cell, stamp: stamps.Stamp) -> bool:
    is_tinted = not job.scene.shades and any(cell in group for group in job.scene.shaded)
    return cell not in job.shapes and stamp.shows_on(job.style.tint if is_tinted else job.background(cell))


def under_digits(ink: colours.Colour | None) -> colours.Colour | None:
    """Pale enough for a digit to show on it, unless black is meant."""
    return colours.lightened(ink, 160) if ink and max(ink) > 60 else ink


def paint_forms(job: Printing) -> None:
    scene, dice = job.scene, job.dice
    for form in dict.fromkeys(scene.forms.values()):
        small = dice.chance(0.27)
        pale = not small and dice.chance(0.8)
        sizes = [dice.uniform(0.28, 0.5) if small else dice.uniform(0.55, 0.88)] * dice.choice([1, 1, 2])
        looks = [stamps.shape(job.style, form, size, pale) for size in sizes]
        for cell in job.visible(cell for cell, other in scene.forms.items() if other == form):
            ink = scene.inks.get(("form", cell))
            stamp = looks[0].dyed(under_digits(ink), job.style.ink) if ink else dice.choice(looks)
            if not can_take(job, cell, stamp) or (
                is_written_in(job, cell) and (stamp.is_dark or (small and stamp.rim))
            ):
                continue
            stamp.press(job.pen, scene.centre(cell))
            job.record_form(cell, form, stamp.is_hollow)
            if form == "star" and not is_written_in(job, cell) and (stamp.is_dark or stamp.is_hollow):
                job.stars.add(cell)


def paint_pointers(job: Printing) -> None:
    scene, dice = job.scene, job.dice
    build, small = dice.choice(["open", "solid", "fat"]), dice.chance(0.35)
    pale = dice.chance(0.45 if small else 0.7)
    if any(scene.inks.get(("pointer", cell)) == colours.WHITE for cell in scene.pointers):
        build = "fat"  # no other arrow has an inside
    usual = stamps.arrow(job.style, build, dice.uniform(0.28, 0.45) if small else dice.uniform(0.5, 0.88), pale)
    # A small arrow often stands at the side that it points to, clear of the digit.
    aside = small and usual.size < 0.36 and dice.chance(0.6)
    for cell in job.visible(scene.pointers):
        direction, (x, y) = scene.pointers[cell], scene.centre(cell)
        stamp = usual.dyed(under_digits(scene.inks.get(("pointer", cell))), job.style.ink)
        if not can_take(job, cell, stamp) or (is_written_in(job, cell) and not aside and (small or stamp.is_dark)):
            continue
        if cell not in scene.regions:
            # A solid arrow that points at the board is how an answer line is marked.
            if build == "solid" and direction == INWARD[scene.side_of(cell)]:
                continue
            job.margin_depth = max(job.margin_depth, 1.1)
        elif aside:
            reach = 0.46 - stamp.size / 2
            x += reach * (("right" in direction) - ("left" in direction))
            y += reach * (("down" in direction) - ("up" in direction))
        stamp.press(job.pen, (x, y), 45 * DIRECTIONS.index(direction))
        job.record_pointer(cell, direction)


def paint_labels(job: Printing) -> None:
    scene, dice = job.scene, job.dice
    lettering, indent = job.style.small(0.13, 0.25), dice.uniform(0.06, 0.13)
    places = dice.sample(LABEL_PLACES, dice.choice([1, 1, 1, 2]))
    for cell in job.visible(scene.labels):
        text, (x, y), (right, down) = scene.labels[cell], scene.centre(cell), dice.choice(places)
        at_top_left = (right, down) == (-1, -1)
        if cell in scene.pencilled or (at_top_left and (scene.cages or scene.sums)):
            continue
        if is_written_in(job, cell) and (not right or len(text) > 2):
            continue
        shown = text.translate(SIGNS)
        x += right * (0.5 - indent - lettering.width(shown) / 2)
        centres = job.pen.text(shown, (x, y + down * (0.5 - indent - lettering.height / 2)), lettering)
        job.labels[cell] = at_top_left
        if cell not in scene.entries and cell not in scene.sums:
            job.record("label", cell, text, centres, lettering.height)


class BadgePrinter:
    """Prints the badges of one form and ink, all in one look."""

    def __init__(self, job: Printing, form: str, badges: list[Badge], smallest: float) -> None:
        dice, self.job, self.form = job.dice, job, form
        longest = max((badge.text for badge in badges), key=len)
        size = dice.uniform(max(smallest, 1.8 * job.style.thick_width), 0.44)
        if form == "bar":
            size = dice.uniform(0.38, 0.95)
        elif longest:
            size = dice.uniform(0.27 if len(longest) == 1 and form != "diamond" else 0.42, 0.58)
        elif form != "circle":
            size = max(
                size, 0.33 if form in ("cross", "star", "other") else 0.25
            )  # a smaller one cannot be told from a dot
        self.stamp = stamps.shape(job.style, form, size, hollow_share=0.6 if longest else 0.35)
        self.stamp = self.stamp.dyed(badges[0].ink, job.style.ink)
        self.lettering: Lettering = job.style.small(0.17, 0.32)
        if form in ROOM:
            ink = colours.WHITE if self.stamp.is_dark else job.style.ink
            self.lettering = replace(self.lettering, height=size * ROOM[form] * dice.uniform(0.52, 0.8), colour=ink)
        self.gap = dice.uniform(0, 0.16)
        self.room = size * ROOM[form] if form in ROOM else 0.7

    def put(self, text: str, centre: Point, degrees: float) -> tuple[list[Point], float]:
        """Returns where the label's characters are, and their height."""
        pen, shown = self.job.pen, text if text[1:2] == "/" and text[2:] else text.translate(SIGNS)
        shrink = min(1, self.room / max(self.lettering.width(shown), 0.01))
        lettering = replace(self.lettering, height=self.lettering.height * shrink)
        if self.form == "none":
            pen.pill(
                centre, lettering.width(shown) + self.gap, lettering.height + self.gap + 0.04, fill(self.job.paper), 0.5
            )
        else:
            self.stamp.press(pen, centre, degrees)
        return pen.text(shown, centre, lettering), lettering.height


def badge_printers(job: Printing, badges: list[Badge], smallest: float) -> dict[Badge, list[BadgePrinter]]:
    """One or two looks for each form, as with dots of two colours; only one if a rule gives its ink."""
    printers: dict[Badge, list[BadgePrinter]] = {}
    for form, ink in dict.fromkeys((badge.form, badge.ink) for badge in badges):
        alike = [badge for badge in badges if (badge.form, badge.ink) == (form, ink)]
        looks = [BadgePrinter(job, form, alike, smallest) for _ in range(1 if ink else job.dice.choice([1, 2]))]
        printers |= dict.fromkeys(alike, looks)
    return printers


def paint_edge_badges(job: Printing) -> None:
    badges = job.scene.edge_badges
    printers = badge_printers(job, list(badges.values()), smallest=0.17)
    for edge, (form, text, _) in badges.items():
        if not job.pen.sees(edge_middle(edge)):
            continue
        printer = job.dice.choice(printers[badges[edge]])
        centres, height = printer.put(text, edge_middle(edge), 90 * (edge[1] == "left" and form in ("bar", "triangle")))
        job.edge_forms[edge] = form
        if text:
            job.record(f"{edge[1]}_edge", edge[0], text, centres, height)
            job.edge_marks[edge] = text.lower() if text.lower() in ("x", "v") else "text"
        elif form == "circle":
            job.edge_marks[edge] = "white" if printer.stamp.is_hollow else "black"
        else:
            job.edge_marks[edge] = "bar" if form == "bar" else "other"


def paint_corner_badges(job: Printing) -> None:
    badges = job.scene.corner_badges
    printers = badge_printers(job, list(badges.values()), smallest=0.22)
    for cell in job.visible(badges):
        form, text, _ = badges[cell]
        centres, height = job.dice.choice(printers[badges[cell]]).put(text, (cell[1], cell[0]), 0)
        job.corner_forms[cell] = form
        if text:
            job.record("corner", cell, text, centres, height)


def paint_corner_pointers(job: Printing) -> None:
    dice = job.dice
    stamp = stamps.arrow(job.style, dice.choice(["open", "solid", "fat"]), dice.uniform(0.34, 0.66))
    cleared = dice.chance(0.4)
    for cell in job.visible(job.scene.corner_pointers):
        direction, centre = job.scene.corner_pointers[cell], (cell[1], cell[0])
        # A thin arrow along a grid line shows only where the line gives way to it.
        if cleared or ("_" not in direction and stamp.width):
            job.pen.circle(centre, stamp.size * 0.55, fill(job.paper))
        stamp.press(job.pen, centre, 45 * DIRECTIONS.index(direction))
        job.corner_pointers[cell] = direction


def paint_badges(job: Printing) -> None:
    scene = job.scene
    if scene.edge_badges:
        paint_edge_badges(job)
    if scene.corner_badges:
        paint_corner_badges(job)
    if scene.corner_pointers:
        paint_corner_pointers(job)
