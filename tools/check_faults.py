#!/usr/bin/env python3
"""Run some of the measuring sets' small failing inputs: those that gridlift has mended. Needs the lzstring package."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, metavar="SHARED_FOLDER", help="the folder that holds faults/ and tools/")
    parser.add_argument("cases", nargs="+", type=Path, help="a file within faults/, such as print/cosmetics.json")
    arguments = parser.parse_args()

    lines = []
    for name in arguments.cases:
        path = (arguments.shared / "faults" / name).resolve()
        listed = map(json.loads, (path.parent / "cases.jsonl").read_text(encoding="utf-8").splitlines())
        cases = [json.dumps(case | {"file": str(path)}) for case in listed if case["file"] == path.name]
        if not cases:
            parser.error(f"{name} has no case")
        lines += cases
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cases.jsonl").write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-B", str(arguments.shared / "tools" / "faults.py"), folder]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
