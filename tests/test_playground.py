from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.metrics import log_loss

import __main__
from helpers import synthetic
from helpers.datasets import BUILT_IN, Dataset, load_dataset
from helpers.explorers import playground
from helpers.explorers.experiment import DESCENT, OPTIMUM, Experiment
from helpers.explorers.full_playground import PRESETS
from helpers.features import map_features
from helpers.plots.style import GREEN, PURPLE
from helpers.solvers import gradient_descent
from helpers.validation import split
from tests.pictures import curves, labelled, rises, texts_outside, tick_names


def bars(explorer):
    return explorer.figure.axes[2].collections[0].get_paths()[0].vertices[1::4, 1]


def test_each_panel_shows_the_run(chips):
    train, held_out = split(chips)
    run = gradient_descent(map_features(train.points, 2), train.labels, 0.1, 1)
    explorer = playground(chips)
    plane, losses, weights = explorer.figure.axes
    for theta, look in [(run.theta, {"lw": 2.2}), (run.optimum.theta, {"ls": "--"})]:
        [curve] = curves(plane, **look)
        assert map_features(curve, 2) @ theta == approx(0, abs=0.005)
    assert curves(losses, color=GREEN, lw=2)[0][:, 1] == approx(run.losses)
    unseen = expit(run.thetas[::100] @ map_features(held_out.points, 2).T)
    expected = [log_loss(held_out.labels, h) for h in unseen]
    assert curves(losses, color=PURPLE, lw=2)[0][::100, 1] == approx(expected)
    assert curves(losses, ls="--")[0][:, 1] == approx(run.optimum.losses[-1])
    assert bars(explorer) == approx(run.theta) and tick_names(weights.xaxis)[4] == "x₁x₂"
    assert all(rises(ax) == (True, True) for ax in explorer.figure.axes)
    assert weights.get_yscale() == "linear"


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_data_set_at_the_main_corners_stays_inside_its_axes(name):
    explorer = playground(load_dataset(name))
    assert explorer.values["dataset"] == name
    assert explorer.text.split("\n")[2].startswith(("Converged", "Still descending"))
    for scaled, lam, rate, degree in product((False, True), (0, 1000), (0.001, 100), (1, 12)):
        explorer.set(lam=lam, learning_rate=rate, degree=degree, standardise=scaled)
        assert "cannot be drawn" not in explorer.text and "nan" not in explorer.text
        _, losses, weights = explorer.figure.axes
        assert max(curve[:, 1].max() for curve in curves(losses)) <= losses.get_ylim()[1]
        assert np.abs(bars(explorer)).max() <= weights.get_ylim()[1]


@pytest.mark.parametrize("solver", [DESCENT, OPTIMUM])
@pytest.mark.parametrize("name, scaled", [("chips", False), ("spiral", True), ("cancer", False)])
def test_a_picture_does_not_depend_on_where_the_slider_has_been(name, scaled, solver):
    setting = {"degree": 6, "standardise": scaled, "solver": solver, "progress": 30}
    travelled = playground(load_dataset(name)).set(**setting)
    for lam in (1000, 0.001, 0, 0.002, 0.003):
        direct = playground(load_dataset(name)).set(**setting, lam=lam)
        assert travelled.set(lam=lam).text == direct.text
        for ours, theirs in zip(travelled.figure.axes, direct.figure.axes, strict=True):
            for line, other in zip(curves(ours), curves(theirs), strict=True):
                np.testing.assert_allclose(line, other, rtol=1e-4, atol=1e-5)


def test_a_step_of_lam_on_unscaled_data_starts_from_the_last_optimum():
    experiment = Experiment(load_dataset("cancer"), standardise=False)
    first, second = (experiment.run(DESCENT, 9, lam, 1, 10)[0].optimum for lam in (1, 1.5))
    assert first.converged and second.converged and second.steps < 10 < first.steps


def paste(explorer, capsys, **names):
    """Run the code as a cell would. It must print the scores on show, and define one name."""
    before = dict(names)
    *body, last = explorer.code.splitlines()
    exec("\n".join(body), names)
    theta = eval(last, names)
    assert set(names) - set(before) == {"__builtins__", "repeat_playground"}
    *printed, J = capsys.readouterr().out.splitlines()
    assert f" {J.removeprefix('J, with the penalty: ')}" in explorer.text.splitlines()[2]
    for line, score in zip(printed, explorer.text.splitlines()[:2], strict=True):
        assert line.endswith(f"({score.split(': ')[1].replace(' right', ')')}")
    assert theta == approx(bars(explorer))


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"solver": OPTIMUM, "lam": 0},
        PRESETS["diverging"],
        {"dataset": "cancer", "progress": 40, "degree": 3},
        {"dataset": "moons", "points": 500, "noise": 2.25, "sample": 3},
    ],
)
def test_the_code_repeats_what_is_on_show(values, capsys):
    paste(playground().set(**values), capsys)


def test_the_code_uses_the_rows_that_the_playground_was_given(chips, capsys, monkeypatch):
    train = split(chips)[0]
    monkeypatch.setattr(__main__, "my_rows", train, raising=False)
    paste(playground(train), capsys, my_rows=train, data=chips)


def test_presets_do_what_their_names_say():
    explorer, texts = playground(load_dataset("penguins")), {}
    for name in PRESETS:
        explorer.preset.value = name
        texts[name] = explorer.text
        assert explorer.preset.value == name and explorer.values["dataset"] == "chips"
        assert explorer.controls["learning_rate"].disabled == ("no learning rate" in texts[name])
    verdicts = [text.split("\n")[2].split()[0].strip(":") for text in texts.values()]
    assert verdicts == [*["Converged"] * 3, "Still", "Oscillating", "Diverged"]
    assert "Training: 49" in texts["underfit"] and "no learning rate" in texts["overfit"]
    assert explorer.set(progress=20).preset.value == "diverging"
    assert explorer.set(degree=5).preset.value is None
    explorer.reset()
    assert explorer.values == explorer.opening


def test_the_caption_is_about_the_step_on_show():
    explorer = playground().set(learning_rate=5)
    assert explorer.set(progress=0).text.endswith("Step 0 of 400: J is 0.693.")
    assert "Converged: after 400" in explorer.set(progress=100).text


def points_of(explorer):
    return np.vstack([line.get_xydata() for line in explorer.figure.axes[0].lines[:4]])


def test_noise_keeps_the_points_and_a_fresh_sample_does_not(chips):
    explorer = playground()
    usual, text = np.sort(points_of(explorer), axis=0), explorer.text
    assert np.sort(points_of(explorer.set(noise=0)), axis=0) == approx(usual, abs=1e-5)
    assert explorer.text != text
    explorer.fresh.click()
    assert np.sort(points_of(explorer), axis=0) != approx(usual, abs=1e-5)
    assert len(points_of(explorer.set(points=500))) == 500
    assert not explorer.fresh.disabled and explorer.set(dataset="penguins").fresh.disabled


def test_a_pinned_boundary_stays_while_the_next_moves():
    explorer = playground()
    [first] = curves(explorer.figure.axes[0], lw=2.2)
    explorer.pin.value = True
    [pinned] = curves(explorer.set(degree=1).figure.axes[0], color=GREEN)
    assert pinned == approx(first)
    assert "pinned" in [text.get_text() for text in explorer.figure.subfigs[0].legends[0].texts]
    assert not curves(explorer.set(dataset="moons").figure.axes[0], color=GREEN)
    assert not explorer.pin.value
    explorer.pin.value = True
    assert labelled(explorer.figure.axes[0], "pinned")
    explorer.reset()
    assert not curves(explorer.figure.axes[0], color=GREEN)


def test_in_the_overfit_preset_both_loss_curves_can_be_read():
    ax = playground().set(**PRESETS["overfit"]).figure.axes[1]
    for colour in (GREEN, PURPLE):
        [curve] = curves(ax, color=colour, lw=2)
        heights = (ax.transData - ax.transAxes).transform(curve)[:, 1]
        assert heights.min() > 0.05 and np.ptp(heights) > 0.2


@pytest.mark.parametrize("names", [("a", "b"), ("a very long name for a column " * 3,) * 2])
def test_every_data_set_fits_the_layout_that_another_made(chips, names):
    own = Dataset(chips.points * 3 + 4, chips.labels, names, ("no", "yes"))
    explorer = playground(own)
    opening = explorer.frame(explorer.position)
    for name in BUILT_IN:
        figure = explorer.set(dataset=name, points=1000, steps=10).figure
        plane, data = figure.axes[0], load_dataset(name)
        assert (plane.get_xlabel(), plane.get_ylabel()) == data.feature_names
        [legend] = figure.subfigs[0].legends
        assert tuple(text.get_text() for text in legend.texts[:2]) == data.class_names
        assert not texts_outside(figure) and legend.get_window_extent().y0 > plane.bbox.y1
    explorer.reset()
    explorer.refresh()
    assert explorer.frame(explorer.position) == opening


def test_defaults_suit_own_data_in_any_units_and_size():
    points, labels = synthetic.chips(40_000)
    assert "Converged" in playground(Dataset(points * [1e7, 3e4] + [1.7e9, 5e4], labels)).text
    with pytest.raises(ValueError, match="needs two features"):
        playground(load_dataset("cancer30"))


def test_the_main_sliders_are_named_and_lambda_reaches_zero():
    lam, rate, degree = playground().children[0].children
    assert "λ" in lam.description and "learning rate" in rate.description
    assert "degree" in degree.description and (degree.min, degree.max) == (1, 12)
    assert lam.options[0][1] == 0
