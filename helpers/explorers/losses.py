"""Explorers of the loss and its penalty: lessons 04 and 09."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import log_stops, slider, stepped_slider
from coursekit.explorers.explorer import Draw, Explorer
from coursekit.lettering import label_axes
from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.evaluation import evaluate, evaluate_scores
from helpers.explorers.controls import lam_slider
from helpers.features import map_features
from helpers.inputs import Vector
from helpers.model import cross_entropy, losses, penalty
from helpers.plots.panels import WeightsPanel, mark, round_up
from helpers.plots.plane import Plane, draw_points, rows_to_draw, surface
from helpers.plots.style import GREEN, PURPLE
from helpers.solvers import newton


def _draw_sized_by_loss(ax: Axes, data: Dataset, z: Vector) -> None:
    """Points whose area grows with their loss."""
    rows = rows_to_draw(len(data))
    points, labels = data.points[rows], data.labels[rows]
    areas = 14 + 70 * np.minimum(cross_entropy(z[rows], labels.astype(float)), 12)
    draw_points(ax, points, labels, data.class_names, areas=areas)


def confidence_explorer(data: Dataset, theta: Vector, degree: int = 2) -> Explorer:
    """One boundary, held with more or less confidence: θ times a factor."""
    X, y, factors = map_features(data.points, degree), data.labels, np.linspace(0, 12, 121)
    heights = losses(np.outer(factors, theta), X, y.astype(float), 0)

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, data, empty=True)
        label_axes(right, "factor on θ", "mean cross-entropy")
        right.set(xlim=(0, 12), ylim=(0, 1.05 * heights.max()))

        def draw(factor: float) -> str:
            z, at = X @ (factor * theta), round(10 * factor)
            plane.show(surface(factor * theta, degree))
            _draw_sized_by_loss(left, data, z)
            right.plot(factors[: at + 1], heights[: at + 1], color=GREEN, lw=2.2)
            mark(right, factor, heights[at])
            return f"{evaluate_scores(z, y)}."

        return draw

    alt = "Points sized by their loss, beside the mean loss as the weights are scaled up."
    return Explorer(alt, stage, {"factor": slider("factor on θ", 1, 0.2, 12, 0.2)})


def penalty_explorer(data: Dataset, degree: int = 6) -> Explorer:
    X, y = map_features(data.points, degree), data.labels.astype(float)

    def stage(left: Axes, right: Axes) -> Draw:
        plane, weights = Plane(left, data, empty=True), WeightsPanel(right, newton(X, y, 1).theta)

        def draw(lam: float) -> str:
            theta = newton(X, y, lam).theta
            plane.show(surface(theta, degree))
            _draw_sized_by_loss(left, data, X @ theta)
            weights.show(theta)
            result = evaluate_scores(X @ theta, data.labels)
            return (
                f"J = cross-entropy {result.loss:.3f} + "
                f"penalty {penalty(theta, lam) / len(y):.3f}.\n{result.accuracy:.1%} right. "
                f"The largest penalised weight has size {np.abs(theta[1:]).max():,.2f}."
            )

        return draw

    alt = "The best boundary for the chosen λ, with points sized by their loss, beside its weights."
    return Explorer(alt, stage, {"lam": lam_slider(1)})


def validation_explorer(train: Dataset, held_out: Dataset, degree: int = 6) -> Explorer:
    """The curves are drawn from the largest λ down to the slider's."""
    lams = log_stops(1e-3, 1e5)
    models = [fit(train, degree, lam) for lam in lams]
    results = [[evaluate(model, part) for part in (train, held_out)] for model in models]
    heights = np.array([[result.loss for result in pair] for pair in results])
    looks = {"training": (GREEN, "-"), "validation": (PURPLE, "-.")}

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, train, held_out)
        plane.add_colour_bar(train.class_names[1])
        label_axes(right, "λ", "loss, without the penalty").set_xlim(-3.2, 5.2)
        right.set_xticks(range(-3, 5, 2), [f"{10.0**power:g}" for power in range(-3, 5, 2)])

        def draw(lam: float) -> str:
            at = lams.index(lam)
            plane.show(surface(models[at].theta, degree, models[at].scaling))
            for (name, (colour, dashes)), curve in zip(looks.items(), heights.T, strict=True):
                right.plot(np.log10(lams[at:]), curve[at:], dashes, c=colour, lw=2.2, label=name)
                mark(right, np.log10(lam), curve[at], colour)
            right.set_ylim(0, round_up(heights[at:].max()))
            return "Training: {}.\nValidation: {}.".format(*results[at])

        return draw

    alt = "The boundary for the chosen λ, beside the training and validation losses against λ."
    return Explorer(alt, stage, {"lam": stepped_slider("penalty λ", lams, 1000)})
