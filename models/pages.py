"""Writes a folder of test pages, and a truth.jsonl with the right reading of each.

A kind is a name (killer), a name and a size (killer:6, classic:16), a mix (killer+diagonal), `mixed` or
`small` for a random mix or 6x6 or 8x8 variant, or several of these on one page (classic/kropki:6).

With --stress, each page gets one hardship in turn, and the truth is:
  blur, glare, tiny  the puzzle, `solved`
  thumb, crop        the whole puzzle, `doubtful`, since part of it cannot be seen
  misprint           the puzzle as misprinted, with the status that the solver gives it
  unknown            `unsupported`, with no puzzle
Two more are given only if they are named:
  rubbed             the whole puzzle, `doubtful`, since one clue is partly rubbed out
  foreign            `unsupported`, for one mark that no setter's program draws
A bare anti_knight or anti_king page does not show its rule, so it is an `ambiguous` classic.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2

from press.devices import DEVICES
from press.dice import Dice
from proofs.proof import FLAWS, STRESSES, Brief, pull_proof
from setter.kinds import EVERYTHING, parse_order
from setter.solver import DEFAULT_BINARY, Solver


def some_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if not set(text.split(",")) <= set(choices):
            raise argparse.ArgumentTypeError(f"choose from {','.join(choices)}")
        return text.split(",")

    return parse


def kind_list(text: str) -> list[str]:
    try:
        for kind in text.replace("/", ",").split(","):
            parse_order(Dice(0), kind)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text.split(",")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path)
    add("--kinds", type=kind_list, default=EVERYTHING, help="parted by commas (default: all)")
    add("--count", type=int, default=1, help="pages of each kind")
    add("--seed", type=int, default=0)
    add("--device", type=some_of(DEVICES), default=["clean"], help=f"some of {','.join(DEVICES)}, taken in turn")
    add("--bare", action="store_true", help="no heading and no rules")
    add("--plain", action="store_true", help="one clear house style, not a random one")
    add("--held-out", action="store_true", help="only typefaces that training never sees")
    add("--answer-lines", type=float, nargs="?", const=1, default=0, metavar="SHARE", help="mark two lines")
    add("--half-solved", action="store_true", help="with written digits and pencil marks")
    add("--least-sum", type=float, default=0, metavar="PIXELS", help="the height of the smallest cage sums")
    add("--stress", type=some_of(STRESSES + FLAWS), nargs="?", const=STRESSES, default=[None], help="see above")
    add("--bin", type=Path, default=DEFAULT_BINARY, help="the gridlift command, which checks the puzzles")
    arguments = parser.parse_args()
    if not arguments.bin.is_file():
        parser.error(f"{arguments.bin} is missing: run cargo build --release, or pass --bin")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    cv2.setNumThreads(1)  # the pictures are too small for threads to pay
    solver = Solver(arguments.bin.resolve())
    pages = [(kind, serial) for kind in arguments.kinds for serial in range(arguments.count)]
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with (arguments.folder / "truth.jsonl").open("w", encoding="utf-8") as truth_file:
        for index, (kind, serial) in enumerate(pages):
            dice = Dice(f"{arguments.seed} {kind} {serial}")
            brief = Brief(
                device=arguments.device[index % len(arguments.device)],
                bare=arguments.bare,
                plain=arguments.plain,
                held_out=arguments.held_out,
                answer_lines=dice.chance(arguments.answer_lines),
                half_solved=arguments.half_solved,
                least_sum_pixels=arguments.least_sum,
                stress=arguments.stress[index % len(arguments.stress)],
            )
            proof = pull_proof(dice, kind.split("/"), brief, solver)
            stem = kind.replace(":", "").replace("/", "-")
            name = f"{stem}-{serial + 1:03}.{'png' if brief.device == 'clean' else 'jpg'}"
            proof.save(arguments.folder / name)
            tags = [brief.device, *filter(None, [brief.stress])]
            record = {"file": name, "tags": tags, "puzzles": [truth.record() for truth in proof.truths]}
            print(json.dumps(record), file=truth_file, flush=True)
    print(f"{len(pages)} pages in {arguments.folder}")


if __name__ == "__main__":
    main()
