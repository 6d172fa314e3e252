"""A shape or an arrow with its size and inks chosen once, to be printed alike all over a board."""

import math
from dataclasses import dataclass, replace

import skia

from . import colours, outlines
from .colours import WHITE, Colour
from .pen import Pen, Point, fill, stroke
from .style import Style


@dataclass(frozen=True)
class Stamp:
    area: skia.Path
    lines: skia.Path
    size: float
    body: Colour | None  # None lets the page show through
    rim: Colour | None
    width: float

    @property
    def is_hollow(self) -> bool:
        return self.body in (None, WHITE)

    @property
    def is_dark(self) -> bool:
        return self.body is not None and colours.brightness(self.body) < 140

    def shows_on(self, background: Colour) -> bool:
        return any(math.dist(ink, background) > 50 for ink in (self.body, self.rim) if ink)

    def dyed(self, ink: Colour | None, outline: Colour) -> "Stamp":
        """In the colour that a rule asks for, if any. White needs a rim to show."""
        if ink is None:
            return self
        if ink == WHITE:
            return replace(self, body=WHITE, rim=outline, width=self.width or 0.02)
        return replace(self, body=ink, rim=self.rim and (ink if self.rim == self.body else outline))

    def press(self, pen: Pen, centre: Point, degrees: float = 0) -> None:
        pen.canvas.save()
        pen.canvas.translate(*centre)
        pen.canvas.rotate(degrees)
        pen.canvas.scale(self.size, self.size)
        if self.body:
            pen.path(self.area, fill(self.body))
        if self.rim:
            pen.path(self.lines, stroke(self.rim, self.width / self.size, rounded=True))
        pen.canvas.restore()


def body_colour(style: Style, pale: bool) -> Colour:
    """`pale` is for what lies under a digit, which must stay legible."""
    dice = style.dice
    if pale:
        bright = colours.lightened(colours.vivid(dice), dice.uniform(155, 205))
        return dice.choice([colours.grey(dice.uniform(165, 222)), bright])
    pastel = colours.lightened(colours.vivid(dice), dice.uniform(170, 215))
    return dice.weighted({style.ink: 3, colours.grey(dice.uniform(90, 200)): 2, colours.vivid(dice): 4, pastel: 1.5})


def shape(style: Style, form: str, size: float, pale: bool = False, hollow_share: float = 0.42) -> Stamp:
    dice = style.dice
    path, width = outlines.shape(dice, form), min(dice.spread(0.015, 0.06), size / 9)
    if dice.chance(hollow_share / 3 if form == "cross" else hollow_share):
        rim = dice.weighted(
            {style.ink: 5, colours.grey(dice.uniform(90, style.palest(185))): 2, colours.vivid(dice): 3}
        )
        # A grid line through a small hollow shape would fill it.
        return Stamp(path, path, size, None if size > 0.5 and dice.chance(0.4) else WHITE, rim, width)
    body = body_colour(style, pale)
    edge = dice.choice([style.ink, colours.blend(body, (0, 0, 0), 0.45)]) if dice.chance(0.4) else None
    return Stamp(path, path, size, body, edge, min(width, 0.035))


def arrow(style: Style, build: str, size: float, pale: bool = False) -> Stamp:
    dice = style.dice
    (lines, area), ink = outlines.arrow(dice, build), body_colour(style, pale)
    if build != "fat":
        return Stamp(area, lines, size, ink, ink, max(size * dice.spread(0.04, 0.13), 0.028 if pale else 0.02))
    if dice.chance(0.35):
        return Stamp(area, area, size, dice.choice([WHITE, ink]), style.accent(150), dice.uniform(0.015, 0.03))
    return Stamp(area, area, size, ink, None, 0)
