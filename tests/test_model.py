import inspect

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, log_expit
from sklearn.preprocessing import PolynomialFeatures

from helpers.features import learn_scaling, map_features, powers, term_names
from helpers.model import gradient, loss, losses, sigmoid
from helpers.solvers import descend, gradient_descent, newton


def random_problem(seed):
    rng = np.random.default_rng(seed)
    X = map_features(rng.normal(size=(rng.integers(5, 60), 2)), int(rng.integers(1, 5)))
    return rng.normal(size=X.shape[1]), X, np.arange(len(X)) % 2, rng.uniform(0, 5)


@pytest.mark.parametrize("degree", [1, 2, 6, 12])
def test_columns_match_scikit_learn(chips, degree):
    expected = PolynomialFeatures(degree).fit_transform(chips.points)
    np.testing.assert_allclose(map_features(chips.points, degree), expected, rtol=1e-12)


@pytest.mark.parametrize("features, degree", [(1, 5), (3, 4), (30, 2)])
def test_any_number_of_features_matches_scikit_learn(features, degree):
    points, peer = np.random.default_rng(0).normal(size=(9, features)), PolynomialFeatures(degree)
    np.testing.assert_allclose(map_features(points, degree), peer.fit_transform(points))
    assert np.array_equal(powers(degree, features), peer.powers_)


@pytest.mark.parametrize("function", [sigmoid, loss, gradient, map_features, descend])
def test_what_a_lesson_shows_has_no_tuning_in_sight(function):
    source = inspect.getsource(function)
    assert source.startswith(f"def {function.__name__}(")
    assert not any(mark in source for mark in ("order=", "out=", "[...", "as_"))


def test_term_names():
    assert term_names(1, 11)[-1] == "x₁₁"
    assert term_names(2, ["age", "pay"])[3:] == ["age²", "age × pay", "pay²"]
    assert term_names(2) == ["1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²"]
    assert term_names(12)[-2] == "x₁x₂¹¹"


def test_scaling_leaves_a_constant_feature_finite():
    points = [[0.1, 1], [0.1, 3], [0.1, 2]]
    assert learn_scaling(points)(points)[:, 0] == approx(0, abs=1e-12)


def test_sigmoid_matches_scipy():
    z = np.linspace(-700, 700, 1401)
    np.testing.assert_allclose(sigmoid(z), expit(z), rtol=1e-13)
    assert sigmoid([-1e308, 0, 1e308]) == approx([0, 0.5, 1])


@pytest.mark.parametrize("seed", range(20))
def test_loss_matches_scipy_and_gradient_matches_finite_differences(seed):
    theta, X, y, lam = random_problem(seed)
    expected = -log_expit((2 * y - 1) * (X @ theta)).mean() + lam * sum(theta[1:] ** 2) / 2 / len(y)
    assert loss(theta, X, y, lam) == approx(expected, rel=1e-12)
    nudges = 1e-6 * np.eye(len(theta))
    slopes = [(loss(theta + e, X, y, lam) - loss(theta - e, X, y, lam)) / 2e-6 for e in nudges]
    assert gradient(theta, X, y, lam) == approx(slopes, abs=1e-6)


def test_many_losses_at_once_match_one_at_a_time():
    rng = np.random.default_rng(0)
    X, y = map_features(rng.normal(size=(9000, 2)), 2), rng.integers(2, size=9000)
    thetas = rng.normal(size=(30, 6))
    assert losses(thetas, X, y, 2) == approx([loss(theta, X, y, 2) for theta in thetas])


@pytest.mark.parametrize("score", [40, 800, 1e150])
def test_loss_is_finite_for_huge_scores(score):
    X = np.array([[1.0, 1], [1, 1]])
    assert loss([0, score], X, [0, 0], 0) == approx(score)
    assert 0 <= loss([0, score], X, [1, 1], 0) < 1e-17


def test_no_argument_is_modified():
    theta, X, y, lam = random_problem(0)
    y = y.astype(float)
    before = [array.copy() for array in (theta, X, y)]
    loss(theta, X, y, lam), gradient(theta, X, y, lam)
    gradient_descent(X, y, lam), newton(X, y, lam)
    assert all(map(np.array_equal, before, (theta, X, y), strict=True))


@pytest.mark.parametrize("function", [loss, gradient])
@pytest.mark.parametrize(
    "change, cause",
    [
        ({"theta": [[0], [0]]}, "theta must be flat"),
        ({"theta": [0, 0, 0]}, "one weight per column"),
        ({"y": [[0], [1]]}, "labels must be flat"),
        ({"y": [-1, 1]}, "0 or 1"),
        ({"y": ["a", "b"]}, "numbers"),
        ({"X": [[1, np.nan], [1, 2]]}, "NaN"),
        ({"X": [[3, 1], [1, 2]]}, "all ones"),
        ({"X": [1, 1]}, "shape"),
        ({"lam": -1}, "non-negative"),
        ({"lam": np.nan}, "lam"),
    ],
)
def test_bad_input_names_its_cause(function, change, cause):
    with pytest.raises(ValueError, match=cause):
        function(**{"theta": [0, 0], "X": [[1, 1], [1, 2]], "y": [0, 1], "lam": 0} | change)


@pytest.mark.parametrize(
    "points, degree, cause",
    [([1, 2], 2, "single point"), ([[1, 2]], 1.5, "whole number"), ([[1e30, 2]], 12, "too large")],
)
def test_bad_mapping_names_its_cause(points, degree, cause):
    with pytest.raises(ValueError, match=cause):
        map_features(points, degree)
