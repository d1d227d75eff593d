"""What an exercise consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = dict[str, Any]  # the arguments, in order, under the names that feedback shows

BRACKETS = "Brackets are missing. Python divides before it adds, and a / b * c is (a / b) * c."


class TextFile(str):
    """An argument that reaches the function as the path of a file holding this text."""


def case(**arguments: Any) -> Case:
    """Lists become arrays."""
    return {k: np.array(v) if isinstance(v, list) else v for k, v in arguments.items()}


@dataclass(frozen=True)
class Mistake:
    """An answer has this mistake if it agrees with `like` on every case, or shows `symptom`."""

    diagnosis: str
    like: Function
    symptom: Callable[[list[Any]], bool] | None = None  # of the results, in the order of the cases


@dataclass(frozen=True)
class Exercise:
    reference: Function
    cases: Sequence[Case]  # smallest first
    mistakes: Sequence[Mistake]
    extreme_cases: Sequence[Case] = ()  # failing only these is fragile, not wrong
    observe: Function = lambda function, *arguments: function(*arguments)  # what gets compared
    tolerance: float = 1e-7
