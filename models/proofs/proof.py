"""One test page, from an order to its pixels and its truth."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from press import devices, hardship, layout, staging, wording
from press.dice import Dice
from press.notation import with_names
from press.scene import Scene
from press.style import Style
from press.tiles import Tile
from setter.compose import compose
from setter.kinds import parse_order
from setter.solver import Solver

from .truth import Truth, add_answer_lines, drop_unmarked_rules, half_solve, misprint

STRESSES = ("blur", "glare", "thumb", "crop", "tiny", "misprint", "unknown")
FLAWS = ("rubbed", "foreign")
PLAIN_SCALE = 56
LONGEST_BOARD = 1100  # pixels


@dataclass(frozen=True)
class Brief:
    device: str = "clean"
    bare: bool = False
    plain: bool = False
    held_out: bool = False
    answer_lines: bool = False
    half_solved: bool = False
    least_sum_pixels: float = 0
    stress: str | None = None


@dataclass
class Proof:
    picture: np.ndarray
    truths: list[Truth]

    def save(self, path: Path) -> None:
        is_grey = bool((self.picture[..., :1] == self.picture).all())
        pixels = cv2.cvtColor(self.picture, cv2.COLOR_RGB2GRAY if is_grey else cv2.COLOR_RGB2BGR)
        settings = [cv2.IMWRITE_JPEG_QUALITY, 88] if path.suffix == ".jpg" else [cv2.IMWRITE_PNG_COMPRESSION, 5]
        if not cv2.imwrite(str(path), pixels, settings):
            raise OSError(f"cannot write {path}")


def prepare(dice: Dice, kind: str, brief: Brief, solver: Solver, stress: str | None) -> tuple[Truth, Scene]:
    order = parse_order(dice, kind)
    composition = compose(dice, order, solver)
    truth = Truth(order.kind, composition.puzzle, composition.solution)
    if brief.bare:
        drop_unmarked_rules(truth, solver)
    else:
        truth.puzzle["title"] = wording.heading(dice, order.names)
        truth.puzzle["rules_text"] = wording.rules(dice, order.names, order.size)
    if brief.answer_lines:
        add_answer_lines(dice, truth.puzzle)
    if stress == "misprint":
        misprint(dice, truth, composition.solution, solver)
    pencilled = half_solve(dice, truth, composition.solution, order.size) if brief.half_solved else {}
    scene = staging.stage(dice, truth.puzzle)
    scene.pencilled, scene.least_sum_pixels = pencilled, brief.least_sum_pixels
    scene.flaw = stress if stress in FLAWS else None
    if stress == "unknown":
        hardship.add_unknown_marks(dice, scene)
    if stress in ("unknown", "foreign"):
        truth.status = "unsupported"
    return truth, scene


def obscure(dice: Dice, page: Tile, scene: Scene, truth: Truth, stress: str | None, *, scale: float) -> None:
    """Where part of the board is out of sight, the truth keeps the whole puzzle and asks for a doubt."""
    if stress == "glare":
        hardship.glare(dice, page, hardship.position(page, scene, dice.choice(list(scene.regions)), scale), scale)
    elif stress == "thumb":
        clues = [*scene.givens, *scene.sums] or [cell for cell, _ in scene.edge_marks] or list(scene.regions)
        clues = [(r, c) for r, c in clues if 0 <= r < scene.rows and 0 <= c < scene.columns]
        dice.shuffle(clues)
        cell = min(clues, key=lambda cell: min(*cell, scene.rows - 1 - cell[0], scene.columns - 1 - cell[1]))
        hardship.thumb(dice, page, hardship.position(page, scene, cell, scale), scale)
        truth.notes["covered"] = with_names(cell)
    elif stress == "crop":
        truth.notes["cut_off"] = hardship.crop(dice, page, scene, scale)
    if stress in ("thumb", "crop", "rubbed") and truth.status == "solved":
        truth.status = "doubtful"


def pull_proof(dice: Dice, kinds: list[str], brief: Brief, solver: Solver) -> Proof:
    """A stress that picks one board picks the first."""
    prepared = [prepare(dice, kind, brief, solver, None if i else brief.stress) for i, kind in enumerate(kinds)]
    truths, scenes = [truth for truth, _ in prepared], [scene for _, scene in prepared]
    is_fine = any(scene.has_small_text() for scene in scenes)
    scale = PLAIN_SCALE if brief.plain else dice.uniform(54, 74) if is_fine else dice.uniform(40, 64)
    scale = round(min(scale, LONGEST_BOARD / max(scene.columns for scene in scenes)))
    style = layout.plain_style(dice, brief.held_out) if brief.plain else Style(dice, brief.held_out)
    page = layout.page([truth.puzzle for truth in truths], scenes, style, scale)
    obscure(dice, page, scenes[0], truths[0], brief.stress, scale=scale)
    if brief.plain and brief.device == "clean":
        picture = page.pixels
    elif brief.plain and brief.device == "photo":
        picture = devices.portrait(dice, page.pixels, scale)
    else:
        picture = devices.capture(dice, page.pixels, scale, 0.018 if is_fine else 0.028, brief.device)
    if brief.stress in ("blur", "tiny"):
        picture = (hardship.blur if brief.stress == "blur" else hardship.shrink)(dice, picture, scale)
    return Proof(picture, truths)
