"""From points to the columns of a design matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import Matrix, Vector, as_points, checked_mapping
from helpers.names import Names, match_columns, names_of, numbered_names

ROUNDING = 1e-13  # a feature that varies by less than this share of its size is constant


def map_features(points: Matrix, degree: int) -> Matrix:
    """Every monomial up to `degree`, one per column: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    features = list(points.T)
    columns: dict[tuple[int, ...], Vector] = {(): np.ones(len(points))}
    for count in range(1, degree + 1):
        # Every choice of `count` features, with repeats. x₁x₁x₂ is the earlier x₁x₁, times x₂.
        for chosen in combinations_with_replacement(range(len(features)), count):
            columns[chosen] = columns[chosen[:-1]] * features[chosen[-1]]
    return np.array(list(columns.values())).T


map_features = checked_mapping(map_features)


def powers(degree: int, features: int = 2) -> list[tuple[int, ...]]:
    """The power of each feature in each column of `map_features`: (2, 1) is x₁²x₂."""
    return [
        tuple(chosen.count(feature) for feature in range(features))
        for count in range(degree + 1)
        for chosen in combinations_with_replacement(range(features), count)
    ]


def raised(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def term_names(degree: int, features: int | Sequence[str] = 2) -> list[str]:
    """The name of each column of `map_features`, given the number of features or their names."""
    names = features if isinstance(features, Sequence) else numbered_names(features)
    times = " × " if names is features else ""

    def factor(name: str, power: int) -> str:
        return name if power == 1 else name + raised(power)

    return [
        times.join(factor(name, power) for name, power in zip(names, term, strict=True) if power)
        or "1"
        for term in powers(degree, len(names))
    ]


@dataclass(frozen=True, eq=False)
class Scaling:
    """A shift and a stretch of each feature. Call it on points."""

    mean: Vector
    spread: Vector  # infinite for a constant feature, which so becomes 0 at any value
    names: Names = ()

    def __call__(self, points: ArrayLike) -> Matrix:
        return self.rescale(self.in_order(points))

    def rescale(self, points: Matrix) -> Matrix:
        return (points - self.mean) / self.spread

    def in_order(self, points: Any) -> Matrix:
        """The points as an array. Named columns are matched by their names."""
        order = match_columns(names_of(points), self.names)
        if order is not None:
            points = np.column_stack([points[points.columns[column]] for column in order])
        return as_points(points, len(self.mean))


NO_SCALING = Scaling(np.zeros(2), np.ones(2))  # for points in the plane


def learn_scaling(points: ArrayLike, names: Names = ()) -> Scaling:
    """The scaling that gives each feature of these points mean 0 and standard deviation 1."""
    names, points = names or names_of(points), as_points(points)
    low, high = points.min(axis=0), points.max(axis=0)
    varies = high - low > ROUNDING * np.maximum(high, -low)
    if not all(1e-140 < size < 1e140 for size in (high - low)[varies]):  # so its square is storable
        raise ValueError("A feature's values are too large or small to scale. Change its units.")
    return Scaling(points.mean(axis=0), np.where(varies, points.std(axis=0), np.inf), names)
