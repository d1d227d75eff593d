from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from helpers import synthetic
from helpers.classifier import fit
from helpers.datasets import BUILT_IN, Dataset, load_dataset
from helpers.features import learn_scaling, map_features
from helpers.model import gradient, loss
from helpers.solvers import gradient_descent, newton, safe_learning_rate
from helpers.solvers.verdicts import format_loss
from helpers.validation import split
from tests.awkward import KINDS, awkward


def scikit_learn_theta(X, y, lam):
    fitted = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12).fit(X[:, 1:], y)
    return np.append(fitted.intercept_, fitted.coef_)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("degree, lam", [(1, 0.01), (2, 0.1), (4, 10)])
def test_newton_agrees_with_scikit_learn(name, degree, lam):
    data = load_dataset(name)
    X = map_features(learn_scaling(data.points)(data.points), degree)
    run = newton(X, data.labels, lam)
    assert run.converged
    assert run.theta == approx(scikit_learn_theta(X, data.labels, lam), abs=1e-6)


@pytest.mark.parametrize("share", [0.5, 0.001])
def test_newton_on_many_sorted_rows(share):
    points, y = synthetic.moons(30_000)
    y = y * (np.random.default_rng(1).random(len(y)) < 2 * share)
    X, y = map_features(points[y.argsort()], 4), np.sort(y)
    assert newton(X, y, 1).theta == approx(scikit_learn_theta(X, y, 1), abs=1e-6)


@pytest.mark.parametrize("degree", [7, 9])
def test_far_points_do_not_pass_for_separation(degree):
    data = load_dataset("cancer")
    X = map_features(learn_scaling(data.points)(data.points), degree)
    run = newton(X, data.labels, 0)
    assert run.converged
    # A way out leaves under n distinct rows on its boundary, each costing at most log 2.
    assert run.losses[-1] > X.shape[1] * np.log(2) / len(X)


@pytest.mark.parametrize("name, degree", [("cancer", 2), ("cancer", 6), ("penguins", 3)])
def test_without_a_penalty_the_optimum_ignores_scaling(name, degree):
    data = load_dataset(name)
    scaled = learn_scaling(data.points)(data.points)
    raw, tame = (newton(map_features(p, degree), data.labels, 0) for p in (data.points, scaled))
    assert raw.converged and tame.converged
    assert raw.losses[-1] == approx(tame.losses[-1], abs=1e-8)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("lam", [1e-4, 1])
def test_degree_twelve_does_not_depend_on_the_order_of_rows(name, lam):
    """A solver that stalls near far points stops somewhere else when rounding changes."""
    data = load_dataset(name)
    X = map_features(learn_scaling(data.points)(data.points), 12)
    run, backwards = newton(X, data.labels, lam), newton(X[::-1], data.labels[::-1], lam)
    assert run.converged
    assert run.losses[-1] == approx(backwards.losses[-1], abs=1e-8)
    assert (np.diff(run.losses) < 1e-7).all()


def test_unscaled_at_degree_twelve_beats_every_lower_degree():
    data = load_dataset("cancer")
    runs = [newton(map_features(data.points, d), data.labels, 1) for d in (3, 6, 9, 12)]
    assert all(run.converged for run in runs)
    assert (np.diff([run.losses[-1] for run in runs]) < 0).all()


@pytest.mark.parametrize("extra", [lambda X: X, lambda X: 3 * X[:, 1:3], lambda X: 0 * X])
def test_duplicate_columns_leave_the_unpenalised_optimum(chips, extra):
    X = map_features(chips.points, 2)
    run = newton(np.hstack([X, extra(X)]), chips.labels, 0)
    assert run.converged
    assert run.losses[-1] == approx(newton(X, chips.labels, 0).losses[-1], abs=1e-12)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_on_awkward_data_no_other_way_finds_a_lower_loss(kind, seed):
    data = awkward(kind, seed, rows=600)
    runs = [fit(data, degree, 0.01).run for degree in (3, 6, 9, 12)]
    assert all(run.converged for run in runs)
    assert (np.diff([run.losses[-1] for run in runs]) < 1e-10).all()
    mirrored = Dataset(data.points[::-1, ::-1], 1 - data.labels[::-1])
    assert fit(mirrored, 12, 0.01).run.losses[-1] == approx(runs[-1].losses[-1], abs=1e-9)


def test_a_log_normal_feature_at_degree_twelve_takes_few_steps_on_many_rows():
    data = awkward("log-normal", 0, rows=10_000)
    run = fit(data, 12).run
    assert run.converged and run.steps < 200
    assert run.losses[-1] < fit(data, 11).run.losses[-1]


@pytest.mark.parametrize(
    "name, standardise, degree, rate, advice",
    [
        ("chips", False, 2, 20, "Lower the learning rate."),
        ("penguins", True, 12, 1, "Lower the degree."),
        ("cancer", False, 2, 0.001, "Standardise the features."),
        ("cancer", False, 1, 0.001, "Standardise the features."),
    ],
)
def test_overshooting_is_named_with_advice_that_can_work(name, standardise, degree, rate, advice):
    data = split(load_dataset(name))[0]
    points = learn_scaling(data.points)(data.points) if standardise else data.points
    verdict = gradient_descent(map_features(points, degree), data.labels, 0.1, rate).verdict
    assert "the steps overshoot" in verdict and verdict.endswith(advice)


@pytest.mark.parametrize("name", BUILT_IN)
def test_verdicts_are_true_across_the_playground(name):
    data = load_dataset(name)
    scaled = learn_scaling(data.points)(data.points)
    for points, degree in product([data.points, scaled], [1, 3, 8]):
        X = map_features(points, degree)
        best = newton(X, data.labels)
        runs = [gradient_descent(X, data.labels, 0.1, a, 100, optimum=best) for a in (1e-3, 1, 30)]
        for run in runs:
            if run.status == "still descending":
                assert run.losses[-1] == run.losses.min()
            if "learning rate" in run.verdict:
                assert (np.diff(runs[0].losses) < 0).all()
            assert points is not scaled or "Standardise" not in run.verdict


@pytest.mark.parametrize(
    "settings, status",
    [
        ({}, "still descending"),
        ({"learning_rate": 5, "steps": 1000}, "converged"),
        ({"learning_rate": 1e-5, "tolerance": 1e-4}, "still descending"),
        ({"learning_rate": 20}, "oscillating"),
        ({"learning_rate": 30, "lam": 10}, "diverged"),
        ({"learning_rate": 1e300, "lam": 1000}, "diverged"),
        ({"steps": 0}, "still descending"),
    ],
)
def test_verdicts(chips, settings, status):
    X = map_features(chips.points, 2)
    run = gradient_descent(X, chips.labels, **settings)
    assert run.status == status
    assert run.verdict.lower().startswith(status)
    assert run.converged == (status == "converged")
    assert run.losses[-1] == approx(loss(run.theta, X, chips.labels, settings.get("lam", 0.1)))
    assert np.isfinite(run.losses).all()


def test_descent_on_separable_data_has_no_optimum():
    assert gradient_descent([[1, -1], [1, 1]], [0, 1], lam=0).status == "no finite optimum"


def test_hopping_between_equal_losses_is_oscillation():
    X = [[1, 1], [1, -1]]
    assert gradient_descent(X, [1, 0], lam=1, learning_rate=3.5).status == "oscillating"


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_safe_learning_rate_never_raises_the_loss(name):
    data = load_dataset(name)
    X = map_features(data.points, 3)
    run = gradient_descent(X, data.labels, 1, 0.999 * safe_learning_rate(X, 1))
    assert (np.diff(run.losses) <= 1e-15).all()


def test_the_gradient_vanishes_at_the_optimum(chips):
    X = map_features(chips.points, 6)
    assert abs(gradient(newton(X, chips.labels, 1).theta, X, chips.labels, 1)).max() < 1e-9


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"learning_rate": 0}, "positive"),
        ({"steps": 2.5}, "steps"),
        ({"steps": 10**9}, "1,000,000"),
        ({"y": [1, 1]}, "one class"),
    ],
)
def test_bad_settings_name_their_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        gradient_descent(**{"X": [[1, 0], [1, 1]], "y": [0, 1]} | change)


def test_a_descent_that_has_run_away_is_not_carried_on(chips, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "helpers.solvers.descent.gradient", lambda *a: calls.append(1) or 1e9 + 0 * a[0]
    )
    run = gradient_descent(map_features(chips.points, 2), chips.labels, steps=100_000)
    assert run.status == "diverged" and run.steps == 1 and len(calls) < 1000


@pytest.mark.parametrize("kind", KINDS)
def test_a_guess_does_not_change_the_optimum(kind):
    data, rng = awkward(kind, 0), np.random.default_rng(0)
    X = map_features(learn_scaling(data.points)(data.points), 3)
    best = newton(X, data.labels, 0.1)
    for size in (0.01, 1, 1000):
        run = newton(X, data.labels, 0.1, guess=best.theta + rng.normal(0, size, X.shape[1]))
        assert run.converged and run.theta == approx(best.theta, abs=1e-5)
    with pytest.raises(ValueError, match="one weight per column"):
        newton(X, data.labels, guess=[0])


def test_losses_are_written_as_in_a_book():
    written = [format_loss(value) for value in (0.5, 3124.4, 1.64e12, np.inf)]
    assert written == ["0.500", "3,124", "1.6 × 10¹²", "inf"]
