"""The capstone: the learner's own functions, joined up and trained on the penguins."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from coursekit.checker import Feedback
from coursekit.checker.declaration import Function
from coursekit.checker.evidence import lay_out
from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from coursekit.checker.reading import callees
from coursekit.checker.running import attempt
from helpers.classifier import Classifier, fit
from helpers.datasets import Dataset, load_dataset
from helpers.exercises.catalogue import EXERCISES
from helpers.solvers import Run, gradient_descent, safe_learning_rate
from helpers.validation import split

if TYPE_CHECKING:
    from coursekit.picture import Picture

PARTS = [
    "standardise",
    "map_features",
    "sigmoid",
    "loss",
    "gradient",
    "gradient_descent",
    "predict",
]
ARRIVED = 1e-4  # how far above the optimum a loss may end
DIVERGED = "The run diverged: its steps overshoot, and the loss grows. Lower `learning_rate`."


def capstone(
    *functions: Function,
    degree: int = 2,
    lam: float = 1,
    learning_rate: float = 1,
    steps: int = 3000,
) -> "Picture | None":  # noqa: UP037 (Shift-Tab would look the name up)
    """Check the functions in PARTS, in that order. If all pass, train with them."""
    if len(functions) != len(PARTS):
        raise ValueError(f"capstone needs these functions, in order: {', '.join(PARTS)}.")
    host, yours = current_host(), dict(zip(PARTS, functions, strict=True))
    train, held_out = split(load_dataset("penguins"))
    reference = fit(train, degree, lam)
    with host.watch():
        verdicts = list(_faults(yours))
    scores = None
    if not verdicts:
        program = Program(yours, train, degree, lam)
        verdict, scores = _train(program, learning_rate, steps, reference, held_out)
        verdicts = [verdict]
    for verdict in verdicts:
        host.show(verdict)
    if not host.draws:
        return None
    from helpers.exercises.final_picture import draw  # here, for it needs matplotlib

    return draw(train, held_out, reference, degree, scores)


def _faults(yours: dict[str, Function]) -> Iterator[Feedback]:
    """A function that calls a faulty one waits its turn, so each answers for its own slips only."""
    faulty: list[Function] = []
    unwritten = []
    for name, function in yours.items():
        if any(callee in faulty for callee in callees(function).values()):
            continue
        feedback = judge(name, EXERCISES[name], function)
        if feedback.passed and not faulty and _is_borrowed(name, function):
            feedback = Feedback(name, "Not yet", "It uses the course's code. Write your own.")
        if not feedback.passed:
            faulty.append(function)
        if feedback.status == "Not attempted":
            unwritten.append(name)
        elif not feedback.passed:
            yield feedback
    if unwritten:
        yield Feedback("capstone", "Not attempted", f"Still to write: {', '.join(unwritten)}.")


def _is_borrowed(name: str, function: Function) -> bool:
    return bool(attempt(partial(_calls_helpers, function), EXERCISES[name].cases[0]).value)


def _calls_helpers(function: Function, *arguments: Any) -> bool:
    modules, profiler = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: modules.add(frame.f_globals.get("__name__", "")))
    try:
        function(*arguments)
    finally:
        sys.setprofile(profiler)
    return any(module.startswith("helpers.") for module in modules - {__name__})


@dataclass
class Program:
    """The learner's functions, joined up."""

    yours: dict[str, Function]
    train: Dataset
    degree: int
    lam: float

    def features(self, points: Any) -> Any:
        scaled = np.asarray(self.yours["standardise"](self.train.points, points))
        return np.asarray(self.yours["map_features"](scaled, self.degree))

    def problem(self) -> tuple[Any, Any, float]:
        """X, y and λ."""
        return self.features(self.train.points), self.train.labels.astype(float), self.lam

    def descend(self, learning_rate: float, steps: int) -> Any:
        result = self.yours["gradient_descent"](*self.problem(), learning_rate, steps)
        return np.asarray(EXERCISES["gradient_descent"].unwrap(result))

    def loss(self, theta: Any) -> float:
        return float(self.yours["loss"](theta, *self.problem()))

    def predict(self, theta: Any, points: Any) -> Any:
        return np.asarray(self.yours["predict"](theta, self.features(points), 0.5))


def _train(
    program: Program, learning_rate: float, steps: int, reference: Classifier, held_out: Dataset
) -> tuple[Feedback, Function | None]:
    """The verdict and, unless the run diverged, the learner's score for any points."""
    # The learner's code has passed, so the course's own descent takes the same path.
    run = gradient_descent(*program.problem(), learning_rate, steps)
    if run.status == "diverged":
        return Feedback("capstone", "Not yet", DIVERGED), None
    with np.errstate(all="ignore"):
        theta = program.descend(learning_rate, steps)
        final, best = program.loss(theta), reference.run.losses[-1]
        right = np.sum(program.predict(theta, held_out.points) == held_out.labels)
    its_right = np.sum(reference.predict(held_out.points) == held_out.labels)
    score = {
        "loss": f"yours {final:.4f}, the optimum {best:.4f}",
        "held-out penguins": f"you get {right} of {len(held_out)} right, the reference {its_right}",
    }
    if final - best < ARRIVED:
        words = "All seven functions pass, and your descent reaches the optimum."
        verdict = Feedback("capstone", "Correct", words, lay_out(score))
    else:
        words = _why_not_arrived(program, run, learning_rate, reference)
        verdict = Feedback("capstone", "Not yet", words, lay_out(score))
    return verdict, lambda points: program.features(points) @ theta


def _why_not_arrived(program: Program, run: Run, rate: float, reference: Classifier) -> str:
    if not reference.run.converged:
        return reference.run.verdict
    X, _, lam = program.problem()
    if run.status == "oscillating":
        remedy = "Its steps overshoot, so lower `learning_rate`."
    elif rate < safe_learning_rate(X, lam) / 2:
        remedy = "Take more steps, or raise `learning_rate`."
    else:
        remedy = "Take more steps."
    return f"All seven functions pass, but descent has not arrived. {remedy}"
