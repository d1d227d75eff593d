"""Exercises on the sigmoid, the loss and its gradient."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, case
from coursekit.checker.declaration import Function
from helpers.exercises.penalties import (
    effect_of_intercept,
    leftover_penalty,
    penalty_of,
    without_penalty,
    zeroed,
)
from helpers.exercises.random_cases import numbers, problem
from helpers.model import gradient, loss, sigmoid

_FOLLOW_THE_SCORE = (
    "Take a score below that goes wrong, and follow it through each comparison and step."
)
SIGMOID = Exercise(
    lambda z: sigmoid(z).round(100),  # so that feedback shows 0, and not 1e-304
    [case(z=[2.0]), case(z=[-1.0, 0, 3])],
    lambda rng: case(z=7 * numbers(rng, rng.integers(1, 6))),
    Advice(
        wrong="The sigmoid is 1 divided by (1 + e to the power −z).",
        shape="Return one probability for each score.",
        fragile="`np.exp` overflows above about 700, so clip `z` first.",
    ),
    {
        "The sign in the exponent is wrong. A high score should give a probability near 1.": (
            lambda z: sigmoid(-z)
        ),
        "The denominator subtracts where it should add.": lambda z: 1 / (1 - np.exp(-z)),
        "Brackets are missing. Python reads `1 / 1 + a` as `(1 / 1) + a`.": lambda z: (
            1 + np.exp(-z)
        ),
        "It returns the odds. Turn them into a probability.": np.exp,
    },
    [
        Part(
            "At z = 0, your probability",
            lambda f, z: f(0 * z),
            "Compare your formula with 1 / (1 + e to the power −z).",
        ),
        Part(
            "For a positive score, your probability",
            lambda f, z: f(abs(z)),
            _FOLLOW_THE_SCORE,
        ),
        Part(
            "For a negative score, your probability",
            lambda f, z: f(-abs(z)),
            _FOLLOW_THE_SCORE,
        ),
    ],
    extreme=[case(z=[1000.0]), case(z=[-1000.0])],
)

# θ is never zero, where the penalty would vanish and hide every mistake in it.
# X is not square, so that a missing transpose shows.
_THREE_ROWS = case(X=[[1, 0.5], [1, -1], [1, 0]], y=[1.0, 0, 0])
_CASES = [case(theta=[1.0, 2], **_THREE_ROWS, lam=lam) for lam in (0.0, 3.0)]
_EXTREME = [
    case(theta=[0.0, z], X=[[1.0, 1]], y=[label], lam=0.0)
    for z, label in [(50, 1.0), (50, 0.0), (-1000, 0.0), (-1000, 1.0), (1000, 0.0)]
]


def _one_row(label: float) -> Function:
    return lambda f, theta, X, y, lam: f(theta, X[:1], np.array([label]), lam)


_FROM_THE_SCORE = "Compute the cross-entropy straight from the score, with `np.logaddexp(0, z)`."
_ROW = "With no penalty it is `np.logaddexp(0, z) - y * z`, with `z = X @ theta`."
_MEAN_CROSS_ENTROPY = Part(
    "Your mean cross-entropy",
    without_penalty,
    "Add up the cross-entropies of the rows, and divide by m.",
    [
        Part("For one row with label 0, your loss", _one_row(0.0), _ROW),
        Part("For one row with label 1, your loss", _one_row(1.0), _ROW),
    ],
)


def _loss_with(penalty: Function) -> Function:
    """The loss, with `penalty(theta, m)` in place of what λ multiplies."""
    return lambda theta, X, y, lam: loss(theta, X, y, 0) + lam * penalty(theta, len(y))


LOSS = Exercise(
    loss,
    _CASES,
    problem,
    Advice(
        wrong="J is the mean cross-entropy, plus the penalty.",
        shape="Both the cross-entropies and the squared weights need adding up.",
        fragile=_FROM_THE_SCORE,
    ),
    {
        "Your penalty includes the intercept, and is not divided by m. Mend both.": (
            _loss_with(lambda theta, m: np.sum(theta**2) / 2)
        ),
        "Your penalty leaves out θ₁. Only the intercept, θ₀, should be left out.": (
            _loss_with(lambda theta, m: np.sum(theta[2:] ** 2) / (2 * m))
        ),
        "Your penalty lacks a sum. Add up the squared weights, to get one number.": (
            _loss_with(lambda theta, m: theta[1:] ** 2 / (2 * m))
        ),
        "Your penalty squares the sum of the weights. Square each, and then add.": (
            _loss_with(lambda theta, m: np.sum(theta[1:]) ** 2 / (2 * m))
        ),
        "Your penalty is multiplied by m. Python reads `lam / 2 * m` as `(lam / 2) * m`.": (
            _loss_with(lambda theta, m: np.sum(theta[1:] ** 2) / 2 * m)
        ),
        "It divides by the number of weights. Divide by m, the number of rows.": (
            lambda theta, X, y, lam: loss(theta, X, y, lam) * len(y) / len(theta)
        ),
        "It puts the probability h where the score z belongs. This formula needs no sigmoid.": (
            lambda theta, X, y, lam: (
                np.mean(np.logaddexp(0, sigmoid(X @ theta)) - y * sigmoid(X @ theta))
                + penalty_of(loss, theta, X, y, lam)
            )
        ),
    },
    [
        leftover_penalty("At λ = 0, your loss"),
        _MEAN_CROSS_ENTROPY,
        Part(
            "Your penalty",
            penalty_of,
            "Add it once: λ/(2m) times the sum of the squared weights, from θ₁ on.",
            [
                Part(
                    "Your penalty",
                    effect_of_intercept,
                    "Its sum should start at θ₁.",
                    fault="includes the intercept",
                )
            ],
        ),
    ],
    _EXTREME,
    rows="y",
)

_FOR_TRAINING = "The penalty is a tool for training, so leave it out here."
VALIDATION_LOSS = Exercise(
    lambda theta, X, y, lam: loss(theta, X, y, 0),
    _CASES,
    problem,
    Advice(
        wrong="The validation loss is the mean cross-entropy alone, as when λ is 0.",
        shape="Take the mean over the rows.",
        fragile=_FROM_THE_SCORE,
    ),
    parts=[
        Part("Your validation loss", penalty_of, _FOR_TRAINING, fault="changes with λ"),
        leftover_penalty("Your validation loss", _FOR_TRAINING),
        _MEAN_CROSS_ENTROPY,
    ],
    mistakes={"It counts the penalty. That is a tool for training, so leave it out here.": loss},
    extreme=_EXTREME,
    rows="y",
)


def _gradient_with(pull: Function) -> Function:
    """The gradient, with `pull(theta, m)` in place of what λ multiplies."""
    return lambda theta, X, y, lam: gradient(theta, X, y, 0) + lam * pull(theta, len(y))


def _gradient_from(sums: Function) -> Function:
    """The gradient, with `sums(X, z, y)` in place of Xᵀ(h − y)."""
    return lambda theta, X, y, lam: (sums(X, X @ theta, y) + lam * zeroed(theta, 0)) / len(y)


def _gradient_over(divisor: Function) -> Function:
    """The gradient, divided by `divisor(theta)` in place of m."""
    return lambda theta, X, y, lam: gradient(theta, X, y, lam) * len(y) / divisor(theta)


def _penalty_in_place_of_slopes(theta: Any, X: Any, y: Any, lam: float) -> Any:
    slopes = gradient(theta, X, y, 0)
    slopes[1:] = lam * theta[1:] / len(y)
    return slopes


GRADIENT = Exercise(
    gradient,
    _CASES,
    problem,
    Advice(
        wrong="The gradient is Xᵀ(h − y)/m, plus (λ/m)·θⱼ for every weight but the intercept.",
        shape="`X.T @ errors` gives one slope for each weight.",
        fragile="Get the probabilities from a `sigmoid` that cannot overflow.",
    ),
    {
        "Your penalty includes the intercept, and is not divided by m. Mend both.": (
            _gradient_with(lambda theta, m: theta)
        ),
        "Your penalty leaves out θ₁. Only the intercept, θ₀, should be left out.": (
            _gradient_with(lambda theta, m: zeroed(theta, [0, 1]) / m)
        ),
        "It zeroes the wrong entry of θ. The intercept is the first, `theta[0]`.": (
            _gradient_with(lambda theta, m: zeroed(theta, 1) / m)
        ),
        "It zeroes the last entry of θ. The intercept is the first, `theta[0]`.": (
            _gradient_with(lambda theta, m: zeroed(theta, -1) / m)
        ),
        "It sets the intercept's whole slope to 0, but only its penalty should be 0.": (
            lambda *given: zeroed(gradient(*given), 0)
        ),
        "The penalty replaces the slopes of the weights. Add it to them, with `+=`.": (
            _penalty_in_place_of_slopes
        ),
        "Your penalty is one entry shorter than the gradient. Put a 0 first, for the intercept.": (
            _gradient_with(lambda theta, m: theta[1:] / m)
        ),
        "It zeroes the intercept before it computes the scores. Zero it only in the penalty.": (
            lambda theta, *rest: gradient(zeroed(theta, 0), *rest)
        ),
        "It adds up over the rows, where it should average. Divide the whole gradient by m.": (
            _gradient_over(lambda theta: 1)
        ),
        "It divides by the number of weights. Divide by m, the number of rows.": (
            _gradient_over(len)
        ),
        "The sigmoid is missing. The error is the probability minus the label, not z − y.": (
            _gradient_from(lambda X, z, y: X.T @ (z - y))
        ),
        "Your errors have the wrong sign. The error is the probability minus the label, h − y.": (
            _gradient_from(lambda X, z, y: X.T @ (y - sigmoid(z)))
        ),
        "The errors are not multiplied by the features. Each slope adds up error times feature.": (
            _gradient_from(lambda X, z, y: np.sum(sigmoid(z) - y))
        ),
    },
    [
        leftover_penalty("At λ = 0, your gradient"),
        Part(
            "At λ = 0, your gradient",
            without_penalty,
            "Each slope is the mean of error times feature, with no penalty.",
            [
                Part(
                    "For one row at λ = 0, your first slope",
                    lambda f, theta, X, y, lam: f(theta, X[:1], y[:1], lam)[0],
                    "It should be that row's error, `sigmoid(X @ theta) - y`.",
                )
            ],
        ),
        Part(
            "Your penalty",
            penalty_of,
            "It should add (λ/m)·θⱼ to every slope but the first.",
            [
                Part(
                    "Your penalty",
                    effect_of_intercept,
                    "The first slope should have no λ in it.",
                    fault="includes the intercept",
                )
            ],
        ),
    ],
    _EXTREME,
    rows="y",
)


def _curved(theta: Any) -> float:
    """θ₀² + 3θ₁ + exp(the last weight − θ₀)"""
    return float(theta[0] ** 2 + 3 * theta[1] + np.exp(theta[-1] - theta[0]))


def _steep(theta: Any) -> float:
    """exp(20θ₀) + θ₁θ₂"""
    return float(np.exp(20 * theta[0]) + theta[1] * theta[2])


def _level(theta: Any) -> float:
    """always 1"""
    return 1.0


def _total(theta: Any) -> float:
    """the sum of the weights"""
    return float(np.sum(theta))


def _differences(f: Function, theta: Any, back: int = 1) -> Any:
    nudges = 1e-5 * np.eye(len(theta))
    return np.array([f(theta + e) - f(theta - back * e) for e in nudges]) / ((1 + back) * 1e-5)


_BOTH_WAYS = "Move one weight up and down by ε, and divide the change in `f` by 2ε."
NUMERICAL_GRADIENT = Exercise(
    _differences,
    [case(f=_curved, theta=[1.0, 1]), case(f=_steep, theta=[0.0, 2, -3])],
    lambda rng: case(f=_curved, theta=numbers(rng, rng.integers(2, 5))),
    Advice(wrong=_BOTH_WAYS, shape="Move one weight at a time, to measure one slope for each."),
    {
        "It moves each weight only one way. Going both ways is more exact.": (
            lambda f, theta: _differences(f, theta, back=0)
        ),
        "Your slopes are twice too large. The two points are 2ε apart, so divide by 2ε.": (
            lambda f, theta: 2 * _differences(f, theta)
        ),
        "Every slope is 0, or nearly. Does `f` get separate copies of θ, and is 2ε in brackets?": (
            lambda f, theta: 0 * theta
        ),
    },
    [
        Part(
            "For an `f` that never changes, your slope",
            lambda measure, f, theta: measure(_level, theta),
            "Subtract the two values of `f`, and only then divide.",
        ),
        Part(
            "For this `f`, your first slope",
            lambda measure, f, theta: measure(_total, theta)[0],
            _BOTH_WAYS,
        ),
        Part(
            "A slope after the first",
            lambda measure, f, theta: measure(_total, theta)[1:],
            "Give every weight its turn, and leave no earlier weight still moved by ε.",
        ),
    ],
    tolerance=1e-5,
)

C_FROM_LAM = Exercise(
    lambda lam: 1 / lam,
    [case(lam=0.1), case(lam=4.0)],
    lambda rng: case(lam=int(rng.integers(1, 999)) / 100),
    Advice(wrong="Rescale J until its penalty is scikit-learn's, and compare the other terms."),
    {"That is λ itself. A larger C means less penalty, not more.": lambda lam: lam},
)
