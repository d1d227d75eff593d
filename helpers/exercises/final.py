"""The capstone: the learner's own functions, joined up and trained on the penguins."""

import sys
from functools import partial
from typing import Any

import numpy as np

from coursekit.checker.callees import replacing
from coursekit.checker.declaration import Function
from coursekit.checker.feedback import Feedback
from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from coursekit.checker.running import attempts
from helpers.classifier import fit
from helpers.datasets import load_dataset
from helpers.exercises.catalogue import EXERCISES
from helpers.exercises.on_training import GRADIENT_DESCENT
from helpers.solvers import gradient_descent, safe_learning_rate
from helpers.validation import split

PARTS = "standardise, map_features, sigmoid, loss, gradient, gradient_descent, predict"


def capstone(
    *functions: Function,
    degree: int = 2,
    lam: float = 1,
    learning_rate: float = 1,
    steps: int = 3000,
) -> Any:
    """Check the functions in PARTS, in that order. If all pass, train with them."""
    if len(functions) != len(names := PARTS.split(", ")):
        raise ValueError(f"capstone needs these functions, in order: {PARTS}.")
    train, held_out = split(load_dataset("penguins"))
    reference = fit(train, degree, lam)
    host, picture = current_host(), None
    if host.draws:
        from helpers.plots.figures import plane_row
        from helpers.plots.plane import pointwise, surface
        from helpers.plots.style import GREY, INK

        alt = "The penguins, with the reference boundary in grey and, once it works, yours dashed."
        picture, [plane] = plane_row(alt, {"": train}, held_out)
        scores = surface(reference.theta, degree, reference.scaling)
        plane.add_curve(scores, color=GREY, alpha=0.5, ls="-", lw=7, zorder=2, label="reference")
    with host.watch():
        if not _all_pass(dict(zip(names, functions, strict=True))):
            return picture
    standardise, map_features, _, loss, _, descend, predict = functions

    def features(points: Any) -> Any:
        return np.asarray(map_features(np.asarray(standardise(train.points, points)), degree))

    with np.errstate(all="ignore"):
        X, y = features(train.points), train.labels.astype(float)
        run = gradient_descent(X, y, lam, learning_rate, steps)
        theta = np.asarray(GRADIENT_DESCENT.unwrap(descend(X, y, lam, learning_rate, steps)))
        final, best = loss(theta, X, y, lam), reference.run.losses[-1]
        right = np.sum(predict(theta, features(held_out.points), 0.5) == held_out.labels)
        if host.draws:
            mine = pointwise(lambda points: np.nan_to_num(features(points) @ theta))
            plane.add_curve(mine, color=INK, lw=2, label="yours")
    said = (
        f"Your loss is {final:.4f}, and the optimum is {best:.4f}. Of {len(held_out)} held-out "
        f"penguins you get {right} right, and the reference gets "
        f"{np.sum(reference.predict(held_out.points) == held_out.labels)}."
    )
    if not (arrived := final - best < 1e-4):
        overshoots = run.status in ("oscillating", "diverged")
        fix = "lower learning_rate" if overshoots else "take more steps"
        fix += ", or raise learning_rate" if learning_rate < safe_learning_rate(X, lam) / 2 else ""
        advice = f"The code is right, but descent has not arrived: {fix}."
        said += f" {advice if reference.run.converged else reference.run.verdict}"
    current_host().show(Feedback("capstone", "Correct" if arrived else "Not yet", said))
    return picture


def _all_pass(functions: dict[str, Function]) -> bool:
    """Each is judged with those before it put right, so that it answers for its own slips only."""
    stand_ins: dict[Function, Function] = {}
    waiting = []
    for name, function in functions.items():
        exercise = EXERCISES[name]
        result = judge(name, exercise, replacing(function, stand_ins))
        if result.passed and not stand_ins:
            [spied] = attempts(partial(_calls_helpers, function), exercise.cases[:1], bool)
            if spied.result:
                result = Feedback(name, "Not yet", "It uses the course's code. Write your own.")
        if not result.passed:
            stand_ins[function] = exercise.reference
        if result.status == "Not attempted":
            waiting.append(name)
        elif not result.passed:
            current_host().show(result)
    if waiting:
        current_host().show(
            Feedback("capstone", "Not attempted", f"Still to write: {', '.join(waiting)}.")
        )
    return not stand_ins


def _calls_helpers(function: Function, *arguments: Any) -> bool:
    modules = set()
    sys.setprofile(lambda frame, *_: modules.add(frame.f_globals.get("__name__", "")))
    function(*arguments)
    sys.setprofile(None)
    return any(module.startswith("helpers.") for module in modules - {__name__})
