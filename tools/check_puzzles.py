#!/usr/bin/env python3
"""Check the solver, the importers and the exporters against the puzzles in a shared folder."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paths import BINARY

SETS = ["kinds.jsonl", "booklet.jsonl", "hard-killers.jsonl", "broken.jsonl", "formulas.jsonl"]
# This checks answers, not speed, so a busy machine must not fail it.
TIMEOUT_SECONDS = "300"
# The constraint types that f-puzzles has fields for.
FIELD_TYPES = {
    *("diagonal", "odd", "even", "extra_region", "renban", "cage", "arrow", "consecutive", "kropki", "xv", "thermo"),
    *("palindrome", "clone", "fortress", "quadruple", "little_killer", "sandwich", "skyscraper", "x_sum"),
    *("anti_knight", "anti_king"),
}
BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

Json = dict[str, Any]


class CheckError(Exception):
    """A whole check could not be made."""


@dataclass(frozen=True)
class Expected:
    name: str
    status: str
    solution: str


@dataclass(frozen=True)
class Gridlift:
    binary: Path

    def run(self, *arguments: str, text: str = "") -> str:
        command = [str(self.binary), *arguments, "--timeout", TIMEOUT_SECONDS]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
        if done.returncode not in (0, 1):
            raise CheckError(f"gridlift {arguments[0]} exited with {done.returncode}: {done.stderr.strip()}")
        return done.stdout

    def solve(self, *inputs: str, text: str = "") -> list[Json]:
        reports = [json.loads(line) for line in self.run("solve", "--json", *inputs, text=text).splitlines()]
        if warnings := [warning["message"] for report in reports for warning in report["warnings"]]:
            raise CheckError("; ".join(warnings))
        return [puzzle for report in reports for puzzle in report["puzzles"]]


def records(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def recorded(path: Path) -> list[Expected]:
    return [Expected(one["id"], one.get("status", "solved"), "".join(one.get("solution", []))) for one in records(path)]


def tabled(sources: Path) -> list[Expected]:
    """The rows of the table of f-puzzles files. One without a solution must be unsupported."""
    rows = re.findall(r"^\| `(\S+\.json)` \|.*\| (.+?) \|$", sources.read_text(encoding="utf-8"), re.MULTILINE)
    return [
        Expected(name, "solved", last) if last.isdigit() else Expected(name, "unsupported", "") for name, last in rows
    ]


def unpack(payload: str) -> Json:
    """Decode lz-string's Base64 form, so that the look inside a link does not rest on gridlift's own decoder."""
    bits = iter("".join(f"{BASE64.index(letter):06b}" for letter in payload.rstrip("=")))

    def number(width: int) -> int:
        return sum(int(next(bits)) << place for place in range(width))

    phrases = ["", "", ""]
    parts: list[str] = []
    while (code := number(len(phrases).bit_length())) != 2:
        if code < 2:
            phrases.append(chr(number(8 << code)))
            code = len(phrases) - 1
        part = phrases[code] if code < len(phrases) else parts[-1] + parts[-1][0]
        if parts:
            phrases.append(parts[-1] + part[0])
        parts.append(part)
    return json.loads("".join(parts))


def fits_fields(puzzle: Json) -> bool:
    is_one_square = puzzle.get("layout", "square") == "square" and len(puzzle.get("grids", [])) <= 1
    return is_one_square and all(rule["type"] in FIELD_TYPES for rule in puzzle["constraints"])


def compare(label: str, expected: list[Expected], found: list[Json]) -> Iterator[str]:
    if not expected or len(found) != len(expected):
        raise CheckError(f"{label}: {len(found)} puzzles, not {len(expected)}")
    right = 0
    for wanted, result in zip(expected, found, strict=True):
        got = Expected(wanted.name, result["status"], "".join(result.get("solution", [])))
        if got == wanted:
            right += 1
        else:
            yield f"{label}: {wanted.name} is {got.status} {got.solution}, not {wanted.status} {wanted.solution}"
    print(f"{label}: {right} of {len(expected)}", flush=True)


def check_imports(gridlift: Gridlift, folder: Path) -> Iterator[str]:
    expected = tabled(folder / "SOURCES.md")
    links = folder / "links.txt"
    yield from compare("f-puzzles files", expected, gridlift.solve(*(str(folder / one.name) for one in expected)))
    yield from compare("links in a file", expected, gridlift.solve(str(links)))
    yield from compare("links as arguments", expected, gridlift.solve(*links.read_text(encoding="utf-8").split()))


def check_round_trips(gridlift: Gridlift, path: Path) -> Iterator[str]:
    exports = {form: gridlift.run("export", str(path), "--to", form) for form in ("sudokupad", "fpuzzles", "json")}
    for form, text in exports.items():
        found = gridlift.solve("-", text=text)
        yield from compare(f"{path.name} through {form}", recorded(path), found)
        for record, result in zip(records(path), found, strict=True):
            if any(result["puzzle"].get(field) != record["puzzle"].get(field) for field in ("givens", "title")):
                yield f"{record['id']} has other givens or another title after {form}"
    for record, link in zip(records(path), exports["fpuzzles"].split(), strict=True):
        if fits_fields(record["puzzle"]) and "gridlift" in unpack(link.partition("?load=")[2]):
            yield f"{record['id']} does not go through the fields of f-puzzles alone"


def failures(gridlift: Gridlift, puzzles: Path) -> Iterator[str]:
    yield from check_imports(gridlift, puzzles / "fpuzzles")
    yield from check_round_trips(gridlift, puzzles / "kinds.jsonl")
    for name in SETS:
        yield from compare(name, recorded(puzzles / name), gridlift.solve(str(puzzles / name)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, metavar="SHARED_FOLDER", help="the folder that holds puzzles/")
    parser.add_argument("--bin", type=Path, default=BINARY, help="the gridlift binary")
    arguments = parser.parse_args()

    has_failed = False
    try:
        for failure in failures(Gridlift(arguments.bin.resolve()), arguments.shared / "puzzles"):
            print(failure, file=sys.stderr)
            has_failed = True
    except (CheckError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
