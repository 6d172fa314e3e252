"""Part of a random board as the reader sees it: printed, captured, and roughly rectified."""

from dataclasses import dataclass

import cv2
import numpy as np

from press import camera, clutter, colours, covers, paint_board, spoil
from press.dice import Dice
from press.pen import Box, Pen, fill
from press.printing import Printing
from press.scene import Scene
from press.style import Style

DEVICES = {"clean": 36, "scan": 13, "photo": 51}


@dataclass
class View:
    job: Printing
    picture: np.ndarray
    hidden: np.ndarray | None  # how much of each pixel is covered, if any is


def crop_edges(pen: Pen, dice: Dice, scene: Scene, clearance: float) -> None:
    """Ends the page near the frame, as a tight crop or an app's dark background does."""
    (width, height), far = scene.extent, 99
    paint = fill(dice.weighted({colours.WHITE: 6, colours.grey(dice.uniform(0, 90)): 3, colours.tint(dice): 1}))
    tight = dice.uniform(-0.04, 0.12) if dice.chance(0.5) else dice.uniform(0, 1)
    gap = clearance + tight
    sides = [
        (-far, -far, -gap, far),
        (-far, -far, far, -gap),
        (width + gap, -far, far, far),
        (-far, height + gap, far, far),
    ]
    for side in sides:
        if dice.chance(0.75):
            pen.box(side, paint)


def print_view(dice: Dice, scene: Scene, window: Box, held_out: bool, mishap: str | None = None) -> View:
    """`mishap` is "covered" or "spoilt"."""
    device = dice.weighted(DEVICES)
    is_crisp = device == "clean" and dice.chance(0.75)
    fine = scene.has_small_text()
    scale = round(dice.spread(40, 66) if fine else dice.spread(26 if scene.has_small_marks() else 17, 52))
    # A model that has only seen legible print is sure of itself on any other.
    is_tiny, is_smeared = dice.chance(0.04), dice.chance(0.05)
    scale = round(scale * dice.uniform(0.35, 0.6)) + 3 if is_tiny else scale
    scale = max(scale, dice.randint(34, 64)) if is_crisp else scale
    pen, style = Pen(window, scale), Style(dice, held_out, is_crisp)
    job = paint_board.paint(pen, scene, style)
    if mishap == "spoilt" and not (is_tiny or is_smeared):
        spoil.spoil(job)
    if dice.chance(0.65):
        clutter.surround(pen, style, (0, 0, *scene.extent), job.margin_depth)
    if dice.chance(0.2):
        crop_edges(pen, dice, scene, job.margin_depth)
    clutter.blemish(pen, dice)
    in_view = job.visible(scene.regions, reach=-0.5)
    hidden = covers.cover(dice, pen, scene.centre(dice.choice(in_view))) if mishap == "covered" and in_view else None
    smallest = min([text.height for text in job.texts] + [style.digits.height, 0.8 * job.handwriting_height])
    plain = not (fine or scene.has_small_marks() or scene.arrows or scene.ribbons or scene.diagonals or scene.cages)
    worst_blur = min(0.135 * smallest, 0.075 if plain else 0.038) * (2.2 if is_smeared else 1)
    return View(job, camera.capture(dice, pen.picture(), scale, 0 if is_crisp else worst_blur, device), hidden)


def resize(picture: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinks = picture.shape[1] > width and picture.shape[0] > height
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)
