"""Random arguments that several exercises share."""

from typing import Any

import numpy as np

from coursekit.checker import case
from coursekit.checker.declaration import Case


def numbers(rng: np.random.Generator, *shape: Any) -> Any:
    """Short decimals, so that a random case can be worked by hand too."""
    return rng.uniform(-2, 2, shape).round(1)


def both_labels(rng: np.random.Generator, rows: Any) -> Any:
    return rng.permutation([0, 1, *rng.integers(2, size=rows - 2)])


def design_matrix(rng: np.random.Generator, rows: Any, columns: Any) -> Any:
    return np.column_stack([np.ones(rows), numbers(rng, rows, columns - 1)])


def problem(rng: np.random.Generator, fewest_rows: int = 1) -> Case:
    """The arguments of `loss` and `gradient`."""
    m, n = fewest_rows + rng.integers(7), rng.integers(2, 5)
    y = both_labels(rng, m) if fewest_rows > 1 else rng.integers(2, size=m)
    lam = float(rng.choice([0, 0.1, 0.5, 3, 7]))
    return case(theta=numbers(rng, n), X=design_matrix(rng, m, n), y=y.astype(float), lam=lam)
