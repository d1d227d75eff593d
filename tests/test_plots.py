"""nbval never compares pictures, so these read what each one shows, mostly off its pixels."""

import subprocess
import sys
from functools import partial
from io import BytesIO

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from helpers import plots, synthetic
from helpers.classifier import fit
from helpers.conics import conic_features
from helpers.datasets import Dataset, load_dataset
from helpers.features import map_features
from helpers.plots.plane import BAND_COLOURS
from helpers.solvers import gradient_descent, newton
from helpers.validation import cross_validate
from tests.pictures import colour_at, curves, labelled, rises, texts_outside, tick_names


def boundary_of(picture):
    [curve] = curves(picture.figure.axes[0], lw=2.2)
    return curve[np.isfinite(curve).all(axis=1)]


@pytest.mark.parametrize("name", ["chips", "penguins", "cancer"])
def test_the_boundary_lies_where_the_probability_is_one_half(name):
    data = load_dataset(name)
    model = fit(data, 3, 1)
    curve = boundary_of(plots.plot_model(model, data))
    assert len(curve) > 80
    assert model.probability(curve) == approx(0.5, abs=0.005)


@pytest.mark.parametrize(
    "features",
    [
        3,
        partial(conic_features, xy=True),
        lambda points: np.column_stack([np.ones(len(points)), (points**2).sum(axis=1)]),
        lambda points: np.column_stack([np.ones(len(points)), np.cos(2 * points @ [1, 0.3])]),
    ],
)
def test_the_boundary_of_bare_weights_under_any_feature_map(chips, features):
    mapped = features if callable(features) else partial(map_features, degree=features)
    theta = newton(mapped(chips.points), chips.labels).theta
    curve = boundary_of(plots.plot_boundary(chips, theta, features))
    assert len(curve) > 100
    assert expit(mapped(curve) @ theta) == approx(0.5, abs=0.002)


def test_each_place_has_the_colour_of_its_tenth_of_the_probabilities():
    data = load_dataset("penguins")
    model = fit(data, 2, 30)
    ax = plots.plot_model(model, data).figure.axes[0]
    for line in ax.lines:
        line.set_visible(False)
    tenths = 10 * model.probability(data.points)
    clear = np.abs(tenths % 1 - 0.5) < 0.3
    bands = tenths[clear].astype(int)
    assert len(set(bands)) > 6
    assert colour_at(ax, data.points[clear]) == approx(BAND_COLOURS(bands, bytes=True), abs=2)


@pytest.mark.parametrize("low, high", [(0.44, 0.46), (0.35, 0.49), (0.51, 0.62)])
def test_with_no_boundary_the_plane_is_of_one_hue_and_nowhere_white(chips, low, high):
    ends = np.log([low / (1 - low), high / (1 - high)])
    ax = plots.plot_boundary(chips, [ends.mean(), np.ptp(ends) / 4, 0], 1).figure.axes[0]
    for line in ax.lines:
        line.set_visible(False)
    red, _, blue, _ = colour_at(ax, chips.points).T
    assert ((blue - red) * np.sign(0.5 - low) > 20).all()


def test_a_model_with_no_opinion_leaves_the_plane_white(chips):
    assert not plots.plot_boundary(chips, np.zeros(3), 1).figure.axes[0].collections[0].get_paths()


def test_each_feature_is_along_the_axis_that_bears_its_name():
    data = load_dataset("penguins")
    ax = plots.plot_points(data).figure.axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("bill length (mm)", "bill depth (mm)")
    assert rises(ax) == (True, True)
    lines = [labelled(ax, name) for name in data.class_names]
    for label, line in enumerate(lines):
        assert np.array_equal(line.get_xydata(), data.points[data.labels == label])
    assert lines[0].get_marker() != lines[1].get_marker()
    for column, strip in enumerate(plots.plot_each_feature(data).figure.axes):
        assert strip.get_xlabel() == data.feature_names[column]
        values, heights = strip.lines[1].get_data()
        assert np.array_equal(values, data.points[data.labels == 1, column])
        assert heights == approx(1, abs=0.3)


def test_like_features_share_a_scale_so_that_a_circle_looks_like_one(chips):
    ax = plots.plot_points(chips).figure.axes[0]
    ax.figure.draw_without_rendering()
    across, up = np.diff(ax.transData.transform([[0, 0], [1, 1]]), axis=0)[0]
    assert across == approx(up)


def test_the_loss_curve_falls_to_the_optimum(chips):
    run = gradient_descent(map_features(chips.points, 2), chips.labels)
    [ax] = plots.plot_loss_curve(run, optimum=True).figure.axes
    assert np.array_equal(labelled(ax, "gradient descent").get_ydata(), run.losses)
    assert labelled(ax, "optimum").get_ydata()[0] == run.optimum.losses[-1]
    assert rises(ax) == (True, True)


def test_the_validation_map_shows_each_loss_in_its_cell_and_stars_the_least(chips):
    degrees, lams = [1, 2, 5, 10], [0, 0.01, 1, 100, 10_000]
    result = cross_validate(chips, degrees, lams)
    ax = plots.plot_validation_map(result).figure.axes[0]
    [star] = labelled(ax, "best").get_xydata()
    assert float(tick_names(ax.xaxis)[star[0]]) == result.best.lam
    assert int(tick_names(ax.yaxis)[star[1]]) == result.best.degree
    missing = np.isnan(result.mean_loss)
    assert labelled(ax, "no optimum").get_xydata().tolist() == [[0, 3]] and missing[3, 0]
    corners = np.argwhere(~missing)[:, ::-1] + 0.35  # clear of the markers
    expected = ax.images[0].to_rgba(result.mean_loss[~missing], bytes=True)
    assert colour_at(ax, corners) == approx(expected, abs=2)
    assert rises(ax) == (True, True)


def test_each_tile_shows_the_term_in_its_title():
    for ax in plots.plot_terms(2).figure.axes:
        top_left = ax.images[0].get_array()[-1, 0]  # x₁ = −1 and x₂ = 1
        assert top_left == (-1 if ax.get_title() in ("x₁", "x₁x₂") else 1)
        assert rises(ax) == (True, True)


def test_a_large_set_says_that_it_shows_a_sample():
    ax = plots.plot_points(Dataset(*synthetic.chips(50_000))).figure.axes[0]
    assert "a sample of 1,000 of 50,000 rows" in ax.get_legend_handles_labels()[1]
    assert sum(len(line.get_xdata()) for line in ax.lines) == 1000


def test_saving_the_figure_itself_keeps_the_legend(chips):
    picture = plots.plot_points(chips)
    picture.figure.savefig(BytesIO())
    assert [text.get_text() for text in picture.figure.legends[0].texts] == ["rejected", "accepted"]


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize(
    "plot", [plots.plot_points, plots.plot_each_feature, lambda d: plots.plot_model(fit(d), d)]
)
def test_a_plane_says_that_it_needs_two_features(plot, columns):
    data = Dataset(np.random.default_rng(0).normal(size=(20, columns)), [0, 1] * 10)
    with pytest.raises(ValueError, match=f"needs two features, and this data has {columns}"):
        plot(data)


def test_a_letter_that_no_font_has_raises_no_warning():
    code = "from helpers import datasets as d, plots; "
    code += "plots.plot_points(d.Dataset([[0, 0], [1, 1]], [0, 1], ['\\U00013000', 'b'])).render()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert b"Glyph" not in done.stderr


@pytest.mark.filterwarnings("ignore:Glyph")  # as helpers.plots asks, but pytest forgets
def test_names_stay_text(chips):
    data = Dataset(chips.points, chips.labels, (r"$\nope$", "密度"), ("_low", r"$\bad{$ 是"))
    picture = plots.plot_model(fit(data), data)
    assert picture.render().startswith(b"\x89PNG")
    assert [text.get_text() for text in picture.figure.legends[0].texts] == list(data.class_names)
    assert not texts_outside(picture.figure)


def test_arguments_in_the_wrong_order_name_the_cause(chips):
    model = fit(chips)
    with pytest.raises(ValueError, match="model must be a Classifier, from fit, not a Dataset."):
        plots.plot_model(chips, model)
    with pytest.raises(ValueError, match="must be a Run, .* not a Classifier."):
        plots.plot_loss_curve(model)
