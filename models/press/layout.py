"""Typesets puzzles, with their headings, rules and word lists, on a white page."""

from collections.abc import Mapping
from dataclasses import replace

from . import fonts, paint_board, spoil, tiles
from .colours import grey
from .dice import Dice, T
from .notation import Puzzle
from .pen import Lettering, Pen, stroke
from .scene import Scene
from .style import Style
from .tiles import Tile

WIDEST_MARGIN = 4  # in cells: stacked clues with a marker beyond them


class LoadedDice(Dice):
    """Makes every painter take its likeliest option and its middle size."""

    def chance(self, probability: float) -> bool:
        return probability >= 0.5

    def uniform(self, a: float, b: float) -> float:
        return (a + b) / 2

    def weighted(self, weights: Mapping[T, float]) -> T:
        return max(weights, key=weights.__getitem__)


def plain_style(dice: Dice, held_out: bool) -> Style:
    """Black on white in a common typeface, as most booklets are."""
    style = Style(dice, held_out)
    style.dice = LoadedDice(dice.getrandbits(64))
    if not held_out:
        style.font = style.small_font = fonts.load(fonts.files("LiberationSans-Regular")[0])
    style.ink = style.thin_ink = grey(0)
    style.digits, style.digit_offset = Lettering(style.font, 0.5, style.ink), (0, 0)
    style.thin_width, style.thin_dashes, style.thick_width, style.frame_width = 0.018, (), 0.06, 0.06
    style.tint, style.halftone = grey(205), False
    return style


def paint_torus_frame(pen: Pen, scene: Scene, style: Style) -> None:
    """Thin where a box goes on at the opposite edge."""
    for cell, region in scene.regions.items():
        vertices = paint_board.outline(scene, cell)
        for (start, other), (end, _) in zip(vertices, vertices[1:] + vertices[:1], strict=True):
            if other not in scene.regions:
                goes_on = scene.regions.get((other[0] % scene.rows, other[1] % scene.columns)) == region
                pen.line([start, end], stroke(style.ink, style.thin_width if goes_on else style.thick_width))


def board_tile(scene: Scene, style: Style, scale: float) -> Tile:
    width, height = scene.extent
    pen = Pen((-WIDEST_MARGIN, -WIDEST_MARGIN, width + WIDEST_MARGIN, height + WIDEST_MARGIN), scale)
    style.frame_width = 0 if scene.holes else style.frame_width or style.thick_width
    job = paint_board.paint(pen, scene, style)
    if scene.flaw:
        spoil.spoil_once(job, scene.flaw)
    if scene.holes:
        paint_torus_frame(pen, scene, style)
    return tiles.cut_out(pen, is_board=True)


def puzzle_tile(puzzle: Puzzle, scene: Scene, style: Style, scale: float, may_spread: bool) -> Tile:
    """`may_spread` allows the rules to stand beside the board."""
    dice, board = style.dice, board_tile(scene, style, scale)
    width, gap = max(scene.extent[0], 6), dice.uniform(0.45, 0.9) * scale
    body = Lettering(style.small_font, dice.uniform(0.2, 0.27) * max(1, width / 12), style.ink)
    if words := [word for rule in puzzle["constraints"] for word in rule.get("words", [])]:
        lettering = replace(body, height=dice.uniform(0.28, 0.38))
        if dice.chance(0.5):
            board = tiles.column([board, tiles.paragraph(words, lettering, width, scale, "     ")], gap, 0.5)
        else:
            board = tiles.row([board, tiles.paragraph(words, lettering, 4.2, scale, "     ")], gap)
    if "title" not in puzzle:
        return board
    headline = Lettering(style.font, body.height * dice.uniform(1.4, 1.9), style.ink)
    headline = replace(headline, height=headline.height * min(1, width / headline.width(puzzle["title"])))
    title = tiles.paragraph([puzzle["title"]], headline, width, scale)
    if may_spread and width < 12 and dice.chance(0.3):
        rules = tiles.paragraph(puzzle["rules_text"].split(), body, dice.uniform(3.5, 5), scale)
        return tiles.column([title, tiles.row(dice.sample([rules, board], 2), gap)], gap)
    rules = tiles.paragraph(puzzle["rules_text"].split(), body, width, scale)
    return tiles.column([tiles.column([title, rules], gap * 0.6), board], gap, dice.choice([0, 0.5]))


def page(puzzles: list[Puzzle], scenes: list[Scene], style: Style, scale: float) -> Tile:
    """The puzzles side by side, in pairs."""
    pieces = [puzzle_tile(*pair, style, scale, len(puzzles) == 1) for pair in zip(puzzles, scenes, strict=True)]
    rows = [tiles.row(pieces[i : i + 2], 1.5 * scale) for i in range(0, len(pieces), 2)]
    margin = round(scale * style.dice.uniform(*((0.7, 1.3) if "title" in puzzles[0] else (0.25, 0.8))))
    return tiles.column(rows, 1.5 * scale).padded(margin, margin, margin, margin)
