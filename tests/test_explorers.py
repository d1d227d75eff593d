"""The mechanism, and what each explorer's panels show."""

import re
import subprocess
import sys
from itertools import count, product
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib import rcParams
from pytest import approx
from sklearn.metrics import confusion_matrix

from coursekit.explorers import screen
from coursekit.explorers.controls import stops_of
from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate
from helpers.explorers import Explorer, playground, slider, threshold_explorer
from helpers.plots import plot_model
from helpers.plots.style import GREEN, PURPLE
from helpers.validation import split
from tests.gallery import EXPLORERS
from tests.pictures import curves, labelled, rises, texts_outside, tick_names

each_explorer = pytest.mark.parametrize("name", EXPLORERS)


def frame(explorer, **values):
    made = explorer.set(**values).frame(explorer.position)
    assert made["panels"] and "nan" not in explorer.text, (values, explorer.text)
    return made


def ends(explorer):
    """The first and last stop of each control on show; the playground's fold has its own tests."""
    return {name: (s.values[0], s.values[-1]) for name, s in list(explorer.stops.items())[:5]}


@each_explorer
def test_every_corner_draws_whole_and_every_control_matters(name):
    explorer = EXPLORERS[name]()
    opening, corners = frame(explorer), ends(explorer)
    for number, corner in enumerate(product(*corners.values())):
        frame(explorer, **dict(zip(corners, corner, strict=True)))
        assert number % 3 or not texts_outside(explorer.figure), corner
    for key, values in corners.items():
        frames = [frame(explorer, **explorer.opening | {key: value}) for value in values]
        assert any(one["panels"] != opening["panels"] for one in frames), key


@each_explorer
def test_a_frame_does_not_depend_on_where_the_controls_have_been(name):
    wandering, rng = EXPLORERS[name](), np.random.default_rng(0)
    rest = wandering.position[4:]
    counts = [len(stops.values) for stops in wandering.stops.values()][:4]
    positions = [(*map(int, rng.integers(counts)), *rest) for _ in range(8)]
    frames = [wandering.frame(position) for position in positions]
    other = EXPLORERS[name]()
    assert [other.frame(position) for position in positions[::-1]] == frames[::-1]


def svg_of(made):
    body = "".join(made["svg"][name] for panel in made["panels"] for name in panel["layers"])
    return ElementTree.fromstring(f'<svg xmlns:xlink="x">{body}</svg>')


def test_the_svg_has_real_text_and_needs_nothing_from_outside_itself():
    before = dict(rcParams)
    made = frame(EXPLORERS["threshold"]())
    svg = svg_of(made)
    assert {"test 1", "accepted", "43", "false alarms"} <= {text.text for text in svg.iter("text")}
    assert not [*svg.iter("style"), *svg.iter("image")]
    assert len([*svg.iter("marker")]) == 2  # one for each class, not an element for each point
    for name, layer in made["svg"].items():
        ids = set(re.findall(r' id="(.*?)"', layer))
        assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', layer)) <= ids
        assert all(name in one for one in ids)
    assert dict(rcParams) == before


def test_the_examples_in_the_docs():
    page = (Path(__file__).parents[1] / "docs/explorers.md").read_text("utf-8")
    still, moving = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(still, names := {})
    assert names["picture"].render()
    exec(moving.replace("\nExplorer(", "\nmade = Explorer("), names)
    assert names["made"].set(slope=-2).text == "At x = 1 the probability is 0.12."
    assert len(names["made"].figure.axes[0].lines) == 1


def adds(ax):
    return lambda height: str(ax.plot([0, 1], [0, height]) and height)


def changes(ax):
    [line] = ax.plot([0, 1], [0, 1])
    return lambda height: str(line.set_ydata([0, height]))


def clears(ax):
    return lambda height: str(ax.clear() or ax.bar([0, 1], [1, height]))


@pytest.mark.parametrize("stage", [adds, changes, clears])
def test_any_ordinary_way_of_drawing_moves_the_picture(stage):
    explorer = Explorer("A line.", stage, {"height": slider("height", 1, 0, 1, 0.5)})
    assert len({str(frame(explorer, height=h)["panels"]) for h in (1, 0.5, 0)}) == 3


def test_axes_hold_still_until_the_data_leaves_them():
    explorer = Explorer("A line.", adds, {"height": slider("height", 1, 0, 5, 0.5)})
    tops = [explorer.set(height=h).figure.axes[0].get_ylim()[1] for h in (1, 0.5, 5, 0.5)]
    assert tops == approx([1.05, 1.05, 5.25, 1.05])


def test_faults_are_named(chips):
    with pytest.raises(ValueError, match="A Text cannot be a control"):
        Explorer("A line.", adds, {"height": widgets.Text()})
    with pytest.raises(TypeError, match="tall"):
        Explorer("A line.", adds, {"tall": slider("tall", 1, 0, 1, 0.5)})
    explorer = playground(Dataset(chips.points * 1e18, chips.labels))
    assert "too large" in explorer.set(standardise=False, degree=12).text
    frame(explorer, standardise=True)


def test_a_log_slider_is_told_what_to_use():
    with pytest.raises(ValueError, match="FloatLogSlider cannot be a control.*stepped_slider"):
        Explorer("A line.", adds, {"height": widgets.FloatLogSlider()})


def test_stops_have_the_labels_that_their_control_shows():
    assert stops_of(slider("x", 0, -0.2, 0.1, 0.1)).labels == ["-0.2", "-0.1", "0.0", "0.1"]
    for options in ({"one": 1, "two": 2}, [("one", 1), ("two", 2)]):
        assert stops_of(widgets.Dropdown(options=options))[:2] == ([1, 2], ["one", "two"])
    assert stops_of(widgets.RadioButtons(options=["no", "ok"]))[:2] == (["no", "ok"],) * 2


@pytest.mark.parametrize(
    "add",
    [
        lambda ax: ax.twinx(),
        lambda ax: ax.figure.colorbar(ax.scatter([0], [0], c=[1])),
        lambda ax: ax.inset_axes((0, 0, 0.3, 0.3)),
    ],
)
def test_axes_made_in_draw_get_a_true_error_and_do_not_pile_up(add):
    def stage(ax):
        return lambda n: str(n and add(ax))

    with pytest.raises(ValueError, match="Make it once, in the stage"):
        Explorer("A line.", stage, {"n": slider("n", 1, 0, 2, 1)})
    explorer = Explorer("A line.", stage, {"n": slider("n", 0, 0, 2, 1)})
    assert "Make it once, in the stage" in explorer.set(n=1).text
    assert len(explorer.set(n=0).figure.axes) == 1


def test_the_legend_follows_the_labels_and_never_covers_the_panel():
    def stage(ax):
        def draw(n):
            for line in range(int(n)):
                ax.plot([0, 1], [0, line], label=f"line {line} of {n:g}")

        return draw

    explorer = Explorer("Lines.", stage, {"n": slider("n", 1, 0, 9, 1)})
    opening = frame(explorer)
    for n in (2, 9, 0, 3):
        words = [text.text for text in svg_of(frame(explorer, n=n)).iter("text")]
        assert {w for w in words if "line" in w} == {f"line {i} of {n}" for i in range(n)}
        [column] = explorer.figure.subfigs
        assert all(key.get_window_extent().y0 > column.axes[0].bbox.y1 for key in column.legends)
    explorer.refresh()
    assert frame(explorer, n=1) == opening


def test_a_control_that_the_stage_names_sets_the_stage_again():
    def stage(ax, title):
        ax.set_title(title)
        return adds(ax)

    controls = {"title": widgets.Dropdown(options=["a", "b"]), "height": slider("h", 1, 0, 1, 1)}
    assert Explorer("A line.", stage, controls).set(title="b").figure.axes[0].get_title() == "b"


def test_the_explorers_load_no_table_reader():
    code = "import sys; from helpers.explorers import sketchpad; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_confusion_matrix_has_truth_down_the_side(chips):
    model = fit(chips)
    explorer = threshold_explorer(model, chips).set(threshold=0.8)
    plane, table = explorer.figure.axes
    [boundary] = curves(plane, lw=2.2)
    assert model.probability(boundary) == approx(0.8, abs=2e-3)
    assert (table.get_xlabel(), table.get_ylabel()) == ("predicted", "truth")
    columns, rows = tick_names(table.xaxis), tick_names(table.yaxis)
    shown = {
        (rows[text.get_position()[1]], columns[text.get_position()[0]]): int(text.get_text())
        for text in table.texts[::2]
    }
    counts = confusion_matrix(chips.labels, model.probability(chips.points) >= 0.8).ravel()
    assert shown == dict(zip(product(chips.class_names, repeat=2), counts, strict=True))
    assert table.texts[3].get_text() == "false alarms" and table.texts[2].get_text() == str(
        counts[1]
    )
    assert "no boundary" not in explorer.text and "no boundary" in explorer.set(threshold=0.99).text


def test_a_model_meets_the_columns_by_name_in_any_order():
    data = load_dataset("penguins")
    swapped = Dataset(data.points[:, ::-1], data.labels, data.feature_names[::-1], data.class_names)
    model = fit(data)
    assert frame(threshold_explorer(model, swapped)) == frame(threshold_explorer(model, data))
    assert plot_model(model, swapped, swapped).render() == plot_model(model, data, data).render()


def test_the_threshold_works_on_any_number_of_features():
    data = load_dataset("cancer30")
    model = fit(data, 1, 1)
    strips = threshold_explorer(model, data).set(threshold=0.3).figure.axes[0]
    assert strips.lines[1].get_xdata() == approx(model.probability(data.points[data.labels == 1]))
    assert labelled(strips, "threshold").get_xdata()[0] == 0.3


@pytest.mark.parametrize("make", [playground, lambda data: threshold_explorer(fit(data), data)])
def test_long_names_and_large_numbers_are_whole_and_stay_text(chips, make):
    classes = ("did not buy the <b>extended</b> plan", r"bought $\it$ within the first year")
    data = Dataset(chips.points * 7e4 + 8e4, chips.labels, ("salary", "savings"), classes)
    explorer = make(data)
    words = " ".join(text.text for text in svg_of(frame(explorer)).iter("text"))
    assert "150000" in words and all(name in words for name in classes)
    assert not texts_outside(explorer.figure)


def test_the_validation_curves_stay_in_sight(chips):
    train, held_out = split(split(chips)[0], 1 / 3)
    ax = EXPLORERS["validation"]().set(lam=0.001).figure.axes[1]
    for part, colour in [(train, GREEN), (held_out, PURPLE)]:
        [curve] = curves(ax, color=colour, lw=2.2)
        assert curve[0] == approx([-3, evaluate(fit(train, 6, 0.001), part).loss])
        assert curve[:, 1].max() <= ax.get_ylim()[1]
    assert rises(ax) == (True, True) and tick_names(ax.xaxis)[-3] == "0.001"


def test_the_lift_names_its_axes_and_turns_them():
    explorer = EXPLORERS["lift"]()

    def places(turn):
        return {
            t.get_text(): t.get_position() for t in explorer.set(turn=turn).figure.axes[0].texts
        }

    assert {"x", "y", "height r²"} <= set(places(0))
    assert places(0)["y"] == approx(places(90)["x"])


@pytest.mark.parametrize("name", ["descent", "training", "playground"])
def test_an_ordinary_descent_fills_half_of_its_panel(name):
    explorer = EXPLORERS[name]()
    ax = explorer.set(**{"progress": 100} if name == "training" else {}).figure.axes[1]
    [curve] = curves(ax, color=GREEN, lw=2)
    assert np.ptp(curve[:, 1]) > np.ptp(ax.get_ylim()) / 2
    assert rises(ax) == (True, True) and ax.get_yscale() == "linear"


@pytest.mark.parametrize("seconds_kept_waiting, pause", [(0, (0, 0.01)), (0.2, (1, 60))])
def test_looking_ahead_gives_way_only_on_a_busy_machine(seconds_kept_waiting, pause, monkeypatch):
    clock, pauses = SimpleNamespace(now=0), []

    def frame(position):
        clock.now += 0.02 + seconds_kept_waiting
        return {"svg": {}}

    work = count(step=0.02)
    fake_time = SimpleNamespace(monotonic=lambda: clock.now, thread_time=work.__next__)
    loop = SimpleNamespace(call_later=lambda delay, _: pauses.append(delay))
    monkeypatch.setattr(screen, "time", fake_time)
    monkeypatch.setattr(screen.asyncio, "get_running_loop", lambda: loop)
    shown = screen.Screen("", {}, frame)
    shown._receive(None, {"want": [[0], [1]], "have": []}, None)
    shown._send_one()
    assert pauses[0] == 0  # the frame that is waited for is never put off
    assert pause[0] < pauses[1] < pause[1]
