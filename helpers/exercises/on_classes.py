"""Exercises on more than two classes."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, case
from coursekit.checker.declaration import Case
from helpers.exercises.penalties import (
    effect_of_intercept,
    leftover_penalty,
    penalty_of,
    without_penalty,
    zeroed,
)
from helpers.exercises.random_cases import design_matrix, numbers


def _softmax(Z: Any, axis: int | None = 1) -> Any:
    positive = np.exp(Z - Z.max(axis=axis, keepdims=True))
    return positive / positive.sum(axis=axis, keepdims=True)


def _flat_totals(positive: Any) -> Any:
    return positive / positive.sum(axis=1)


_OWN_TOTAL = "Divide each row by its own total, with `axis=1, keepdims=True`."
SOFTMAX = Exercise(
    _softmax,
    [case(Z=[[2.0, 1, 0]]), case(Z=[[0.0, 0, 0], [1, 2, 3]])],
    lambda rng: case(Z=3 * numbers(rng, *rng.integers(2, 6, size=2))),
    Advice(
        wrong="Make the scores positive with `np.exp`, and divide each row by its own total.",
        shape="Return one probability for each score in `Z`.",
        fragile="Before `np.exp`, subtract from each row its own largest score.",
    ),
    {
        f"It divides by the total of the whole table. {_OWN_TOTAL}": lambda Z: _softmax(Z, None),
        f"It makes each column add up to 1. {_OWN_TOTAL}": lambda Z: _softmax(Z, 0),
        "Your row totals are flat, so they line up with the columns. Add `keepdims=True`.": (
            lambda Z: _flat_totals(np.exp(Z - Z.max(axis=1, keepdims=True)))
        ),
        "It divides the scores themselves. First make them positive, with `np.exp`.": (
            lambda Z: Z / Z.sum(axis=1, keepdims=True)
        ),
        "The lowest score gets the highest probability. The sign inside `np.exp` is wrong.": (
            lambda Z: _softmax(-Z)
        ),
    },
    [
        Part(
            "A row of your probabilities",
            lambda f, Z: f(Z).sum(axis=1),
            "Take each row's total after `np.exp`, with `axis=1, keepdims=True`, and divide by it.",
            fault="does not add up to 1",
        ),
        Part(
            "A row of your probabilities",
            lambda f, Z: np.diff(np.log(f(Z)), axis=1),
            "Apply `np.exp` to the scores, less one number for each row.",
            fault="is not in proportion to e to the power of its scores",
        ),
    ],
    extreme=[case(Z=[[1000.0, 999], [-1000, -999]]), case(Z=[[1000.0, 0], [0, -1000]])],
)


def _slopes(Theta: Any, X: Any, Y: Any, lam: float) -> Any:
    return (X.T @ (_softmax(X @ Theta) - Y) + lam * zeroed(Theta, 0)) / len(Y)


def _random_classes(rng: np.random.Generator) -> Case:
    m, n, classes = rng.integers(2, 8), rng.integers(2, 5), rng.integers(2, 5)
    Y = np.eye(int(classes))[rng.integers(classes, size=m)]
    lam = int(rng.integers(1, 30)) / 10
    return case(Theta=numbers(rng, n, classes), X=design_matrix(rng, m, n), Y=Y, lam=lam)


_TWO_BIRDS = case(Theta=[[1.0, 0, 0], [0, 1, -1]], X=[[1.0, 2], [1, 0]], Y=[[0.0, 1, 0], [1, 0, 0]])
SOFTMAX_GRADIENT = Exercise(
    _slopes,
    [_TWO_BIRDS | case(lam=3.0)],
    _random_classes,
    Advice(
        wrong="The gradient is Xᵀ(P − Y)/m, plus λ/m times Θ with its first row set to 0.",
        shape="`X.T @ (P - Y)` has the same shape as `Theta`.",
    ),
    {
        "Your penalty includes the intercepts, in Θ's first row, and is not divided by m.": (
            lambda Theta, X, Y, lam: _slopes(Theta, X, Y, 0) + lam * Theta
        ),
        "Your penalty leaves out the first column of Θ. The intercepts are its first row.": (
            lambda Theta, X, Y, lam: _slopes(Theta, X, Y, 0) + lam * zeroed(Theta.T, 0).T / len(Y)
        ),
        "It sets the intercepts' whole slopes to 0, but only their penalty should be 0.": (
            lambda Theta, X, Y, lam: zeroed(_slopes(Theta, X, Y, lam), 0)
        ),
        "The penalty replaces the slopes of the weights. Add it to them, with `+=`.": (
            lambda Theta, X, Y, lam: np.r_[_slopes(Theta, X, Y, 0)[:1], lam * Theta[1:] / len(Y)]
        ),
        "It divides by the number of columns of `X`. Divide by m, the number of rows.": (
            lambda Theta, X, Y, lam: _slopes(Theta, X, Y, lam) * len(Y) / len(Theta)
        ),
        "The softmax is missing. The errors are the probabilities minus the labels, P − Y.": (
            lambda Theta, X, Y, lam: (X.T @ (X @ Theta - Y) + lam * zeroed(Theta, 0)) / len(Y)
        ),
    },
    [
        leftover_penalty("At λ = 0, your gradient"),
        Part(
            "At λ = 0, your gradient",
            without_penalty,
            "It is Xᵀ(P − Y)/m, for m rows, where P is `softmax(X @ Theta)`.",
        ),
        Part(
            "Your penalty",
            penalty_of,
            "It should add λ/m times Θ to every row but the first.",
            [
                Part(
                    "Your penalty",
                    effect_of_intercept,
                    "The first row of slopes should have no λ in it.",
                    fault="includes the intercepts",
                )
            ],
        ),
    ],
    rows="Y",
)
