"""Typefaces from the Debian packages in `packages.txt`, as outlines scaled to a digit height of 1."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

import skia

from .dice import Dice

ROOTS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"), Path("/usr/share/wine/fonts"))
# File-name prefix and weight: the look-alikes of Helvetica, Times and their kin are what most publishers use.
PRINTED = {
    "LiberationSans": 6, "texgyreheros": 6, "LiberationSerif": 3, "DejaVuSans": 3, "Carlito": 3, "Roboto": 3,
    "OpenSans": 3, "Lato": 2, "Inter": 2, "texgyreadventor": 2, "LeagueSpartan": 2, "Play-": 2, "texgyretermes": 1,
    "texgyrebonum": 1, "texgyrepagella": 1, "texgyreschola": 1, "DejaVuSerif": 1, "LiberationMono": 1, "Caladea": 1,
    "cmunr": 1, "cmunbx": 0.5, "cmunss": 1, "Cantarell": 1, "LinLibertine_R": 1, "LinBiolinum_R": 1, "OldStandard": 1,
    "Vollkorn": 1, "Quicksand": 1, "Manrope": 1, "Karla-": 1, "B612-": 0.5, "Oxygen": 1, "Dosis": 1, "Go-": 1,
    "Inconsolata": 0.5, "Courier Prime": 0.5, "EBGaramond12-R": 0.5, "Tuffy": 1, "Andika": 1, "YanoneKaffeesatz": 1,
    "NationalPark": 1, "Comfortaa": 0.5, "BebasNeue": 0.5, "ComicNeue-Bold": 0.5, "tahoma": 2,
}  # fmt: skip
# What a browser sets a puzzle in.
ON_SCREENS: dict[str, float] = {
    "tahoma": 3, "LiberationSans": 3, "DejaVuSans": 2, "texgyreheros": 1, "Roboto": 1, "OpenSans": 1, "Inter": 1,
}  # fmt: skip
# Never trained on, so that pages set in them estimate accuracy on other publishers.
HELD_OUT: dict[str, float] = {
    "Cabin": 1, "PTS": 1, "PTF": 1, "PTN": 1, "ClearSans": 1, "Charis": 1, "Sora": 1, "STIXGeneral-": 1,
}  # fmt: skip
HANDWRITTEN = {
    "Humor": 1, "Breip": 1, "breip": 1, "BecauseWe": 4, "Kristi": 1, "dkg": 2, "Rufscript": 1, "Delphine": 1,
    "SteveHand": 1, "TomsonTalks": 1, "DancingScript": 0.5, "Ecolier": 0.5,
}  # fmt: skip
FALLBACK = {"DejaVuSans.": 1.0}
OUTLINE_SIZE = 100


@dataclass(frozen=True)
class Glyph:
    outline: skia.Path
    advance: float
    middle: float  # height of the ink's centre above the baseline, for centring a lone sign


class Font:
    def __init__(self, file: Path) -> None:
        self.face = skia.Typeface.MakeFromFile(str(file))
        self.font = skia.Font(self.face, OUTLINE_SIZE)
        self.font.setHinting(skia.FontHinting.kNone)
        self.digit_height = self.font.getPath(self.font.textToGlyphs("8")[0]).computeTightBounds().height()
        self.glyphs: dict[str, Glyph] = {}

    def glyph(self, character: str) -> Glyph:
        if character not in self.glyphs:
            index = self.font.textToGlyphs(character)[0]
            if index == 0:
                return load(files(next(iter(FALLBACK)))[0]).glyph(character)
            outline = self.font.getPath(index) or skia.Path()
            outline.transform(skia.Matrix.Scale(1 / self.digit_height, 1 / self.digit_height))
            advance = self.font.getWidths([index])[0] / self.digit_height
            self.glyphs[character] = Glyph(outline, advance, -outline.computeTightBounds().centerY())
        return self.glyphs[character]


@functools.cache
def installed() -> list[Path]:
    return sorted(file for root in ROOTS for file in root.rglob("*.[ot]tf"))


@functools.cache
def files(prefix: str, slanted: bool = False) -> list[Path]:
    family = [f for f in installed() if f.name.startswith(prefix) and not re.search("Hair|Thin|Math|Small", f.name)]
    if not family:
        raise FileNotFoundError(f"no font named {prefix}*: install the packages in models/packages.txt")
    return [f for f in family if slanted == bool(re.search(r"(?i)italic|oblique|I\.|56F|76F", f.name))] or family


@functools.cache
def load(file: Path) -> Font:
    return Font(file)


def pick(dice: Dice, families: dict[str, float]) -> Font:
    return load(dice.choice(files(dice.weighted(families), dice.chance(0.04))))
