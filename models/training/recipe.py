"""What decides the result of a training run, and so names its checkpoint and its export."""

import functools
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from .alphabet import ALPHABET, MODELS


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


@dataclass(frozen=True)
class Recipe:
    model: str
    seed: int
    rounds: int
    start: Path | None  # the trained model that the run goes on from
    kinds: float  # the share of boards that imitate a kind of the rulebook
    branch: bool  # whether the trunk stays as it is

    @functools.cached_property
    def description(self) -> str:
        start = digest(self.start.read_bytes()) if self.start else None
        return json.dumps(vars(self) | {"start": start, "alphabet": ALPHABET[self.model]})

    def file(self, suffix: str) -> Path:
        name = f"{self.model}-seed{self.seed}-{self.rounds}-{digest(self.description.encode())}"
        return MODELS / "work" / f"{name}{suffix}"
