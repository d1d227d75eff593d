"""What the playground computes: a training run for given settings, and the code that repeats it."""

from functools import lru_cache
from typing import Any

import numpy as np

from helpers.datasets import BUILT_IN, Dataset
from helpers.features import NO_SCALING, Scaling, learn_scaling, map_features
from helpers.inputs import Matrix, Vector
from helpers.solvers import gradient_descent, newton
from helpers.validation import split
from helpers.verdicts import Run

DESCENT, OPTIMUM = "gradient descent", "converged optimum"

# Each is tuned to the chips, and so selects them.
PRESETS: dict[str, dict[str, Any]] = {
    "underfit": {"degree": 1},
    "good fit": {"degree": 2, "learning_rate": 5},
    "overfit": {"degree": 8, "lam": 0.0001, "standardise": True, "solver": OPTIMUM},
    "too slow": {"learning_rate": 0.01},
    "oscillating": {"learning_rate": 15},
    "diverging": {"lam": 10, "learning_rate": 20},
}


def needs_scaling(dataset: Dataset) -> bool:
    """Powers behave only when each feature roughly fills the range from −1 to 1."""
    return bool(np.abs(dataset.points).max() > 1.5 or dataset.points.std(axis=0).min() < 0.2)


class Experiment:
    """A data set, split once. It remembers its last results, so a slider redoes only its own."""

    def __init__(self, dataset: Dataset) -> None:
        self.train, self.held_out = split(dataset)
        self.y = self.train.labels.astype(float)
        self.design = lru_cache(1)(self._design)
        self.optimum = lru_cache(1)(self._optimum)
        self.target = lru_cache(1)(self._target)
        self.descent = lru_cache(1)(self._descent)
        self._last_found: dict[tuple[int, bool], Vector] = {}

    def _design(self, degree: int, standardise: bool) -> tuple[Scaling, Matrix, Matrix]:
        scaling = learn_scaling(self.train.points) if standardise else NO_SCALING
        X, X_held = (map_features(scaling(p.points), degree) for p in (self.train, self.held_out))
        return scaling, X, X_held

    def _optimum(self, degree: int, standardise: bool, lam: float) -> Run:
        return newton(self.design(degree, standardise)[1], self.y, lam)

    def _target(self, degree: int, standardise: bool, lam: float) -> Run:
        """The optimum when its path is not on show, so the last λ's optimum can be the start."""
        start, run = self._last_found.get((degree, standardise)), None
        if start is not None and lam > 0:  # at 0 the optimum may not be unique
            run = newton(self.design(degree, standardise)[1], self.y, lam, start=start)
        if not (run and run.converged):
            run = self.optimum(degree, standardise, lam)
        if run.converged:
            self._last_found[degree, standardise] = run.theta
        return run

    def _descent(self, degree: int, standardise: bool, lam: float, rate: float, steps: int) -> Run:
        X, optimum = self.design(degree, standardise)[1], self.target(degree, standardise, lam)
        return gradient_descent(X, self.y, lam, rate, steps, optimum=optimum)


def code_for(values: dict[str, Any], step: int) -> str:
    """Lines that leave the θ on show in `theta`."""
    name, scaled = values["dataset"], values["standardise"]
    solver, options = "newton", f"lam={values['lam']:g}"
    if values["solver"] == DESCENT:
        solver = "gradient_descent"
        options += f", learning_rate={values['learning_rate']:g}, steps={values['steps']}"
    source = f'load_dataset("{name}")' if name in BUILT_IN else "data"
    points = "learn_scaling(train.points)(train.points)" if scaled else "train.points"
    return ("from helpers.datasets import load_dataset\n" if name in BUILT_IN else "") + (
        f"from helpers.features import {'learn_scaling, ' if scaled else ''}map_features\n"
        f"from helpers.solvers import {solver}\n"
        "from helpers.validation import split\n\n"
        f"train, held_out = split({source})\n"
        f"X = map_features({points}, {values['degree']})\n"
        f"run = {solver}(X, train.labels, {options})\n"
        f"theta = run.thetas[{step}]"
    )
