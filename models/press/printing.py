"""The state of one board while it is painted, and what training needs to know about the result."""

from collections.abc import Iterable
from dataclasses import dataclass

from .colours import WHITE, Colour
from .pen import Box, Pen, Point
from .scene import Cell, Edge, Scene
from .style import Style

LONGEST_TEXT = 5
SIGNS = str.maketrans("-*/", "−×÷")
# The classes of the symbols that are printed from a font; any that is in neither table has the form "other".
FORM_GLYPHS = {"circle": "●○", "square": "■□", "diamond": "◆◇", "triangle": "▲△▼▶◀▷", "star": "★", "cross": "✚✕"}
GLYPH_FORMS = {glyph: form for form, glyphs in FORM_GLYPHS.items() for glyph in glyphs}
GLYPH_POINTERS = {"↑": "up", "↗": "up_right", "➜": "right", "↘": "down_right", "↙": "down_left", "←": "left"}


@dataclass(frozen=True)
class PrintedText:
    crop: str  # a name from `alphabet.json`
    cell: Cell
    text: str
    centres: list[Point]
    height: float


class Printing:
    def __init__(self, pen: Pen, scene: Scene, style: Style) -> None:
        self.pen, self.scene, self.style, self.dice = pen, scene, style, style.dice
        self.paper: Colour = WHITE
        self.inset_shading = False
        self.shade_colours: list[Colour] = []
        self.texts: list[PrintedText] = []
        self.strokes: list[tuple[list[Cell], float]] = []  # lines through cell centres, with their widths
        self.shapes: dict[Cell, str] = {}
        # What was printed, where the painter had the choice. None is for a mark that fits no class well.
        self.forms: dict[Cell, str | None] = {}
        self.pointers: dict[Cell, str] = {}
        self.stars: set[Cell] = set()  # shapes that look just like a star printed as a given
        self.labels: dict[Cell, bool] = {}  # whether each stands where a cage's sum would
        self.edge_marks: dict[Edge, str] = {}
        self.edge_forms: dict[Edge, str | None] = {}
        self.corner_forms: dict[Cell, str | None] = {}
        self.corner_pointers: dict[Cell, str] = {}
        self.sum_ends: dict[Cell, float] = {}  # how far right each cage sum reaches
        self.spoilt: list[Box] = []  # where there is ink that the alphabet does not explain
        self.lettering = style.digits  # of the givens, as the board had room for them
        self.handwriting_height = 1.0
        self.pencilled: dict[Cell, str] = {}  # those marks that found room
        self.margin_depth = 0.0  # how far the clues reach beyond the frame

    def visible(self, cells: Iterable[Cell], reach: float = 1) -> list[Cell]:
        return [cell for cell in cells if self.pen.sees(self.scene.centre(cell), reach)]

    def record(self, crop: str, cell: Cell, text: str, centres: list[Point], height: float) -> None:
        """A text that is too long for its crop is printed, but is no example of how to read one."""
        if len(text) <= LONGEST_TEXT:
            self.texts.append(PrintedText(crop, cell, text, centres, height))

    def record_form(self, cell: Cell, form: str, is_hollow: bool) -> None:
        self.forms[cell] = form
        self.shapes[cell] = {"circle": "ring" if is_hollow else "disc", "square": "square"}.get(form, "other")

    def record_pointer(self, cell: Cell, direction: str) -> None:
        self.pointers[cell] = direction
        if cell in self.scene.regions:
            self.shapes[cell] = "other"

    def background(self, cell: Cell) -> Colour:
        if cell in self.scene.shades:
            return self.shade_colours[self.scene.shades[cell]]
        return self.style.palette[self.scene.colours[cell]] if cell in self.scene.colours else self.paper
