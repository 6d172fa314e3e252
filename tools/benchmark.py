#!/usr/bin/env python3
"""Prints gridlift's CPU time by stage and its peak memory, one process a file, beside the cost of only decoding.

The baselines are libjpeg-turbo's djpeg and poppler's pdftoppm -r 150, timed in the same run.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from paths import BINARY

BASELINES = {".jpg": ["djpeg"], ".jpeg": ["djpeg"], ".pdf": ["pdftoppm", "-r", "150"]}


@dataclass
class Cost:
    cpu: float  # seconds
    wall: float
    megabytes: float
    notes: str


def cost(command: list[str], cores: set[int] | None = None) -> Cost:
    started = time.perf_counter()
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores))] if cores else []
    with subprocess.Popen([*pinned, *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        notes = child.stderr.read() if child.stderr else ""
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)}: exit status {child.returncode}\n{notes}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024, notes)


def one_by_one(solve: list[str], files: list[Path], overlay: bool) -> None:
    own: list[Cost] = []
    baseline = 0.0
    for file in files:
        with tempfile.TemporaryDirectory() as out:
            own.append(cost([*solve, str(file), "--timings", *(["--out", out] if overlay else [])]))
        baseline += cost([*BASELINES[file.suffix.lower()], str(file)]).cpu
    stages: defaultdict[str, float] = defaultdict(float)
    for stage, milliseconds in re.findall(r"(\w+) ([\d.]+) ms(?:,|$)", "".join(run.notes for run in own), re.MULTILINE):
        stages[stage] += float(milliseconds) / len(files)
    total = sum(run.cpu for run in own)
    stages["start-up and output"] = 1000 * total / len(files) - sum(stages.values())
    print(
        f"{len(files)} files: mean {1000 * total / len(files):.0f} ms, worst {1000 * max(r.cpu for r in own):.0f} ms,"
        f" {total / baseline:.1f} x the baseline of {1000 * baseline / len(files):.1f} ms,"
        f" peak {max(run.megabytes for run in own):.0f} MB"
    )
    print("mean ms by stage:", ", ".join(f"{stage} {milliseconds:.1f}" for stage, milliseconds in stages.items()))


def on_two_cores(solve: list[str], file: Path) -> None:
    first, second, *_ = sorted(os.sched_getaffinity(0))
    reports, seconds = set(), []
    for cores in (f"{first}", f"{first},{second}"):
        started = time.perf_counter()
        command = ["taskset", "--cpu-list", cores, *solve, str(file)]
        reports.add(subprocess.run(command, capture_output=True, check=False).stdout)
        seconds.append(time.perf_counter() - started)
    if len(reports) > 1 or b"" in reports:
        raise SystemExit(f"{file}: two cores do not give the report that one does")
    print(f"{file}: {seconds[0]:.2f} s on one core, {seconds[1]:.2f} s on two, {seconds[0] / seconds[1]:.2f} x as fast")


def as_batch(solve: list[str], files: list[Path]) -> None:
    names, (first, second, *_) = [str(file) for file in files], sorted(os.sched_getaffinity(0))
    one, two = cost([*solve, *names], {first}), cost([*solve, *names], {first, second})
    print(f"a batch: {one.wall:.1f} s on one core, {two.wall:.1f} s on two, {one.wall / two.wall:.2f} x as fast")
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(10):
            for index, file in enumerate(files):
                Path(folder, f"{copy}-{index}{file.suffix}").symlink_to(file.resolve())
        tenfold = cost([*solve, folder], {first, second})
    print(
        f"ten times the files: {tenfold.cpu / two.cpu:.1f} x the CPU time,"
        f" peak {tenfold.megabytes:.0f} MB against {two.megabytes:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="JPEGs and PDFs; other files are left out")
    parser.add_argument("--bin", default=str(BINARY))
    parser.add_argument("--overlay", action="store_true", help="write the overlay and the JSON too")
    parser.add_argument("--batch", action="store_true", help="also time the files in one call, on one core and on two")
    parser.add_argument("--cores", action="store_true", help="only time each file, of any sort, on one core and on two")
    options = parser.parse_args()
    solve = [options.bin, "solve", "--json"]
    if (options.batch or options.cores) and len(os.sched_getaffinity(0)) < 2:
        parser.error("--batch and --cores need two cores")
    if options.cores:
        for file in options.files:
            on_two_cores(solve, file)
        return
    files = [file for file in options.files if file.suffix.lower() in BASELINES]
    if not files:
        parser.error("no JPEG or PDF was given")
    one_by_one(solve, files, options.overlay)
    if options.batch:
        as_batch(solve, files)


if __name__ == "__main__":
    main()
