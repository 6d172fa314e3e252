"""Draws a contact sheet of `sites` examples, with the labels of some heads written on it, to check them by eye."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from press.dice import Dice
from training import sites
from training.alphabet import CELL_PIXELS, HEADS
from training.task import Example

ZOOM = 2.5


def annotated(example: Example, heads: list[str]) -> np.ndarray:
    levels, classes = example
    picture = np.clip(235 - levels[..., ::-1].astype(np.float32) * 3.6, 0, 255).astype(np.uint8)
    picture = cv2.resize(picture, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
    for row, column in np.ndindex(classes.shape[:2]):
        named = zip(HEADS, classes[row, column], strict=True)
        notes = [f"{head[0]}:{HEADS[head][index]}" for head, index in named if head in heads and index > 0]
        for line, note in enumerate(notes):
            at = (round(column * CELL_PIXELS * ZOOM) + 12, round(row * CELL_PIXELS * ZOOM) + 24 + 11 * line)
            cv2.putText(picture, note, at, cv2.FONT_HERSHEY_SIMPLEX, 0.38, (0, 0, 220))
    return np.pad(picture, ((3, 3), (3, 3), (0, 0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument(
        "--heads", nargs="*", choices=HEADS, default=["form", "pointer", "label", "stray"], metavar="HEAD"
    )
    scenes = parser.add_mutually_exclusive_group()
    scenes.add_argument("--usual", action="store_true", help="the usual scenes, not those of the wider alphabet")
    scenes.add_argument("--kinds", action="store_true", help="scenes that imitate the kinds in rules/")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    dice = Dice(options.seed)

    def draw() -> Example:
        return sites.draw_kind(dice)[0] if options.kinds else sites.draw_one(dice, False, not options.usual)

    rows = [np.hstack([annotated(draw(), options.heads) for _ in range(4)]) for _ in range(3)]
    cv2.imwrite(str(options.picture), np.vstack(rows))


if __name__ == "__main__":
    main()
