"""Named columns, constant columns and repeated columns: none may change a result in silence."""

import csv

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import expit

from helpers import (
    Dataset,
    cross_validate,
    evaluate,
    fit,
    learn_scaling,
    load_dataset,
    map_features,
    newton,
)
from helpers.saving import save_predictions
from tests.awkward import KINDS, awkward


@pytest.fixture
def birds():
    data = load_dataset("penguins")
    return pd.DataFrame(data.points, columns=["length", "depth"]), data.labels


def test_named_columns_are_matched_by_name(birds, tmp_path):
    frame, labels = birds
    data, swapped = Dataset(frame, labels), frame.assign(who="bird")[["who", "depth", "length"]]
    assert data.feature_names == ("length", "depth")
    model, other = fit(data), Dataset(frame[["depth", "length"]], labels)
    expected = model.probability(frame.to_numpy())
    assert model.probability(swapped) == approx(expected)
    assert learn_scaling(frame)(swapped) == approx(model.scaling(frame))
    assert evaluate(model, other).loss == evaluate(model, data).loss
    path = save_predictions(model, other, swapped, tmp_path / "p")
    header, first, *_ = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert header[:2] == ["length", "depth"]
    assert list(map(float, first[:3])) == approx([*frame.iloc[0], expected[0]])


@pytest.mark.parametrize("names", [["length", "width"], ["depth", "depth"], ["length"]])
def test_other_names_are_refused(birds, names):
    with pytest.raises(ValueError, match="fitted on the columns 'length', 'depth'"):
        fit(Dataset(*birds)).predict(pd.DataFrame([[1.0] * len(names)], columns=names))


def test_columns_with_no_names_go_by_position(birds):
    frame, labels = birds
    named, bare = Dataset(frame, labels), Dataset(pd.DataFrame(frame.to_numpy()), labels)
    assert bare.feature_names == ("x₁", "x₂")
    assert evaluate(fit(named), bare).loss == evaluate(fit(bare), named).loss


@pytest.mark.parametrize("lam", [0, 0.1])
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("kind", ["shares", "a tenth", "zero"])
def test_a_constant_column_has_no_effect_at_any_value(kind, degree, lam):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 1))
    y = rng.random(300) < expit(x[:, 0])
    shares = rng.dirichlet([1] * 5, 300).sum(axis=1)
    assert np.ptp(shares) > 0
    column = {"shares": shares, "a tenth": np.full(300, 0.1), "zero": np.zeros(300)}[kind]
    model, alone = fit(Dataset(np.c_[x, column], y), degree, lam), fit(Dataset(x, y), degree, lam)
    assert model.probability([[1, 1.0001], [1, 0.09], [1, 1e6]]) == approx(
        alone.probability([[1]])[0]
    )


def test_one_hot_columns_give_the_odds_ratio_of_their_table():
    counts = [233, 81, 109, 468]
    first, y = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    run = newton(map_features(np.c_[first, 1 - first], 1), y, lam=0)
    assert np.exp(run.theta[1:]) == approx([233 / 81 / (109 / 468), 1])
    assert run.converged and run.verdict.endswith(
        "Column 2 of X repeats earlier ones, so its weight is 0."
    )
    assert "repeat" not in newton(map_features(np.c_[first, 1 - first], 1), y, lam=1).verdict


@pytest.mark.parametrize("kind", KINDS)
def test_the_later_of_dependent_columns_gets_no_weight(kind):
    data = awkward(kind, 1)
    X = map_features(data.points, 1)
    a, b = data.points.T
    wider = np.c_[X[:, :2], 0.1 * X[:, 0], 3 * a - 7, b, a + b / 3]
    run = newton(wider, data.labels, 0)
    assert run.repeated == (2, 3, 5) and not run.theta[[2, 3, 5]].any()
    assert run.theta[[0, 1, 4]] == approx(newton(X, data.labels, 0).theta, rel=1e-6)


def test_cross_validation_ignores_a_repeated_column():
    data = load_dataset("cancer")
    twice = Dataset(np.c_[data.points, data.points.sum(axis=1)], data.labels)
    assert cross_validate(twice, [1], [0]).mean_loss == approx(
        cross_validate(data, [1], [0]).mean_loss
    )
