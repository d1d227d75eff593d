"""Exercises on the loss, its gradient, and descent."""

from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.declaration import BRACKETS, Exercise, Function, Mistake, case
from helpers.inputs import Matrix, Vector
from helpers.model import cross_entropy, gradient, loss, sigmoid
from helpers.solvers import descend

SIGMOID = Exercise(
    lambda z: sigmoid(z).round(100),  # so that feedback shows 0, and not 1e-304
    [case(z=[2.0]), case(z=[-1.0, 0, 3]), case(z=[-8.0, 0.3, 5, 12])],
    [
        Mistake("The sign is wrong: large scores must give nearly 1.", lambda z: sigmoid(-z)),
        Mistake(BRACKETS, lambda z: 1 + np.exp(-z)),
        Mistake("The denominator subtracts where it should add.", lambda z: 1 / (1 - np.exp(-z))),
    ],
    extreme_cases=[case(z=[1000.0]), case(z=[-1000.0])],
)

# θ is never zero, where the penalty would vanish and hide every mistake in it.
_CASES = [
    case(theta=[1.0, 2], X=[[1, 0.5]], y=[1.0], lam=0.0),
    case(theta=[1.0, 2], X=[[1, 0.5], [1, -1]], y=[1.0, 0], lam=0.0),
    case(theta=[1.0, 2], X=[[1, 0.5], [1, -1]], y=[1.0, 0], lam=3.0),
    case(
        theta=[-0.5, 1.5, -2],
        X=[[1, 0.2, 1], [1, -1, 0.4], [1, 2, -0.3], [1, 0.7, 0.1], [1, 0, -1]],
        y=[0.0, 1, 1, 0, 1],
        lam=0.5,
    ),
]
_EXTREME = [
    case(theta=[0.0, z], X=[[1.0, 1]], y=[label], lam=0.0)
    for z, label in [(50, 1.0), (50, 0.0), (-1000, 0.0), (-1000, 1.0), (1000, 0.0)]
]
BROADCAST = (
    "Shapes (m,) and (m, 1) are mixed. They broadcast to (m, m): every row meets every label."
)


def _penalty_mistakes(right: Function, of_weights: Function) -> list[Mistake]:
    """Mistakes common to the loss and the gradient. `of_weights(θ)` is the penalty at λ = m."""

    def variant(share: Function, skip: Any = (0,)) -> Function:
        def answer(theta: Vector, X: Matrix, y: Vector, lam: float) -> Any:
            weights = np.where(np.isin(np.arange(len(theta)), skip), 0, theta)
            data, penalty = right(theta, X, y, 0), lam / len(y) * of_weights(weights)
            return share(data, penalty, len(y))

        return answer

    def both(data: Any, penalty: Any, m: int) -> Any:
        return data + penalty

    return [
        Mistake("The intercept θ₀ is penalised. The penalty starts at θ₁.", variant(both, skip=())),
        Mistake(
            "The wrong entry of θ is left out of the penalty. The intercept is at index 0.",
            variant(both, skip=(1,)),
        ),
        Mistake("θ₁ is left out of the penalty, as well as θ₀.", variant(both, skip=(0, 1))),
        Mistake(
            "The last entry of θ is left out of the penalty, in place of the first.",
            lambda theta, *rest: variant(both, skip=len(theta) - 1)(theta, *rest),
        ),
        Mistake("The penalty is missing: λ has no effect.", variant(lambda d, p, m: d)),
        Mistake(
            "The penalty is doubled: twice what it should be.", variant(lambda d, p, m: d + 2 * p)
        ),
        Mistake("The penalty is half what it should be.", variant(lambda d, p, m: d + p / 2)),
        Mistake(
            "The penalty is subtracted, which rewards large weights.",
            variant(lambda d, p, m: d - p),
        ),
        Mistake(BRACKETS, variant(lambda d, p, m: d + m * m * p)),
        Mistake("The penalty lacks its 1/m.", variant(lambda d, p, m: d + m * p)),
        Mistake(
            "The 1/m is missing: it is summed, not averaged.", variant(lambda d, p, m: m * (d + p))
        ),
        Mistake(
            "The rows are summed, not averaged: only the penalty has its 1/m.",
            variant(lambda d, p, m: m * d + p),
        ),
        Mistake("The whole result has the wrong sign.", variant(lambda d, p, m: -d - p)),
        Mistake("The data term has the wrong sign.", variant(lambda d, p, m: p - d)),
    ]


def _loss_from(terms: Function) -> Function:
    """A loss with a right penalty, whose other part is terms(z, y), summed and divided by m."""

    def answer(theta: Vector, X: Matrix, y: Vector, lam: float) -> float:
        penalty = loss(theta, X, y, lam) - loss(theta, X, y, 0)
        return float(np.sum(terms(X @ theta, y)) / len(y) + penalty)

    return answer


LOSS = Exercise(
    loss,
    _CASES,
    [
        *_penalty_mistakes(loss, lambda weights: weights @ weights / 2),
        Mistake(BROADCAST, _loss_from(lambda z, y: cross_entropy(z[:, None], y).mean(axis=0))),
        Mistake(BROADCAST, _loss_from(lambda z, y: cross_entropy(z[:, None], y))),
        Mistake(
            "That formula is for labels −1 and 1. These are 0 and 1.",
            _loss_from(lambda z, y: np.logaddexp(0, -y * z)),
        ),
        Mistake(
            "Rows with label 0 add nothing. Their half of the cross-entropy is missing.",
            _loss_from(lambda z, y: y * cross_entropy(z, y)),
        ),
        Mistake("That is the squared error.", _loss_from(lambda z, y: (sigmoid(z) - y) ** 2)),
    ],
    _EXTREME,
)

GRADIENT = Exercise(
    gradient,
    _CASES,
    [
        *_penalty_mistakes(gradient, lambda weights: weights),
        Mistake(
            "The sigmoid is missing: the error is h − y, not z − y.",
            lambda t, X, y, lam: gradient(t, X, y, lam) + X.T @ (X @ t - sigmoid(X @ t)) / len(y),
        ),
        Mistake(
            BROADCAST,
            lambda theta, X, y, lam: X.T @ (sigmoid(X @ theta)[:, None] - y) / len(y),
            lambda results: np.shape(results[1]) == (2, 2),
        ),
    ],
    _EXTREME,
)

VALIDATION_LOSS = Exercise(
    lambda theta, X, y, lam: loss(theta, X, y, 0),
    _CASES,
    [
        Mistake("The penalty is counted. It steers training, and is no part of the score.", loss),
        Mistake("It is summed, not averaged.", lambda t, X, y, lam: len(y) * loss(t, X, y, 0)),
    ],
    _EXTREME,
)


def _bowl(theta: Vector) -> float:
    """θ₀² + 3θ₁"""
    return float(theta[0] ** 2 + 3 * theta[1])


def _steep(theta: Vector) -> float:
    """exp(20θ₀) + θ₁θ₂"""
    return float(np.exp(20 * theta[0]) + theta[1] * theta[2])


def _differences(f: Function, theta: Vector, back: float = 1, over: float = 2) -> Vector:
    nudges = 1e-5 * np.eye(len(theta))
    return np.array([f(theta + e) - f(theta - back * e) for e in nudges]) / (over * 1e-5)


NUMERICAL_GRADIENT = Exercise(
    _differences,
    [case(f=_bowl, theta=[1.0, 2]), case(f=_steep, theta=[0.0, 2, -3])],
    [
        Mistake("The two points are 2ε apart, not ε.", partial(_differences, over=1)),
        Mistake(BRACKETS, partial(_differences, over=2e10)),
        Mistake("The sign is wrong.", partial(_differences, over=-2)),
        Mistake(
            "That is a one-sided difference, which is far less accurate. Nudge both ways.",
            partial(_differences, back=0, over=1),
        ),
        Mistake(
            "Every weight is nudged at once. Each slope needs a nudge of its own.",
            lambda f, theta: _differences(f, theta).sum(),
        ),
    ],
    tolerance=1e-5,
)


def _descend(X: Matrix, y: Vector, lam: float, rate: float, steps: int, stop: float = 0) -> Vector:
    return descend(X, y, lam, rate, steps, stop)[-1]


def _final_theta(function: Function, *arguments: Any) -> Any:
    result = function(*arguments)
    return getattr(result, "theta", result)  # so that a Run, like the helpers', is accepted


_TWO_ROWS: dict[str, Any] = {"X": [[1, 0.5], [1, -1]], "y": [1.0, 0]}
_FIVE_ROWS = {name: _CASES[-1][name] for name in ("X", "y")}

GRADIENT_DESCENT = Exercise(
    _descend,
    [
        case(**_TWO_ROWS, lam=0.0, learning_rate=0.5, steps=1),
        case(**_TWO_ROWS, lam=0.0, learning_rate=0.5, steps=2),
        case(**_FIVE_ROWS, lam=2.0, learning_rate=0.3, steps=3),
        case(**_FIVE_ROWS, lam=0.5, learning_rate=1e-6, steps=40),
    ],
    [
        Mistake(
            "The sign is wrong: it climbs. Step against the gradient.",
            lambda X, y, lam, rate, steps: _descend(X, y, lam, -rate, steps),
        ),
        Mistake(
            "The gradient is summed, not averaged, so the steps grow with the number of rows.",
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate * len(y), steps),
        ),
        Mistake(
            "The learning rate is not used.",
            lambda X, y, lam, rate, steps: _descend(X, y, lam, 1, steps),
        ),
        Mistake("λ is not used.", lambda X, y, lam, rate, steps: _descend(X, y, 0, rate, steps)),
        Mistake(
            "It takes one step too few.", lambda X, y, lam, a, n: _descend(X, y, lam, a, n - 1)
        ),
        Mistake(
            "It takes one step too many.", lambda X, y, lam, a, n: _descend(X, y, lam, a, n + 1)
        ),
        Mistake(
            "It takes only one step. Is the return inside the loop?",
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate, 1),
        ),
        Mistake(
            "The gradient is computed once. It changes after every step.",
            lambda X, y, lam, rate, steps: steps * _descend(X, y, lam, rate, 1),
        ),
        Mistake(
            "It stops at a short step. With a small learning rate, every step is short.",
            partial(_descend, stop=1e-4),
        ),
    ],
    observe=_final_theta,
)

C_FROM_LAM = Exercise(
    lambda lam: 1 / lam,
    [case(lam=0.1), case(lam=4.0)],
    [
        Mistake("C is taken for λ. A larger C means less penalty, not more.", lambda lam: lam),
        Mistake("A factor of 2 is left over. Both penalties have the ½.", lambda lam: 0.5 / lam),
    ],
)
