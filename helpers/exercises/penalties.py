"""Experiments that tell the penalty from the rest, in any function of (theta, X, y, lam)."""

from typing import Any

import numpy as np

from coursekit.checker import Part
from coursekit.checker.declaration import Function


def without_penalty(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return f(theta, X, y, 0.0)


def penalty_of(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return f(theta, X, y, lam) - f(theta, X, y, 0.0)


def effect_of_intercept(f: Function, theta: Any, *rest: Any) -> Any:
    return f(theta, *rest) - f(zeroed(theta, 0), *rest)


def leftover_penalty(name: str, advice: str = "Does λ multiply the whole penalty?") -> Part:
    """The scores cannot depend on a weight whose column is all zeros, but a penalty does."""

    def effect(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
        idle = zeroed(X, np.s_[:, -1])
        change = f(theta, idle, y, 0.0) - f(zeroed(theta, -1), idle, y, 0.0)
        return np.ravel(change)[-1]  # of a gradient, that weight's own slope

    return Part(name, effect, advice, fault="uses the weights outside the scores")


def zeroed(values: Any, place: Any) -> Any:
    copy = values.copy()
    copy[place] = 0
    return copy
