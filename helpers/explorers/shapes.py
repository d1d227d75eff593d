"""Explorers of what shapes a boundary can take: lessons 02, 03 and 08."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import slider, switch
from coursekit.explorers.explorer import Draw, Explorer
from coursekit.lettering import label_axes, write
from helpers.classifier import fit
from helpers.conics import conic_features, describe_conic
from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers.controls import degree_slider
from helpers.features import map_features
from helpers.inputs import Labels, Matrix, Vector
from helpers.model import decide
from helpers.plots.panels import WeightsPanel
from helpers.plots.plane import (
    Plane,
    draw_points,
    draw_strips,
    need_two_features,
    rows_to_draw,
    surface,
)
from helpers.plots.style import GREEN, GREY, INK
from helpers.solvers import newton
from helpers.synthetic import rotate

SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
ANGLES = np.append(np.linspace(0, 2 * np.pi, 60), np.nan)  # the NaN parts a circle from the next
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def line_explorer(data: Dataset) -> Explorer:
    need_two_features(data)
    X, rows = map_features(data.points, 1), rows_to_draw(len(data))
    reach = float(np.ceil(np.linalg.norm(data.points, axis=1).max() * 10) / 10)

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, data)
        label_axes(right, "score z", "").set_xlim(-2 * reach, 2 * reach)
        right.axvline(0, color=INK, lw=2.2, zorder=4)

        def draw(angle: float, offset: float) -> str:
            theta = np.array([-offset, np.cos(np.radians(angle)), np.sin(np.radians(angle))])
            z = X @ theta
            plane.show(surface(20 / reach * theta, 1))
            wrong = data.points[rows][(decide(z) != data.labels)[rows]]
            left.plot(*wrong.T, "o", ms=11, mfc="none", mec=INK, label="wrong")
            draw_strips(right, z, data)
            formula = "z = {:.2f} {:+.2f}·x₁ {:+.2f}·x₂".format(*theta.round(2) + 0)
            return f"{formula}\n{evaluate_scores(z, data.labels).tally}."

        return draw

    controls = {
        "angle": slider("angle (°)", 45, 0, 360, 5),
        "offset": slider("offset", 0, -reach, reach, reach / 50),
    }
    return Explorer("A straight line across the points, beside their scores.", stage, controls)


@dataclass
class Bowl:
    """A view, from the side, of points that are lifted by their squared distance from 0."""

    ax: Axes
    reach: float  # the furthest point's distance
    top: float  # the height that the ruler reaches
    lift: float
    turn: float

    def rise(self, level: Any) -> Any:
        return 1.45 * self.lift * level / self.top

    def seen(self, points: Matrix, level: Vector | float) -> Matrix:
        """Where points at this level fall on the page."""
        across, depth = rotate(points / self.reach, self.turn).T
        return np.column_stack([across, 0.28 * depth + self.rise(level)])

    def draw_floor(self, feature_names: Sequence[str]) -> None:
        self.ax.plot(*self.seen(self.reach * SQUARE, 0).T, color=GREY, lw=1)
        for name, end in zip(feature_names, 1.2 * self.reach * np.eye(2), strict=True):
            start, tip, (x, y) = self.seen(np.outer([0, 1, 1.22], end), 0)
            self.ax.arrow(*start, *tip - start, head_width=0.05, color=INK, zorder=1)
            write(self.ax.text(x, y, "", ha="center", va="center", zorder=6), name, width=14)

    def draw_ruler(self) -> None:
        levels = np.arange(0, self.top + 1, np.ceil(self.top / 4))
        if self.lift <= 0.3:  # the numbers would overlap
            levels = levels[:1]
        self.ax.plot(np.full(len(levels), -1.6), self.rise(levels), "_-", color=INK, lw=1)
        for level in levels:
            self.ax.text(-1.68, self.rise(level) - 0.04, f"{level:g}", ha="right")
        self.ax.text(-1.95, 1.8, "height r²", size=12)

    def draw_hoops(self) -> None:
        hoops = np.vstack([radius * CIRCLE for radius in np.linspace(0.2, 1, 7) * self.reach])
        self.ax.plot(*self.seen(hoops, (hoops**2).sum(axis=1)).T, color="#ccc", lw=1, zorder=1)

    def draw_cut(self, points: Matrix, labels: Labels, height: float) -> None:
        """The level plane, between the points below it and those above."""
        squared = (points**2).sum(axis=1)
        lifted = self.seen(points, squared)
        for zorder, rows in [(2, squared <= height), (5, squared > height)]:
            draw_points(self.ax, lifted[rows], labels[rows], zorder=zorder)
        corners = self.seen(self.reach * SQUARE, height)
        self.ax.fill(*corners.T, color=GREEN, alpha=0.25, zorder=3, label="plane")
        cut = self.seen(CIRCLE * np.sqrt(height), height)
        self.ax.plot(*cut.T, color=INK, lw=2.2, zorder=4, label="the cut")


def lift_explorer(data: Dataset) -> Explorer:
    """Raise each point by its squared distance from the middle, and cut with a level plane."""
    need_two_features(data)
    middle = data.points.mean(axis=0)
    flat = data.points - middle
    squared = (flat**2).sum(axis=1)
    reach, top = np.sqrt(squared.max()), float(np.ceil(squared.max()))

    def stage(space: Axes, right: Axes) -> Draw:
        plane = Plane(right, data)
        space.set(xlim=(-1.95, 1.75), ylim=(-0.55, 1.95))
        space.set_axis_off()

        def draw(lift: float, height: float, turn: float) -> str:
            bowl = Bowl(space, reach, top, lift, turn)
            bowl.draw_floor(data.feature_names)
            bowl.draw_ruler()
            bowl.draw_hoops()
            bowl.draw_cut(flat, data.labels, height)
            if height == 0:
                return "The plane lies on the floor. Raise it.\nDrag the bowl to turn it."
            theta = np.array([height - middle @ middle, *2 * middle, -1, 0, -1])
            plane.show(surface(20 / top * theta, 2))
            return (
                f"A level plane at height {height:.1f} is, from above, a circle of radius "
                f"{np.sqrt(height):.2f}.\n{evaluate_scores(height - squared, data.labels).tally}."
            )

        return draw

    controls = {
        "lift": slider("lift", 1, 0, 1, 0.02),
        "height": slider("plane height", 0, 0, top, 0.1),
        "turn": slider("turn (°)", 215, 0, 355, 5),
    }
    alt = "Points lifted onto a bowl and cut by a flat plane, beside the cut seen from above."
    explorer = Explorer(alt, stage, controls)
    explorer.screen.turns = "turn"
    return explorer


def degree_explorer(data: Dataset) -> Explorer:
    fitted = cache(partial(fit, data, lam=1e-4))

    def stage(left: Axes, right: Axes) -> Draw:
        plane, weights = Plane(left, data), WeightsPanel(right, fitted(2).theta)

        def draw(degree: int) -> str:
            model = fitted(degree)
            plane.show(surface(model.theta, degree, model.scaling))
            weights.show(model.theta)
            count = evaluate_scores(model.scores(data.points), data.labels).tally
            return f"Degree {degree} has {len(model.theta)} columns.\n{count}."

        return draw

    alt = "The best boundary of the chosen degree, beside its weights."
    return Explorer(alt, stage, {"degree": degree_slider(2)})


def conic_explorer() -> Explorer:
    """The curve 1 + θ₁x + θ₂x² + θ₃y + θ₄y² + θ₅xy = 0, with a slider for each weight."""

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, Dataset([[-3, -3], [3, 3]], [0, 1], ("x", "y")), empty=True)
        label_axes(right, "position along the axis", "score").set(xlim=(-3, 3), ylim=(-6, 6))
        right.axhline(0, color=GREY, lw=0.8)
        along, zero = np.linspace(-3, 3, 61), np.zeros(1)

        def draw(x: float, xx: float, y: float, yy: float, xy: float) -> str:
            theta = np.array([1, x, y, xx, xy, yy])
            scores, conic = surface(theta, 2), describe_conic(theta, map_features)
            plane.show(scores)
            if conic.centre is not None:
                left.plot(*conic.centre, "+", ms=12, mew=2, color=INK, label="centre")
            right.plot(along, scores(along, zero)[0], c=GREEN, lw=2.2, label="along x")
            right.plot(along, scores(zero, along)[:, 0], "-.", c=INK, lw=1.6, label="along y")
            return repr(conic)

        return draw

    start = {"xx": ("x²", -0.3), "yy": ("y²", -1), "xy": ("x·y", 0), "x": ("x", 0), "y": ("y", 0)}
    controls = {
        key: slider(f"weight on {term}", at, -2, 2, 0.1) for key, (term, at) in start.items()
    }
    return Explorer("A conic section, beside its score along each axis.", stage, controls)


def tilt_explorer(data: Dataset) -> Explorer:
    """The best conic for the turned points, with or without x·y. A slight λ keeps it finite."""
    need_two_features(data)
    reach, y = np.linalg.norm(data.points, axis=1).max(), data.labels.astype(float)
    room = Dataset([[-reach, -reach], [reach, reach]], [0, 1], data.feature_names)

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, room, empty=True)
        weights = WeightsPanel(right, newton(conic_features(data.points, xy=True), y).theta)

        def draw(xy: bool, turn: float) -> str:
            points, features = rotate(data.points, turn), partial(conic_features, xy=xy)
            theta = newton(features(points), y, lam=0.1).theta
            draw_points(left, points, data.labels, data.class_names)
            plane.show(surface(theta, features))
            weights.show(theta, ["1", "x", "x²", "y", "y²", "x·y"][: len(theta)])
            count = evaluate_scores(features(points) @ theta, data.labels).tally
            return f"{describe_conic(theta, conic_features)}\n{count}."

        return draw

    controls = {"xy": switch("include x·y"), "turn": slider("turn the data (°)", 0, -90, 90, 5)}
    return Explorer("A conic fitted to a tilted ellipse, beside its weights.", stage, controls)
