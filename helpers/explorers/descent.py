"""Explorers of gradient descent: lessons 05, 06 and 07."""

import numpy as np
from matplotlib.figure import Figure

from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers.controls import play_button, rate_slider, scrubber, step_at, switch
from helpers.explorers.mechanism import Draw, Explorer, left_panel, place, right_panel, row
from helpers.features import map_features
from helpers.model import gradient, loss, losses
from helpers.plots.panels import LossPanel
from helpers.plots.plane import Plane, surface
from helpers.plots.style import GREEN, GREY, INK, label_axes, moving_line
from helpers.solvers import gradient_descent, newton, safe_learning_rate
from helpers.verdicts import Run


def step_explorer(data: Dataset, degree: int = 2, lam: float = 0.1) -> Explorer:
    """One step from θ = 0, of any length."""
    X, y = map_features(data.points, degree), data.labels.astype(float)
    zero, rates = np.zeros(X.shape[1]), np.linspace(0, 30, 121)
    start, slope = loss(zero, X, y, lam), gradient(zero, X, y, lam)

    def stage(figure: Figure) -> Draw:
        plane = Plane(left_panel(figure), data)
        ax = label_axes(right_panel(figure), "learning rate α", "loss J after one step")
        heights = losses(-np.outer(rates, slope), X, y, lam)
        ax.plot(rates, heights, color=GREEN, lw=2.2, label="true loss")
        ax.plot(rates, start - rates * (slope @ slope), ":", color=INK, label="the slope's promise")
        ax.axhline(start, color=GREY, lw=0.8)
        ax.set_ylim(2 * heights.min() - start, heights.max() + 0.01)
        now = moving_line(ax, color=GREEN, marker="o", ms=9, mec=INK, clip_on=False)

        def draw(learning_rate: float) -> str:
            theta = -learning_rate * slope
            after, promised = loss(theta, X, y, lam), start - learning_rate * (slope @ slope)
            plane.show(surface(theta, degree))
            now.set_data([learning_rate], [after])
            return (
                f"The loss goes from {start:.3f} to {after:.3f}. The slope promised {promised:.3f}."
            )

        return draw

    alt = "The probability map after one step, beside the loss for each length of step."
    return Explorer(alt, stage, {"learning_rate": rate_slider(5, low=0.1, high=30)})


def descent_explorer(data: Dataset, lam: float = 1.0, steps: int = 100) -> Explorer:
    """Descent on a model with two weights, z = θ₀ + θ₁r², whose whole loss can be drawn."""
    y = data.labels.astype(float)
    squared = ((data.points - data.points.mean(axis=0)) ** 2).sum(axis=1)

    def stage(figure: Figure, standardise: bool) -> Draw:
        column = (squared - squared.mean()) / squared.std() if standardise else squared
        X = np.column_stack([np.ones(len(y)), column])
        optimum, safe = newton(X, y, lam), safe_learning_rate(X, lam)
        ax = label_axes(left_panel(figure), "θ₀", "θ₁")
        reach = 1.1 * np.abs(optimum.theta).max()
        grid = np.meshgrid(*np.linspace(-reach, reach, 50) + optimum.theta[:, None] / 2)
        heights = losses(np.dstack(grid).reshape(-1, 2), X, y, lam).reshape(50, 50)
        levels = optimum.losses[-1] + np.geomspace(0.004, 4, 12)
        ax.contour(*grid, heights, levels, colors="#aaa", linewidths=0.9)
        ax.set_autoscale_on(False)
        ax.plot(0, 0, "s", color=INK, label="start")
        path = moving_line(ax, color=GREEN, lw=1.3, marker="o", ms=3.5, label="path")
        star = moving_line(ax, marker="*", ms=15, mfc="white", mec=INK, ls="", label="lowest point")
        star.set_data(*optimum.theta[:, None])
        curve = LossPanel(right_panel(figure), steps)

        def draw(learning_rate: float) -> str:
            run = gradient_descent(X, y, lam, learning_rate, steps, optimum=optimum)
            path.set_data(*run.thetas.T)
            curve.show(run)
            return f"{run.verdict}\nAny learning rate below {safe:.1f} is safe here."

        return draw

    controls = {"learning_rate": rate_slider(1, 0.01, 500), "standardise": switch("standardise r²")}
    alt = "The path of descent over the contours of the loss, beside the loss curve."
    return Explorer(alt, stage, controls, restage=("standardise",))


def training_explorer(data: Dataset, run: Run, degree: int) -> Explorer:
    """Scrub through a finished run."""
    X = map_features(data.points, degree)

    def stage(figure: Figure) -> Draw:
        plane = Plane(left_panel(figure), data)
        plane.add_colour_bar(data.class_names[1])
        if run.optimum and run.optimum.converged:
            plane.add_curve(surface(run.optimum.theta, degree))
        curve = LossPanel(place(figure, 560, 48, 300, 290), run.steps, top=0.8)

        def draw(progress: int) -> str:
            step = step_at(progress, run.steps)
            plane.show(surface(run.thetas[step], degree))
            curve.show(run, step)
            right = evaluate_scores(X @ run.thetas[step], data.labels).accuracy
            return f"Step {step:,}: J = {run.losses[step]:.3f}, and {right:.1%} are right."

        return draw

    progress = scrubber()
    progress.value = 50
    alt = "The boundary at one step of training, beside that step on the loss curve."
    explorer = Explorer(alt, stage, {"progress": progress})
    explorer.children = [row(play_button(progress), progress), *explorer.children[1:]]
    return explorer
