"""The explorer of where to draw the line between two kinds of mistake: lessons 07 and 10."""

import numpy as np
from matplotlib.figure import Figure

from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers.controls import slider
from helpers.explorers.mechanism import Draw, Explorer, left_panel, place
from helpers.plots.panels import ConfusionPanel
from helpers.plots.plane import Plane, surface


def threshold_explorer(model: Classifier, data: Dataset) -> Explorer:
    """Move the threshold of a fitted model, and count the two kinds of mistake on `data`."""
    z = model.scores(data.points)

    def stage(figure: Figure) -> Draw:
        plane = Plane(left_panel(figure), data)
        table = ConfusionPanel(place(figure, 580, 68, 280, 250), data.class_names)

        def draw(threshold: float) -> str:
            result = evaluate_scores(z, data.labels, threshold)
            level = np.log(threshold / (1 - threshold))
            plane.show(surface(model.theta, model.degree, model.scaling), level)
            table.show(result.confusion)
            (_, false_alarms), (missed, found) = result.confusion
            return (
                f"{result.accuracy:.1%} right; always naming the commoner class gets "
                f"{result.baseline:.1%}.\nOf {missed + found:,} that are {data.class_names[1]}, "
                f"{found:,} are found. False alarms: {false_alarms:,}."
            )

        return draw

    alt = "The boundary at the chosen threshold, beside the confusion matrix."
    return Explorer(alt, stage, {"threshold": slider("threshold", 0.5, 0.01, 0.99, 0.01)})
