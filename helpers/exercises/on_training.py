"""Exercises on the loss, its gradient, and descent."""

from typing import Any

import numpy as np

from coursekit.checker.declaration import Case, Exercise, Function, Parts, case
from helpers.exercises.on_data import numbers
from helpers.model import gradient, loss, sigmoid
from helpers.solvers import descend

SIGMOID = Exercise(
    lambda z: sigmoid(z).round(100),  # so that feedback shows 0, and not 1e-304
    [case(z=[2.0]), case(z=[-1.0, 0, 3])],
    lambda rng: case(z=7 * numbers(rng, rng.integers(1, 6))),
    {"The denominator subtracts where it should add.": lambda z: 1 / (1 - np.exp(-z))},
    {
        "The value at z = 0": lambda f, z: f(0 * z),
        "The value for a very large z": lambda f, z: f(0 * z + 40),
        "The value for a very negative z": lambda f, z: f(0 * z - 40),
    },
    extreme=[case(z=[1000.0]), case(z=[-1000.0])],
)


def _problem(rng: np.random.Generator) -> Case:
    m, n = rng.integers(1, 8), rng.integers(2, 5)
    X, y = np.column_stack([np.ones(m), numbers(rng, m, n - 1)]), rng.integers(2, size=m)
    return case(theta=numbers(rng, n), X=X, y=y * 1.0, lam=float(rng.choice([0, 0.1, 0.5, 3, 7])))


def _one_row(label: float) -> Function:
    return lambda f, theta, X, y, lam: f(theta, X[:1], np.array([label]), lam)


# θ is never zero, where the penalty would vanish and hide every mistake in it.
_TWO_ROWS = case(X=[[1, 0.5], [1, -1]], y=[1.0, 0])
_CASES = [case(theta=[1.0, 2], **_TWO_ROWS, lam=lam) for lam in (0.0, 3.0)]
_EXTREME = [
    case(theta=[0.0, z], X=[[1.0, 1]], y=[label], lam=0.0)
    for z, label in [(50, 1.0), (50, 0.0), (-1000, 0.0), (-1000, 1.0), (1000, 0.0)]
]
_ROWS: Parts = {
    "The data term of one row with label 1": _one_row(1.0),
    "The data term of one row with label 0": _one_row(0.0),
}


def _without_penalty(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return np.asarray(f(theta, X, y, 0.0))


def _penalty(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return f(theta, X, y, lam) - _without_penalty(f, theta, X, y, lam)


def _added_by(chosen: Function) -> Function:
    return lambda f, t, *rest: f(t * chosen(np.arange(len(t))), *rest) - f(0 * t, *rest)


_WEIGHTS: Parts = {
    "The penalty on the intercept": _added_by(lambda j: j == 0),
    "The penalty on θ₁ alone": _added_by(lambda j: j == 1),
    "The penalty on the later weights together": _added_by(lambda j: j > 1),
}
_DATA, _PENALTY = "The data term (the result at λ = 0)", "The penalty (what λ adds)"

LOSS = Exercise(
    loss,
    _CASES,
    _problem,
    {
        "It squares the sum of the weights. Square each, and then add.": lambda t, X, y, lam: (
            loss(t, X, y, 0) + lam / 2 * np.sum(t[1:]) ** 2 / len(y)
        ),
    },
    {_DATA: (_without_penalty, _ROWS), _PENALTY: (_penalty, _WEIGHTS)},
    _EXTREME,
)

GRADIENT = Exercise(
    gradient,
    _CASES,
    _problem,
    {
        "The sigmoid is missing: the error is h − y, not z − y.": lambda t, X, y, lam: (
            gradient(t, X, y, lam) + X.T @ (X @ t - sigmoid(X @ t)) / len(y)
        ),
        "The errors are added up without being multiplied by the features.": lambda t, X, y, lam: (
            np.mean(sigmoid(X @ t) - y) + _penalty(gradient, t, X, y, lam)
        ),
    },
    {_DATA: (_without_penalty, _ROWS), _PENALTY: _penalty},
    _EXTREME,
)

VALIDATION_LOSS = Exercise(
    lambda theta, X, y, lam: loss(theta, X, y, 0),
    _CASES,
    _problem,
    {"The penalty is counted. It steers training, and is no part of the score.": loss},
    {"The result at λ = 0": (_without_penalty, _ROWS), "What λ adds": _penalty},
    _EXTREME,
)


def _curved(theta: Any) -> float:
    """θ₀² + 3θ₁ + exp(the last weight − θ₀)"""
    return float(theta[0] ** 2 + 3 * theta[1] + np.exp(theta[-1] - theta[0]))


def _steep(theta: Any) -> float:
    """exp(20θ₀) + θ₁θ₂"""
    return float(np.exp(20 * theta[0]) + theta[1] * theta[2])


def _differences(f: Function, theta: Any, back: int = 1) -> Any:
    nudges = 1e-5 * np.eye(len(theta))
    return np.array([f(theta + e) - f(theta - back * e) for e in nudges]) / ((1 + back) * 1e-5)


NUMERICAL_GRADIENT = Exercise(
    _differences,
    [case(f=_curved, theta=[1.0, 1]), case(f=_steep, theta=[0.0, 2, -3])],
    lambda rng: case(f=_curved, theta=numbers(rng, rng.integers(2, 5))),
    {"That nudges one way only, which is less accurate.": lambda f, t: _differences(f, t, 0)},
    {
        "The slope of the constant f(θ) = 1": lambda g, f, theta: g(lambda t: 1.0, theta),
        "The slope of f(θ) = the sum of θ": lambda g, f, theta: g(np.sum, theta),
        "The slope of a curved f": lambda g, f, theta: g(f, theta),
    },
    tolerance=1e-5,
)


def _random_descent(rng: np.random.Generator) -> Case:
    _, X, y, lam = _problem(rng).values()
    X, y = np.vstack([X, X[0] ** 2]), np.append(y, 1 - y[0])  # a run needs both classes
    rate = float(rng.choice([1e-5, 0.05, 0.2]))  # a short step is no reason to stop
    return case(X=X, y=y, lam=lam, learning_rate=rate, steps=int(rng.integers(1, 40)))


GRADIENT_DESCENT = Exercise(
    lambda *given: descend(*given)[-1],
    [case(**_TWO_ROWS, lam=3.0, learning_rate=0.5, steps=steps) for steps in (1, 2)],
    _random_descent,
    parts={
        "θ after 0 steps": lambda f, X, y, lam, rate, _: f(X, y, lam, rate, 0),
        "θ after 1 step": lambda f, X, y, lam, rate, _: f(X, y, lam, rate, 1),
        "θ after more steps": lambda f, *given: f(*given),
    },
    unwrap=lambda result: getattr(result, "theta", result),  # a whole run will do
)

C_FROM_LAM = Exercise(
    lambda lam: 1 / lam,
    [case(lam=0.1), case(lam=4.0)],
    lambda rng: case(lam=int(rng.integers(1, 999)) / 100),
    {"That is λ itself. A larger C means less penalty, not more.": lambda lam: lam},
)
