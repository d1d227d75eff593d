"""Explorers of gradient descent: lessons 05, 06 and 07."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes

from coursekit.explorers.controls import switch
from coursekit.explorers.explorer import Draw, Explorer
from coursekit.lettering import label_axes
from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers.controls import rate_slider, scrubber, step_at
from helpers.features import map_features
from helpers.inputs import Vector
from helpers.model import gradient, loss, losses
from helpers.plots.panels import LossPanel, mark
from helpers.plots.plane import Plane, pointwise, surface
from helpers.plots.style import GREEN, GREY, INK
from helpers.solvers import gradient_descent, newton, safe_learning_rate
from helpers.solvers.verdicts import Run, format_loss

PEN_UP = [np.nan, np.nan]  # breaks a line


def step_explorer(data: Dataset, degree: int = 2, lam: float = 0.1) -> Explorer:
    """One step from θ = 0, of any length."""
    X, y = map_features(data.points, degree), data.labels.astype(float)
    zero, rates = np.zeros(X.shape[1]), np.linspace(0, 30, 301)
    start, slope = loss(zero, X, y, lam), gradient(zero, X, y, lam)
    heights, promised = losses(-np.outer(rates, slope), X, y, lam), start - rates * (slope @ slope)

    def stage(left: Axes, right: Axes) -> Draw:
        plane, drop = Plane(left, data), start - heights.min()
        label_axes(right, "learning rate α", "loss J after one step")
        right.plot(rates, promised, ":", color=INK, label="the slope's promise")
        right.axhline(start, color=GREY, lw=0.8)

        def draw(learning_rate: float) -> str:
            at = round(10 * learning_rate)
            theta = -learning_rate * slope
            after, promise = loss(theta, X, y, lam), start - learning_rate * (slope @ slope)
            plane.show(surface(theta, degree))
            right.plot(rates[: at + 1], heights[: at + 1], color=GREEN, lw=2.2, label="true loss")
            mark(right, learning_rate, after)
            right.set_ylim(start - 2 * drop, start + drop if after < start + drop else heights[-1])
            return (
                f"The loss goes from {start:.3f} to {after:.3f}. The slope promised {promise:.3f}."
            )

        return draw

    alt = "The probability map after one step, beside the loss for each length of step."
    return Explorer(alt, stage, {"learning_rate": rate_slider(1, low=0.1, high=30)})


class Valley:
    """The loss of a model with one feature, over the plane of its two weights."""

    def __init__(self, feature: Vector, y: Vector, lam: float) -> None:
        self.X = np.column_stack([np.ones(len(y)), feature])
        self.optimum, self.safe_rate = newton(self.X, y, lam), safe_learning_rate(self.X, lam)
        reach = 1.1 * np.abs(self.optimum.theta).max()
        self.xs, self.ys = np.linspace(-reach, reach, 50) + self.optimum.theta[:, None] / 2
        heights = pointwise(lambda thetas: losses(thetas, self.X, y, lam))(self.xs, self.ys)
        contours = contour_generator(self.xs, self.ys, heights, line_type="Separate")
        levels = self.optimum.losses[-1] + np.geomspace(0.004, 4, 12)
        pieces: list[Any] = [piece for level in levels for piece in contours.lines(level)]
        self.rings = np.vstack([np.vstack([piece, PEN_UP]) for piece in pieces])

    def show(self, ax: Axes) -> None:
        ax.set(xlim=self.xs[[0, -1]], ylim=self.ys[[0, -1]])
        ax.plot(*self.rings.T, color="#aaa", lw=0.9, zorder=1)
        star: Any = {"ms": 15, "mfc": "white", "mec": INK, "zorder": 3}
        ax.plot(*self.optimum.theta, "*", label="lowest point", **star)


def descent_explorer(data: Dataset, lam: float = 1.0, steps: int = 100) -> Explorer:
    """Descent on a model with two weights, z = θ₀ + θ₁r², whose whole loss can be drawn."""
    y = data.labels.astype(float)
    squared = ((data.points - data.points.mean(axis=0)) ** 2).sum(axis=1)
    standardised = (squared - squared.mean()) / squared.std()
    valleys = {False: Valley(squared, y, lam), True: Valley(standardised, y, lam)}

    def stage(left: Axes, right: Axes) -> Draw:
        label_axes(left, "θ₀", "θ₁").set_box_aspect(1)
        left.plot(0, 0, "s", color=INK, label="start")
        curve = LossPanel(right, min(valley.optimum.losses[-1] for valley in valleys.values()))

        def draw(learning_rate: float, standardise: bool) -> str:
            valley = valleys[standardise]
            run = gradient_descent(valley.X, y, lam, learning_rate, steps, optimum=valley.optimum)
            valley.show(left)
            left.plot(*run.thetas.T, color=GREEN, lw=1.3, marker="o", ms=3.5, label="path")
            curve.show(run, run.steps)
            return f"{run.verdict}\nAny learning rate below {valley.safe_rate:.2g} is safe here."

        return draw

    controls = {"learning_rate": rate_slider(1, 0.01, 500), "standardise": switch("standardise r²")}
    alt = "The path of descent over the contours of the loss, beside the loss curve."
    return Explorer(alt, stage, controls)


def training_explorer(data: Dataset, run: Run, degree: int) -> Explorer:
    """Scrub through a finished run."""
    X = map_features(data.points, degree)

    def stage(left: Axes, right: Axes) -> Draw:
        plane, curve = Plane(left, data), LossPanel(right, run.losses.min())
        plane.add_colour_bar(data.class_names[1])
        if run.optimum and run.optimum.converged:
            plane.add_curve(surface(run.optimum.theta, degree))

        def draw(progress: float) -> str:
            step = step_at(progress, run.steps)
            plane.show(surface(run.thetas[step], degree))
            curve.show(run, step, ahead=False)
            share = evaluate_scores(X @ run.thetas[step], data.labels).accuracy
            return f"Step {step:,}: J = {format_loss(run.losses[step])}, and {share:.1%} are right."

        return draw

    alt = "The boundary at one step of training, beside that step on the loss curve."
    progress = scrubber(10)
    explorer = Explorer(alt, stage, {"progress": progress})
    explorer.children[0].children = [explorer.play_button("progress"), progress]
    return explorer
