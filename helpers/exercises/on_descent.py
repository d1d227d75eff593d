"""Exercises on ways down the loss."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, case
from coursekit.checker.declaration import Case, Function
from helpers.exercises.random_cases import problem
from helpers.model import gradient, sigmoid
from helpers.solvers import descend

_ONE_PER_COLUMN = "Return only the final θ, with one weight for each column of `X`."
_STEP = "A step subtracts `learning_rate` times the gradient from θ."


def _descend(X: Any, y: Any, lam: float, rate: float, steps: int) -> Any:
    return descend(X, y, lam, rate, steps)[-1]


def _random_descent(rng: np.random.Generator) -> Case:
    _, X, y, lam = problem(rng, fewest_rows=2).values()
    rate = float(rng.choice([1e-5, 0.05, 0.2]))  # a short step is no reason to stop
    return case(X=X, y=y, lam=lam, learning_rate=rate, steps=int(rng.integers(1, 40)))


def _stops_at_short_steps(f: Function, X: Any, y: Any, lam: float, *_: Any) -> bool:
    def stops(rate: float) -> bool:
        return np.array_equal(f(X, y, lam, rate, 30), f(X, y, lam, rate, 3))

    return stops(1e-5) and not stops(0.1)


GRADIENT_DESCENT = Exercise(
    _descend,
    [
        case(X=[[1, 0.5], [1, -1], [1, 2]], y=[1.0, 0, 1], lam=3.0, learning_rate=0.5, steps=steps)
        for steps in (1, 2)
    ],
    _random_descent,
    Advice(
        wrong="Apply θ ← θ − α∇J exactly `steps` times, with `gradient(theta, X, y, lam)`.",
        shape=_ONE_PER_COLUMN,
        varies="Start every call with all the weights at zero.",
    ),
    {
        "It steps uphill. Subtract the gradient, to go down.": (
            lambda X, y, lam, rate, steps: _descend(X, y, lam, -rate, steps)
        ),
        "It takes one step too few. Take exactly `steps`.": (
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate, steps - 1)
        ),
        "It takes one step too many. Take exactly `steps`.": (
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate, steps + 1)
        ),
        "It uses the first gradient for every step. Compute it again at each new θ.": (
            lambda X, y, lam, rate, steps: steps * _descend(X, y, lam, rate, 1)
        ),
        "Your steps are divided by m once too often. `gradient` already takes the mean.": (
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate / len(y), steps)
        ),
        "Your steps are m times too long. Use the gradient of the mean, not of the sum.": (
            lambda X, y, lam, rate, steps: _descend(X, y, lam, rate * len(y), steps)
        ),
    },
    [
        Part(
            "Before any step, your θ",
            lambda f, X, y, lam, rate, _: f(X, y, lam, rate, 0),
            "Start with every weight at zero.",
        ),
        Part(
            "Your descent",
            _stops_at_short_steps,
            "A short step does not mean that it has arrived, so take all the `steps`.",
            fault="stops early when its steps are short",
        ),
        Part("Your first step", lambda f, X, y, lam, rate, _: f(X, y, lam, 0.5, 1), _STEP),
        Part(
            "Your second step",
            lambda f, X, y, lam, rate, _: f(X, y, lam, 0.5, 2) - f(X, y, lam, 0.5, 1),
            "It should start from the new θ, and use `gradient(theta, X, y, lam)` there.",
        ),
    ],
    unwrap=lambda result: getattr(result, "theta", result),  # a whole run will do
)

_THREE_ROWS = case(theta=[0.5, 1], X=[[1.0, 2], [1, -1], [1, 0]], y=[1.0, 0, 1], lam=1.0)


def _larger_problem(rng: np.random.Generator) -> Case:
    return problem(rng, fewest_rows=7) | case(lam=int(rng.integers(5, 20)) / 10)


def _one_pass(
    theta: Any,
    X: Any,
    y: Any,
    lam: float,
    rate: float,
    size: int,
    share: Function = lambda b, m: b / m,
) -> Any:
    for start in range(0, len(y), size):
        X_batch, y_batch = X[start : start + size], y[start : start + size]
        theta = theta - rate * gradient(theta, X_batch, y_batch, lam * share(len(y_batch), len(y)))
    return theta


def _full_batches_only(theta: Any, X: Any, y: Any, lam: float, rate: float, size: int) -> Any:
    end = len(y) // size * size
    return _one_pass(theta, X[:end], y[:end], lam * end / len(y), rate, size)


def _all_rows(theta: Any, X: Any, y: Any, lam: float, rate: float, size: int) -> Any:
    for start in range(0, len(y), size):
        share = len(y[start : start + size]) / len(y)
        theta = theta - rate * gradient(theta, X, y, lam * share)
    return theta


_BATCHES = "Give `gradient` the first `size` rows of `X` and `y`, then the next `size`, to the end."
ONE_PASS = Exercise(
    _one_pass,
    [_THREE_ROWS | case(learning_rate=0.5, size=2)],
    lambda rng: _larger_problem(rng) | case(learning_rate=0.5, size=int(rng.integers(2, 6))),
    Advice(
        wrong="Take one step for each batch of `size` rows, with λ × b/m in place of λ.",
        shape=_ONE_PER_COLUMN,
        varies="The rows are already shuffled, so take them in order.",
    ),
    {
        "It gives every batch the whole penalty. A batch of b rows uses λ × b/m.": (
            lambda *given: _one_pass(*given, share=lambda b, m: 1)  # type: ignore[misc]
        ),
        "It treats the last batch as full. Count that batch's own rows for its penalty.": (
            lambda *given: _one_pass(*given, share=lambda b, m: given[-1] / m)  # type: ignore[misc]
        ),
        "Every step gives `gradient` all the rows. Give it only that batch's `X` and `y`.": (
            _all_rows
        ),
        "It skips the last batch when that is smaller than the others.": _full_batches_only,
    },
    [
        Part(
            "With all rows in one batch and λ = 0, your step",
            lambda f, theta, X, y, lam, rate, _: f(theta, X, y, 0.0, rate, len(y)) - theta,
            "It should subtract `learning_rate` times the gradient of the whole batch.",
        ),
        Part(
            "At λ = 0, your pass",
            lambda f, theta, X, y, lam, rate, size: f(theta, X, y, 0.0, rate, size),
            _BATCHES,
        ),
        Part(
            "A batch's share of the penalty",
            lambda f, *given: f(*given),
            "A batch of b rows, out of m, uses λ × b/m in place of λ.",
        ),
    ],
)


def _momentum(theta: Any, X: Any, y: Any, lam: float, rate: float, beta: float, steps: int) -> Any:
    velocity: Any = 0
    for _ in range(steps):
        velocity = beta * velocity - rate * gradient(theta, X, y, lam)
        theta = theta + velocity
    return theta


def _random_momentum(rng: np.random.Generator) -> Case:
    beta, steps = int(rng.integers(3, 10)) / 10, int(rng.integers(3, 8))
    return _larger_problem(rng) | case(learning_rate=0.5, beta=beta, steps=steps)


_VELOCITY = "Each step sets v ← βv − α∇J, and then θ ← θ + v."
MOMENTUM = Exercise(
    _momentum,
    [_THREE_ROWS | case(learning_rate=0.5, beta=0.9, steps=steps) for steps in (1, 2)],
    _random_momentum,
    Advice(
        wrong=_VELOCITY,
        shape=_ONE_PER_COLUMN,
        varies="Start every call with a velocity of zero.",
    ),
    {
        "No velocity survives between steps. Set it to 0 only once, and keep `beta` of it.": (
            lambda theta, X, y, lam, rate, beta, steps: _momentum(theta, X, y, lam, rate, 0, steps)
        ),
        "It is one step behind. Take all the `steps`, and update the velocity before θ.": (
            lambda theta, X, y, lam, rate, beta, n: _momentum(theta, X, y, lam, rate, beta, n - 1)
        ),
        "It multiplies the push by 1 − β. Here the whole push, α∇J, counts.": (
            lambda theta, X, y, lam, rate, beta, steps: _momentum(
                theta, X, y, lam, rate * (1 - beta), beta, steps
            )
        ),
    },
    [
        Part(
            "Before any step, your θ",
            lambda f, *given: f(*given[:-1], 0),
            "Start from the given `theta`.",
        ),
        Part(
            "Your first step",
            lambda f, theta, *rest: f(theta, *rest[:-1], 1) - theta,
            "The velocity starts at zero, so that step should add just −α∇J to θ.",
        ),
        Part(
            "At β = 0, your second step",
            lambda f, *given: f(*given[:-2], 0.0, 2) - f(*given[:-2], 0.0, 1),
            "It should be plain descent, with the gradient at the new θ.",
        ),
        Part(
            "The velocity that your second step keeps",
            lambda f, *given: f(*given[:-1], 2) - f(*given[:-2], 0.0, 2),
            "It should be β times the step before.",
        ),
    ],
)


def _hessian(theta: Any, X: Any, lam: float) -> Any:
    h = sigmoid(X @ theta)
    penalty = np.diag([0.0] + [lam] * (len(theta) - 1))
    return ((X.T * h * (1 - h)) @ X + penalty) / len(X)


def _newton_with(jump: Function) -> Function:
    """A step to θ − d, where d is `jump(H, slopes)`."""
    return lambda theta, X, y, lam: (
        theta - jump(_hessian(theta, X, lam), gradient(theta, X, y, lam))
    )


_newton_step = _newton_with(np.linalg.solve)
_SOLVE = "Solve H d = ∇J with `np.linalg.solve`, and step to θ − d."
NEWTON_STEP = Exercise(
    _newton_step,
    [_THREE_ROWS],
    _larger_problem,
    Advice(wrong=_SOLVE, shape=_SOLVE),
    {
        "It multiplies by H. Solve the equations H d = ∇J instead.": _newton_with(np.matmul),
        "`/` divides by H entry by entry. Solve the equations with `np.linalg.solve`.": (
            _newton_with(lambda H, slopes: slopes / H)
        ),
        "`*` multiplies by the inverse entry by entry. Use `@` for a matrix product.": (
            _newton_with(lambda H, slopes: np.linalg.inv(H) * slopes)
        ),
        "`** -1` and `1 / H` invert entry by entry. Solve the equations with `np.linalg.solve`.": (
            _newton_with(lambda H, slopes: (1 / H) @ slopes)
        ),
        "It returns d, the jump. Return θ − d.": (
            lambda theta, *rest: theta - _newton_step(theta, *rest)
        ),
    },
    [Part("Your step from θ", lambda f, theta, *rest: f(theta, *rest) - theta, _SOLVE)],
)
