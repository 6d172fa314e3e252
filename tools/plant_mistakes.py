#!/usr/bin/env python3
"""Plants wrong digits in photos of hand-filled classics, by swapping written cells, and counts those that are found.

A folder holds pictures and a truth.jsonl whose puzzles have `entries` and a `solution`.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from paths import BINARY

Cell = tuple[int, int]
Point = tuple[float, float]
SWAPS = 3  # in a picture
PATCH = 0.8  # of a cell's width


def read(binary: Path, picture: Path) -> list[dict[str, Any]]:
    done = subprocess.run([binary, "solve", picture, "--check", "--json"], capture_output=True, text=True, check=False)
    puzzles: list[dict[str, Any]] = json.loads(done.stdout)["puzzles"]
    return puzzles


def centre(corners: list[Point], cell: Cell) -> Point:
    """Under the perspective that takes a square to the four corners."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    bend_x, bend_y, scale = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3, (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g, h = (bend_x * (y3 - y2) - (x3 - x2) * bend_y) / scale, ((x1 - x2) * bend_y - bend_x * (y1 - y2)) / scale
    v, u = ((index + 0.5) / 9 for index in cell)
    weights = (1 - u - v, u * (1 + g), v * (1 + h))
    x, y = (sum(w * at for w, at in zip(weights, ends, strict=True)) for ends in ((x0, x1, x3), (y0, y1, y3)))
    return (x / (g * u + h * v + 1), y / (g * u + h * v + 1))


def swap(picture: Image.Image, corners: list[Point], pair: tuple[Cell, Cell]) -> None:
    first, second = (centre(corners, cell) for cell in pair)
    half = round(PATCH / 2 * max(abs(a - b) for a, b in zip(first, second, strict=True)))
    boxes = [(round(x) - half, round(y) - half, round(x) + half, round(y) + half) for x, y in (first, second)]
    patches = [picture.crop(box) for box in boxes]
    for box, patch in zip(boxes, reversed(patches), strict=True):
        picture.paste(patch, box)


def neighbours_to_swap(dice: random.Random, entries: list[str], solution: list[str]) -> list[tuple[Cell, Cell]]:
    """Cells side by side, so that paper and light stay alike."""
    right = {(row, col) for row in range(9) for col in range(9) if entries[row][col] == solution[row][col]}
    pairs = []
    for row, col in dice.sample(sorted(right), len(right)):
        if {(row, col), (row, col + 1)} <= right:
            pairs.append(((row, col), (row, col + 1)))
            right -= set(pairs[-1])
    return pairs[:SWAPS]


def plant(binary: Path, file: Path, truth: dict[str, Any]) -> Counter[str]:
    givens = truth["puzzle"]["givens"]
    first = next((found for found in read(binary, file) if found["puzzle"]["givens"] == givens), None)
    pairs = neighbours_to_swap(random.Random(file.name), truth["puzzle"]["entries"], truth["solution"])
    if not first or not pairs:
        return Counter()
    picture = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
    for pair in pairs:
        swap(picture, first["corners"], pair)
    with tempfile.TemporaryDirectory() as folder:
        picture.save(Path(folder) / "planted.jpg", quality=95)
        reports = read(binary, Path(folder) / "planted.jpg")
    planted = {f"r{row + 1}c{col + 1}" for pair in pairs for row, col in pair}
    named = {cell for found in reports for cell in found.get("mistakes", [])}
    asked = {question["cell"] for found in reports for question in found.get("questions", [])}
    return Counter(planted=len(planted), found=len(planted & named), asked=len(planted & asked))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--bin", type=Path, default=BINARY)
    parser.add_argument("--found", type=float, default=0, help="fail below this share")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for folder in options.folders:
        for record in map(json.loads, (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines()):
            truth = record["puzzles"][0]
            if "solution" in truth and len(truth.get("puzzle", {}).get("entries", [])) == 9:
                counts += plant(options.bin.resolve(), folder / record["file"], truth)
    print(f"planted {counts['planted']}, named as mistakes {counts['found']}, only asked about {counts['asked']}")
    return int(not counts["planted"] or counts["found"] < options.found * counts["planted"])


if __name__ == "__main__":
    sys.exit(main())
