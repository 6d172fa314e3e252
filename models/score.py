"""Scores ONNX files of one model on the same pictures, drawn in typefaces that training never sees.

Scenes in the usual marks and scenes in the wider alphabet are scored apart, so that a gain on one cannot hide a loss on
the other.
"""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from press.dice import Dice
from train import collate, draw_examples
from training import sites, strings
from training.alphabet import HEADS, IGNORE
from training.revive import revive
from training.task import Task

BATCH = 200


@torch.no_grad()
def run(task: Task, file: Path, batches: list[list[Tensor]]) -> Tensor:
    model = task.network().to(memory_format=torch.channels_last)
    revive(model, file, batches[0][0])
    return torch.cat([model(batch[0]) for batch in batches])


def site_batches(dice: Dice, count: int, is_wide: bool) -> list[list[Tensor]]:
    task = sites.TASK
    return [
        collate(task, dice, [sites.draw_one(dice, True, is_wide) for _ in range(task.batch)])
        for _ in range(count // task.batch)
    ]


def confusions(file: Path, batches: list[list[Tensor]]) -> dict[str, np.ndarray]:
    """For each head, the counts of sites by true class and by class read."""
    truths = torch.cat([batch[1] for batch in batches]).flatten(0, 2).numpy()
    scores = sites.split(run(sites.TASK, file, batches).permute(0, 2, 3, 1))
    tables = {}
    for (head, names), truth, logits in zip(HEADS.items(), truths.T, scores, strict=True):
        pairs = (truth * len(names) + logits.argmax(1).numpy())[truth != IGNORE]
        tables[head] = np.bincount(pairs, minlength=len(names) ** 2).reshape(len(names), -1)
    return tables


def score_sites(files: list[Path], count: int, seed: int) -> None:
    results = []
    for is_wide in (False, True):
        batches = site_batches(Dice(f"score {seed} {is_wide}"), count // 2 if is_wide else count, is_wide)
        results.append([confusions(file, batches) for file in files])
        print(f"\n{'wide' if is_wide else 'usual'} scenes: sites, then how many of them each file reads wrongly")
        for head in HEADS:
            tables = [result[head] for result in results[-1]]
            print(f"{head:15}{tables[0].sum():8}", *(f"{table.sum() - table.trace():7}" for table in tables))
    print(f"\n{files[-1]} on all scenes: class, sites, recall and precision in per cent")
    for head in HEADS:
        table = results[0][-1][head] + results[1][-1][head]
        for name, right, true, read in zip(HEADS[head], table.diagonal(), table.sum(1), table.sum(0), strict=True):
            print(f"{head:15}{name:11}{true:7}{100 * right / max(true, 1):7.1f}{100 * right / max(read, 1):7.1f}")


@torch.no_grad()
def read_strings(file: Path, crops: Tensor) -> list[str]:
    model = strings.Network()
    revive(model, file, crops[:BATCH])
    return [spell(row) for batch in crops.split(BATCH) for row in model(batch).argmax(2).tolist()]


def spell(classes: list[int]) -> str:
    return "".join(strings.CHARACTERS[i] for i in itertools.takewhile(lambda i: i != strings.END, classes))


def score_strings(files: list[Path], count: int, seed: int) -> None:
    for name, draw, wanted in (("usual", strings.draw_usual, count), ("wide", strings.draw_wide, count // 2)):
        dice, task = Dice(f"score {seed} {name}"), replace(strings.TASK, draw=draw)
        crops, classes, _ = collate(task, dice, draw_examples(task, dice, wanted, held_out=True))
        truths = [spell(row) for row in classes.tolist()]
        lettered = np.array([any(map(str.isalpha, truth)) for truth in truths])
        print(f"\n{name} scenes: wrong of {sum(~lettered)} without letters and of {sum(lettered)} with them")
        for file in files:
            texts = read_strings(file, crops)
            wrong = np.array(texts) != np.array(truths)
            invented = sum(any(map(str.isalpha, text)) for text in itertools.compress(texts, ~lettered))
            print(f"{sum(wrong & ~lettered):6} ({invented} read with a letter) {sum(wrong & lettered):6}  {file}")


SCORERS = {"sites": (score_sites, 4000), "strings": (score_strings, 20000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=SCORERS)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, help="usual examples; there are half as many wide ones")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    score, count = SCORERS[options.model]
    score(options.files, options.count or count, options.seed)


if __name__ == "__main__":
    main()
