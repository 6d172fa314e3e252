"""Fits `confidence` to pages of known truth, or shows how well it holds on them.

Each folder is one that pages.py wrote, with gridlift's reading of it beside the truth:

    gridlift solve FOLDER/*.jpg --json > FOLDER/reports.jsonl
"""

import argparse
import json
import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import torch

Json = dict[str, Any]

# The base and the slope that a cause keeps unless the pages speak against them. src/puzzle/transcript/suspicion.rs
# says what each is.
PRIORS = {
    "haze": (-9.0, 0.3),
    "unchecked": (-10.0, 1.0),
    "rival": (0.0, 1.0),
    "repair": (-6.0, 0.5),
    "loose_repair": (-4.0, 0.5),
    "unread_ink": (-2.0, 0.5),
    "stray_ink": (-2.0, 1.0),
    "leftover_ink": (-5.5, 1.6),
    "strange_mark": (-2.0, 1.0),
    "cover": (-2.0, 1.0),
}
CERTAIN = ["hidden", "words", "finding", "unsolved", "unsupported"]
PRIORS |= dict.fromkeys(CERTAIN, (-1.0, 0.1))
SPREADS = (1.5, 0.3)
# The press scatters blemishes that the truth leaves out, so its pages would teach that unexplained ink is harmless.
UNFITTED = ["leftover_ink"]
BANDS = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.99, 1]


@dataclass(frozen=True)
class Reading:
    report: Json
    is_exact: bool
    hardship: str


def unordered(value: Any) -> str:
    """The order of a path is lost too, but the solution shows it. JSON may leave a usual `depth` out."""
    if isinstance(value, dict):
        return str(sorted((key, unordered(part)) for key, part in value.items() if part and key != "depth"))
    return str(sorted(map(unordered, value)) if isinstance(value, list) else value)


def is_exact(truth: Json, report: Json) -> bool:
    if "puzzle" not in truth:
        return report["status"] == truth["status"]
    printed, read = truth["puzzle"], report["puzzle"]
    has_digits = any(
        read["givens"] == rolled(printed["givens"], shift)
        and ("solution" not in truth or report.get("solution") == rolled(truth["solution"], shift))
        for shift in product(range(len(printed["givens"]) if printed.get("layout") == "torus" else 1), repeat=2)
    )
    return has_digits and unordered(read.get("constraints", [])) == unordered(printed["constraints"])


def rolled(rows: list[str], shift: tuple[int, ...]) -> list[str]:
    """A torus may be written from any of its cells."""
    down, right = shift
    return [row[right:] + row[:right] for row in rows[down:] + rows[:down]]


def readings(folder: Path) -> list[Reading]:
    truths, reports = (
        [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").splitlines()]
        for name in ("truth.jsonl", "reports.jsonl")
    )
    by_file = {Path(report["file"]).name: report["puzzles"] for report in reports}
    return [
        Reading(report, any(is_exact(truth, report) for truth in page["puzzles"]), page["tags"][-1])
        for page in truths
        for report in by_file[page["file"]]
    ]


def examples(reading: Reading) -> list[tuple[dict[str, float], bool]]:
    """A puzzle that was solved as it is printed also shows whether its first reading was right unchecked."""
    signs = reading.report["signs"]
    if not (reading.is_exact and "solution" in reading.report and signs["haze"] > 0):
        return [(signs, reading.is_exact)]
    unchecked = {"haze": signs["haze"], "unchecked": signs["haze"]}
    return [(signs, True), (unchecked, not reading.report["corrections"])]


def fit(rows: list[tuple[dict[str, float], bool]], trusted_from: float) -> dict[str, list[float]]:
    strengths = torch.tensor([[signs.get(cause, 0.0) for cause in PRIORS] for signs, _ in rows])
    present = torch.tensor([[cause in signs for cause in PRIORS] for signs, _ in rows])
    exact = torch.tensor([float(right) for _, right in rows])
    priors = torch.tensor(list(PRIORS.values()))
    # A certain cause is a doubt, so it must cost the trust alone.
    least_base = math.log((1 - trusted_from) / trusted_from) + 0.05
    least = torch.tensor([[least_base if cause in CERTAIN else -math.inf, 0] for cause in PRIORS])
    unfitted = torch.tensor([cause in UNFITTED for cause in PRIORS])
    weights = priors.clone().requires_grad_()
    optimiser = torch.optim.Adam([weights], lr=0.02)
    for _ in range(3000):
        odds = weights[:, 0] + weights[:, 1] * strengths
        log_confidence = (torch.nn.functional.logsigmoid(-odds) * present).sum(1) - 1e-6
        likelihood = exact * log_confidence + (1 - exact) * torch.log(-torch.expm1(log_confidence))
        optimiser.zero_grad()
        ((((weights - priors) / torch.tensor(SPREADS)) ** 2).sum() / 2 - likelihood.sum()).backward()
        optimiser.step()
        weights.data.clamp_(min=least)
        weights.data[unfitted] = priors[unfitted]
    return {cause: [round(value, 2) for value in pair] for cause, pair in zip(PRIORS, weights.tolist(), strict=True)}


def print_tables(found: list[Reading]) -> None:
    print("| `confidence` | puzzles | its mean | exact |\n| --- | ---: | ---: | ---: |")
    for low, high in pairwise(BANDS):
        if band := [own for own in found if low < max(own.report["confidence"], 1e-9) <= high]:
            mean, exact = sum(own.report["confidence"] for own in band), sum(own.is_exact for own in band)
            print(f"| {low} to {high} | {len(band)} | {mean / len(band):.1%} | {exact / len(band):.1%} |")
    print("\n| hardship | puzzles found | exact | `solved` | wrong |\n| --- | ---: | ---: | ---: | ---: |")
    for hardship in [*Counter(own.hardship for own in found), "all"]:
        group = [own for own in found if hardship in (own.hardship, "all")]
        solved = [own.is_exact for own in group if own.report["status"] == "solved"]
        exact = sum(own.is_exact for own in group)
        print(f"| {hardship} | {len(group)} | {exact} | {len(solved)} | {solved.count(False)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--fit", type=float, metavar="TRUSTED_FROM", help="print a confidence.json with this threshold")
    options = parser.parse_args()
    found = [reading for folder in options.folders for reading in readings(folder)]
    if options.fit is None:
        print_tables(found)
        return
    causes = fit([row for reading in found for row in examples(reading)], options.fit)
    lines = ",\n".join(f'    "{cause}": {pair}' for cause, pair in causes.items())
    print(f'{{\n  "trusted_from": {options.fit},\n  "causes": {{\n{lines}\n  }}\n}}')


if __name__ == "__main__":
    main()
