"""One publisher's house style. Lengths are in cells."""

from collections.abc import Sequence

import numpy as np
import skia

from . import colours, fonts
from .colours import WHITE, Colour, blend, grey
from .dice import Dice
from .pen import Lettering, fill


class Style:
    def __init__(self, dice: Dice, held_out: bool = False, is_crisp: bool = False) -> None:
        """`is_crisp` is for a picture that no camera will see, in which paler and finer marks still show."""
        self.dice, self.is_crisp = dice, is_crisp
        self.families = fonts.HELD_OUT if held_out else fonts.PRINTED
        self.ink: Colour = colours.strong(dice) if dice.chance(0.07) else grey(dice.uniform(0, 45))
        self.font = fonts.pick(dice, self.families)
        self.small_font = self.font if dice.chance(0.6) else fonts.pick(dice, self.families)
        digit_ink = dice.weighted({self.ink: 78, colours.strong(dice): 15, grey(dice.uniform(60, 130)): 7})
        self.digits = Lettering(
            self.font,
            height=dice.triangular(0.2, 0.78, 0.52),
            colour=digit_ink,
            stretch=dice.choice([1, 1, dice.uniform(0.75, 1.2)]),
            embolden=dice.choice([0, 0, 0, dice.uniform(0, 0.07)]),
        )
        room = min(0.25, (1 - self.digits.height) / 2)
        self.digit_offset = (
            dice.gauss(0, 0.025),
            dice.weighted({dice.gauss(0, 0.02): 70, dice.around(room): 18, -room * dice.uniform(0.7, 1.05): 12}),
        )
        self.choose_grid_lines()
        self.tint = colours.tint(dice)
        self.palette = [*colours.palette(dice, 5), grey(215)]
        self.halftone = dice.chance(0.15)
        if dice.chance(0.6 if is_crisp else 0.12):
            self.follow_setters_programs(held_out)

    def follow_setters_programs(self, held_out: bool) -> None:
        """SudokuPad, Penpa+ and f-puzzles: solid black lines, centred digits without serifs, and flat tints."""
        dice = self.dice
        self.ink = self.thick_ink = grey(0)
        self.thin_ink = grey(dice.choice([0, 0, dice.uniform(0, 110)]))
        self.thin_dashes: Sequence[float] = ()
        self.thin_width, self.thick_width = dice.uniform(0.012, 0.03), dice.uniform(0.045, 0.085)
        self.frame_width, self.halftone = self.thick_width, False
        self.font = self.small_font = fonts.pick(dice, self.families if held_out else fonts.ON_SCREENS)
        self.digits = Lettering(self.font, dice.uniform(0.44, 0.62), self.ink)
        self.digit_offset = (0, dice.uniform(-0.02, 0.05))
        self.tint = dice.choice([grey(dice.uniform(165, 228)), self.tint])
        if self.is_crisp and dice.chance(0.35):
            self.tint = (
                colours.hue(dice.random(), dice.uniform(0.08, 0.2), 1)
                if dice.chance(0.6)
                else grey(dice.uniform(220, 236))
            )

    def palest(self, level: float) -> float:
        """The palest grey for a mark that a camera would lose beyond `level`."""
        return max(level, 218) if self.is_crisp else level

    def choose_grid_lines(self) -> None:
        dice = self.dice
        self.thin_width = dice.spread(0.01, 0.04)
        self.thin_ink = blend(self.ink, WHITE, dice.choice([0, 0, dice.uniform(0.2, 0.6), dice.uniform(0.4, 0.8)]))
        if dice.chance(0.04):
            self.thin_ink = colours.strong(dice)
        self.thin_dashes = ()
        if dice.chance(0.14):
            dash = dice.spread(0.015, 0.08)
            self.thin_dashes, self.thin_ink = (
                (dash, dice.uniform(0.03, 0.07)),
                blend(self.ink, WHITE, dice.random() / 2),
            )
        paler = colours.brightness(self.thin_ink) - colours.brightness(self.ink) > 90
        self.thick_width = min(0.14, max(0.02, self.thin_width * dice.spread(1.1 if paler else 1.7, 4.5)))
        is_wide = self.thick_width > max(0.06, 3 * self.thin_width)
        self.thick_ink = grey(dice.uniform(80, 160)) if is_wide and dice.chance(0.2) else self.ink
        self.frame_width = self.thick_width * dice.weighted({1: 70, dice.uniform(1, 2.2): 26, 0: 4})

    def small(self, low: float, high: float) -> Lettering:
        dice = self.dice
        ink = self.ink if dice.chance(0.85) else dice.choice([colours.strong(dice), grey(dice.uniform(40, 110))])
        return Lettering(self.small_font, dice.uniform(low, high), ink, stretch=dice.uniform(0.85, 1.08))

    def accent(self, palest: float) -> Colour:
        """The ink of a line or an outline: black, grey or coloured."""
        dice = self.dice
        coloured = dice.choice([blend(colours.strong(dice), WHITE, dice.uniform(0, 0.4)), colours.vivid(dice)])
        return dice.weighted({self.ink: 2, grey(dice.uniform(80, self.palest(palest))): 6, coloured: 2})

    def shading(self) -> skia.Paint:
        """The tint, flat or as a screen of dots or hatching."""
        dice, paint = self.dice, fill(self.tint)
        if self.halftone:
            y, x = np.mgrid[0:16, 0:16] - 7.5
            inked = np.hypot(x, y) < dice.uniform(3, 5) if dice.chance(0.8) else abs(y) < dice.uniform(1, 2.5)
            tile = np.full((16, 16, 4), 255, np.uint8)
            tile[inked, :3] = grey(dice.uniform(0, 90))
            pitch = dice.uniform(0.05, 0.13) / 16
            matrix = skia.Matrix.Scale(pitch, pitch).postRotate(dice.choice([45, 45, 0]))
            sampling = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
            image = skia.Image.fromarray(tile)
            paint.setShader(image.makeShader(skia.TileMode.kRepeat, skia.TileMode.kRepeat, sampling, matrix))
        return paint
