"""Exercises on features, predictions and the shape of the boundary."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, case
from coursekit.checker.declaration import Case
from helpers.conics import conic_features
from helpers.exercises.random_cases import numbers
from helpers.features import map_features, powers
from helpers.model import sigmoid


def _line_scores(theta: Any, points: Any) -> Any:
    return theta[0] + points @ theta[1:]


LINE_SCORES = Exercise(
    _line_scores,
    [case(theta=[1.0, 2, -3], points=[[5.0, 1], [0, 2], [4, -1]])],
    lambda rng: case(theta=numbers(rng, 3), points=numbers(rng, rng.integers(1, 6), 2)),
    Advice(
        wrong="A point's score is θ₀ + θ₁x₁ + θ₂x₂.",
        shape="Each row of `points` is one point, and needs one score.",
        product="`points` goes first, times θ₁ and θ₂ only: add the intercept separately.",
    ),
    {
        "The intercept is missing. Add θ₀ to every score.": lambda t, points: points @ t[1:],
        "It takes rows of `points` where it needs columns. x₁ is the column `points[:, 0]`.": (
            lambda t, points: t[0] + t[1] * points[0] + t[2] * points[1]
        ),
        "Both weights multiply x₁. θ₂ should multiply x₂, which is column 1 of `points`.": (
            lambda t, points: _line_scores(t, points[:, [0, 0]])
        ),
        "Both weights multiply x₂. θ₁ should multiply x₁, which is column 0 of `points`.": (
            lambda t, points: _line_scores(t, points[:, [1, 1]])
        ),
        "It returns the classes. Return the scores themselves.": (
            lambda t, points: _line_scores(t, points) >= 0
        ),
    },
    [
        Part(
            "Your score at (0, 0)",
            lambda f, t, points: f(t, 0 * points),
            "Only the intercept, θ₀, should be left there.",
        ),
        Part(
            "The effect of x₁ on your score",
            lambda f, t, points: f(t, points * [1, 0]) - f(t, 0 * points),
            "Column 0 of `points` should be used once, multiplied by θ₁, and added.",
        ),
        Part(
            "The effect of x₂ on your score",
            lambda f, t, points: f(t, points * [0, 1]) - f(t, 0 * points),
            "Column 1 of `points` should be used once, multiplied by θ₂, and added.",
        ),
    ],
)


def _monomials(points: Any, pairs: list[tuple[int, ...]]) -> Any:
    return np.prod(points[:, None, :] ** np.array(pairs), axis=2)


def _by_power_of_x1(degree: int) -> list[tuple[int, ...]]:
    return [(i, j) for i in range(degree + 1) for j in range(degree + 1)]


MAP_FEATURES = Exercise(
    map_features,
    [case(points=[[2.0, 3], [5, 7]], degree=degree) for degree in (2, 1, 3)],
    lambda rng: case(points=numbers(rng, rng.integers(1, 5), 2), degree=int(rng.integers(1, 9))),
    Advice(
        wrong="Each column is a power of x₁ times a power of x₂, for every degree up to `degree`.",
        shape="Each degree k, from 0 up to `degree`, adds k + 1 columns.",
    ),
    {
        "The column of ones is missing. It is the monomial of degree 0, and comes first.": (
            lambda points, degree: map_features(points, degree)[:, 1:]
        ),
        "It stops one degree early. `range(degree)` does not include `degree` itself.": (
            lambda points, degree: map_features(points, degree - 1)
        ),
        "It goes one degree too far. Stop at `degree`.": (
            lambda points, degree: map_features(points, degree + 1)
        ),
        "x₁ and x₂ have changed places. Within a degree, the power of x₂ should rise.": (
            lambda points, degree: map_features(points[:, ::-1], degree)
        ),
        "It lets each power reach `degree`. The sum of the two must not go above it.": (
            lambda points, degree: _monomials(points, _by_power_of_x1(degree))
        ),
        "The columns are in another order. Order them by degree, then by rising power of x₂.": (
            lambda points, degree: _monomials(points, sorted(powers(degree)))
        ),
    },
    [
        Part(
            "Your first column",
            lambda f, points, degree: f(points, degree)[:, 0],
            "It is the monomial of degree 0: x₁⁰ times x₂⁰, which is 1.",
        ),
        Part(
            "At the point (1, 1), your row",
            lambda f, points, degree: f(points**0, degree),
            "Each column should be a power of x₁ multiplied by a power of x₂.",
            fault="is not all ones",
        ),
        Part(
            "Your power of x₁",
            lambda f, points, degree: f(points ** [1, 0], degree),
            "x₁ is column 0, and within degree k its power falls from k to 0.",
        ),
        Part(
            "Your power of x₂",
            lambda f, points, degree: f(points ** [0, 1], degree),
            "x₂ is column 1, and within degree k its power rises from 0 to k.",
        ),
    ],
)


def _count(degree: int) -> int:
    return (degree + 1) * (degree + 2) // 2


COUNT_COLUMNS = Exercise(
    _count,
    [case(degree=degree) for degree in (1, 2, 3)],
    lambda rng: case(degree=int(rng.integers(1, 30))),
    Advice(
        wrong="Count the monomials of each degree, from 0 up to `degree`, and add the counts.",
        shape="Add the counts up.",
    ),
    {
        "It leaves out the constant 1. That is a monomial too, of degree 0.": (
            lambda degree: _count(degree) - 1
        ),
        "That is the count for one degree lower. Each degree k, including the last, adds k + 1.": (
            lambda degree: _count(degree - 1)
        ),
        "It counts only the highest degree. Add those of the lower degrees too.": (
            lambda degree: degree + 1
        ),
    },
)


def _random_decision(rng: np.random.Generator) -> Case:
    """Halves add up exactly, so some scores are exactly 0."""
    X = map_features(rng.integers(-4, 5, (8, 2)) / 2, 1)
    threshold = float(rng.choice([0.5, rng.integers(1, 100) / 100]))
    return case(theta=rng.integers(-3, 4, 3) / 2, X=X, threshold=threshold)


PREDICT = Exercise(
    lambda theta, X, threshold: sigmoid(X @ theta) >= threshold,
    [
        case(theta=[0.0, 1], X=[[1, 0.25], [1, -1], [1, 3]], threshold=0.5),
        case(theta=[1.0, -2], X=[[1, -1], [1, -0.1], [1, 0.3], [1, 2]], threshold=0.9),
        case(theta=[1.0, -2], X=[[1, 2], [1, 0.5], [1, 0]], threshold=0.5),
    ],
    _random_decision,
    Advice(
        wrong="Give 1 where `sigmoid(X @ theta)` reaches `threshold`, and 0 elsewhere.",
        shape="Each row of `X` has one score, from `X @ theta`, and so one class.",
    ),
    {
        "It compares the score with the threshold. Turn the score into a probability first.": (
            lambda theta, X, threshold: X @ theta >= threshold
        ),
        "A probability equal to the threshold gets class 0. It should get class 1.": (
            lambda theta, X, threshold: sigmoid(X @ theta) > threshold
        ),
        "It returns the probabilities. Compare them with the threshold, to get 0s and 1s.": (
            lambda theta, X, threshold: sigmoid(X @ theta)
        ),
    },
    [
        Part(
            "Away from the threshold, your class",
            lambda f, theta, X, threshold: f(theta, X, threshold + 0.001),
            "Give 1 where the probability `sigmoid(X @ theta)` is higher, and 0 elsewhere.",
        ),
    ],
)


def _grid(theta: Any, degree: int, xs: Any, ys: Any) -> Any:
    points = np.array([(x, y) for y in ys for x in xs])
    return (map_features(points, degree) @ theta).reshape(len(ys), len(xs))


def _random_grid(rng: np.random.Generator) -> Case:
    degree = int(rng.integers(1, 4))
    xs, ys = (numbers(rng, rng.integers(2, 5)) for _ in range(2))
    return case(theta=numbers(rng, _count(degree)), degree=degree, xs=xs, ys=ys)


BOUNDARY_GRID = Exercise(
    _grid,
    [case(theta=[1.0, 2, -3], degree=1, xs=[0.0, 1, 5], ys=[0.0, 2])],
    _random_grid,
    Advice(
        wrong="Row i, column j should hold the score of the point `(xs[j], ys[i])`.",
        shape="It needs a row for each of `ys`, and a column for each of `xs`.",
        product="`map_features` goes first, and takes just two columns, with a row per point.",
    ),
    {
        "It returns probabilities. Return the scores, whose boundary is at 0.": (
            lambda theta, degree, xs, ys: sigmoid(_grid(theta, degree, xs, ys))
        ),
        "It takes 0.5 from every score. The boundary is at probability 0.5, which is score 0.": (
            lambda theta, degree, xs, ys: _grid(theta, degree, xs, ys) - 0.5
        ),
        "Your grid's points are (y, x). The first feature should come from `xs`.": (
            lambda theta, degree, xs, ys: _grid(theta, degree, ys, xs).T
        ),
        "The scores land in the wrong places. List the points row by row, x changing fastest.": (
            lambda theta, degree, xs, ys: _grid(theta, degree, xs, ys).T.reshape(len(ys), -1)
        ),
    },
)


def _conic_column(number: int, term: str) -> Part:
    return Part(
        f"Your column {number}, counting from 0,",
        lambda f, points, xy: f(points, True)[:, number],
        f"It should be {term}.",
    )


_CONIC_TERMS = ["all ones", "x, from `points[:, 0]`", "x²", "y, from `points[:, 1]`", "y²", "x·y"]
_FIVE_COLUMNS = "The columns are 1, x, x², y and y², and then x·y if `xy` is true."
CONIC_FEATURES = Exercise(
    conic_features,
    [case(points=[[2.0, 3], [5, 7]], xy=xy) for xy in (False, True)],
    lambda rng: case(points=numbers(rng, rng.integers(1, 5), 2), xy=bool(rng.integers(2))),
    Advice(wrong=_FIVE_COLUMNS, shape=_FIVE_COLUMNS),
    {
        "The column x·y is left out, so the curve cannot tilt. Add it when `xy` is true.": (
            lambda points, xy: conic_features(points, False)
        ),
        "It always adds the column x·y. Add it only when `xy` is true.": (
            lambda points, xy: conic_features(points, True)
        ),
        "The column of ones is missing. It comes first.": (
            lambda points, xy: conic_features(points, xy)[:, 1:]
        ),
    },
    [_conic_column(number, term) for number, term in enumerate(_CONIC_TERMS)],
)


def _centre(theta: Any) -> Any:
    return -theta[[1, 3]] / (2 * theta[[2, 4]])


CONIC_CENTRE = Exercise(
    _centre,
    [case(theta=[1.0, 2, -1, 12, -2])],
    lambda rng: case(theta=numbers(rng, 5) + 0.05),
    Advice(
        wrong="Multiply out θ₂(x − centre)², and set its term in x equal to θ₁x.",
        shape="Return the centre's x and y.",
    ),
    {
        "Brackets are missing. Python reads `a / 2 * b` as `(a / 2) * b`.": (
            lambda theta: -theta[[1, 3]] / 2 * theta[[2, 4]]
        ),
        "It returns (y, x). Return x first.": lambda theta: _centre(theta)[::-1],
    },
    [
        Part(
            "Your centre's x",
            lambda f, theta: f(theta)[0],
            "Match θ₁x with the x term of θ₂(x − centre)², and keep your divisor in brackets.",
        ),
        Part(
            "Your centre's y",
            lambda f, theta: f(theta)[1],
            "Match θ₃y with the y term of θ₄(y − centre)², and keep your divisor in brackets.",
        ),
    ],
)
