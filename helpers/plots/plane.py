"""The plane of the two features: points, a probability map and boundaries."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D

from helpers.datasets import Dataset
from helpers.features import NO_SCALING, Scaling, map_features
from helpers.inputs import Matrix, Vector, as_theta
from helpers.plots.artists import PROBABILITY_COLOURS, ProbabilityMap, Surface
from helpers.plots.style import (
    CLASS_COLOURS,
    CLASS_MARKERS,
    INK,
    label_axes,
    moving_line,
    write,
)

MOST_POINTS_DRAWN = 1000


def surface(
    theta: Vector, features: int | Callable[[Matrix], Matrix], scaling: Scaling = NO_SCALING
) -> Surface:
    """The scores over a grid, for a degree or for any other map to monomials."""
    mapped = features if callable(features) else partial(map_features, degree=features)

    def scores(xs: Vector, ys: Vector) -> Matrix:
        # x₁ⁱx₂ʲ is its value at (x₁, 1) times its value at (1, x₂): map two edges, not the grid.
        edges = np.ones((len(xs) + len(ys), 2))
        across, up = np.s_[: len(xs)], np.s_[len(xs) :]
        edges[across, 0], edges[up, 1] = xs, ys
        edges = scaling(edges)
        edges[across, 1] = edges[up, 0] = 1
        X = mapped(edges)
        return (X[up] * as_theta(theta, X.shape[1])) @ X[across].T

    return scores


def rows_to_draw(count: int, most: int = MOST_POINTS_DRAWN) -> Any:
    """Every row, or a seeded sample of a large set."""
    return np.s_[:] if count <= most else np.random.default_rng(0).choice(count, most, False)


class Markers:
    """Points in the colour and shape of their class."""

    def __init__(self, ax: Axes, names: tuple[str, str] | None = None, **style: Any) -> None:
        self.lines = []
        for label, (colour, marker) in enumerate(zip(CLASS_COLOURS, CLASS_MARKERS, strict=True)):
            look = {"mfc": colour, "mec": "white", "mew": 0.5, "ms": 7 - label, "zorder": 3}
            if style.get("mfc") == "white":
                look |= {"mec": colour, "mew": 1.3, "ms": 6 - label}
            # The space keeps a name that starts with "_" in the legend.
            name = f" {names[label]}" if names else "_"
            self.lines.append(moving_line(ax, ls="", marker=marker, label=name, **look | style))

    def show(self, points: Matrix, labels: Any) -> None:
        for label, line in enumerate(self.lines):
            line.set_data(*points[labels == label].T)


class Plane:
    """Axes that hold still around a data set."""

    def __init__(
        self, ax: Axes, dataset: Dataset, held_out: Dataset | None = None, around: Any = None
    ) -> None:
        self.ax = label_axes(ax, *dataset.feature_names)
        everything = np.vstack([dataset.points, *([held_out.points] if held_out else [])])
        self._frame(everything if around is None else np.asarray(around))
        self.map = ProbabilityMap(ax)
        self.boundary = moving_line(ax, color=INK, lw=2.2, zorder=4)
        self.markers = Markers(ax, dataset.class_names)
        layers = [(self.markers, dataset)]
        if held_out:
            layers.append((Markers(ax, mfc="white"), held_out))
            ax.plot([], [], "o", mfc="white", mec=INK, ms=5, label="held out")
        drawn = 0
        for markers, part in layers:
            rows = rows_to_draw(len(part), MOST_POINTS_DRAWN * len(part) // len(everything))
            markers.show(part.points[rows], part.labels[rows])
            drawn += len(part.labels[rows])
        if drawn < len(everything):
            write(ax.title, f"a sample of {drawn:,} of {len(everything):,} rows")

    def _frame(self, points: Matrix) -> None:
        low, high = points.min(axis=0), points.max(axis=0)
        middle, reach = (low + high) / 2, np.where(high > low, 0.56 * (high - low), 1)
        if reach.max() < 1.6 * reach.min():  # equal axes, so that a circle looks like one
            reach[:] = reach.max()
        self.ax.set_xlim(middle[0] - reach[0], middle[0] + reach[0])
        self.ax.set_ylim(middle[1] - reach[1], middle[1] + reach[1])
        self.ax.set_box_aspect(1)
        self.ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
        self.xs, self.ys = np.linspace(middle - reach, middle + reach, 150).T
        self._mesh: Any = np.meshgrid(self.xs, self.ys)

    def show(self, scores: Surface | None, level: float = 0) -> None:
        """Colour the plane by probability, and draw the boundary where the score is `level`."""
        self.map.surface = scores
        self.trace(self.boundary, scores, level)

    def trace(self, line: Line2D, scores: Surface | None, level: float = 0) -> None:
        curve: Any = None
        if scores is not None:
            grid = scores(self.xs, self.ys)
            contours = contour_generator(
                self._mesh[0], self._mesh[1], grid, line_type="ChunkCombinedNan"
            )
            curve = contours.lines(level)[0][0]
        line.set_data(*([[], []] if curve is None else curve.T))

    def add_curve(self, scores: Surface | None = None, **style: Any) -> Line2D:
        """A second boundary, dashed unless `style` says otherwise."""
        line = moving_line(self.ax, **{"color": INK, "ls": "--", "lw": 1.6, "zorder": 4} | style)
        self.trace(line, scores)
        return line

    def add_colour_bar(self, class_name: str) -> None:
        strip = self.ax.inset_axes((1.03, 0, 0.04, 1))
        self.ax.figure.colorbar(ScalarMappable(cmap=PROBABILITY_COLOURS), strip, ticks=[0, 0.5, 1])
        label_axes(strip, "", f"probability of {class_name}").spines[:].set_visible(False)
