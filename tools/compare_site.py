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

READ_ALL = """
import { readFileSync } from "node:fs";
const [module, ...files] = process.argv.slice(1);
const { read } = await (await import(module)).load();
for (const name of files) console.log(JSON.stringify(await read(readFileSync(name), { name })));
"""
PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".pdf"}


def run(commands: list[list[str]]) -> tuple[list[Any], float]:
    """The reports that they print, and their seconds of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    outputs = [subprocess.run(command, capture_output=True, check=False).stdout for command in commands]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [json.loads(line) for output in outputs for line in output.splitlines()], seconds


def results(report: Any) -> list[Any]:
    """All that a user relies on. Confidence and corners may differ in their last digits."""
    return [report.get("error")] + [
        [found["puzzle"] | {"source": None}, *(found.get(name) for name in ("status", "solution", "kinds", "mistakes"))]
        for found in report["puzzles"]
    ]


def compare(folder: Path, binary: str, site: Path) -> float:
    """The share of files with the same results."""
    files = sorted(str(file) for file in folder.iterdir() if file.suffix.lower() in PICTURES)
    expected, native = run([[binary, "solve", "--json", file] for file in files])
    module = (site / "gridlift.js").resolve().as_uri()
    found, seconds = run([["node", "--input-type=module", "--eval", READ_ALL, module, *files]])
    differing = [file for file, a, b in zip(files, expected, found, strict=True) if results(a) != results(b)]
    print(
        f"{folder}: {len(files) - len(differing)} of {len(files)} alike; {1000 * seconds / len(files):.0f} ms a file"
        f" against {1000 * native / len(files):.0f}, {seconds / native:.2f} times",
        *differing,
    )
    return 1 - len(differing) / len(files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--bin", default="target/release/gridlift")
    parser.add_argument("--site", default="web/dist", type=Path)
    parser.add_argument("--alike", default=1, type=float, help="fail below this share")
    options = parser.parse_args()
    if min(compare(folder, options.bin, options.site) for folder in options.folders) < options.alike:
        raise SystemExit("too many results differ")


if __name__ == "__main__":
    main()
