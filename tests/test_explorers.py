import gc
from io import BytesIO
from itertools import product

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pytest import approx

from helpers import synthetic
from helpers.classifier import fit
from helpers.datasets import BUILT_IN, Dataset, load_dataset
from helpers.explorers import playground, threshold_explorer
from helpers.explorers.experiment import OPTIMUM, PRESETS, Experiment
from helpers.features import map_features
from tests.gallery import EXPLORERS


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return False, True
    if hasattr(control, "options"):
        return control._options_values[0], control._options_values[-1]
    return control.min, control.max


def pixels(explorer):
    return np.asarray(Image.open(BytesIO(explorer.image.value)), dtype=float)


def visit(explorer, **values):
    explorer.set(**values)
    assert explorer.failure is None, (values, explorer.text)
    assert "nan" not in explorer.text
    assert pixels(explorer)[60:330, 100:370].std() > 3, values


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_corner_draws_and_every_control_matters(name):
    explorer = EXPLORERS[name]()
    opening, controls = explorer.values, dict(explorer.controls)
    controls.pop("dataset", None)
    for corner in product(*map(ends, controls.values())):
        visit(explorer, **dict(zip(controls, corner, strict=True)))
    for key, control in controls.items():
        explorer.set(**opening)
        before, seen = explorer.image.value, set()
        for value in ends(control):
            control.value = value
            seen.add(explorer.image.value)
        assert seen - {before}, key
        assert getattr(control, "continuous_update", True)


@pytest.mark.parametrize("dataset", BUILT_IN)
def test_every_data_set_at_the_main_corners(dataset):
    explorer = playground(load_dataset(dataset))
    assert explorer.values["dataset"] == dataset
    assert explorer.text.split("\n")[1].startswith(("Converged", "Still descending"))
    for lam, rate, degree, scaled in product((0, 1000), (0.001, 100), (1, 12), (False, True)):
        visit(explorer, lam=lam, learning_rate=rate, degree=degree, standardise=scaled)


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_live_picture_is_as_sharp_as_the_still(name):
    explorer = EXPLORERS[name]()
    data, metadata = explorer._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data and metadata["image/png"]["alt"]
    still = np.asarray(Image.open(BytesIO(data["image/png"])))[..., :3]
    assert np.sqrt(np.mean((pixels(explorer) - still) ** 2)) < 2  # of 255


def test_explorers_share_nothing_and_leak_no_figure(chips):
    one, other = playground(chips), playground(chips)
    before = other.image.value
    gc.collect()
    figures = sum(type(thing) is Figure for thing in gc.get_objects())
    for name in BUILT_IN:
        one.set(dataset=name, degree=3)
    assert (other.image.value, other.values["degree"]) == (before, 2)
    assert sum(type(thing) is Figure for thing in gc.get_objects()) <= figures
    one.reset()
    assert one.image.value == before


def test_a_failure_is_a_sentence_and_passes(chips):
    explorer = playground(Dataset(chips.points * 1e18, chips.labels))
    explorer.set(standardise=False, degree=12)
    assert "too large" in explorer.caption.value and pixels(explorer).std() > 3
    visit(explorer, standardise=True)


def reproduce(explorer, **names):
    exec(explorer.code, names)
    return names


@pytest.mark.parametrize(
    "values",
    [{}, {"solver": OPTIMUM, "lam": 0}, {"dataset": "cancer", "progress": 40, "degree": 3}],
)
def test_the_code_reproduces_the_weights_on_show(values):
    explorer = playground()
    explorer.set(**values)
    bars = explorer.figure.axes[2].lines[1].get_ydata()[1::3]
    assert np.sinh(bars) / 2 == approx(reproduce(explorer)["theta"])


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_optimum_does_not_depend_on_where_the_slider_has_been(name):
    experiment = Experiment(load_dataset(name))
    for lam in [1e-4, 1000, 0, 0.01, 0.015, 1e-4, 0, 30]:
        warm, cold = experiment.target(10, True, lam), experiment.optimum(10, True, lam)
        assert warm.status == cold.status
        assert warm.losses[-1] == approx(cold.losses[-1], abs=1e-9)
        assert warm.theta == approx(cold.theta, abs=0.01)


def test_presets_do_what_their_names_say():
    explorer, runs, accuracy = playground(load_dataset("penguins")), {}, {}
    for name in PRESETS:
        explorer.preset.value = name
        state = reproduce(explorer)
        run, held = state["run"], state["held_out"]
        assert explorer.preset.value == name and run.verdict in explorer.text
        model = fit(state["train"], explorer.values["degree"], explorer.values["lam"])
        scaled = explorer.values["standardise"]
        X_held = model.features(held.points) if scaled else map_features(held.points, model.degree)
        runs[name] = run
        accuracy[name] = [
            np.mean((X @ run.theta > 0) == part.labels)
            for X, part in [(state["X"], state["train"]), (X_held, held)]
        ]
    assert all(runs[name].converged for name in ("underfit", "good fit", "overfit"))
    assert max(accuracy["underfit"]) < 0.6 and min(accuracy["good fit"]) > 0.8
    assert accuracy["overfit"][0] > 0.97 and accuracy["overfit"][1] < accuracy["good fit"][1] - 0.1
    assert runs["too slow"].status == "still descending" and runs["too slow"].losses[-1] > 0.65
    assert (runs["oscillating"].status, runs["diverging"].status) == ("oscillating", "diverged")
    explorer.set(degree=5)
    assert explorer.preset.value is None
    explorer.reset()
    assert explorer.values == explorer.opening


def test_defaults_suit_own_data_in_any_units_and_size():
    points, labels = synthetic.chips(40_000)
    data = Dataset(points * [1e7, 3e4] + [1.7e9, 5e4], labels)
    explorer = playground(data)
    assert "Converged" in explorer.text
    assert len(reproduce(explorer, data=data)["X"]) == 30_000


def test_the_main_sliders_are_named_and_lambda_reaches_zero():
    lam, rate, degree = playground().children[0].children
    assert "λ" in lam.description and "learning rate" in rate.description
    assert "degree" in degree.description and ends(degree) == (1, 12) and ends(lam)[0] == 0


def test_the_threshold_moves_the_boundary_and_names_stay_text(chips):
    data = Dataset(chips.points, chips.labels, class_names=(r"$\no$", "<b>yes</b>"))
    model = fit(data)
    explorer = threshold_explorer(model, data)
    visit(explorer, threshold=0.8)
    assert model.probability(explorer.figure.axes[0].lines[0].get_xydata()) == approx(0.8, abs=2e-3)
    assert "&lt;b&gt;yes" in explorer.caption.value
