"""Drawing on a canvas whose unit is one cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import skia

from .colours import Colour
from .fonts import Font

Point = tuple[float, float]
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Lettering:
    font: Font
    height: float
    colour: Colour
    stretch: float = 1
    embolden: float = 0

    def width(self, text: str) -> float:
        return sum(self.font.glyph(character).advance for character in text) * self.height * self.stretch


def fill(colour: Colour, opacity: float = 1) -> skia.Paint:
    return skia.Paint(AntiAlias=True, Color=skia.Color(*colour, int(255 * opacity)))


def stroke(colour: Colour, width: float, dashes: Sequence[float] = (), rounded: bool = False) -> skia.Paint:
    paint = fill(colour)
    paint.setStyle(skia.Paint.kStroke_Style)
    paint.setStrokeWidth(width)
    if rounded:
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
    elif not dashes:
        paint.setStrokeCap(skia.Paint.kSquare_Cap)
    if dashes:
        paint.setPathEffect(skia.DashPathEffect.Make(list(dashes), 0))
    return paint


def ribbon(colour: Colour, width: float, ends: str) -> skia.Paint:
    """A wide line whose `ends` are "round", "square" or "cut"; the last two have pointed or bevelled bends."""
    paint = stroke(colour, width, rounded=ends == "round")
    if ends == "cut":
        paint.setStrokeCap(skia.Paint.kButt_Cap)
    return paint


def polyline(points: Iterable[Point], closed: bool = False) -> skia.Path:
    path = skia.Path()
    path.addPoly([skia.Point(*point) for point in points], closed)
    return path


class Pen:
    """A white sheet that shows `window` at `scale` pixels a cell."""

    def __init__(self, window: Box, scale: float) -> None:
        self.window, self.scale = window, scale
        left, top, right, bottom = window
        self.pixels = np.full((round((bottom - top) * scale), round((right - left) * scale), 4), 255, np.uint8)
        self.surface = skia.Surface(self.pixels)
        self.canvas = self.surface.getCanvas()
        self.canvas.scale(scale, scale)
        self.canvas.translate(-left, -top)

    def sees(self, point: Point, reach: float = 1) -> bool:
        """Whether anything within `reach` of the point can land on the sheet; the rest is not worth drawing."""
        left, top, right, bottom = self.window
        return left - reach < point[0] < right + reach and top - reach < point[1] < bottom + reach

    def path(self, path: skia.Path, paint: skia.Paint) -> None:
        self.canvas.drawPath(path, paint)

    def line(self, points: Iterable[Point], paint: skia.Paint) -> None:
        self.path(polyline(points), paint)

    def polygon(self, points: Iterable[Point], paint: skia.Paint) -> None:
        self.path(polyline(points, closed=True), paint)

    def box(self, box: Box, paint: skia.Paint, radius: float = 0) -> None:
        self.canvas.drawRoundRect(skia.Rect(*box), radius, radius, paint)

    def pill(self, centre: Point, width: float, height: float, paint: skia.Paint, roundness: float = 1) -> None:
        x, y = centre
        box = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        self.box(box, paint, roundness * min(width, height) / 2)

    def circle(self, centre: Point, radius: float, paint: skia.Paint) -> None:
        self.canvas.drawCircle(*centre, radius, paint)

    def text(self, text: str, centre: Point, lettering: Lettering, degrees: float = 0) -> list[Point]:
        """Draws the text about a point and returns the centre of each character other than a space."""
        paint = fill(lettering.colour)
        if lettering.embolden:
            paint.setStyle(skia.Paint.kStrokeAndFill_Style)
            paint.setStrokeWidth(lettering.embolden)
        lone_sign = len(text) == 1 and not text.isdigit()
        x, centres = centre[0] - lettering.width(text) / 2, []
        for character in text:
            glyph, advance = lettering.font.glyph(character), lettering.width(character)
            if character != " ":
                centres.append((x + advance / 2, centre[1]))
                self.canvas.save()
                self.canvas.translate(*centres[-1])
                self.canvas.rotate(degrees)
                self.canvas.scale(lettering.height * lettering.stretch, lettering.height)
                self.canvas.translate(-glyph.advance / 2, glyph.middle if lone_sign else 0.5)
                self.canvas.drawPath(glyph.outline, paint)
                self.canvas.restore()
            x += advance
        return centres

    def prose(self, text: str, start: Point, lettering: Lettering) -> None:
        """A line of running text from its baseline's left end; much faster than `text`."""
        font = self.prose_font(lettering)
        self.canvas.save()
        self.canvas.translate(*start)
        self.canvas.scale(1 / self.scale, 1 / self.scale)
        self.canvas.drawString(text, 0, 0, font, fill(lettering.colour))
        self.canvas.restore()

    def prose_width(self, text: str, lettering: Lettering) -> float:
        return float(self.prose_font(lettering).measureText(text)) / self.scale

    def prose_font(self, lettering: Lettering) -> skia.Font:
        size = lettering.height * self.scale * lettering.font.font.getSize() / lettering.font.digit_height
        font = skia.Font(lettering.font.face, size)
        font.setHinting(skia.FontHinting.kNone)
        font.setSubpixel(True)
        font.setLinearMetrics(True)
        return font

    def picture(self) -> np.ndarray:
        return np.ascontiguousarray(self.pixels[..., :3])

    def clip(self, box: Box) -> None:
        self.canvas.clipRect(skia.Rect(*box))
