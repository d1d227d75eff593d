"""The capstone's picture. It is kept apart, because the verdicts need no matplotlib."""

from coursekit.checker.declaration import Function
from coursekit.picture import Picture
from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.plots.figures import plane_row
from helpers.plots.plane import pointwise, surface
from helpers.plots.style import GREY, INK


def draw(
    train: Dataset, held_out: Dataset, reference: Classifier, degree: int, scores: Function | None
) -> Picture:
    """`scores` gives the learner's score for any points, once there is a model to draw."""
    alt = "The penguins, with the reference boundary in grey and, once it works, yours dashed."
    picture, [plane] = plane_row(alt, {"": train}, held_out)
    best = surface(reference.theta, degree, reference.scaling)
    plane.add_curve(best, color=GREY, alpha=0.5, ls="-", lw=7, zorder=2, label="reference")
    if scores:
        plane.add_curve(pointwise(scores), color=INK, lw=2, label="yours")
    return picture
