import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import synthetic, validation
from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate
from helpers.validation import assign_folds, cross_validate, split


def pipeline(degree, lam):
    regression = LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(
        StandardScaler(), PolynomialFeatures(degree, include_bias=False), regression
    )


@pytest.mark.parametrize("name", ["chips", "penguins", "cancer"])
def test_fit_and_evaluate_agree_with_scikit_learn(name):
    train, held = split(load_dataset(name))
    model, peer = fit(train, 3, 0.5), pipeline(3, 0.5).fit(train.points, train.labels)
    expected = peer.predict_proba(held.points)[:, 1]
    assert model.probability(held.points) == approx(expected, abs=1e-5)
    result = evaluate(model, held, threshold=0.3)
    assert (result.confusion == confusion_matrix(held.labels, expected >= 0.3)).all()
    assert result.loss == approx(log_loss(held.labels, expected), rel=1e-4)
    assert result.baseline == approx(1 - held.labels.mean())


@pytest.mark.parametrize("scale, shift", [(3e4, 5e4), (10, 2010), (1e7, 1.7e9), (1e-9, 0)])
def test_units_do_not_matter(chips, scale, shift):
    moved = Dataset(chips.points * scale + shift, chips.labels)
    expected = fit(chips, 6).probability(chips.points)
    assert fit(moved, 6).probability(moved.points) == approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["chips", "cancer"])
def test_cross_validation_agrees_with_scikit_learn(name):
    data, degrees, lams = load_dataset(name), [3, 1, 2], [1, 100, 0.01, 0.3, 1]
    folds = PredefinedSplit(assign_folds(data))
    options = {"X": data.points, "y": data.labels, "cv": folds, "scoring": "neg_log_loss"}
    expected = -np.array(
        [[cross_val_score(pipeline(d, lam), **options) for lam in lams] for d in degrees]
    )
    result = cross_validate(data, degrees, lams)
    np.testing.assert_allclose(result.fold_losses, expected, rtol=1e-4)
    row, column = np.unravel_index(expected.mean(axis=2).argmin(), (3, 5))
    assert result.best == (degrees[row], lams[column])


def test_warm_starts_do_not_change_the_answer(chips):
    lams = [0, *np.logspace(-4, 3, 15)]
    together = cross_validate(chips, [2, 8], lams).mean_loss
    alone = [cross_validate(chips, [2, 8], [lam]).mean_loss[:, 0] for lam in lams]
    np.testing.assert_allclose(together[:, 1:], np.transpose(alone)[:, 1:], rtol=1e-3)
    assert together[0, 0] == approx(alone[0][0], rel=1e-4)


def test_rare_and_sorted_classes_are_spread_evenly():
    points, _ = synthetic.chips(1000)
    data = Dataset(points, np.arange(1000) >= 970)
    folds = assign_folds(data, 5, seed=1)
    assert list(np.bincount(folds[data.labels == 1])) == [6] * 5
    assert (folds == assign_folds(data, 5, seed=1)).all()
    assert (folds != assign_folds(data, 5, seed=2)).any()
    train, held = split(data, 0.2)
    assert (len(held), held.labels.sum(), train.labels.sum()) == (200, 6, 24)
    assert not set(train.points[:, 0]) & set(held.points[:, 0])


def test_long_work_shows_progress_and_short_work_does_not(chips, capsys, monkeypatch):
    monkeypatch.setattr(validation, "QUIET_SECONDS", np.inf)
    cross_validate(chips, [1, 2], [1])
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(validation, "QUIET_SECONDS", -1)
    cross_validate(chips, [1, 2], [1])
    assert capsys.readouterr().out.endswith("90%\rCross-validating: 100%\n")


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda data: fit(data, 13), "1 to 12"),
        (lambda data: fit(data, 2, -1), "non-negative"),
        (lambda data: fit(data.subset(data.labels == 1)), "one class"),
        (lambda data: fit(data).predict([[0, 0]], threshold=2), "probability"),
        (lambda data: cross_validate(data, [], [1]), "at least one"),
        (lambda data: cross_validate(data, [2], [1], folds=1), "folds"),
        (lambda data: cross_validate(data, [2], [1], folds=60), "'accepted' is too small"),
        (lambda data: split(data, 1), "below 1"),
    ],
)
def test_bad_input_names_its_cause(chips, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(chips)
