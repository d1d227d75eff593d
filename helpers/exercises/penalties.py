"""Experiments that tell the penalty from the rest, in any function of (theta, X, y, lam)."""

from typing import Any

from coursekit.checker.declaration import Function


def without_penalty(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return f(theta, X, y, 0.0)


def penalty_of(f: Function, theta: Any, X: Any, y: Any, lam: float) -> Any:
    return f(theta, X, y, lam) - f(theta, X, y, 0.0)


def effect_of_intercept(f: Function, theta: Any, *rest: Any) -> Any:
    return f(theta, *rest) - f(zeroed(theta, 0), *rest)


def zeroed(values: Any, place: Any) -> Any:
    copy = values.copy()
    copy[place] = 0
    return copy
