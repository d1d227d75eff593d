"""What an exercise consists of. docs/exercises.md explains each field."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = dict[str, Any]  # the arguments, in order, under the names that feedback shows
Parts = dict[str, Function | tuple[Function, "Parts"]]


class TextFile(str):
    """An argument that reaches the function as the path of a file holding this text."""


def case(**arguments: Any) -> Case:
    """The arguments of one call, in order. Lists become arrays."""
    return {k: np.array(v) if isinstance(v, list) else v for k, v in arguments.items()}


@dataclass
class Exercise:
    reference: Function
    cases: Sequence[Case]  # smallest first, for feedback shows the first that fails
    random: Callable[[np.random.Generator], Case]
    mistakes: dict[str, Function] = field(default_factory=dict)
    parts: Parts = field(default_factory=dict)
    extreme: Sequence[Case] = ()  # failing only these is fragile, not wrong
    rule: Function | None = None
    tolerance: float = 1e-7
    unwrap: Function = lambda result: result

    @cached_property
    def ordinary(self) -> list[Case]:
        rng = np.random.default_rng(0)
        return [*self.cases, *(self.random(rng) for _ in range(30))]
