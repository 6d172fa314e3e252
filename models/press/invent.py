"""Random scenes for training. They look like puzzles but need not have a solution."""

import itertools
from collections.abc import Callable

from .dice import Dice
from .scene import BOXES, SIDES, SLANTS, Cell, Edge, Scene, across, edge_between, neighbours, step, usual_regions

KING_MOVES = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
Decorator = Callable[[Dice, Scene], None]


def grow_groups(dice: Dice, cells: list[Cell], smallest: int, largest: int) -> list[list[Cell]]:
    """Splits the cells into connected groups."""
    free, groups = set(cells), []
    for start in dice.sample(cells, len(cells)):
        if start in free:
            free.remove(start)
            group = [start]
            for _ in range(dice.randint(smallest, largest) - 1):
                if options := [other for cell in group for other in neighbours(cell) if other in free]:
                    group.append(dice.choice(options))
                    free.remove(group[-1])
            groups.append(group)
    return groups


def some(dice: Dice, scene: Scene, low: float, high: float) -> list[Cell]:
    share = dice.uniform(low, high)
    return [cell for cell in scene.regions if dice.chance(share)]


def some_edges(dice: Dice, scene: Scene, low: float, high: float) -> list[Edge]:
    edges = [(cell, side) for side in ("left", "top") for cell in some(dice, scene, low, high)]
    return [edge for edge in edges if across(edge) in scene.regions]


def some_corners(dice: Dice, scene: Scene, low: float, high: float) -> list[Cell]:
    return [cell for cell in some(dice, scene, low, high) if step(cell, (-1, -1)) in scene.regions]


def some_margins(dice: Dice, scene: Scene) -> list[Cell]:
    share, size = dice.uniform(0.25, 1.2), scene.rows
    slots = [slot for i in range(size) for slot in ((-1, i), (size, i), (i, -1), (i, size))]
    return [slot for slot in slots if dice.chance(share)]


def digits(dice: Dice, low: int, high: int) -> str:
    return "".join(dice.choices("123456789", k=dice.randint(low, high)))


def walks(dice: Dice, scene: Scene, longest: int) -> list[list[Cell]]:
    cells, used = list(scene.regions), set()
    found: list[list[Cell]] = []
    diagonal, is_zigzag = dice.chance(0.8), dice.chance(0.2)
    for _ in range(int(len(cells) * dice.uniform(0.12, 0.35))):
        branches = bool(found) and dice.chance(0.15)
        path = [dice.choice(found)[0] if branches else dice.choice(cells)]
        if path[0] in used and not branches:
            continue
        heading, may_cross = dice.randrange(8) if diagonal else 2 * dice.randrange(4), dice.chance(0.2)
        for _ in range(dice.randint(1, longest)):
            ahead = step(path[-1], KING_MOVES[heading % 8])
            inside = ahead in scene.regions or (path[-1] in scene.regions and heading % 2 and dice.chance(0.5))
            if inside and ahead not in path and (may_cross or ahead not in used):
                path.append(ahead)
            if path[-1] not in scene.regions:
                heading += dice.choice([2, -2])
                continue
            heading += dice.choice([0, 0, 0, 0, 1, -1, 2, -2] if diagonal else [0, 0, 0, 2, -2])
            heading += dice.choice([3, -3, 2, -2, 0]) if is_zigzag else 0
        if path[-1] not in scene.regions:
            path.pop()
        if len(path) > 1:
            found.append(path)
            used.update(path)
    return found


def loop(dice: Dice, scene: Scene) -> list[Cell]:
    """A rectangle, maybe with its corners cut."""
    high, wide = dice.randint(1, 3), dice.randint(1, 3)
    ring = [(0, c) for c in range(wide)] + [(r, wide) for r in range(high)]
    ring += [(high - r, wide - c) for r, c in ring]
    if min(high, wide) > 1 and dice.chance(0.5):
        ring = [(r, c) for r, c in ring if r % high or c % wide]
    origin = (dice.randrange(scene.rows - high), dice.randrange(scene.columns - wide))
    return [step(origin, cell) for cell in [*ring, ring[0]]]


def colour_groups(dice: Dice, scene: Scene, groups: list[list[Cell]]) -> None:
    for group in groups:
        taken = {scene.colours.get(other) for cell in group for other in neighbours(cell)}
        colour = dice.choice([i for i in range(5) if i not in taken] or [5])
        scene.colours.update(dict.fromkeys(group, colour))


def irregular(dice: Dice, scene: Scene) -> None:
    groups = grow_groups(dice, list(scene.regions), *dice.choice([(4, 4), (9, 12), (9, 12)]))
    scene.regions = {cell: index for index, group in enumerate(groups) for cell in group}
    if dice.chance(0.2):
        colour_groups(dice, scene, groups)


def killer(dice: Dice, scene: Scene) -> None:
    groups = grow_groups(dice, list(scene.regions), dice.choice([1, 2, 2]), dice.randint(3, 6))
    if dice.chance(0.2):
        colour_groups(dice, scene, groups)
    else:
        share = dice.choice([1, 1, dice.uniform(0.15, 0.8), dice.uniform(0.3, 0.8)])
        scene.cages = groups = [group for group in groups if dice.chance(share)]
    labelled = dice.weighted({1: 55, 0.9: 20, 0.5: 10, 0: 15}) if scene.cages else 0.95
    scene.sums = {min(g): str(dice.randint(1, dice.choice([24, 45]))) for g in groups if dice.chance(labelled)}
    if scene.cages and not scene.shaded and dice.chance(0.1):
        scene.shaded, scene.may_inset = [cage for cage in scene.cages if dice.chance(0.7)], False


def shading(dice: Dice, scene: Scene) -> None:
    if dice.chance(0.4):
        scene.shaded = [[cell] for cell in some(dice, scene, 0.1, 0.55)]
        return
    groups = grow_groups(dice, list(scene.regions), 3, 9)
    scene.shaded, scene.may_inset = [group for group in groups if len(group) > 1 and dice.chance(0.45)], True


def tinted(dice: Dice, scene: Scene) -> None:
    """Shading that follows the boxes, the givens or an app's highlighted row and column."""
    row, column = dice.choice(list(scene.regions))
    parity = dice.randrange(2)
    tests: list[Callable[[Cell], bool]] = [
        lambda cell: (cell[0] // 3 + cell[1] // 3) % 2 == parity,
        lambda cell: (cell[0] // 3 + cell[1] // 3) % 2 == parity,
        lambda cell: sum(cell) % 2 == parity,
        lambda cell: cell in scene.givens,
        lambda cell: cell[0] == row or cell[1] == column or scene.regions[cell] == scene.regions[row, column],
    ]
    scene.shaded = [[cell] for cell in filter(dice.choice(tests), scene.regions)]


def parity_shapes(dice: Dice, scene: Scene) -> None:
    shapes = dice.choice([["disc"], ["square"], ["disc", "square"], ["disc", "square"], ["ring", "square"]])
    scene.shapes = {cell: dice.choice(shapes) for cell in some(dice, scene, 0.15, 0.5)}


def diagonals(dice: Dice, scene: Scene) -> None:
    scene.diagonals = dice.choice([["down", "up"]] * 4 + [["down"], ["up"]])


def arrows(dice: Dice, scene: Scene) -> None:
    scene.arrows = walks(dice, scene, 5)
    used = {cell for path in scene.arrows for cell in path}
    for start in dict.fromkeys(path[0] for path in scene.arrows if dice.chance(0.25)):
        if free := [cell for cell in neighbours(start) if cell in scene.regions and cell not in used]:
            scene.pills.append((start, dice.choice(free)))
            used.add(scene.pills[-1][1])


def thermos(dice: Dice, scene: Scene) -> None:
    scene.thermos = walks(dice, scene, 7)


def lines(dice: Dice, scene: Scene) -> None:
    scene.lines = walks(dice, scene, 8)


def bubbles(dice: Dice, scene: Scene) -> None:
    used: set[Cell] = set()
    for start in some(dice, scene, 0.3, 0.5):
        down = dice.randrange(2)
        run = [step(start, (i * down, i * (1 - down))) for i in range(dice.randint(3, 6))]
        if all(cell in scene.regions and cell not in used for cell in run):
            used.update(run)
            scene.bubbles.append(run)
            for first, second in itertools.pairwise(run):
                if dice.chance(0.7):
                    scene.edge_texts[edge_between(first, second)] = dice.choice("+-*/==")


def edge_marks(*marks: str) -> Decorator:
    def decorate(dice: Dice, scene: Scene) -> None:
        scene.edge_marks = {edge: dice.choice(marks) for edge in some_edges(dice, scene, 0.1, 0.45)}

    return decorate


def edge_digits(dice: Dice, scene: Scene) -> None:
    scene.edge_texts = {edge: str(dice.randrange(10)) for edge in some_edges(dice, scene, 0.15, 0.4)}


def arithmetic(dice: Dice, scene: Scene) -> None:
    sign_first = dice.chance(0.35)

    def clue() -> str:
        number, sign = str(dice.randint(1, dice.choice([9, 19, 81]))), dice.choice("+-*/")
        return sign + number if sign_first else number + sign

    scene.edge_texts = {edge: clue() for edge in some_edges(dice, scene, 0.08, 0.25)}
    scene.corner_texts = {cell: clue() for cell in some_corners(dice, scene, 0.1, 0.3)}
    scene.slashes = {cell: dice.choice(["down", "up"]) for cell in scene.corner_texts}


def determinants(dice: Dice, scene: Scene) -> None:
    for cell in some_corners(dice, scene, 0.15, 0.45):
        scene.corner_texts[cell] = dice.choice(["", "-"]) + str(dice.randint(0, dice.choice([12, 79])))


def quadruples(dice: Dice, scene: Scene) -> None:
    scene.quadruples = {cell: digits(dice, dice.randint(1, 4), 4) for cell in some_corners(dice, scene, 0.15, 0.4)}


def outside(dice: Dice, scene: Scene) -> None:
    scene.margin_stacks = {slot: digits(dice, 1, 3) for slot in some_margins(dice, scene)}


def margin_numbers(dice: Dice, scene: Scene) -> None:
    largest = dice.choice([9, 45, 45])
    scene.margin_numbers = {slot: str(dice.randint(0, largest)) for slot in some_margins(dice, scene)}


def little_killer(dice: Dice, scene: Scene) -> None:
    size = scene.rows
    for slot in [*some_margins(dice, scene), (-1, -1), (-1, size), (size, -1), (size, size)]:
        inward = [name for name, by in SLANTS.items() if step(slot, by) in scene.regions]
        if dice.chance(0.8):
            scene.slants[slot] = (dice.choice(inward), str(dice.randint(1, 69)))


def stars(dice: Dice, scene: Scene) -> None:
    scene.givens.update(dict.fromkeys(some(dice, scene, 0.05, 0.2), "*"))


def strange_marks(dice: Dice, scene: Scene) -> None:
    site = dice.choice(["cell", "edge", "corner", "letter"])
    if site == "cell":
        scene.shapes = dict.fromkeys(some(dice, scene, 0.1, 0.3), "other")
    elif site == "edge":
        scene.edge_marks = dict.fromkeys(some_edges(dice, scene, 0.1, 0.25), "other")
    elif site == "corner":
        scene.corner_symbols = set(some_corners(dice, scene, 0.1, 0.3))
    else:
        scene.givens = {cell: dice.choice("ABCDEFGHKLMNPRTUWXY") for cell in scene.givens}


DECORATORS: dict[Decorator, float] = {
    irregular: 8, killer: 19, shading: 9, parity_shapes: 7, diagonals: 4, arrows: 8, thermos: 9, lines: 6, bubbles: 3,
    edge_marks("white", "black"): 8, edge_marks("white"): 3, edge_marks("black"): 1, edge_marks("bar"): 4,
    edge_marks("x", "v"): 4.5, edge_marks("greater", "less"): 3, edge_digits: 3, arithmetic: 4, determinants: 2.5,
    quadruples: 4, outside: 4, margin_numbers: 6, little_killer: 4, stars: 1.5, strange_marks: 4,
}  # fmt: skip
TEXT_DECORATORS: dict[Decorator, float] = {
    killer: 40, bubbles: 7, edge_digits: 6, arithmetic: 17, determinants: 10, quadruples: 9, outside: 16,
    margin_numbers: 7, little_killer: 9, thermos: 4, arrows: 3, shading: 4, edge_marks("x", "v"): 3,
}  # fmt: skip


def overlapping(dice: Dice) -> Scene:
    size, at = dice.choice([6, 9]), dice.choice([(6, 6), (6, 3), (3, 6), (5, 7), (7, 6)])
    regions = usual_regions(size, at, first=1000) | usual_regions(9)
    rows, columns = (max(9, offset + size) for offset in at)
    if dice.chance(0.5):
        regions = {(row, columns - 1 - column): region for (row, column), region in regions.items()}
    return Scene(rows, columns, regions)


def torus(dice: Dice) -> Scene:
    """Boxes that tile the plane around single holes, as a wrap-around board is printed."""
    regions, holes, flip = {}, set(), dice.chance(0.5)
    for index, (i, j) in enumerate((i, j) for i in range(-2, 5) for j in range(-2, 5)):
        top, left = 3 * i + j, 3 * j - i
        if 0 <= top <= 10 and 0 <= left <= 10:
            regions.update({(top + r, left + c): index for r in range(3) for c in range(3)})
            holes.add((top, left + 3))
    holes = {hole for hole in holes if sum(other in regions for other in neighbours(hole)) > 1}
    if flip:
        regions, holes = {cell[::-1]: region for cell, region in regions.items()}, {hole[::-1] for hole in holes}
    return Scene(13, 13, regions, holes=holes)


def board(dice: Dice, plain: bool) -> Scene:
    shape = dice.weighted({"square": 88, "overlapping": 4, "torus": 2.5, "hexagons": 3.5, "bricks": 2})
    if not plain or shape == "square":
        size = dice.weighted({9: 72, 6: 12, 8: 5, 4: 3, 12: 3 * plain, 16: 5 * plain})
        return Scene(size, size, usual_regions(size))
    if shape in ("hexagons", "bricks"):
        return Scene(9, 9, usual_regions(9), layout=shape)
    return overlapping(dice) if shape == "overlapping" else torus(dice)


def write_digits(dice: Dice, scene: Scene, plain: bool) -> None:
    size = scene.rows if scene.rows == scene.columns and scene.rows in BOXES else 9
    symbols = [str(n) for n in range(1, max(size, 9) + 1)]
    if dice.chance(0.4):
        symbols = symbols[:9] + list("ABCDEFG")[: len(symbols) - 9]
    share = (1.0, 1.0) if dice.chance(0.06) else (0.25, 0.65) if plain else (-0.05, 0.5)
    scene.givens = {cell: dice.choice(symbols) for cell in some(dice, scene, *share)}
    if share[0] == 1 or scene.holes or dice.chance(0.05):
        scene.recoloured = set(some(dice, scene, -0.2, 0.8))


def half_solve(dice: Dice, scene: Scene, plain: bool) -> None:
    if dice.chance(0.45 if plain or scene.sums else 0.12):
        scene.entries = {c: digits(dice, 1, 1) for c in some(dice, scene, 0.15, 1.1) if c not in scene.givens}
    if dice.chance((0.8 if scene.entries else 0.12) if scene.sums else 0.4 if scene.entries else 0.04):
        empty = [c for c in some(dice, scene, 0.3, 0.9) if c not in scene.givens and c not in scene.entries]
        scene.pencilled = {cell: digits(dice, dice.choice([1, 2]), 4) for cell in empty}


def add_markers(dice: Dice, scene: Scene) -> None:
    number = dice.choice(["", "", str(dice.randint(1, 20))])
    for _ in range(dice.randint(2, 7)):
        side, index = dice.choice([*SIDES, "left", "top", "left", "top"]), dice.randrange(scene.rows)
        slot = {"top": (-1, index), "left": (index, -1), "bottom": (scene.rows, index), "right": (index, scene.rows)}
        scene.markers[slot[side]] = number + dice.choice("AABBCD") if dice.chance(0.9) else ""


def invent(dice: Dice, plain_share: float = 0.33, decorators: dict[Decorator, float] = DECORATORS) -> Scene:
    plain = dice.chance(plain_share)
    scene = board(dice, plain)
    write_digits(dice, scene, plain)
    if not plain:
        for decorate in dict.fromkeys(dice.weighted(decorators) for _ in range(dice.choice([1, 1, 1, 2, 2, 3]))):
            decorate(dice, scene)
        if (scene.shaded or scene.shapes) and dice.chance(0.35):
            diagonals(dice, scene)
        # No setter prints a clue over a cage's sum.
        scene.edge_texts = {edge: text for edge, text in scene.edge_texts.items() if edge not in scene.edge_marks}
        for corners in (scene.corner_texts, scene.slashes, scene.quadruples):
            for cell in scene.sums:
                corners.pop(cell, None)
    half_solve(dice, scene, plain)
    if not scene.shaded and not scene.colours and dice.chance(0.25 if plain else 0.12 if scene.cages else 0.02):
        tinted(dice, scene)
    if scene.layout == "square" and len(scene.regions) == scene.rows**2 and not scene.slants and dice.chance(0.2):
        add_markers(dice, scene)
    return scene
