"""Newton's method, which finds the optimum that gradient descent is judged against."""

import numpy as np

from coursekit.progress import progress
from helpers import model
from helpers.inputs import Matrix, Vector, as_theta, checked
from helpers.solvers.optimum import find_optimum
from helpers.solvers.verdicts import Run, advice_on_features


@checked
def newton(X: Matrix, y: Vector, lam: float = 0.1, guess: Vector | None = None) -> Run:
    """The true optimum, by Newton's method. The run holds the steps that lowered the loss.

    A `guess`, such as the optimum at a nearby λ, saves steps.
    """
    guess = None if guess is None else as_theta(guess, X.shape[1])
    if y.min() == y.max():
        raise ValueError(f"Every label is {y[0]:.0f}. With only one class there is no boundary.")
    with progress("Fitting") as report:
        path, status, repeated = find_optimum(X, y, lam, report, guess)
    thetas = np.array(path)
    losses = model.losses(thetas, X, y, lam)
    kept = losses == np.minimum.accumulate(losses)
    kept[-1] |= status == "converged"  # its gain may be lost in rounding
    advice = advice_on_features(X) if status == "still descending" else ""
    return Run(thetas[kept], losses[kept], status, advice=advice, repeated=repeated)
