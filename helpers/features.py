"""From points to the columns of a design matrix."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import Matrix, Vector, as_count, as_points


@cache
def powers(degree: int) -> tuple[tuple[int, int], ...]:
    """The powers of x₁ and x₂ in each column: by total degree, then by power of x₂."""
    return tuple((total - j, j) for total in range(degree + 1) for j in range(total + 1))


def map_features(points: ArrayLike, degree: int) -> Matrix:
    """Every monomial up to `degree`, one per column: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    x1, x2 = _mappable(points, degree).T
    x1_to, x2_to = [np.ones(len(x1))], [np.ones(len(x2))]  # x1_to[i] is x₁ to the power i
    for _ in range(degree):
        x1_to.append(x1_to[-1] * x1)
        x2_to.append(x2_to[-1] * x2)
    X = np.empty((len(x1), len(powers(degree))), order="F")  # "F" makes columns quick to fill
    for column, (i, j) in enumerate(powers(degree)):
        np.multiply(x1_to[i], x2_to[j], out=X[:, column])
    return X


def _mappable(points: ArrayLike, degree: int) -> Matrix:
    points = as_points(points)
    degree = as_count(degree, "degree", 0, 50)
    largest = np.abs(points).max()
    if degree * np.log10(max(largest, 1)) > 140:  # the solvers square the columns
        raise ValueError(f"{largest:.3g} is too large to raise to degree {degree}. Standardise.")
    return np.asfortranarray(points)


def term_names(degree: int) -> list[str]:
    """The name of each column of `map_features`."""
    raised = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

    def factor(name: str, power: int) -> str:
        return "" if power == 0 else name if power == 1 else name + str(power).translate(raised)

    return [factor("x₁", i) + factor("x₂", j) or "1" for i, j in powers(degree)]


@dataclass(frozen=True, eq=False)
class Scaling:
    """A shift and a stretch of each feature. Call it on points."""

    mean: Vector
    spread: Vector

    def __call__(self, points: ArrayLike) -> Matrix:
        return (np.asfortranarray(as_points(points)) - self.mean) / self.spread


NO_SCALING = Scaling(np.zeros(2), np.ones(2))


def learn_scaling(points: ArrayLike) -> Scaling:
    """The scaling that gives each feature of these points mean 0 and standard deviation 1."""
    points = np.asfortranarray(as_points(points))
    varies = np.ptp(points, axis=0) > 0
    return Scaling(points.mean(axis=0), np.where(varies, points.std(axis=0), 1.0))
