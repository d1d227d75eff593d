"""The conic classifier, and how to read a conic's shape off its weights."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from helpers.features import map_features
from helpers.inputs import Matrix, Vector, as_numbers, as_points
from helpers.solvers import gradient_descent
from helpers.solvers.verdicts import Run

NEGLIGIBLE = 1e-12  # beside the largest weight


def conic_features(points: ArrayLike, xy: bool = False) -> Matrix:
    """The columns 1, x, x², y, y² and, if asked for, x·y."""
    x, y = as_points(points, 2).T
    columns = [np.ones_like(x), x, x**2, y, y**2]
    return np.column_stack([*columns, x * y] if xy else columns)


def conic_descent(X: Matrix, labels: Vector) -> Run:
    """The summed gradient at α = 0.001, which is the averaged one at α = 0.001·m."""
    rate = 0.001 * len(labels)
    return gradient_descent(X, labels, lam=0, learning_rate=rate, steps=1000, tolerance=1e-4)


@dataclass(frozen=True, eq=False, repr=False)
class Conic:
    """`tilt` is the angle, in degrees, from the x axis to the first of the two semi-axes."""

    kind: str
    centre: Vector | None = None
    semi_axes: Vector | None = None
    tilt: float | None = None
    if_mapped: Conic | None = None  # the other reading, when the order of the weights is unknown

    def __repr__(self) -> str:
        if self.if_mapped:
            return (
                f"If the weights follow conic_features: {replace(self, if_mapped=None)}\n"
                f"If they follow map_features: {self.if_mapped}\n"
                "The two order their six columns differently. Pass yours as `features`."
            )
        if self.centre is None or self.semi_axes is None or self.tilt is None:
            return f"{self.kind.capitalize()}."
        (x, y), (a, b) = self.centre.round(2) + 0, self.semi_axes  # + 0 turns −0 into 0
        size = f"semi-axes {a:.2f} and {b:.2f}, tilt {round(self.tilt)}°"
        if self.kind == "circle":
            size = f"radius {a:.2f}"
        if self.kind == "hyperbola":
            size = f"with branches that open at {round(self.tilt)}° to the x axis"
        return f"{self.kind.capitalize()}: centre ({x:.2f}, {y:.2f}), {size}."


def describe_conic(theta: ArrayLike, features: Callable[..., Matrix] | None = None) -> Conic:
    """Name the curve on which the score is zero.

    `features` made the columns: `conic_features` or `map_features`. Six weights could follow
    either, so without it both readings are given.
    """
    theta = as_numbers(theta, "theta")
    if theta.shape not in [(5,), (6,)]:
        raise ValueError(f"theta must hold the 5 or 6 conic weights, not shape {theta.shape}.")
    if features not in (None, conic_features, map_features):
        raise ValueError(f"features must be conic_features or map_features, not {features!r}.")
    if len(theta) == 5 or features is conic_features:
        return _read_shape(np.append(theta, 0)[:6])
    mapped = _read_shape(theta[[0, 1, 3, 2, 5, 4]])
    return mapped if features else replace(_read_shape(theta), if_mapped=mapped)


def _read_shape(theta: Vector) -> Conic:
    constant, x, xx, y, yy, xy = theta / (np.abs(theta).max() or 1)
    bends, directions = np.linalg.eigh([[xx, xy / 2], [xy / 2, yy]])
    slopes = np.array([x, y]) @ directions
    # Along its own two directions, the score is constant + Σ (bend·u² + slope·u).
    curved = np.abs(bends) > NEGLIGIBLE
    if (np.abs(slopes[~curved]) > NEGLIGIBLE).any():
        return Conic("parabola" if curved.any() else "straight line")
    centre = -slopes[curved] / (2 * bends[curved])
    at_centre = constant + slopes[curved] @ centre / 2
    if kind := _special_case(bends[curved], at_centre):
        return Conic(kind)
    return _central_conic(directions @ centre, -at_centre / bends, directions)


def _special_case(bends: Vector, at_centre: float) -> str:
    """What the curve is, if it is not an ellipse or a hyperbola. `bends` are those not zero."""
    if len(bends) and abs(at_centre) < NEGLIGIBLE:
        if len(bends) == 1:
            return "straight line"
        return "two crossing lines" if bends.prod() < 0 else "single point"
    if not (at_centre * bends < 0).any():
        return "no curve: the score never changes sign"
    return "two parallel lines" if len(bends) == 1 else ""


def _central_conic(centre: Vector, squares: Vector, directions: Matrix) -> Conic:
    """`squares` are those of the semi-axes. One is negative for a hyperbola."""
    order = np.argsort(-squares)
    across, up = directions[:, order[0]]
    tilt = 90 - (90 - np.degrees(np.arctan2(up, across))) % 180
    closed_kind = "circle" if np.isclose(*squares) else "ellipse"
    kind = "hyperbola" if squares.min() < 0 else closed_kind
    return Conic(kind, centre, np.sqrt(np.abs(squares[order])), float(tilt))
