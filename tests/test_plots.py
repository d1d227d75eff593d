"""nbval never compares pictures, so these look at what is drawn."""

from functools import partial
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from scipy.special import expit

from helpers import plots, synthetic
from helpers.classifier import fit
from helpers.conics import conic_features
from helpers.datasets import Dataset, load_dataset
from helpers.features import map_features
from helpers.plots.artists import PROBABILITY_COLOURS
from helpers.plots.panels import _highs_and_lows
from helpers.solvers import gradient_descent, newton


def boundary_of(picture):
    curve = picture.figure.axes[0].lines[0].get_xydata()
    return curve[np.isfinite(curve).all(axis=1)]


@pytest.mark.parametrize("name", ["chips", "penguins", "cancer"])
def test_the_boundary_lies_where_the_probability_is_one_half(name):
    data = load_dataset(name)
    model = fit(data, 3, 1)
    curve = boundary_of(plots.plot_model(model, data))
    assert len(curve) > 100
    assert model.probability(curve) == approx(0.5, abs=0.005)


@pytest.mark.parametrize("features", [3, partial(conic_features, xy=True)])
def test_the_boundary_of_bare_weights(chips, features):
    mapped = features if callable(features) else partial(map_features, degree=features)
    theta = newton(mapped(chips.points), chips.labels).theta
    curve = boundary_of(plots.plot_boundary(chips, theta, features))
    assert len(curve) > 100
    assert expit(mapped(curve) @ theta) == approx(0.5, abs=0.002)


def test_each_pixel_has_the_colour_of_its_probability():
    data = load_dataset("penguins")
    model = fit(data, 2, 30)
    picture = plots.plot_model(model, data)
    ax = picture.figure.axes[0]
    for line in ax.lines:
        line.set_visible(False)
    pixels = np.asarray(Image.open(BytesIO(picture.render(dpi=100))), dtype=int)
    points = data.points[::20]
    across, up = ax.transData.transform(points).astype(int).T
    expected = PROBABILITY_COLOURS(model.probability(points), bytes=True)
    assert np.abs(pixels[-1 - up, across] - expected).max() <= 6


def test_points_and_losses_are_drawn_as_they_are(chips):
    lines = plots.plot_points(chips).figure.axes[0].lines[1:]
    for label, line in enumerate(lines):
        assert np.array_equal(line.get_xydata(), chips.points[chips.labels == label])
    assert lines[0].get_marker() != lines[1].get_marker()
    run = gradient_descent(map_features(chips.points, 2), chips.labels)
    curve, level = plots.plot_loss_curve(run, optimum=True).figure.axes[0].lines
    assert np.array_equal(curve.get_ydata(), run.losses)
    assert level.get_ydata()[0] == run.optimum.losses[-1]


def test_thinning_a_loss_curve_keeps_its_spikes_and_ends():
    heights = np.ones(2001)
    heights[[150, 1777]] = 5, 0
    keep = _highs_and_lows(heights)
    assert {0, 150, 1777, 2000} <= set(keep) and keep == sorted(keep) and len(keep) < 400


def test_a_large_set_says_that_it_shows_a_sample():
    ax = plots.plot_points(Dataset(*synthetic.chips(50_000))).figure.axes[0]
    assert ax.get_title() == "a sample of 1,000 of 50,000 rows"
    assert sum(len(line.get_xdata()) for line in ax.lines) == 1000


@pytest.mark.parametrize("fonts", [plots.style.CHINESE_FONTS, []])
def test_names_stay_text_and_raise_no_warning(chips, fonts, monkeypatch):
    monkeypatch.setattr(plots.style, "CHINESE_FONTS", fonts)
    data = Dataset(chips.points, chips.labels, (r"$\nope$", "密度"), ("_low", r"$\bad{$ 是"))
    picture = plots.plot_model(fit(data), data)
    assert picture.render().startswith(b"\x89PNG")
    assert [text.get_text() for text in picture.figure.legends[0].texts] == list(data.class_names)
