"""The explorer of where to draw the line between two kinds of mistake: lessons 07 and 10."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import slider
from coursekit.explorers.explorer import Draw, Explorer
from coursekit.lettering import label_axes
from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.inputs import as_kind
from helpers.model import sigmoid
from helpers.plots.panels import ConfusionPanel
from helpers.plots.plane import Plane, draw_strips, surface
from helpers.plots.style import INK

NO_BOUNDARY = " No place in the picture has this probability, so there is no boundary."


def threshold_explorer(model: Classifier, data: Dataset) -> Explorer:
    """Move the threshold of a fitted model, and count the two kinds of mistake on `data`."""
    data = as_kind(model, Classifier, "model", "fit").aligned(data)
    z = model.scores(data.points)

    def stage(left: Axes, right: Axes) -> Draw:
        plane = Plane(left, data) if data.points.shape[1] == 2 else None
        table = ConfusionPanel(right, data.class_names)
        if not plane:  # the probabilities can be drawn, however many features made them
            label_axes(left, f"probability of {data.class_names[1]}", "").set_xlim(-0.03, 1.03)
            draw_strips(left, sigmoid(z), data)

        def draw(threshold: float) -> str:
            result = evaluate_scores(z, data.labels, threshold)
            level = np.log(threshold / (1 - threshold))
            if plane:
                in_sight = plane.show(surface(model.theta, model.degree, model.scaling), level)
            else:
                left.axvline(threshold, color=INK, lw=2.2, label="threshold")
            table.show(result.confusion)
            (_, false_alarms), (missed, found) = result.confusion
            return (
                f"{result.accuracy:.1%} right; always naming the more common class gets "
                f"{result.baseline:.1%}.\nOf {missed + found:,} labelled {data.class_names[1]}, "
                f"{found:,} are found. False alarms: {false_alarms:,}."
            ) + (NO_BOUNDARY if plane and not in_sight else "")

        return draw

    alt = "The rows, divided at the chosen threshold, beside the confusion matrix."
    return Explorer(alt, stage, {"threshold": slider("threshold", 0.5, 0.01, 0.99, 0.01)})
