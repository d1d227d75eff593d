"""The model, its loss, and the loss's slope and curvature."""

from collections.abc import Iterator

import numpy as np

from helpers.inputs import Labels, Matrix, Vector, as_amount, checked


def sigmoid(z: Vector | float) -> Vector:
    """Turn scores into probabilities."""
    return 1 / (1 + np.exp(np.minimum(np.negative(z), 700.0)))  # exp overflows past 709


def decide(z: Vector, threshold: float = 0.5) -> Labels:
    """Class 1 where the probability reaches the threshold, and class 0 elsewhere."""
    if as_amount(threshold, "threshold") > 1:
        raise ValueError(f"threshold is a probability, from 0 to 1, not {threshold}.")
    return (sigmoid(z) >= threshold).astype(int)


def cross_entropy(z: Vector, y: Vector) -> Vector:
    """Minus the log of the probability that score z gives to label y."""
    return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))  # never takes log(0)


def penalty(theta: Vector, lam: float) -> Vector:
    """λ/2 times the sum of the squared weights, leaving out the intercept."""
    weights = theta[..., 1:]
    return np.vecdot(lam / 2 * weights, weights)


@checked
def loss(theta: Vector, X: Matrix, y: Vector, lam: float) -> float:
    """Mean cross-entropy, plus a penalty on every weight but the intercept."""
    m = len(y)
    return float((cross_entropy(X @ theta, y) / m).sum() + penalty(theta, lam) / m)


@checked
def gradient(theta: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    """The slope of the loss along each weight."""
    errors = sigmoid(X @ theta) - y
    pull = lam * theta
    pull[0] = 0  # the intercept is not penalised
    return (X.T @ errors + pull) / len(y)


def losses(thetas: Matrix, X: Matrix, y: Vector, lam: float) -> Vector:
    """The loss at each row of `thetas`: far faster than one call of `loss` for each."""
    total = penalty(thetas, lam)
    for rows in blocks(len(y), 4096):
        for some in blocks(len(thetas), 16384 // len(y[rows])):
            total[some] += cross_entropy(thetas[some] @ X[rows].T, y[rows]).sum(axis=1)
    return total / len(y)


def blocks(length: int, size: int) -> Iterator[slice]:
    """Cut a long calculation into pieces that stay in the processor's cache."""
    return (slice(start, start + size) for start in range(0, length, size))
