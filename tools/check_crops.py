#!/usr/bin/env python3
"""Checks that training brings crops to the levels in tests/crop-levels.json, as a Rust test does for the reader."""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "models"))

from training import levels  # noqa: E402
from training.alphabet import ALPHABET, CELL_PIXELS  # noqa: E402

RECORD = ROOT / "tests" / "crop-levels.json"
CELLS = 8  # a board of 6 with its margin
STEP = 499  # between the pixels that are recorded


def picture(side: int) -> np.ndarray:
    """Tinted, grainy paper with lines on it, and its right half in deep shadow. The Rust test draws the same."""
    y, x, channel = np.mgrid[:side, :side, :3]
    paper = 230 - 12 * channel - (7 * x + 13 * y) % 17
    light = np.where(x < side // 2, 10, 3)
    return (np.where(np.minimum(x % 32, y % 32) < 2, 40, paper) * light // 10).astype(np.uint8)


def measured() -> dict[str, np.ndarray]:
    board = slice(1, CELLS - 1)
    sites = levels.ink_levels(picture(CELLS * CELL_PIXELS), (board, board)).reshape(-1, 3)
    strings = levels.string_levels(picture(ALPHABET["strings"]["pixels"])[..., 0])
    side = ALPHABET["hands"]["width"]
    strips = levels.strip_levels(np.stack(np.hsplit(picture(2 * side)[:side], 2))).reshape(-1, 3)
    return {"sites": sites[::STEP].ravel(), "strings": strings.diagonal(), "strips": strips[::97].ravel()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="record the levels, after a change to both sides")
    found = measured()
    if parser.parse_args().write:
        rounded = {name: values.astype(float).round(3).tolist() for name, values in found.items()}
        RECORD.write_text(json.dumps(rounded) + "\n", encoding="utf-8")
    recorded = json.loads(RECORD.read_text(encoding="utf-8"))
    differing = [name for name, values in found.items() if not np.allclose(values, recorded[name], atol=0.002)]
    print(
        f"training's crops differ from {RECORD.name}: {differing}" if differing else "training's crops are as recorded"
    )
    return len(differing)


if __name__ == "__main__":
    sys.exit(main())
