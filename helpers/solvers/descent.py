"""Gradient descent: the way down the loss that the course teaches."""

import numpy as np

from coursekit.progress import progress
from helpers import model
from helpers.inputs import (
    MAX_STEPS,
    Matrix,
    Vector,
    as_amount,
    as_count,
    as_kind,
    checked,
    unchecked,
)
from helpers.solvers.newtons_method import newton
from helpers.solvers.verdicts import RUNAWAY, Run, advice_on_features, judge_descent

LOWEST_RATE = 0.001  # the playground's lowest; a need for less is the features' fault

gradient = unchecked(model.gradient)


def descend(
    X: Matrix,
    y: Vector,
    lam: float,
    learning_rate: float,
    steps: int,
    tolerance: float = 0,
    start: Vector | float = 0,
) -> Matrix:
    """Every θ on the way down, one per row."""
    theta = np.zeros(X.shape[1]) + start
    path = [theta]
    for _ in range(steps):
        step = learning_rate * gradient(theta, X, y, lam)
        theta = theta - step
        path.append(theta)
        if tolerance and np.linalg.norm(step) < tolerance:
            break
    return np.array(path)


@checked
def gradient_descent(
    X: Matrix,
    y: Vector,
    lam: float = 0.1,
    learning_rate: float = 0.1,
    steps: int = 400,
    tolerance: float = 0,
    optimum: Run | None = None,
) -> Run:
    """Descend for `steps` steps, or until one is shorter than `tolerance`, and judge the run.

    The verdict compares the run with `newton(X, y, lam)`. Pass that as `optimum` if you have it.
    """
    rate = as_amount(learning_rate, "learning_rate", zero=False)
    steps, tolerance = as_count(steps, "steps", 0, MAX_STEPS), as_amount(tolerance, "tolerance")
    optimum = as_kind(optimum or unchecked(newton)(X, y, lam), Run, "optimum", "newton")
    path = _descend_in_legs(X, y, lam, rate, steps, tolerance)
    thetas, curve, status = judge_descent(*path, optimum, overshoot=rate * lam / len(y))
    advice = optimum.advice
    if status in ("oscillating", "diverged"):
        can_be_lowered = safe_learning_rate(X, 0) > LOWEST_RATE
        advice = "Lower the learning rate." if can_be_lowered else advice_on_features(X)
    return Run(thetas, curve, status, optimum, advice)


def _descend_in_legs(
    X: Matrix, y: Vector, lam: float, rate: float, steps: int, tolerance: float
) -> tuple[Matrix, Vector]:
    """Every θ and its loss. Between legs it shows progress, and ends a run that has run away."""
    legs = [np.zeros((1, X.shape[1]))]
    losses = [model.losses(legs[0], X, y, lam)]
    stride = 1 + 10**7 // (X.size + 50_000)
    with progress("Descending") as report, np.errstate(all="ignore"):  # overflow gets a verdict
        for done in range(0, steps, stride):
            report(f"step {done:,} of {steps:,}")
            leg = descend(X, y, lam, rate, min(stride, steps - done), tolerance, legs[-1][-1])
            legs.append(leg[1:])
            losses.append(model.losses(leg[1:], X, y, lam))
            if np.linalg.norm(leg[-1] - leg[-2]) < tolerance or not losses[-1][-1] < RUNAWAY:
                break
    return np.vstack(legs), np.hstack(losses)


def safe_learning_rate(X: Matrix, lam: float) -> float:
    """2/L. Any smaller learning rate lowers the loss at every step."""
    m = len(X)
    L = np.linalg.eigvalsh(X.T @ X).max() / (4 * m) + lam / m
    return float(2 / L)
