"""`fit` and `cross_validate` beside scikit-learn's fastest solver of equal accuracy."""

import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import synthetic
from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.model import loss
from helpers.validation import assign_folds, cross_validate
from tests.benchmarks.timing import peak_megabytes, report, side_by_side

SOLVERS = ["newton-cholesky", "newton-cg", "lbfgs"]  # sag and saga need far longer
TOLERANCES = [1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10]


def pipeline(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model)


def fastest(work, is_accurate, solvers):
    """Give each solver the loosest tolerance that is accurate enough, and keep the quickest."""
    entries = []
    for solver in solvers:
        tol = next((tol for tol in TOLERANCES if is_accurate(work(solver, tol))), None)
        if tol:
            entry = partial(work, solver, tol)
            entries.append((side_by_side(entry, seconds=0.3, least=1)[0], solver, entry))
    return min(entries)[1:]


def compare_fit(name, data, target, degree=6, lam=1.0):
    ours = partial(fit, data, degree, lam)
    model = ours()
    X = model.features(data.points)

    def theirs(solver, tol):
        regression = LogisticRegression(C=1 / lam, solver=solver, tol=tol, max_iter=5000)
        return pipeline(degree, regression).fit(data.points, data.labels)[-1]

    def is_accurate(fitted):
        theta = np.append(fitted.intercept_, fitted.coef_)
        return loss(theta, X, data.labels, lam) - model.run.losses[-1] < 1e-8

    # The other solvers lose by a wide margin at 10,000 rows, and take minutes beyond.
    solver, peer = fastest(theirs, is_accurate, SOLVERS if len(data) <= 10_000 else SOLVERS[:1])
    note = f"{solver}; peak {peak_megabytes(ours):.1f} MB against {peak_megabytes(peer):.1f}"
    report(
        f"`fit`, {name}, {len(data):,} rows", *side_by_side(ours, peer), faster=target, note=note
    )


def compare_grid(name, data, target):
    degrees, lams = range(1, 9), np.logspace(3, -3, 25)
    ours = partial(cross_validate, data, degrees, lams)
    best = ours().mean_loss.min()
    folds = PredefinedSplit(assign_folds(data))

    def theirs(solver, tol):
        options = {"solver": solver, "tol": tol, "max_iter": 1000, "refit": False}
        for degree in degrees:
            search = LogisticRegressionCV(Cs=1 / lams, cv=folds, scoring="neg_log_loss", **options)
            yield -pipeline(degree, search).fit(data.points, data.labels)[-1].scores_[1].mean(0)

    # It scales once, not inside each fold, so its accuracy is judged against its own limit.
    exact = np.array(list(theirs(SOLVERS[0], 1e-10)))
    assert abs(exact.min() - best) < 0.01
    solver, peer = fastest(
        lambda solver, tol: np.array(list(theirs(solver, tol))),
        lambda table: np.allclose(table, exact, rtol=1e-3),
        SOLVERS[:1],  # the others take minutes at small λ
    )
    times = side_by_side(ours, peer)
    report(f"`cross_validate`, {name}, {len(data):,} rows", *times, faster=target, note=solver)


def main():
    warnings.simplefilter("ignore")  # loose tolerances make scikit-learn complain
    compare_fit("chips", load_dataset("chips"), 5)
    compare_fit("penguins", load_dataset("penguins"), 2)
    for rows in [10_000, 100_000, 1_000_000]:
        compare_fit("chips", Dataset(*synthetic.chips(rows)), 2)
    compare_fit("moons", Dataset(*synthetic.moons(60_000)), 2)
    compare_grid("chips", load_dataset("chips"), 15)
    compare_grid("penguins", load_dataset("penguins"), 2)
    compare_grid("chips", Dataset(*synthetic.chips(10_000)), 2)
