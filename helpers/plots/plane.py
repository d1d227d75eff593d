"""The plane of two features: points, a probability map and boundaries."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import BoundaryNorm, LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.path import Path

from coursekit.lettering import label_axes, name_ticks, write
from helpers.datasets import Dataset, as_dataset
from helpers.features import Scaling, powers
from helpers.inputs import Labels, Matrix, Vector, as_theta
from helpers.plots.style import CLASS_COLOURS, CLASS_MARKERS, INK

Surface = Callable[[Vector, Vector], Matrix]  # (xs, ys) -> scores, with one row for each y

MOST_POINTS_DRAWN = 1000
SHAPE = 0.84  # the plane's height over its width
# Each band of colour holds the probabilities that round to one tenth.
BAND_EDGES = np.linspace(0.05, 0.95, 10)
BAND_COLOURS = LinearSegmentedColormap.from_list("classes", ["#9cc9e8", "white", "#f7bd90"], 11)


def pointwise(score: Callable[[Matrix], Vector]) -> Surface:
    """Scores over a grid, from any function of points."""
    return lambda xs, ys: score(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(-1, len(xs))


def surface(
    theta: Vector, features: int | Callable[[Matrix], Matrix], scaling: Scaling | None = None
) -> Surface:
    """The scores over a grid, for a degree or for any function from points to columns."""
    mean, spread = (scaling.mean, scaling.spread) if scaling else (np.zeros(2), np.ones(2))

    def scores(xs: Vector, ys: Vector) -> Matrix:
        xs, ys = (xs - mean[0]) / spread[0], (ys - mean[1]) / spread[1]
        if callable(features):
            return pointwise(lambda at: (X := features(at)) @ as_theta(theta, X.shape[1]))(xs, ys)
        # x₁ⁱx₂ʲ is a power of xs times a power of ys: map the two edges, not the whole grid.
        i, j = np.transpose(powers(features))
        return (ys[:, None] ** j * as_theta(theta, len(i))) @ (xs[:, None] ** i).T

    return scores


def need_two_features(dataset: Dataset) -> None:
    if (count := as_dataset(dataset).points.shape[1]) != 2:
        raise ValueError(f"A picture of the plane needs two features, and this data has {count}.")


def rows_to_draw(count: int, most: int = MOST_POINTS_DRAWN) -> Any:
    """Every row, or a seeded sample of a large set."""
    return np.s_[:] if count <= most else np.random.default_rng(0).choice(count, most, False)


def draw_points(
    ax: Axes,
    points: Matrix,
    labels: Labels,
    names: tuple[str, str] | None = None,
    hollow: bool = False,
    zorder: float = 3,
    areas: Vector | None = None,
) -> None:
    """Points in the colour and shape of their class."""
    for label, (colour, marker) in enumerate(zip(CLASS_COLOURS, CLASS_MARKERS, strict=True)):
        look: Any = {"mfc": colour, "mec": "white", "mew": 0.5, "ms": 7 - label}
        if hollow:
            look = {"mfc": "white", "mec": colour, "mew": 1.3, "ms": 6 - label}
        name = f" {names[label]}" if names else "_"  # the space lets a name start with "_"
        rows, (x1, x2) = labels == label, points[labels == label].T
        common: Any = {"marker": marker, "label": name, "zorder": zorder}
        if areas is None:
            ax.plot(x1, x2, ls="", **look, **common)
        else:
            ax.scatter(x1, x2, areas[rows], fc=colour, ec="white", lw=0.5, **common)


def draw_strips(ax: Axes, values: Vector, dataset: Dataset) -> None:
    """One value for each row, along a strip for each class."""
    rows = rows_to_draw(len(dataset))
    heights = dataset.labels + np.random.default_rng(0).uniform(-0.3, 0.3, len(dataset))
    draw_points(ax, np.column_stack([values, heights])[rows], dataset.labels[rows])
    name_ticks(ax, "y", [0, 1], dataset.class_names)
    ax.set_ylim(-0.6, 1.6)


class Plane:
    """Axes around a data set, with its points unless `empty`."""

    def __init__(
        self, ax: Axes, dataset: Dataset, held_out: Dataset | None = None, empty: bool = False
    ) -> None:
        need_two_features(dataset)
        self.ax = label_axes(ax, *dataset.feature_names)
        parts = [dataset, *([held_out] if held_out else [])]
        everything = np.vstack([part.points for part in parts])
        self._frame(everything)
        for part in [] if empty else parts:
            rows = rows_to_draw(len(part), MOST_POINTS_DRAWN * len(part) // len(everything))
            names = dataset.class_names if part is dataset else None
            draw_points(ax, part.points[rows], part.labels[rows], names, hollow=not names)
        if held_out:
            ax.plot([], [], "o", mfc="white", mec=INK, ms=5, label="held out")
        if len(everything) > MOST_POINTS_DRAWN:
            write(ax.title, f"a sample of {MOST_POINTS_DRAWN:,} of {len(everything):,} rows")

    def _frame(self, points: Matrix) -> None:
        low, high = points.min(axis=0), points.max(axis=0)
        middle, reach = (low + high) / 2, np.where(high > low, 0.55 * (high - low), 1)
        if reach.max() < 1.6 * reach.min():  # equal scales, so that a circle looks like one
            reach = max(reach[0], reach[1] / SHAPE) * np.array([1, SHAPE])
        self.xs, self.ys = np.linspace(middle - reach, middle + reach, 120).T
        self.ax.set(xlim=self.xs[[0, -1]], ylim=self.ys[[0, -1]], box_aspect=SHAPE)
        self.ax.locator_params(nbins=6 if np.abs(points[:, 0]).max() < 1e4 else 3, steps=[1, 2, 5])

    def _contours(self, scores: Surface) -> Any:
        kinds: Any = {"line_type": "ChunkCombinedNan", "fill_type": "ChunkCombinedCode"}
        return contour_generator(self.xs, self.ys, scores(self.xs, self.ys), **kinds)

    def show(self, scores: Surface, level: float = 0) -> bool:
        """Colour the plane by probability, and draw the boundary. Is any of that in sight?"""
        contours, edges = self._contours(scores), np.log(BAND_EDGES / (1 - BAND_EDGES))
        # Each band is painted over the paler one, so no seam can show between them.
        spans = {band: (-np.inf, edges[band]) for band in range(4, -1, -1)}
        spans |= {band: (edges[band - 1], np.inf) for band in range(6, 11)}
        paths = {}
        for band, span in spans.items():
            [corners], [codes] = contours.filled(*span)
            if corners is not None:
                paths[band] = Path(corners, np.minimum(codes, Path.LINETO))  # so that it simplifies
        bands = PathCollection(list(paths.values()), fc=BAND_COLOURS(list(paths)), lw=0, zorder=0)
        self.ax.add_collection(bands, autolim=False)
        return bool(self._trace(contours, level, color=INK, lw=2.2).get_xydata().size)

    def add_curve(self, scores: Surface, **style: Any) -> Line2D:
        """A second boundary, dashed unless `style` says otherwise."""
        return self._trace(self._contours(scores), 0, **{"color": INK, "ls": "--"} | style)

    def _trace(self, contours: Any, level: float, **style: Any) -> Any:
        style.setdefault("zorder", 4)
        [[curve]] = contours.lines(level)
        return self.ax.plot(*([[], []] if curve is None else curve.T), **style)[0]

    def add_colour_bar(self, class_name: str) -> None:
        strip = self.ax.inset_axes((1.03, 0, 0.04, 1))
        key = ScalarMappable(BoundaryNorm([0, *BAND_EDGES, 1], 11), BAND_COLOURS)
        self.ax.figure.colorbar(key, strip, ticks=[0, 0.5, 1], spacing="proportional")
        label_axes(strip, "", f"probability of {class_name}").minorticks_off()
