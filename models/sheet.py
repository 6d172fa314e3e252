"""Draws a contact sheet of `sites` examples, with the labels of some heads written on it, to check them by eye."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from press.dice import Dice
from training import sites
from training.alphabet import CELL_PIXELS, HEADS

ZOOM = 2.5


def annotated(dice: Dice, heads: list[str], is_wide: bool) -> np.ndarray:
    levels, classes, _ = sites.draw_one(dice, False, is_wide)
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
    parser.add_argument("--heads", nargs="*", choices=HEADS, default=list(HEADS)[sites.MAIN_HEADS :], metavar="HEAD")
    parser.add_argument("--usual", action="store_true", help="the usual scenes, not those of the wider alphabet")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    dice = Dice(options.seed)
    rows = [np.hstack([annotated(dice, options.heads, not options.usual) for _ in range(4)]) for _ in range(3)]
    cv2.imwrite(str(options.picture), np.vstack(rows))


if __name__ == "__main__":
    main()
