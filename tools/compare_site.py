#!/usr/bin/env python3
"""Reads the pictures of some folders with the command and with web/dist, and compares results and CPU time.

The command runs once a file and the site once a folder, as each is used. The site's time includes starting Node,
unpacking and compiling.
"""

import argparse
import json
import resource
import subprocess
from pathlib import Path
from typing import Any

from paths import BINARY

READ_ALL = """
import { readFileSync } from "node:fs";
const [module, ...files] = process.argv.slice(1);
const { read } = await (await import(module)).load();
for (const name of files) console.log(JSON.stringify(await read(readFileSync(name), { name })));
"""
PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".pdf"}
WORDS = ["title", "author", "rules_text"]


def run(commands: list[list[str]]) -> tuple[list[Any], float]:
    """The reports that they print, and their seconds of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    outputs = [subprocess.run(command, capture_output=True, check=False).stdout for command in commands]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [json.loads(line) for output in outputs for line in output.splitlines()], seconds


def results(report: Any, left_out: list[str]) -> list[Any]:
    """All that a user relies on. Confidence and corners may differ in their last digits."""
    blanked = dict.fromkeys(["source", *left_out])
    return [report.get("error")] + [
        [found["puzzle"] | blanked, *(found.get(name) for name in ("status", "solution", "kinds", "mistakes"))]
        for found in report["puzzles"]
    ]


def compare(folder: Path, binary: str, site: Path, share: float) -> bool:
    """Whether all files give the same puzzles, and this share of them the same words too."""
    files = sorted(str(file) for file in folder.iterdir() if file.suffix.lower() in PICTURES)
    expected, native = run([[binary, "solve", "--json", file] for file in files])
    module = (site / "gridlift.js").resolve().as_uri()
    found, seconds = run([["node", "--input-type=module", "--eval", READ_ALL, module, *files]])
    reports = list(zip(files, expected, found, strict=True))
    differing = [file for file, a, b in reports if results(a, WORDS) != results(b, WORDS)]
    to_the_letter = sum(results(a, []) == results(b, []) for _, a, b in reports)
    print(
        f"{folder}: {len(files) - len(differing)} of {len(files)} alike, {to_the_letter} to the letter;"
        f" {1000 * seconds / len(files):.0f} ms a file against {1000 * native / len(files):.0f},"
        f" {seconds / native:.2f} times",
        *differing,
    )
    return not differing and to_the_letter >= share * len(files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--bin", default=str(BINARY))
    parser.add_argument("--site", default="web/dist", type=Path)
    parser.add_argument("--to-the-letter", default=0, type=float, help="fail below this share with the same words too")
    options = parser.parse_args()
    outcomes = [compare(folder, options.bin, options.site, options.to_the_letter) for folder in options.folders]
    if not all(outcomes):
        raise SystemExit("results differ")


if __name__ == "__main__":
    main()
