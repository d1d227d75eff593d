"""`fit` and `cross_validate` beside scikit-learn's fastest solver of equal accuracy."""

import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from coursekit import progress
from helpers import synthetic
from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.model import loss, sigmoid
from helpers.validation import assign_folds, cross_validate
from tests.benchmarks.timing import peak_megabytes, report, side_by_side

# newton-cd, sag and saga need far longer.
SOLVERS = ["newton-cholesky", "newton-cd-gram", "newton-cg", "lbfgs"]
TOLERANCES = [1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10]
SEED = 3141


def incomes(rows):
    """An age and a log-normal income."""
    rng = np.random.default_rng(SEED)
    age, log_income = rng.uniform(20, 70, rows), rng.normal(size=rows)
    chance = sigmoid(0.5 + log_income - ((age - 45) / 15) ** 2)
    points = np.column_stack([age, np.exp(10.5 + 1.2 * log_income)])
    return Dataset(points, rng.random(rows) < chance)


def thirty_columns(rows):
    rng = np.random.default_rng(SEED)
    points = rng.normal(size=(rows, 30)) @ rng.normal(size=(30, 30))  # correlated
    return Dataset(points, rng.random(rows) < sigmoid(points @ rng.normal(0, 0.1, 30)))


def pipeline(degree, model):
    mapping = [PolynomialFeatures(degree, include_bias=False)] if degree > 1 else []
    return make_pipeline(StandardScaler(), *mapping, model)


def fastest(work, is_accurate, solvers):
    """Give each solver the loosest tolerance that is accurate enough, and keep the quickest."""
    entries = []
    for solver in solvers:
        tol = next((tol for tol in TOLERANCES if is_accurate(work(solver, tol))), None)
        if tol:
            entry = partial(work, solver, tol)
            seconds = side_by_side(entry, seconds=0.1, least=1)[0] if len(solvers) > 1 else 0
            entries.append((seconds, solver, entry))
    return min(entries)[1:] if entries else (None, None)


def compare_fit(name, data, target, degree=6, lam=1.0, solvers=SOLVERS):
    ours = partial(fit, data, degree, lam)
    model = ours()
    assert model.run.converged
    X, gaps = model.features(data.points), []

    def theirs(solver, tol):
        regression = LogisticRegression(alpha=lam, solver=solver, tol=tol, max_iter=1000)
        return pipeline(degree, regression).fit(data.points, data.labels)[-1]

    def is_accurate(fitted):
        theta = np.append(fitted.intercept_, fitted.coef_)
        gaps.append(loss(theta, X, data.labels, lam) - model.run.losses[-1])
        return gaps[-1] < 1e-8

    work = f"`fit`, {name}, degree {degree}, {len(data):,} rows"
    solver, peer = fastest(theirs, is_accurate, solvers)
    if peer is None:
        seconds = side_by_side(ours, seconds=0.5, least=1)[0]
        note = f"scikit-learn stops {min(gaps):.1g} above our loss"
        print(f"| {work} | {seconds * 1e3:,.1f} | | | | {note} |", flush=True)
        return
    note = f"{solver}; peak {peak_megabytes(ours):.1f} MB against {peak_megabytes(peer):.1f}"
    report(work, *side_by_side(ours, peer, seconds=0.7), faster=target, note=note)


def compare_grid(name, data, target):
    degrees, lams = range(1, 9), np.logspace(3, -3, 25)
    ours = partial(cross_validate, data, degrees, lams)
    folds = PredefinedSplit(assign_folds(data))

    def theirs(solver, tol):
        options = {"solver": solver, "tol": tol, "max_iter": 1000, "refit": False}
        search = LogisticRegressionCV(alphas=lams, cv=folds, scoring="neg_log_loss", **options)
        fits = (pipeline(degree, search).fit(data.points, data.labels) for degree in degrees)
        return np.array([-fitted[-1].scores_.squeeze().mean(axis=0) for fitted in fits])

    # It scales once, not inside each fold, so its accuracy is judged against its own limit.
    exact = theirs(SOLVERS[0], 1e-10)
    assert abs(exact.min() - ours().mean_loss.min()) < 0.01
    # The other solvers take minutes at small λ.
    _, peer = fastest(theirs, partial(np.allclose, b=exact, rtol=1e-3), SOLVERS[:1])
    times = side_by_side(ours, peer or partial(theirs, SOLVERS[0], 1e-10), seconds=2, least=2)
    report(f"`cross_validate`, {name}, {len(data):,} rows", *times, faster=target, note=SOLVERS[0])


def main():
    warnings.simplefilter("ignore")  # loose tolerances make scikit-learn complain
    progress.QUIET_SECONDS = np.inf
    direct = SOLVERS[:2]  # at degree 6 the others lose widely, and take minutes on many rows
    compare_fit("chips", Dataset(*synthetic.chips(118, SEED)), 4)
    compare_fit("xor", Dataset(*synthetic.xor(100, SEED)), 4)
    compare_fit("chips", Dataset(*synthetic.chips(10_000, SEED)), 2)
    compare_fit("chips", Dataset(*synthetic.chips(60_000, SEED)), 3, solvers=direct)
    compare_fit("moons", Dataset(*synthetic.moons(100_000, SEED)), 3, solvers=direct)
    compare_fit("chips", Dataset(*synthetic.chips(1_000_000, SEED)), 3, solvers=direct)
    compare_fit("cancer30", load_dataset("cancer30"), 2, degree=1)
    for rows, target in [(10_000, 2), (100_000, 3)]:
        compare_fit("30 columns", thirty_columns(rows), target, degree=1)
    for degree in [6, 12]:
        for rows in [3000, 30_000]:
            compare_fit("incomes", incomes(rows), 2, degree, solvers=SOLVERS[:1])
    compare_grid("chips", Dataset(*synthetic.chips(118, SEED)), 15)
    compare_grid("chips", Dataset(*synthetic.chips(10_000, SEED)), 2)
