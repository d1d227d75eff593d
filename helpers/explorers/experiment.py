"""What the playground computes: a training run for given settings, and the code that repeats it."""

import sys
from functools import lru_cache
from typing import Any

import numpy as np

from helpers import synthetic
from helpers.datasets import BUILT_IN, Dataset
from helpers.features import NO_SCALING, Scaling, learn_scaling, map_features
from helpers.inputs import Matrix, Vector
from helpers.model import losses
from helpers.solvers import gradient_descent, newton
from helpers.solvers.verdicts import Run
from helpers.validation import split

DESCENT, OPTIMUM, IF_NEEDED = "gradient descent", "converged optimum", "if needed"


def sampling(name: str, points: int, noise: float, sample: int) -> dict[str, Any]:
    """The arguments of a synthetic set's generator, or none where its own file will do."""
    if name not in synthetic.SEEDS or (points, noise, sample) == (0, 1, 0):
        return {}
    seed = synthetic.SEEDS[name] + sample
    return {"seed": seed, "noise": noise} | ({"rows": points} if points else {})


def needs_scaling(points: Matrix) -> bool:
    """Powers behave only when the features roughly fill −1 to 1."""
    return bool(np.abs(points).max() > 1.5 or points.std(axis=0).min() < 0.2)


class Experiment:
    """A data set, split once. It remembers its last results, so a slider redoes only its own."""

    def __init__(self, dataset: Dataset, standardise: bool | str) -> None:
        self.train, self.held_out = split(dataset)
        if standardise == IF_NEEDED:
            standardise = needs_scaling(dataset.points)
        self.scaling: Scaling = learn_scaling(self.train.points) if standardise else NO_SCALING
        self.design = lru_cache(1)(self._design)
        self.optimum = lru_cache(1)(self._optimum)
        self.run = lru_cache(1)(self._run)
        self._guesses: dict[int, Vector] = {}  # the last optimum at each degree

    def _design(self, degree: int) -> list[Matrix]:
        return [map_features(self.scaling(p.points), degree) for p in (self.train, self.held_out)]

    def _optimum(self, degree: int, lam: float, path_is_shown: bool = False) -> Run:
        guess = None if path_is_shown else self._guesses.get(degree)
        run = newton(self.design(degree)[0], self.train.labels.astype(float), lam, guess)
        if run.converged:
            self._guesses[degree] = run.theta
        return run

    def _run(
        self, solver: str, degree: int, lam: float, rate: float, steps: int
    ) -> tuple[Run, Vector]:
        """The run, and the held-out loss at each of its steps."""
        X, X_held = self.design(degree)
        run = self.optimum(degree, lam, solver == OPTIMUM)
        if solver == DESCENT:
            y = self.train.labels.astype(float)
            run = gradient_descent(X, y, lam, rate, steps, optimum=run)
        return run, losses(run.thetas, X_held, self.held_out.labels.astype(float), 0)


CODE = """def repeat_playground({parameter}):
    from helpers import datasets, evaluation, features, solvers, synthetic, validation

    train, held_out = validation.split({source})
    scaling = features.{scaling}
    X = features.map_features(scaling(train.points), {degree})
    X_held = features.map_features(scaling(held_out.points), {degree})
    run = solvers.{solver}
    theta = run.thetas[{step}]
    print("training:", evaluation.evaluate_scores(X @ theta, train.labels))
    print("held out:", evaluation.evaluate_scores(X_held @ theta, held_out.labels))
    print("J, with the penalty:", solvers.verdicts.format_loss(run.losses[{step}]))
    return theta


repeat_playground({argument})"""
SOLVER_CODE = {
    OPTIMUM: "newton(X, train.labels, lam={lam!r})",
    DESCENT: "gradient_descent(X, train.labels, {lam!r}, {learning_rate!r}, steps={steps})",
}


def code_for(values: dict[str, Any], dataset: Dataset, scaled: bool, step: int) -> str:
    """A function that prints the scores on show and returns θ, and changes no other name."""
    source = _built_in_source(values)
    return CODE.format(
        source=source or "data",
        parameter="" if source else "data",
        argument="" if source else _name_in_notebook(dataset),
        scaling="learn_scaling(train.points)" if scaled else "NO_SCALING",
        degree=values["degree"],
        solver=SOLVER_CODE[values["solver"]].format(**values),
        step=step,
    )


def _built_in_source(values: dict[str, Any]) -> str | None:
    name = values["dataset"]
    if options := sampling(name, values["points"], values["noise"], values["sample"]):
        given = ", ".join(f"{key}={value:g}" for key, value in options.items())
        return f"datasets.Dataset(*synthetic.{name}({given}))"
    return f'datasets.load_dataset("{name}")' if name in BUILT_IN else None


def _name_in_notebook(dataset: Dataset) -> str:
    for name, value in list(vars(sys.modules["__main__"]).items()):
        if value is dataset and not name.startswith("_"):
            return name
    return "PUT_YOUR_DATA_HERE"
