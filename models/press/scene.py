"""What is printed on one board, with no rules and no style attached."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .colours import Colour
from .pen import Point

Cell = tuple[int, int]  # row, column; the margin is at -1 and at the board's size
Edge = tuple[Cell, str]  # a cell and "left" or "top"
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
SLANTS = {"up_left": (-1, -1), "up_right": (-1, 1), "down_left": (1, -1), "down_right": (1, 1)}
HEXAGON_PITCH = 0.866


class Badge(NamedTuple):
    """A shape on an edge or a corner, a label there (the form is then "none"), or a label in a shape."""

    form: str
    text: str = ""
    ink: Colour | None = None


class Ribbon(NamedTuple):
    path: list[Cell]  # a loop ends where it starts
    look: int  # lines of one look have one colour and width
    ends: str  # "plain", "arrow", or the form of a shape at both ends
    ink: Colour | None = None


@dataclass
class Scene:
    rows: int
    columns: int
    regions: dict[Cell, int]
    layout: str = "square"  # or "hexagons", "bricks"
    holes: set[Cell] = field(default_factory=set)
    givens: dict[Cell, str] = field(default_factory=dict)
    recoloured: set[Cell] = field(default_factory=set)  # givens in a second ink, as in a solution grid
    entries: dict[Cell, str] = field(default_factory=dict)
    pencilled: dict[Cell, str] = field(default_factory=dict)
    is_app: bool = False  # whether the entries and pencil marks are typed
    struck: set[Cell] = field(default_factory=set)  # with a digit crossed out, and any entry beside it
    ghosts: dict[Cell, str] = field(default_factory=dict)  # digits that show through the page, or were rubbed out
    shaded: list[list[Cell]] = field(default_factory=list)
    may_inset: bool = False  # whether the shaded groups may be drawn with a white gap around them
    colours: dict[Cell, int] = field(default_factory=dict)
    shapes: dict[Cell, str] = field(default_factory=dict)
    cages: list[list[Cell]] = field(default_factory=list)
    sums: dict[Cell, str] = field(default_factory=dict)
    least_sum_pixels: float = 0  # how high they are at least
    diagonals: list[str] = field(default_factory=list)
    arrows: list[list[Cell]] = field(default_factory=list)
    pills: list[tuple[Cell, Cell]] = field(default_factory=list)  # an arrow's first cell, and a second in its circle
    thermos: list[list[Cell]] = field(default_factory=list)
    lines: list[list[Cell]] = field(default_factory=list)
    bubbles: list[list[Cell]] = field(default_factory=list)
    edge_marks: dict[Edge, str] = field(default_factory=dict)
    edge_texts: dict[Edge, str] = field(default_factory=dict)
    # Corners are named by the cell below and to the right of them.
    corner_texts: dict[Cell, str] = field(default_factory=dict)
    slashes: dict[Cell, str] = field(default_factory=dict)
    quadruples: dict[Cell, str] = field(default_factory=dict)
    corner_symbols: set[Cell] = field(default_factory=set)
    margin_numbers: dict[Cell, str] = field(default_factory=dict)
    margin_stacks: dict[Cell, str] = field(default_factory=dict)
    slants: dict[Cell, tuple[str, str]] = field(default_factory=dict)
    markers: dict[Cell, str] = field(default_factory=dict)
    forms: dict[Cell, str] = field(default_factory=dict)
    pointers: dict[Cell, str] = field(default_factory=dict)  # arrows within one cell or margin slot
    labels: dict[Cell, str] = field(default_factory=dict)
    shades: dict[Cell, int] = field(default_factory=dict)  # which colour each shaded cell has, if there are several
    has_coloured_cages: bool = False
    ribbons: list[Ribbon] = field(default_factory=list)
    edge_badges: dict[Edge, Badge] = field(default_factory=dict)
    corner_badges: dict[Cell, Badge] = field(default_factory=dict)
    corner_pointers: dict[Cell, str] = field(default_factory=dict)
    margin_cells: dict[Cell, str] = field(default_factory=dict)  # one clue to a slot, up to three slots deep
    # The colours that a rule asks for, by the sort of figure and its first cell. Painters choose all others.
    inks: dict[tuple[str, Cell], Colour] = field(default_factory=dict)
    shade_inks: list[Colour | None] = field(default_factory=list)  # for each number in `shades`
    flaw: str | None = None  # on a page: one clue is "rubbed", or one mark is "foreign"

    @property
    def row_pitch(self) -> float:
        return HEXAGON_PITCH if self.layout == "hexagons" else 1

    @property
    def extent(self) -> Point:
        return (self.columns + self.row_shift(0), self.rows * self.row_pitch)

    def row_shift(self, row: int) -> float:
        return 0 if self.layout == "square" else (self.rows - 1 - row) / 2

    def centre(self, cell: Cell) -> Point:
        return (cell[1] + 0.5 + self.row_shift(cell[0]), (cell[0] + 0.5) * self.row_pitch)

    def side_of(self, margin: Cell) -> str:
        row, column = margin
        return "top" if row < 0 else "bottom" if row >= self.rows else "left" if column < 0 else "right"

    def has_small_text(self) -> bool:
        texts = (self.sums, self.edge_texts, self.corner_texts, self.quadruples, self.slants, self.margin_stacks)
        badges = [*self.edge_badges.values(), *self.corner_badges.values()]
        return any((*texts, self.labels, *(badge.text for badge in badges)))

    def has_small_marks(self) -> bool:
        small = (self.edge_marks, self.edge_badges, self.corner_badges, self.corner_pointers, self.pointers, self.forms)
        return any(small)

    def has_margin(self) -> bool:
        clues = (self.margin_stacks, self.margin_numbers, self.slants, self.markers, self.margin_cells)
        return any((*clues, self.pointers.keys() - self.regions.keys()))


def step(cell: Cell, by: Cell) -> Cell:
    return (cell[0] + by[0], cell[1] + by[1])


def neighbours(cell: Cell) -> list[Cell]:
    return [step(cell, by) for by in SIDES.values()]


def across(edge: Edge) -> Cell:
    return step(edge[0], SIDES[edge[1]])


def edge_between(first: Cell, second: Cell) -> Edge:
    return (max(first, second), "left" if first[0] == second[0] else "top")


def edge_middle(edge: Edge) -> Point:
    (row, column), side = edge
    return (column, row + 0.5) if side == "left" else (column + 0.5, row)


def usual_regions(size: int, at: Cell = (0, 0), first: int = 0) -> dict[Cell, int]:
    high, wide = BOXES[size]
    return {step(at, (r, c)): first + r // high * size + c // wide for r in range(size) for c in range(size)}
