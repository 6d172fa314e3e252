"""Scores ONNX files of one model on the same pictures, drawn in typefaces that training never sees.

Scenes in the usual marks and scenes in the wider alphabet are scored apart, so that a gain on one cannot hide a loss on
the other. A file with fewer heads or characters than `alphabet.json` is scored on those that it has.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor

from press.dice import Dice
from train import collate
from training import sites
from training.alphabet import HEADS, IGNORE
from training.revive import revive
from training.task import Task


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
    channels, tables = output_shape(file)[1], {}
    for (head, names), truth, logits, end in zip(HEADS.items(), truths.T, scores, np.cumsum(sites.SIZES), strict=True):
        if end <= channels:
            pairs = (truth * len(names) + logits.argmax(1).numpy())[truth != IGNORE]
            tables[head] = np.bincount(pairs, minlength=len(names) ** 2).reshape(len(names), -1)
    return tables


def output_shape(file: Path) -> list[int]:
    return [dimension.dim_value for dimension in onnx.load(file).graph.output[0].type.tensor_type.shape.dim]


def score_sites(files: list[Path], count: int, seed: int) -> None:
    results = []
    for is_wide in (False, True):
        batches = site_batches(Dice(f"score {seed} {is_wide}"), count // 2 if is_wide else count, is_wide)
        results.append([confusions(file, batches) for file in files])
        print(f"\n{'wide' if is_wide else 'usual'} scenes: sites, then how many of them each file reads wrongly")
        for head in HEADS:
            tables = [result.get(head) for result in results[-1]]
            sites_count = max((table.sum() for table in tables if table is not None), default=0)
            wrong = ["-" if table is None else table.sum() - table.trace() for table in tables]
            print(f"{head:15}{sites_count:8}", *(f"{number:>7}" for number in wrong))
    print(f"\n{files[-1]} on all scenes: class, sites, recall and precision in per cent")
    for head in list(results[0][-1])[sites.MAIN_HEADS :]:
        table = results[0][-1][head] + results[1][-1][head]
        for name, right, true, read in zip(HEADS[head], table.diagonal(), table.sum(1), table.sum(0), strict=True):
            print(f"{head:15}{name:11}{true:7}{100 * right / max(true, 1):7.1f}{100 * right / max(read, 1):7.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["sites"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=4000, help="usual examples; there are half as many wide ones")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    score_sites(options.files, options.count, options.seed)


if __name__ == "__main__":
    main()
