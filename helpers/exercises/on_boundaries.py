"""Exercises on features, predictions and the shape of the boundary."""

from typing import Any

import numpy as np

from coursekit.checker.declaration import Exercise, case
from helpers.conics import conic_features
from helpers.exercises.on_data import numbers
from helpers.features import map_features
from helpers.model import sigmoid

LINE_SCORES = Exercise(
    lambda theta, points: theta[0] + points @ theta[1:],
    [case(theta=[1.0, 2, -3], points=[[5.0, 1], [0, 2]])],
    lambda rng: case(theta=numbers(rng, 3), points=numbers(rng, rng.integers(1, 6), 2)),
    parts={
        "The score at the origin, θ₀,": lambda f, t, p: f(t, 0 * p),
        "What x₁ adds": lambda f, t, p: f(t, p * [1, 0]) - f(t, 0 * p),
        "What x₂ adds": lambda f, t, p: f(t, p * [0, 1]) - f(t, 0 * p),
    },
)

MAP_FEATURES = Exercise(
    map_features,
    [case(points=[[2.0, 3], [5, 7]], degree=degree) for degree in (2, 1, 3)],
    lambda rng: case(points=numbers(rng, rng.integers(1, 5), 2), degree=int(rng.integers(1, 9))),
    parts={
        "The power of x₁ (seen at x₂ = 1)": lambda f, p, d: f(p ** [1, 0], d),
        "The power of x₂ (seen at x₁ = 1)": lambda f, p, d: f(p ** [0, 1], d),
    },
)

COUNT_COLUMNS = Exercise(
    lambda degree: (degree + 1) * (degree + 2) // 2,
    [case(degree=degree) for degree in (1, 2, 3)],
    lambda rng: case(degree=int(rng.integers(1, 30))),
    parts={
        "The count at degree 1": lambda f, d: f(1),
        "What a degree adds": lambda f, d: f(d + 1) - f(d),
    },
)

PREDICT = Exercise(
    lambda theta, X, threshold: sigmoid(X @ theta) >= threshold,
    [
        case(theta=[0.0, 1], X=[[1, 0.25], [1, -1], [1, 3]], threshold=0.5),
        case(theta=[1.0, -2], X=[[1, -1], [1, -0.1], [1, 0.3], [1, 2]], threshold=0.9),
        case(theta=[1.0, -2], X=[[1, 2], [1, 0.5], [1, 0]], threshold=0.5),
    ],
    lambda rng: case(  # halves add up exactly, so some scores are exactly 0
        theta=rng.integers(-3, 4, 3) / 2,
        X=map_features(rng.integers(-4, 5, (8, 2)) / 2, 1),
        threshold=float(rng.choice([0.5, rng.integers(1, 100) / 100])),
    ),
    {
        "That compares the score with the threshold, which is a probability.": (
            lambda theta, X, threshold: X @ theta >= threshold
        ),
        "A probability equal to the threshold must give class 1. All else is right.": (
            lambda theta, X, threshold: sigmoid(X @ theta) > threshold
        ),
    },
    {
        "The class of a probability equal to the threshold": lambda f, w, X, t: f(0 * w, X, 0.5),
        "The class of other rows at threshold 0.5": lambda f, w, X, t: f(w + np.pi / 99, X, 0.5),
        "The class at other thresholds": lambda f, theta, X, t: f(theta, X, t + 0.001),
    },
)


def _grid(theta: Any, degree: int, xs: Any, ys: Any) -> Any:
    points = np.array([(x, y) for y in ys for x in xs])
    return (map_features(points, degree) @ theta).reshape(len(ys), len(xs))


BOUNDARY_GRID = Exercise(
    _grid,
    [case(theta=[1.0, 2, -3], degree=1, xs=[0.0, 1, 5], ys=[0.0, 2])],
    lambda rng: case(
        theta=numbers(rng, COUNT_COLUMNS.reference(degree := int(rng.integers(1, 4)))),
        degree=degree,
        xs=numbers(rng, rng.integers(2, 5)),
        ys=numbers(rng, rng.integers(2, 5)),
    ),
)

CONIC_FEATURES = Exercise(
    conic_features,
    [case(points=[[2.0, 3], [5, 7]], xy=xy) for xy in (False, True)],
    lambda rng: case(points=numbers(rng, rng.integers(1, 5), 2), xy=bool(rng.integers(2))),
)

CONIC_CENTRE = Exercise(
    lambda theta: -theta[[1, 3]] / (2 * theta[[2, 4]]),
    [case(theta=[1.0, 2, -1, 12, -2])],
    lambda rng: case(theta=numbers(rng, 5) + 0.05),
    {"Brackets are missing: a / 2 * b is (a / 2) * b.": lambda t: -t[[1, 3]] / 2 * t[[2, 4]]},
)
