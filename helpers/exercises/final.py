"""The capstone: the learner's own functions, joined up and trained on the penguins."""

import numpy as np

from helpers.classifier import fit
from helpers.datasets import load_dataset
from helpers.evaluation import evaluate
from helpers.exercises import EXERCISES
from helpers.exercises.attempts import describe_error
from helpers.exercises.checker import judge
from helpers.exercises.declaration import Function
from helpers.exercises.feedback import Feedback
from helpers.plots.figures import plane_row, pointwise
from helpers.plots.picture import Picture
from helpers.plots.plane import surface
from helpers.plots.style import GREY, INK
from helpers.solvers import safe_learning_rate
from helpers.validation import split

PARTS = [
    "standardise",
    "map_features",
    "sigmoid",
    "loss",
    "gradient",
    "gradient_descent",
    "predict",
]


def capstone(
    *functions: Function,
    degree: int = 2,
    lam: float = 1,
    learning_rate: float = 1,
    steps: int = 3000,
) -> Picture:
    """Check the functions in PARTS, in that order. If all pass, train with them."""
    if len(functions) != len(PARTS):
        raise ValueError(f"capstone needs these functions, in order: {', '.join(PARTS)}.")
    train, held_out = split(load_dataset("penguins"))
    reference = fit(train, degree, lam)
    alt = "The penguins, with the reference boundary in grey and, once it works, yours dashed."
    picture, [plane] = plane_row(alt, {"": train}, held_out)
    scores = surface(reference.theta, degree, reference.scaling)
    plane.add_curve(
        scores,
        color=GREY,
        alpha=0.5,
        ls="-",
        lw=7,
        solid_capstyle="butt",
        zorder=2,
        label="reference",
    )

    results = [judge(name, EXERCISES[name], f) for name, f in zip(PARTS, functions, strict=True)]
    if waiting := [result.name for result in results if result.status == "Not attempted"]:
        Feedback("capstone", "Not attempted", f"Still to write: {', '.join(waiting)}.").show()
    for result in results:
        if result.status in ("Not yet", "Fragile"):
            result.show()
    if not all(result.passed for result in results):
        return picture

    standardise, map_features, _, loss, _, gradient_descent, predict = functions

    def features(points: object) -> object:
        return np.asarray(map_features(np.asarray(standardise(train.points, points)), degree))

    try:
        with np.errstate(all="ignore"):
            X, y = features(train.points), train.labels.astype(float)
            trained = gradient_descent(X, y, lam, learning_rate, steps)
            theta = np.asarray(getattr(trained, "theta", trained))
            final = loss(theta, X, y, lam)
            right = np.sum(predict(theta, features(held_out.points), 0.5) == held_out.labels)
            mine = pointwise(lambda points: np.nan_to_num(features(points) @ theta))
            plane.add_curve(mine, color=INK, lw=2, label="yours")
    except Exception as error:
        why = "Each part passes alone, but training raises an error."
        Feedback("capstone", "Not yet", why, describe_error(error)).show()
        return picture
    best = reference.run.losses[-1]
    safe = safe_learning_rate(reference.features(train.points), lam)
    figures = (
        f"Your loss is {final:.4f}, and the optimum is {best:.4f}. Of {len(held_out)} held-out "
        f"penguins you get {right} right, and the reference gets "
        f"{evaluate(reference, held_out).confusion.trace()}."
    )
    if final - best < 1e-4:
        Feedback("capstone", "Correct", figures).show()
    else:
        fix = "lower learning_rate" if learning_rate > safe else "raise learning_rate or steps"
        advice = f" The code is right, but descent has not arrived: {fix}."
        Feedback("capstone", "Not yet", figures + advice).show()
    return picture
