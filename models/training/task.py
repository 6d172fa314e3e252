"""What the training loop needs to know about a model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from torch import Tensor, nn

from press.dice import Dice

Example = tuple[np.ndarray, ...]  # the network's input first, then its targets


@dataclass(frozen=True)
class Task:
    name: str
    network: Callable[[], nn.Module]
    draw: Callable[[Dice, bool], list[Example]]  # the flag asks for held-out fonts
    augment: Callable[[Dice, Example], Example]
    loss: Callable[[nn.Module, list[Tensor]], tuple[Tensor, dict[str, float]]]  # with error rates for the log
    input_shape: tuple[int, ...]
    batch: int
    rounds: int
    examples_a_round: int
    passes_a_round: int
    draw_kind: Callable[[Dice], list[Example]] | None = None  # from a board of some kind of the rulebook
    draw_branch: Callable[[Dice, bool], list[Example]] | None = None  # for the layers named branch_*, if it has any
