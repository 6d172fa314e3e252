"""Part of a random board as the reader sees it: printed, captured, and roughly rectified."""

from dataclasses import dataclass

import cv2
import numpy as np

from press import camera, clutter, colours, covers, paint_board
from press.dice import Dice
from press.pen import Box, Pen, fill
from press.printing import Printing
from press.scene import Scene
from press.style import Style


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


def print_view(dice: Dice, scene: Scene, window: Box, held_out: bool, is_covered: bool = False) -> View:
    fine = scene.has_small_text()
    scale = round(dice.spread(40, 66) if fine else dice.spread(26 if scene.has_small_marks() else 17, 52))
    # A model that has only seen legible print is sure of itself on any other.
    is_tiny, is_smeared = dice.chance(0.04), dice.chance(0.05)
    scale = round(scale * dice.uniform(0.35, 0.6)) + 3 if is_tiny else scale
    pen, style = Pen(window, scale), Style(dice, held_out)
    job = paint_board.paint(pen, scene, style)
    if dice.chance(0.65):
        clutter.surround(pen, style, (0, 0, *scene.extent), job.margin_depth)
    if dice.chance(0.2):
        crop_edges(pen, dice, scene, job.margin_depth)
    clutter.blemish(pen, dice)
    in_view = job.visible(scene.regions, reach=-0.5)
    hidden = covers.cover(dice, pen, scene.centre(dice.choice(in_view))) if is_covered and in_view else None
    smallest = min([text.height for text in job.texts] + [style.digits.height, 0.8 * job.handwriting_height])
    plain = not (fine or scene.has_small_marks() or scene.arrows or scene.ribbons or scene.diagonals or scene.cages)
    worst_blur = min(0.135 * smallest, 0.075 if plain else 0.038) * (2.2 if is_smeared else 1)
    return View(job, camera.capture(dice, pen.picture(), scale, worst_blur, camera.any_device(dice)), hidden)


def ink_levels(picture: np.ndarray) -> np.ndarray:
    """0 for paper and 1 for the darkest ink; `Rectified::stretch` does the same in the reader."""
    sample = picture[::3, ::3].reshape(-1, picture.shape[2])
    paper = np.maximum(np.partition(sample, len(sample) * 85 // 100, axis=0)[len(sample) * 85 // 100], 16)
    darkness = 1 - (sample / paper).mean(axis=1)
    contrast = max(float(np.partition(darkness, len(sample) * 99 // 100)[len(sample) * 99 // 100]), 0.2)
    return np.clip((1 - picture / paper.astype(np.float32)) / np.float32(contrast), -1, 2)


def resize(picture: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinks = picture.shape[1] > width and picture.shape[0] > height
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)
