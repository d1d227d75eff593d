import numpy as np
import pytest
from pytest import approx
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import synthetic
from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate
from helpers.features import map_features
from helpers.model import loss
from helpers.saving import save_predictions
from helpers.validation import CrossValidation, assign_folds, cross_validate, split
from tests.awkward import KINDS, awkward


def pipeline(degree, lam):
    regression = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(
        StandardScaler(), PolynomialFeatures(degree, include_bias=False), regression
    )


@pytest.mark.parametrize("name", ["chips", "penguins", "cancer", "cancer30"])
def test_fit_and_evaluate_agree_with_scikit_learn(name):
    train, held = split(load_dataset(name))
    degree = 2 if name == "cancer30" else 3
    model, peer = fit(train, degree, 0.5), pipeline(degree, 0.5).fit(train.points, train.labels)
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


def loop_over_fit(data, degrees, lams):
    folds = assign_folds(data)

    def score(degree, lam, fold):
        model = fit(data.subset(folds != fold), degree, lam)
        return evaluate(model, data.subset(folds == fold)).loss if model.run.converged else np.nan

    return np.array([[[score(d, lam, f) for f in range(5)] for lam in lams] for d in degrees])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_cross_validation_equals_a_loop_over_fit(kind, seed):
    data, degrees, lams = awkward(kind, seed, features=1 + seed), [1, 3, 6], [1e-3, 0.1, 1, 1e3, 0]
    table = cross_validate(data, degrees, lams).fold_losses
    assert np.isfinite(table[:, :-1]).all()
    np.testing.assert_allclose(table, loop_over_fit(data, degrees, lams), rtol=1e-5)


@pytest.mark.filterwarnings("ignore")  # scikit-learn warns where it stops short
@pytest.mark.parametrize("kind", KINDS)
def test_cross_validation_equals_scikit_learn_wherever_that_converges(kind):
    data, degrees, lams, compared = awkward(kind, 10), [1, 2, 4, 6], [1e-3, 0.1, 10], 0
    table, folds = cross_validate(data, degrees, lams).fold_losses, assign_folds(data)
    for row, column, fold in np.ndindex(table.shape):
        train, held = data.subset(folds != fold), data.subset(folds == fold)
        model = fit(train, degrees[row], lams[column])
        peer = pipeline(degrees[row], lams[column]).fit(train.points, train.labels)
        theta = np.append(peer[-1].intercept_, peer[-1].coef_)
        theirs = loss(theta, model.features(train.points), train.labels, lams[column])
        assert model.run.losses[-1] < theirs + 1e-11
        if theirs < model.run.losses[-1] + 1e-11:
            margins = (2 * held.labels - 1) * peer.decision_function(held.points)
            assert table[row, column, fold] == approx(-log_expit(margins).mean(), rel=1e-4)
            compared += 1
    assert compared > 50


def test_the_grid_of_lesson_ten_on_the_cancer_data():
    train, grid = split(load_dataset("cancer"))[0], (range(1, 7), np.logspace(-3, 3, 13))
    result = cross_validate(train, *grid)
    assert result.mean_loss[5, 2] == approx(1.277, abs=5e-4)
    np.testing.assert_allclose(result.fold_losses, loop_over_fit(train, *grid), rtol=1e-5)


def test_a_setting_without_an_optimum_is_never_scored(chips):
    with pytest.raises(ValueError, match="no finite optimum"):
        cross_validate(chips, [10], [0])
    result = cross_validate(chips, [10, 2], [0])
    assert np.isnan(result.mean_loss[0, 0])
    assert result.best == result.simplest == (2, 0)
    assert "Left out: 1 of" in repr(result) and "no finite optimum" in repr(result)


def test_the_simplest_is_within_one_standard_error():
    means = np.array([[0.30, 0.5], [0.42, 0.9], [0.9, 0.39]])
    result = CrossValidation(
        [5, 1, 2], [0.1, 1], means[:, :, None] + [-0.1, 0.1]
    )  # an error of 0.1
    assert (result.best, result.simplest) == ((5, 0.1), (2, 1))


def test_thirty_features_beat_two():
    scores = []
    for data in map(load_dataset, ["cancer", "cancer30"]):
        folds, right = assign_folds(data), 0
        for fold in range(5):
            model = fit(data.subset(folds != fold), 1, 1)
            right += evaluate(model, data.subset(folds == fold)).confusion.trace()
        scores.append(right / len(data))
    assert scores == approx([0.90, 0.98], abs=0.01)


def test_predictions_are_saved_for_any_number_of_features(tmp_path):
    data = Dataset([[1], [2], [3], [4]], [0, 1, 0, 1], ["dose"], ["ill", "well"])
    path = save_predictions(fit(data, 1), data, [[2.5], [-9]], tmp_path / "doses")
    header, middle, low = (line.split(",") for line in path.read_text("utf-8-sig").splitlines())
    assert header == ["dose", "probability of well", "predicted"]
    assert (float(middle[1]), low[0], low[2]) == (approx(0.5), "-9.0", "ill")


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
        (lambda data: split(data, seed="a"), "seed"),
        (lambda data: fit(Dataset(data.points * 1e200, data.labels)), "Change its units"),
        (lambda data: split("chips"), "must be a Dataset"),
        (lambda data: fit("chips"), "must be a Dataset, from load_dataset"),
        (lambda data: evaluate(data, fit(data)), "must be a Classifier, from fit"),
        (lambda data: evaluate(fit(data), data.points), "must be a Dataset"),
        (lambda data: evaluate(fit(data), load_dataset("cancer30")), "fitted on the columns"),
        (lambda data: cross_validate(data, 3, [1]), "degrees must be a list"),
        (lambda data: cross_validate(data, [3], 1.0), "lams must be a list"),
        (lambda data: cross_validate(data.points, [3], [1]), "must be a Dataset"),
        (lambda data: fit(load_dataset("cancer30"), 12), "2,500 columns"),
        (lambda data: cross_validate(load_dataset("cancer30"), [1, 3], [1]), "5,456 columns"),
        (lambda data: map_features(np.ones((250_000, 30)), 2), "100,000,000 numbers"),
    ],
)
def test_bad_input_names_its_cause(chips, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(chips)
