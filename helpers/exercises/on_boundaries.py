"""Exercises on features, predictions and the shape of the boundary."""

from typing import Any

import numpy as np

from helpers.conics import conic_features, describe_conic
from helpers.exercises.attempts import agree
from helpers.exercises.declaration import BRACKETS, Exercise, Mistake, case
from helpers.features import map_features, powers
from helpers.inputs import Matrix
from helpers.model import decide, sigmoid
from helpers.plots.plane import surface

NO_ONES = "The column of ones is missing, so the model has no intercept."

LINE_SCORES = Exercise(
    lambda theta, points: map_features(points, 1) @ theta,
    [
        case(theta=[1.0, 2, -3], points=[[5.0, 1], [0, 2]]),
        case(theta=[-0.5, 1, 4], points=[[1.0, 2], [3, -1], [0, 0.5]]),
    ],
    [
        Mistake("The intercept θ₀ is left out.", lambda theta, points: points @ theta[1:]),
        Mistake(
            "The intercept is θ₀, the first entry, not the last.", lambda t, p: p @ t[:2] + t[2]
        ),
        Mistake("θ₁ and θ₂ are swapped.", lambda t, points: t[0] + points @ t[:0:-1]),
        Mistake("Those are classes. Return the scores.", lambda t, p: t[0] + p @ t[1:] >= 0),
    ],
)


def _monomials(points: Matrix, exponents: Any) -> Matrix:
    return np.column_stack([points[:, 0] ** i * points[:, 1] ** j for i, j in exponents])


_MAPPING_CASES = [
    case(points=[[2.0, 3]], degree=1),
    case(points=[[2.0, 3]], degree=2),
    case(points=[[2.0, 3], [-1, 0.5]], degree=3),
    case(points=[[0.5, -2], [0, 1], [1.5, 0.25]], degree=6),
]


def _reordered(results: list[Any]) -> bool:
    return all(
        np.ndim(result) == 2 and agree(np.sort(result), np.sort(map_features(**given)), 1e-9)
        for result, given in zip(results, _MAPPING_CASES, strict=True)
    )


MAP_FEATURES = Exercise(
    map_features,
    _MAPPING_CASES,
    [
        Mistake(NO_ONES, lambda points, degree: map_features(points, degree)[:, 1:]),
        Mistake(
            "The right columns, in the wrong order. Sort by total degree, then by power of x₂.",
            lambda points, degree: map_features(points[:, ::-1], degree),
            _reordered,
        ),
        Mistake(
            "The highest degree is missing. A range stops before its end.",
            lambda points, degree: map_features(points, degree - 1),
        ),
        Mistake(
            "The products of x₁ and x₂ are missing, so the boundary cannot tilt.",
            lambda p, degree: _monomials(p, [(i, j) for i, j in powers(degree) if i * j == 0]),
        ),
        Mistake(
            "Too many columns: it is the sum of the two powers that the degree limits.",
            lambda points, degree: _monomials(points, np.ndindex(degree + 1, degree + 1)),
            lambda results: [np.shape(r) for r in results[:2]] == [(1, 4), (1, 9)],
        ),
        Mistake("It is transposed. Each point is a row.", lambda p, d: map_features(p, d).T),
    ],
)

COUNT_COLUMNS = Exercise(
    lambda degree: len(powers(degree)),
    [case(degree=degree) for degree in (1, 2, 3, 12)],
    [
        Mistake("The column of ones is not counted.", lambda d: len(powers(d)) - 1),
        Mistake("That limits each power to the degree, not their sum.", lambda d: (d + 1) ** 2),
        Mistake("The products of x₁ and x₂ are not counted.", lambda d: 2 * d + 1),
        Mistake("That is the count for one degree lower.", lambda d: len(powers(d - 1))),
    ],
)

PREDICT = Exercise(
    lambda theta, X, threshold: decide(X @ theta, threshold),
    [
        case(theta=[0.0, 1], X=[[1, 0.25], [1, -1]], threshold=0.5),
        case(theta=[1.0, -2], X=[[1, -1], [1, -0.1], [1, 0.3], [1, 2]], threshold=0.9),
        case(theta=[-1.0, 0.5], X=[[1, 1], [1, -3], [1, 4], [1, 2.2]], threshold=0.2),
    ],
    [
        Mistake(
            "The score is compared with the threshold, which is a probability. "
            "That puts the boundary at score 0.5, where the probability is 0.62.",
            lambda theta, X, threshold: X @ theta >= threshold,
        ),
        Mistake("The threshold is ignored.", lambda theta, X, threshold: decide(X @ theta)),
        Mistake("Those are probabilities. Return 0 or 1.", lambda theta, X, _: sigmoid(X @ theta)),
        Mistake("The classes are swapped.", lambda theta, X, t: 1 - decide(X @ theta, t)),
    ],
)


def _grid(theta: Any, degree: int, xs: Any, ys: Any) -> Matrix:
    return surface(theta, degree)(xs, ys)


BOUNDARY_GRID = Exercise(
    _grid,
    [
        case(theta=[1.0, 2, -3], degree=1, xs=[0.0, 1], ys=[0.0, 2]),
        case(theta=[1.0, 2, -3], degree=1, xs=[30.0, 90], ys=[-5.0, 5]),
        case(theta=[1.0, 0.5, -1, 2, 3, -0.5], degree=2, xs=[-1.0, 0, 2], ys=[0.5, 1]),
    ],
    [
        Mistake(
            "The grid is transposed, which mirrors the boundary. Rows follow ys, not xs.",
            lambda *given: _grid(*given).T,
        ),
        Mistake(
            "The grid is fixed: it ignores where xs and ys are, so other data would fall off it.",
            lambda t, d, xs, ys: _grid(t, d, np.linspace(-1, 1.5, 50), np.linspace(-1, 1.5, 50)),
            lambda results: agree(results[0], results[1], 1e-9),
        ),
        Mistake(
            "Those are probabilities. Their zero contour does not exist; return the scores.",
            lambda *given: sigmoid(_grid(*given)),
        ),
        Mistake(
            "That puts the boundary at score 0.5. It is the probability that is 0.5, at score 0.",
            lambda *given: _grid(*given) - 0.5,
        ),
        Mistake("x₁ and x₂ are swapped.", lambda theta, d, xs, ys: _grid(theta, d, ys, xs).T),
    ],
)

CONIC_FEATURES = Exercise(
    conic_features,
    [
        case(points=[[2.0, 3]], xy=False),
        case(points=[[2.0, 3]], xy=True),
        case(points=[[-1.0, 4], [0.5, -2], [3, 0]], xy=True),
    ],
    [
        Mistake("x·y is left out, so the curve cannot tilt.", lambda p, xy: conic_features(p)),
        Mistake("x·y is there even when xy is False.", lambda p, xy: conic_features(p, True)),
        Mistake(NO_ONES, lambda points, xy: conic_features(points, xy)[:, 1:]),
        Mistake(
            "The right columns, in the wrong order. Here it is 1, x, x², y, y², then x·y.",
            lambda points, xy: map_features(points, 2)[:, [0, 1, 2, 3, 5, 4][: 5 + xy]],
            lambda results: (
                np.ndim(results[1]) == 2 and agree(np.sort(results[1]), [[1, 2, 3, 4, 6, 9]], 1e-9)
            ),
        ),
    ],
)


def _centre(theta: Any) -> Any:
    return describe_conic(theta).centre


CONIC_CENTRE = Exercise(
    _centre,
    [case(theta=[1.0, 2, -1, 12, -2]), case(theta=[3.0, -3, -0.5, 1, -4])],
    [
        Mistake("The sign is wrong.", lambda theta: -_centre(theta)),
        Mistake("A factor of 2 is missing. Expand (x − a)² again.", lambda t: 2 * _centre(t)),
        Mistake(BRACKETS, lambda theta: -theta[[1, 3]] / 2 * theta[[2, 4]]),
        Mistake("The coordinates are swapped.", lambda theta: _centre(theta)[::-1]),
        Mistake(
            "That reads θ in the order of map_features. Here it is 1, x, x², y, y².",
            lambda theta: -theta[1:3] / (2 * theta[3:5]),
        ),
    ],
)
