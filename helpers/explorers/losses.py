"""Explorers of the loss and its penalty: lessons 04 and 09."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.evaluation import evaluate, evaluate_scores
from helpers.explorers.controls import lam_slider, log_stops, slider, stepped_slider
from helpers.explorers.mechanism import Draw, Explorer, left_panel, right_panel
from helpers.features import map_features
from helpers.inputs import Vector
from helpers.model import cross_entropy, losses, penalty
from helpers.plots.panels import WeightsPanel
from helpers.plots.plane import Plane, surface
from helpers.plots.style import (
    CLASS_COLOURS,
    CLASS_MARKERS,
    GREEN,
    INK,
    PURPLE,
    label_axes,
    moving_line,
)
from helpers.solvers import newton


def _size_by_loss(plane: Plane, data: Dataset) -> Callable[[Vector], None]:
    """Swap the plane's markers for ones whose area grows with their point's loss."""
    plane.markers.show(np.empty((0, 2)), np.empty(0))
    look: dict[str, Any] = {"ec": "white", "lw": 0.5, "zorder": 3, "animated": True, "alpha": 0.85}
    dots = [
        plane.ax.scatter(*data.points[data.labels == label].T, fc=colour, marker=marker, **look)
        for label, (colour, marker) in enumerate(zip(CLASS_COLOURS, CLASS_MARKERS, strict=True))
    ]

    def resize(z: Vector) -> None:
        areas = 12 + 70 * cross_entropy(z, data.labels.astype(float))
        for label, collection in enumerate(dots):
            collection.set_sizes(areas[data.labels == label])

    return resize


def confidence_explorer(data: Dataset, theta: Vector, degree: int = 2) -> Explorer:
    """One boundary, held with more or less confidence: θ times a factor."""
    X, y, factors = map_features(data.points, degree), data.labels, np.linspace(0, 12, 121)

    def stage(figure: Figure) -> Draw:
        plane = Plane(left_panel(figure), data)
        resize = _size_by_loss(plane, data)
        ax = label_axes(right_panel(figure), "factor on θ", "mean cross-entropy")
        ax.plot(factors, losses(np.outer(factors, theta), X, y.astype(float), 0), c=GREEN, lw=2.2)
        ax.set_ylim(bottom=0)
        now = moving_line(ax, color=GREEN, marker="o", ms=9, mec=INK, clip_on=False)

        def draw(factor: float) -> str:
            z = X @ (factor * theta)
            result = evaluate_scores(z, y)
            plane.show(surface(factor * theta, degree))
            resize(z)
            now.set_data([factor], [result.loss])
            return f"{result}."

        return draw

    alt = "Points sized by their loss, beside the mean loss as the weights are scaled up."
    return Explorer(alt, stage, {"factor": slider("factor on θ", 1, 0.2, 12, 0.2)})


def penalty_explorer(data: Dataset, degree: int = 6) -> Explorer:
    X, y = map_features(data.points, degree), data.labels.astype(float)

    def stage(figure: Figure) -> Draw:
        plane, weights = Plane(left_panel(figure), data), WeightsPanel(right_panel(figure))
        resize = _size_by_loss(plane, data)

        def draw(lam: float) -> str:
            run = newton(X, y, lam)
            z = X @ run.theta
            plane.show(surface(run.theta, degree))
            resize(z)
            weights.show(run.theta)
            result = evaluate_scores(z, data.labels)
            return (
                f"J = cross-entropy {result.loss:.3f} + "
                f"penalty {penalty(run.theta, lam) / len(y):.3f}.\n{result.accuracy:.1%} right. "
                f"The largest penalised weight has size {np.abs(run.theta[1:]).max():,.2f}."
            )

        return draw

    alt = "The best boundary for the chosen λ, with points sized by their loss, beside its weights."
    return Explorer(alt, stage, {"lam": lam_slider(1)})


def validation_explorer(train: Dataset, held_out: Dataset, degree: int = 6) -> Explorer:
    lams = log_stops(1e-3, 1000)
    models = {lam: fit(train, degree, lam) for lam in lams}
    results = {lam: [evaluate(models[lam], part) for part in (train, held_out)] for lam in lams}

    def stage(figure: Figure) -> Draw:
        plane = Plane(left_panel(figure), train, held_out)
        ax = label_axes(right_panel(figure), "λ", "loss, without the penalty")
        heights = np.array([[result.loss for result in pair] for pair in results.values()])
        ax.plot(np.log10(lams), heights[:, 0], color=GREEN, lw=2.2, label="training")
        ax.plot(np.log10(lams), heights[:, 1], color=PURPLE, lw=2.2, ls="-.", label="validation")
        ax.set_xticks(range(-3, 4), [f"{10.0**power:g}" for power in range(-3, 4)])
        ax.set_ylim(0, 1.6)
        now = moving_line(ax, color=INK, lw=1, marker="o", ms=7)

        def draw(lam: float) -> str:
            plane.show(surface(models[lam].theta, degree, models[lam].scaling))
            now.set_data([np.log10(lam)] * 2, [result.loss for result in results[lam]])
            return "Training: {}.\nValidation: {}.".format(*results[lam])

        return draw

    alt = "The boundary for the chosen λ, beside the training and validation losses at every λ."
    return Explorer(alt, stage, {"lam": stepped_slider("penalty λ", lams, 100)})
