"""Trains one model on pictures that it draws itself, and writes it to work/, never over the shipped file.

Each round draws fresh examples from its own seed and saves a checkpoint in work/, from which a stopped run of the same
recipe resumes.
"""

import argparse
import dataclasses
import time
import warnings
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from press.dice import Dice
from training import centres, hands, lines, sites, strings, sums
from training.optimiser import HAS_BFLOAT16, Optimiser
from training.recipe import Recipe
from training.revive import revive
from training.task import Example, Task

TASKS = {task.name: task for task in (centres.TASK, hands.TASK, lines.TASK, sites.TASK, strings.TASK, sums.TASK)}
WARM_UP_STEPS = 40
# A batch holds few styles, so its statistics are noisy. The last rounds use the running ones, as the reader does.
FROZEN_FROM = 0.8
VALIDATION_SHARE = 0.1
TUNING_PACE = 0.55


def draw_examples(task: Task, dice: Dice, count: int, held_out: bool = False, kinds: float = 0) -> list[Example]:
    examples: list[Example] = []
    while len(examples) < count:
        # Without kinds no die is cast, so that a seed's pictures do not depend on the rulebook.
        if kinds and task.draw_kind and dice.chance(kinds):
            examples += task.draw_kind(dice)
        else:
            examples += task.draw(dice, held_out)
    return examples[:count]


def collate(task: Task, dice: Dice, examples: list[Example]) -> list[Tensor]:
    columns = zip(*(task.augment(dice, example) for example in examples), strict=True)
    pictures, *targets = (torch.from_numpy(np.stack(column)) for column in columns)
    return [pictures.float().permute(0, 3, 1, 2), *targets]


def train_round(task: Task, model: nn.Module, optimiser: Optimiser, recipe: Recipe, index: int) -> float:
    dice, rounds = Dice(f"{task.name} {recipe.seed} {index}"), recipe.rounds
    examples = draw_examples(task, dice, task.examples_a_round, kinds=recipe.kinds)
    order = [example for _ in range(task.passes_a_round) for example in dice.sample(examples, len(examples))]
    steps, total = len(order) // task.batch, 0.0
    for name, part in model.named_children():
        part.train(index + 1 <= FROZEN_FROM * rounds and (name.startswith("branch_") or not recipe.branch))
    for step in range(steps):
        batch = collate(task, dice, order[step * task.batch : (step + 1) * task.batch])
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            cost, _ = task.loss(model, batch)
        model.zero_grad()
        cost.backward()
        progress = (index + step / steps) / rounds
        optimiser.step(min(1.005 - progress**0.5, (index * steps + step + 1) / WARM_UP_STEPS))
        total += cost.item()
    return total / steps


@torch.no_grad()
def validate(task: Task, model: nn.Module, examples: list[Example]) -> str:
    model.eval()
    dice, starts = Dice(0), range(0, len(examples), task.batch)
    totals: Counter[str] = Counter()
    for start in starts:
        totals.update(task.loss(model, collate(task, dice, examples[start : start + task.batch]))[1])
    return " ".join(f"{name} {total / len(starts):.4f}" for name, total in totals.items())


def export(task: Task, model: nn.Module, recipe: Recipe) -> None:
    partial = recipe.file(".partial")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(model.eval(), (torch.zeros(1, *task.input_shape),), partial, dynamo=False, opset_version=17)
    exported = onnx.load(partial, format="protobuf")
    onnx.helper.set_model_props(exported, {"recipe": recipe.description})
    onnx.save(exported, partial, format="protobuf")
    partial.replace(recipe.file(".onnx"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=TASKS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="the length of the schedule; that of a full training if absent")
    parser.add_argument("--tune", type=Path, metavar="FILE", help="go on from this trained model, at a gentler pace")
    parser.add_argument("--branch", action="store_true", help="with --tune: leave the trunk of sites as it is")
    parser.add_argument("--kinds", type=float, default=0, metavar="SHARE", help="of boards, to imitate kinds in rules/")
    parser.add_argument("--compile", action="store_true", help="a quarter faster after a slow start; needs C++")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    if not 0 <= options.kinds <= 1:
        parser.error("--kinds is a share, from 0 to 1")
    if options.kinds and not TASKS[options.model].draw_kind:
        parser.error(f"{options.model} reads no marks, so --kinds would teach it nothing")
    if options.branch and not (options.tune and TASKS[options.model].draw_branch):
        parser.error("--branch needs --tune, and a model with a branch")
    if options.tune and not options.tune.is_file():
        parser.error(f"{options.tune} is missing")
    return options


def starting_model(task: Task, recipe: Recipe) -> nn.Module:
    model = task.network().to(memory_format=torch.channels_last)
    if recipe.start:
        dice = Dice("revive")
        examples = dice.sample(draw_examples(task, dice, task.examples_a_round // 4), 12 * task.batch)
        revive(model, recipe.start, collate(task, dice, examples)[0])
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(name.startswith("branch_") or not recipe.branch)
    return model


def main() -> None:
    options = parse_arguments()
    task = TASKS[options.model]
    rounds = options.rounds or task.rounds
    recipe = Recipe(task.name, options.seed, rounds, options.tune, options.kinds, options.branch)
    if recipe.branch and task.draw_branch:
        task = dataclasses.replace(task, draw=task.draw_branch)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    model = starting_model(task, recipe)
    optimiser, done = Optimiser(model, TUNING_PACE if recipe.start else 1), 0
    checkpoint = recipe.file(".pt")
    checkpoint.parent.mkdir(exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.adam.load_state_dict(saved["adam"])
        optimiser.velocities, done = saved["velocities"], saved["rounds"]
    held_out = draw_examples(task, Dice("held out"), int(task.examples_a_round * VALIDATION_SHARE), held_out=True)
    print(f"round {done}/{rounds}; {validate(task, model, held_out)}", flush=True)
    trained = dataclasses.replace(task, loss=torch.compile(task.loss)) if options.compile else task
    for index in range(done, rounds):
        started = time.process_time()
        cost = train_round(trained, model, optimiser, recipe, index)
        state = {"model": model.state_dict(), "adam": optimiser.adam.state_dict(), "velocities": optimiser.velocities}
        torch.save({**state, "rounds": index + 1}, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        export(task, model, recipe)
        seconds = time.process_time() - started
        print(
            f"round {index + 1}/{rounds}, {seconds:.0f} s, loss {cost:.4f}; {validate(task, model, held_out)}",
            flush=True,
        )
    export(task, model, recipe)
    print(f"the model is {recipe.file('.onnx')}")


if __name__ == "__main__":
    main()
