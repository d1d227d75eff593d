"""Input checks and limits, kept apart so that the mathematics reads like its equations."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from math import comb
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Labels = NDArray[np.int64]

MAX_ROWS = 1_000_000
MAX_DEGREE = 12
MAX_COLUMNS = 2_500  # of the mapped matrix X
MAX_CELLS = 100_000_000  # of X, which then takes 800 MB
MAX_STEPS = 1_000_000


def as_numbers(values: ArrayLike, name: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers: {error}") from None
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} holds NaN or an infinite value, first at index {where}.")
    return array


def as_points(values: ArrayLike, features: int | None = None) -> Matrix:
    points = as_numbers(values, "points")
    if points.ndim != 2 or points.size == 0 or features not in (None, points.shape[1]):
        raise ValueError(
            f"points must have shape (m, {features or 'features'}), with m at least 1, "
            f"not {points.shape}. Write a single point as [[x1, x2]], "
            "and a single feature as x.reshape(-1, 1)."
        )
    return np.asfortranarray(points)  # NumPy works far faster along whole columns


def as_labels(values: ArrayLike, rows: int) -> Vector:
    y = as_numbers(values, "labels")
    if y.shape != (rows,):
        raise ValueError(f"labels must be flat, one per row: shape ({rows},), not {y.shape}.")
    if ((y != 0) & (y != 1)).any():
        found = ", ".join(f"{label:g}" for label in np.unique(y)[:6])
        raise ValueError(f"labels must be 0 or 1, but they include {found}.")
    return y


def as_design(values: ArrayLike) -> Matrix:
    X = as_numbers(values, "X")
    if X.ndim != 2 or X.size == 0:
        raise ValueError(f"X must have shape (rows, columns), and not be empty; got {X.shape}.")
    if (X[:, 0] != 1).any():
        raise ValueError("The first column of X must be all ones. Build X with map_features.")
    return X


def as_theta(values: ArrayLike, columns: int) -> Vector:
    theta = as_numbers(values, "theta")
    if theta.shape != (columns,):
        raise ValueError(
            f"theta must be flat, one weight per column: shape ({columns},), not {theta.shape}."
        )
    return theta


def as_amount(value: object, name: str, *, zero: bool = True) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf or (value == 0 and not zero):
        kind = "non-negative" if zero else "positive"
        raise ValueError(f"{name} must be a finite, {kind} number, not {value!r}.")
    return float(value)


def as_count(value: object, name: str, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def as_lam(value: object) -> float:
    return as_amount(value, "lam (λ)")


def as_degree(value: object) -> int:
    return as_count(value, "degree", 1, MAX_DEGREE)


def as_generator(seed: int) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except TypeError, ValueError:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.") from None


def as_kind[T](value: object, kind: type[T], name: str, source: str) -> T:
    if not isinstance(value, kind):
        given = repr(value) if isinstance(value, str) else f"a {type(value).__name__}"
        raise ValueError(f"{name} must be a {kind.__name__}, from {source}, not {given:.60}.")
    return value


def as_list[T](values: object, name: str, check: Callable[[object], T]) -> list[T]:
    if isinstance(values, Iterable) and (checked_values := list(map(check, values))):
        return checked_values
    raise ValueError(f"{name} must be a list of at least one value, not {values!r}.")


def checked[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Check the arguments named X, y, lam and theta before `function` sees them."""
    signature = inspect.signature(function)

    @wraps(function)
    def with_checks(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        given: dict[str, Any] = call.arguments
        X = given["X"] = as_design(given["X"])
        given["y"] = as_labels(given["y"], len(X))
        given["lam"] = as_lam(given["lam"])
        if "theta" in given:
            given["theta"] = as_theta(given["theta"], X.shape[1])
        result: Any = function(*call.args, **call.kwargs)
        return result.item() if isinstance(result, np.generic) else result  # prints plainly

    return with_checks


def count_columns(points: Matrix, degree: int) -> int:
    """How many columns `map_features` would make. It refuses if they cannot be worked with."""
    rows, features = points.shape
    columns = comb(features + degree, degree)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"{features:,} features at degree {degree} make {columns:,} columns of {rows:,} rows. "
            f"The limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} numbers in all. "
            "Use a lower degree, or fewer features or rows."
        )
    return columns


def checked_mapping(mapping: Callable[[Matrix, int], Matrix]) -> Callable[..., Matrix]:
    """Check the points and the degree before `mapping` sees them."""

    @wraps(mapping)
    def with_checks(points: ArrayLike, degree: int) -> Matrix:
        points, degree = as_points(points), as_count(degree, "degree", 0, 50)
        count_columns(points, degree)
        largest = np.abs(points).max()
        if degree * np.log10(max(largest, 1)) > 140:  # the solvers square the columns
            raise ValueError(
                f"{largest:.3g} is too large to raise to degree {degree}. Standardise."
            )
        return mapping(points, degree)

    return with_checks


def unchecked[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """The same function without its checks, for loops whose inputs were checked once."""
    return inspect.unwrap(function)
