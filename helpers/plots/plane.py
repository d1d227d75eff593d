"""The plane of two features: points, a probability map and boundaries."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.path import Path

from coursekit.lettering import label_axes, name_ticks
from helpers.datasets import Dataset, as_dataset
from helpers.features import Scaling, powers
from helpers.inputs import Labels, Matrix, Vector, as_theta
from helpers.plots.style import CLASS_COLOURS, CLASS_MARKERS, INK

Surface = Callable[[Vector, Vector], Matrix]  # (xs, ys) -> scores, with one row for each y

MOST_POINTS_DRAWN = 1000
HIDDEN = "_"  # a label that matplotlib leaves out of the legend
TIE = 1e-12  # a plane whose scores are all zero stays white
SHAPE = 0.84  # the plane's height over its width
# A band of colour holds a tenth of the probabilities. None is white, so the hue changes only at
# one half: elsewhere, an edge between white and a colour would pass for a boundary.
BAND_EDGES = np.linspace(0.1, 0.9, 9)
BAND_COLOURS = ListedColormap(
    ["#94c4e6", "#a6cfeb", "#b9d9ef", "#cbe3f4", "#deedf8"]
    + ["#fce8d8", "#fbdcc4", "#f9d0b0", "#f8c49c", "#f6b888"]
)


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
        rows = labels == label
        name = _in_legend(names[label]) if names else HIDDEN
        common: Any = {"marker": marker, "label": name, "zorder": zorder}
        if areas is not None:
            ax.scatter(
                points[rows, 0],
                points[rows, 1],
                areas[rows],
                fc=colour,
                ec="white",
                lw=0.5,
                **common,
            )
        elif hollow:
            ax.plot(
                *points[rows].T, ls="", mfc="white", mec=colour, mew=1.3, ms=6 - label, **common
            )
        else:
            ax.plot(
                *points[rows].T, ls="", mfc=colour, mec="white", mew=0.5, ms=7 - label, **common
            )


def _in_legend(name: str) -> str:
    return f" {name}"  # the space lets a name start with "_"


def draw_strips(ax: Axes, values: Vector, dataset: Dataset) -> None:
    """One value for each row, along a strip for each class."""
    rows = rows_to_draw(len(dataset))
    heights = dataset.labels + np.random.default_rng(0).uniform(-0.3, 0.3, len(dataset))
    draw_points(ax, np.column_stack([values, heights])[rows], dataset.labels[rows])
    name_ticks(ax, "y", [0, 1], dataset.class_names)
    ax.set_ylim(-0.6, 1.6)


def _fill(lines: list[Line2D], part: Dataset, rows_in_all: int) -> None:
    """Give each class's line its points, from this part's share of those that are drawn."""
    rows = rows_to_draw(len(part), MOST_POINTS_DRAWN * len(part) // rows_in_all)
    points, labels = part.points[rows], part.labels[rows]
    for label, line in enumerate(lines):
        line.set_data(*points[labels == label].T)


class Plane:
    """Axes around a data set, with its points unless `empty`."""

    def __init__(
        self, ax: Axes, dataset: Dataset, held_out: Dataset | None = None, empty: bool = False
    ) -> None:
        self.ax = ax
        self._classes = [] if empty else self._add_lines(hollow=False)
        self._held_out = self._add_lines(hollow=True) if held_out and not empty else []
        if held_out:
            ax.plot([], [], "o", mfc="white", mec=INK, ms=5, label="held out")
        self._sample_note = ax.add_patch(Rectangle((0, 0), 0, 0, visible=False))
        self.change_data(dataset, held_out)

    def _add_lines(self, hollow: bool) -> list[Line2D]:
        draw_points(self.ax, np.empty((0, 2)), np.empty(0, int), hollow=hollow)
        return list(self.ax.lines[-2:])

    def change_data(self, dataset: Dataset, held_out: Dataset | None = None) -> None:
        """Show other rows on the same axes, which is far quicker than making new ones."""
        need_two_features(dataset)
        everything = np.vstack([dataset.points, held_out.points]) if held_out else dataset.points
        label_axes(self.ax, *dataset.feature_names)
        self._frame(everything)
        _fill(self._classes, dataset, len(everything))
        if held_out:
            _fill(self._held_out, held_out, len(everything))
        for line, name in zip(self._classes, dataset.class_names, strict=False):
            line.set_label(_in_legend(name))
        note = f"a sample of {MOST_POINTS_DRAWN:,} of {len(everything):,} rows"
        self._sample_note.set_label(note if len(everything) > MOST_POINTS_DRAWN else HIDDEN)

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
        spans: dict[int, tuple[float, float]]
        spans = {band: (-np.inf, edges[band] - TIE) for band in range(4, -1, -1)}
        spans |= {band: (edges[band - 1] + TIE, np.inf) for band in range(5, 10)}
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
        key = ScalarMappable(BoundaryNorm([0, *BAND_EDGES, 1], 10), BAND_COLOURS)
        self.ax.figure.colorbar(key, strip, ticks=[0, 0.5, 1], spacing="proportional")
        label_axes(strip, "", f"probability of {class_name}").minorticks_off()
