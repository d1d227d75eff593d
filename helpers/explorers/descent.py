"""Explorers of gradient descent: lessons 05, 06 and 07."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import switch
from coursekit.explorers.explorer import Draw, Explorer
from coursekit.lettering import label_axes
from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers.controls import rate_slider, scrubber, step_at
from helpers.features import map_features
from helpers.model import gradient, loss, losses
from helpers.plots.panels import LossPanel, mark
from helpers.plots.plane import Plane, surface
from helpers.plots.style import GREEN, GREY, INK
from helpers.solvers import gradient_descent, newton, safe_learning_rate
from helpers.solvers.verdicts import Run, format_loss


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


def descent_explorer(data: Dataset, lam: float = 1.0, steps: int = 100) -> Explorer:
    """Descent on a model with two weights, z = θ₀ + θ₁r², whose whole loss can be drawn."""
    y = data.labels.astype(float)
    squared = ((data.points - data.points.mean(axis=0)) ** 2).sum(axis=1)

    def stage(left: Axes, right: Axes, standardise: bool) -> Draw:
        column = (squared - squared.mean()) / squared.std() if standardise else squared
        X = np.column_stack([np.ones(len(y)), column])
        optimum, safe = newton(X, y, lam), safe_learning_rate(X, lam)
        reach = 1.1 * np.abs(optimum.theta).max()
        grid = np.meshgrid(*np.linspace(-reach, reach, 50) + optimum.theta[:, None] / 2)
        heights = losses(np.dstack(grid).reshape(-1, 2), X, y, lam).reshape(50, 50)
        levels = optimum.losses[-1] + np.geomspace(0.004, 4, 12)
        label_axes(left, "θ₀", "θ₁").contour(*grid, heights, levels, colors="#aaa", linewidths=0.9)
        left.set(autoscale_on=False, box_aspect=1)
        left.plot(0, 0, "s", color=INK, label="start")
        left.plot(*optimum.theta, "*", ms=15, mfc="white", mec=INK, zorder=3, label="lowest point")
        curve = LossPanel(right, optimum.losses[-1])

        def draw(learning_rate: float) -> str:
            run = gradient_descent(X, y, lam, learning_rate, steps, optimum=optimum)
            left.plot(*run.thetas.T, color=GREEN, lw=1.3, marker="o", ms=3.5, label="path")
            curve.show(run, run.steps)
            return f"{run.verdict}\nAny learning rate below {safe:.2g} is safe here."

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
    explorer = Explorer(alt, stage, {"progress": (progress := scrubber(10))})
    explorer.children[0].children = [explorer.play_button("progress"), progress]
    return explorer
