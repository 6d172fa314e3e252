"""Random scenes in the wider alphabet of marks that setters of variants use."""

import string
from collections.abc import Callable
from functools import partial

from . import invent
from .dice import Dice
from .invent import Decorator, some, some_corners, some_edges, some_margins
from .outlines import DIRECTIONS
from .scene import SIDES, Badge, Ribbon, Scene, step

CELL_FORMS = {
    "circle": 5, "square": 4, "diamond": 4, "triangle": 3, "hexagon": 3.5, "star": 2.5, "cross": 3, "other": 2.5,
}  # fmt: skip
EDGE_FORMS = {"circle": 5, "square": 4, "diamond": 4, "bar": 1.5, "triangle": 2.5, "star": 0.7, "cross": 0.7}
CORNER_FORMS = {"circle": 4, "square": 4, "diamond": 4, "cross": 3.5, "triangle": 1, "star": 1, "other": 1}
LABELLED_FORMS = {"none": 4, "circle": 6, "square": 1.5, "diamond": 1}
ROMAN_NUMERALS = ["X", "V", "XI", "VI", "XV", "IX", "IV", "XX", "XII", "VII", "XIV", "XV", "VIII", "XIII", "II"]
# I and O are half as common as the rest, and l and o are absent: most typefaces print them almost as 1 and 0.
CAPITALS = string.ascii_uppercase + string.ascii_uppercase.replace("I", "").replace("O", "")
# A small x is a multiplication sign.
SMALL_LETTERS = "abcdefghijkmnpqrstuvwyz"
Writer = Callable[[], str]


def writer(dice: Dice, **weights: float) -> Writer:
    """One sort of label, to be used all over a board."""
    letters = SMALL_LETTERS if dice.chance(0.2) else CAPITALS
    writers: dict[str, Writer] = {
        "digit": lambda: str(dice.randrange(10)),
        "number": lambda: str(dice.randint(1, 45)),
        "letter": lambda: dice.choice(letters),
        "word": lambda: "".join(dice.choices(letters, k=dice.choice([1, 2, 2, 3]))),
        "roman": lambda: dice.choice(ROMAN_NUMERALS),
        "ratio": lambda: f"{dice.randint(1, 9)}:{dice.randint(1, 9)}",
        "fraction": lambda: f"{dice.randint(1, 4)}/{dice.randint(2, 9)}",
        "digits": lambda: "".join(sorted(dice.choices("123456789", k=dice.randint(2, 5)))),
        "product": lambda: str(int(dice.spread(10, 5000))),
        "coded": lambda: dice.choice(letters) + invent.digits(dice, 1, 3),
        "bound": lambda: dice.choice("<<>>=") + str(dice.randint(1, 30)),
        "sum": lambda: str(dice.randint(1, 30)) + dice.choice("+-*/"),
        "sign": lambda: dice.choice("++--**/=?!#%≠:<>"),
    }
    return writers[dice.weighted(weights)]


def few(dice: Dice, weights: dict[str, float]) -> list[str]:
    return [dice.weighted(weights) for _ in range(dice.choice([1, 2, 2, 3]))]


def directions(dice: Dice) -> list[str]:
    return dice.choice([DIRECTIONS, DIRECTIONS, DIRECTIONS[::2], DIRECTIONS[1::2]])


def forms(dice: Dice, scene: Scene) -> None:
    chosen = few(dice, CELL_FORMS)
    scene.forms = {cell: dice.choice(chosen) for cell in some(dice, scene, 0.2, 0.6)}


def pointers(dice: Dice, scene: Scene) -> None:
    chosen = directions(dice)
    scene.pointers |= {cell: dice.choice(chosen) for cell in some(dice, scene, 0.2, 0.7)}


def labels(dice: Dice, scene: Scene) -> None:
    write = writer(dice, digit=3, number=4, letter=4, word=1, sum=1, sign=1)
    scene.labels = {cell: write() for cell in some(dice, scene, 0.15, 0.5)}


def edge_badges(dice: Dice, scene: Scene, labelled_share: float = 0.5) -> None:
    edges = some_edges(dice, scene, 0.15, 0.45)
    if dice.chance(labelled_share):
        form, write = dice.weighted(LABELLED_FORMS), writer(dice, digit=7, number=2, letter=2)
        if form == "none":
            write = writer(dice, number=1, letter=2, roman=5, ratio=1, fraction=1, sign=2)
        scene.edge_badges = {edge: Badge(form, write()) for edge in edges if dice.chance(0.8)}
    else:
        chosen = few(dice, EDGE_FORMS)
        scene.edge_badges = {edge: Badge(dice.choice(chosen)) for edge in edges}


def corner_badges(dice: Dice, scene: Scene, labelled_share: float = 0.25) -> None:
    corners = some_corners(dice, scene, 0.2, 0.55)
    if dice.chance(labelled_share):
        form, write = dice.weighted(LABELLED_FORMS), writer(dice, digit=3, number=4, letter=2, sum=1, sign=2)
        scene.corner_badges = {cell: Badge(form, write()) for cell in corners}
    else:
        chosen = few(dice, CORNER_FORMS)
        scene.corner_badges = {cell: Badge(dice.choice(chosen)) for cell in corners}


def corner_pointers(dice: Dice, scene: Scene) -> None:
    chosen = directions(dice)
    scene.corner_pointers = {cell: dice.choice(chosen) for cell in some_corners(dice, scene, 0.25, 0.6)}


def ribbons(*ends: str) -> Decorator:
    def decorate(dice: Dice, scene: Scene) -> None:
        looks = [dice.choice(ends) for _ in range(dice.choice([1, 2, 2, 3, 4]))]
        loops = [invent.loop(dice, scene) for _ in range(dice.choice([0, 1, 3]))] if "plain" in looks else []
        scene.ribbons = [Ribbon(path, looks.index("plain"), "plain") for path in loops]
        looped = {cell for path in loops for cell in path}
        for path in invent.walks(dice, scene, 6):
            if looped.isdisjoint(path) or dice.chance(0.2):
                look = dice.randrange(len(looks))
                scene.ribbons.append(Ribbon(path, look, looks[look]))

    return decorate


def shades(dice: Dice, scene: Scene) -> None:
    groups = invent.grow_groups(dice, list(scene.regions), *dice.choice([(1, 1), (1, 4), (3, 9)]))
    share, count = dice.uniform(0.2, 0.55), dice.randint(2, 4)
    scene.shaded, scene.may_inset, scene.colours = [group for group in groups if dice.chance(share)], False, {}
    for group in scene.shaded:
        scene.shades |= dict.fromkeys(group, dice.randrange(count))


def odd_cages(dice: Dice, scene: Scene) -> None:
    share, write = dice.uniform(0.3, 1), writer(dice, product=3, digits=3, letter=3, word=1, bound=3, sum=2, sign=1.5)
    groups = invent.grow_groups(dice, list(scene.regions), 1, dice.randint(3, 6))
    scene.cages, scene.has_coloured_cages = [group for group in groups if dice.chance(share)], dice.chance(0.6)
    scene.sums = {min(cage): write() for cage in scene.cages if dice.chance(0.85)}


def margin_rows(dice: Dice, scene: Scene) -> None:
    deepest, write = (
        dice.choice([1, 1, 1, 2, 3]),
        writer(dice, digit=3, number=5, letter=3, word=1, bound=0.5, coded=0.7, product=0.7),
    )
    for slot in some_margins(dice, scene):
        down, right = SIDES[scene.side_of(slot)]
        scene.margin_cells |= {step(slot, (i * down, i * right)): write() for i in range(dice.randint(1, deepest))}


def margin_letters(dice: Dice, scene: Scene) -> None:
    write = writer(dice, letter=1)
    scene.margin_numbers = {slot: write() for slot in some_margins(dice, scene)}


def large_letters(dice: Dice, scene: Scene) -> None:
    write = writer(dice, letter=1)
    scene.givens = {cell: write() for cell in some(dice, scene, 0.1, 0.3)}


def candidates(dice: Dice, scene: Scene) -> None:
    """Several digits in the middle of a cell, of which it holds one."""
    scene.givens = {cell: invent.digits(dice, 2, dice.choice([2, 3, 4])) for cell in some(dice, scene, 0.2, 0.6)}


def margin_pointers(dice: Dice, scene: Scene) -> None:
    chosen = directions(dice)
    scene.pointers |= {slot: dice.choice(chosen) for slot in some_margins(dice, scene)}


DECORATORS: dict[Decorator, float] = {
    forms: 15, pointers: 11, labels: 9, edge_badges: 20, corner_badges: 10, corner_pointers: 4, ribbons("plain"): 13,
    ribbons("circle", "circle", "circle", "diamond", "square", "plain"): 12, ribbons("arrow", "arrow", "plain"): 3,
    shades: 6, odd_cages: 5, margin_rows: 8, margin_pointers: 2, candidates: 1.5, large_letters: 1,
}  # fmt: skip
TEXT_DECORATORS: dict[Decorator, float] = {
    partial(edge_badges, labelled_share=1): 30, partial(corner_badges, labelled_share=0.8): 10, odd_cages: 18,
    labels: 10, margin_rows: 20, margin_letters: 4, large_letters: 3, candidates: 3, ribbons("plain"): 8, shades: 5,
    partial(edge_badges, labelled_share=0): 4,
}  # fmt: skip


def clear_clashes(scene: Scene) -> None:
    """A site holds one mark; the older sort of mark keeps it."""
    corners = {*scene.sums, *scene.corner_texts, *scene.quadruples, *scene.corner_symbols}
    scene.corner_badges = {cell: badge for cell, badge in scene.corner_badges.items() if cell not in corners}
    corners |= scene.corner_badges.keys()
    scene.corner_pointers = {cell: way for cell, way in scene.corner_pointers.items() if cell not in corners}
    edges = {*scene.edge_marks, *scene.edge_texts, *((cell, side) for cell in scene.sums for side in ("left", "top"))}
    scene.edge_badges = {edge: badge for edge, badge in scene.edge_badges.items() if edge not in edges}
    paths = [*scene.lines, *scene.arrows, *scene.thermos, *scene.bubbles, *(ribbon.path for ribbon in scene.ribbons)]
    taken = {cell for path in paths for cell in path} | scene.pencilled.keys()
    scene.pointers = {cell: way for cell, way in scene.pointers.items() if cell not in taken}
    if scene.margin_stacks or scene.margin_numbers or scene.slants:
        scene.margin_cells = {}
    if scene.margin_stacks or scene.margin_numbers or scene.slants or scene.margin_cells:
        scene.pointers = {cell: way for cell, way in scene.pointers.items() if cell in scene.regions}
    # A mark on a corner reaches into four cells, just where their labels would be.
    marked = (corners - scene.sums.keys()) | scene.corner_pointers.keys()
    crowded = {step(cell, (-r, -c)) for cell in marked for r in (0, 1) for c in (0, 1)}
    scene.labels = {cell: text for cell, text in scene.labels.items() if cell not in crowded}


def invent_wide(dice: Dice, decorators: dict[Decorator, float] = DECORATORS) -> Scene:
    scene = invent.board(dice, plain=False)
    invent.write_digits(dice, scene, plain=False)
    if dice.chance(0.35):
        dice.weighted(invent.DECORATORS)(dice, scene)
    for decorate in dict.fromkeys(dice.weighted(decorators) for _ in range(dice.choice([1, 2, 2, 3]))):
        decorate(dice, scene)
    if dice.chance(0.35):
        invent.half_solve(dice, scene, plain=False)
    clear_clashes(scene)
    return scene
