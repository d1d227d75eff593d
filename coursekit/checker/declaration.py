"""What an exercise consists of. docs/exercises.md explains each field."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = dict[str, Any]  # the arguments, in order, under the names that feedback shows

RANDOM_CASES = 30


class TextFile(str):
    """An argument that reaches the function as the path of a file holding this text."""


def case(**arguments: Any) -> Case:
    """The arguments of one call, in order. Lists become arrays."""
    return {
        name: np.array(value) if isinstance(value, list) else value
        for name, value in arguments.items()
    }


@dataclass(frozen=True)
class Part:
    """One piece of an answer, which an experiment tests apart from the rest."""

    name: str  # the subject of a sentence, such as "Your penalty"
    experiment: Function  # given the function and a case's arguments, it returns numbers
    advice: str = ""  # the sentence that follows
    parts: Sequence[Part] = ()  # finer ones, whose function is this experiment
    fault: str = ""  # the rest of the sentence, if failing can mean only one thing


@dataclass(frozen=True)
class Advice:
    """The second sentence of a message, for each way in which a whole result can be wrong."""

    wrong: str = "Work this case by hand, and print each step to compare."
    shape: str = "Print the shape after each step, to see where it goes wrong."
    product: str = "Check their order, any `.T`, and how each was made."  # if `@` does not fit
    fragile: str = "Look for a step whose result is too large or too small to store."
    varies: str = "Use nothing random, and keep nothing from one call to the next."


@dataclass
class Exercise:
    reference: Function
    cases: Sequence[Case]  # smallest first, for feedback shows the first in which the fault shows
    random: Callable[[np.random.Generator], Case]
    advice: Advice = field(default_factory=Advice)
    mistakes: dict[str, Function] = field(default_factory=dict)
    parts: Sequence[Part] = ()  # in the order in which to mend them
    extreme: Sequence[Case] = ()  # failing only these is fragile, not wrong
    rows: str = ""  # the argument whose length is m, if a division by m can go wrong
    rule: Function | None = None
    tolerance: float = 1e-7
    unwrap: Function = lambda result: result

    @cached_property
    def ordinary(self) -> list[Case]:
        rng = np.random.default_rng(0)
        return [*self.cases, *(self.random(rng) for _ in range(RANDOM_CASES))]

    @property
    def arguments(self) -> list[str]:
        return list(self.cases[0])
