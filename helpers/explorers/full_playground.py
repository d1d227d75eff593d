"""The playground: every setting of the course on one screen."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import button, menu, row, slider, stepped_slider
from coursekit.explorers.explorer import Caption, Draw, Explorer
from helpers import synthetic
from helpers.datasets import BUILT_IN, Dataset, load_dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers import controls
from helpers.explorers.experiment import DESCENT, IF_NEEDED, OPTIMUM, Experiment, code_for, sampling
from helpers.features import NO_SCALING
from helpers.inputs import Vector
from helpers.plots.panels import LossPanel, WeightsPanel
from helpers.plots.plane import Plane, Surface, need_two_features, surface
from helpers.plots.style import GREEN, PURPLE
from helpers.solvers.verdicts import Run, format_loss

STEPS = [10, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000, 1500, 2000]
POINTS = [("usual", 0), *((f"{count:,}", count) for count in (50, 100, 200, 500, 1000))]
SCALINGS = [(IF_NEEDED, IF_NEEDED), ("yes", True), ("no", False)]
DATA_CONTROLS = "dataset", "standardise", "points", "noise", "sample"
RUN_CONTROLS = "solver", "degree", "lam", "learning_rate", "steps"
NO_RATE = "\nThese steps are Newton's method, which has no learning rate."
MOST_ROWS_FOR_DESCENT = 20_000  # beyond this, descent cannot keep up with a slider
DEFAULTS: dict[str, Any] = {
    **{"lam": 0.1, "learning_rate": 1, "degree": 2, "progress": 100, "dataset": "chips"},
    **{"solver": DESCENT, "standardise": IF_NEEDED, "steps": 400},
    **{"points": 0, "noise": 1, "sample": 0},
}
PRESETS = {
    "underfit": DEFAULTS | {"degree": 1},
    "good fit": DEFAULTS | {"learning_rate": 5},
    "overfit": DEFAULTS | {"degree": 8, "lam": 0.0001, "standardise": True, "solver": OPTIMUM},
    "too slow": DEFAULTS | {"learning_rate": 0.01},
    "oscillating": DEFAULTS | {"learning_rate": 20},
    "diverging": DEFAULTS | {"lam": 10, "learning_rate": 20},
}


@dataclass
class Moment:
    """One step of one run."""

    experiment: Experiment
    degree: int
    run: Run
    held_out_losses: Vector
    step: int

    @property
    def theta(self) -> Vector:
        return self.run.thetas[self.step]

    def surface_of(self, theta: Vector) -> Surface:
        return surface(theta, self.degree, self.experiment.scaling)

    @property
    def scores(self) -> dict[str, str]:
        X, X_held = self.experiment.design(self.degree)
        results = {
            "Training": evaluate_scores(X @ self.theta, self.experiment.train.labels),
            "Held out": evaluate_scores(X_held @ self.theta, self.experiment.held_out.labels),
        }
        return {
            name: f"{result.accuracy:.1%} right, cross-entropy {format_loss(result.loss)}"
            for name, result in results.items()
        }

    @property
    def summary(self) -> str:
        if self.step == self.run.steps:
            return self.run.verdict
        J = format_loss(self.run.losses[self.step])
        return f"Step {self.step:,} of {self.run.steps:,}: J is {J}."


class Panels:
    """The playground's three panels."""

    def __init__(self, left: Axes, top: Axes, bottom: Axes, experiment: Experiment) -> None:
        self.plane = Plane(left, experiment.train, experiment.held_out)
        self.curve, self.weights = LossPanel(top, 0), WeightsPanel(bottom, np.ones(1))
        top.plot([], [], color=PURPLE, lw=2, label="held out")
        self.experiment: Experiment | None = None

    def change_data(self, experiment: Experiment, usual: Run) -> None:
        """`usual` is the run that the axes are to suit."""
        self.plane.change_data(experiment.train, experiment.held_out)
        self.curve.set_home(usual.losses[-1])
        self.weights.set_home(usual.theta)
        self.experiment = experiment

    def show(self, moment: Moment, pinned: Surface | None) -> None:
        optimum = moment.run.optimum or moment.run
        target = optimum.theta if optimum.converged else None
        self.plane.show(moment.surface_of(moment.theta))
        if target is not None:
            self.plane.add_curve(moment.surface_of(target))
        if pinned:
            self.plane.add_curve(pinned, color=GREEN, ls="-", lw=4, zorder=2, label="pinned")
        self.curve.show(moment.run, moment.step, moment.held_out_losses)
        self.weights.show(moment.theta, optimum=target)


class Playground(Explorer):
    large_parts = (*Explorer.large_parts, "datasets", "_experiment")

    def __init__(self, dataset: Dataset, lam: float, learning_rate: float, degree: int) -> None:
        need_two_features(dataset)
        self.datasets = {name: load_dataset(name) for name in BUILT_IN}
        name = next((n for n, known in self.datasets.items() if _same(known, dataset)), "your data")
        self.datasets[name] = dataset
        self.pinned: dict[str, Surface] = {}  # by data set
        self._experiment = lru_cache(1)(self._new_experiment)
        solver = OPTIMUM if len(dataset) > MOST_ROWS_FOR_DESCENT else DESCENT
        made = {
            "lam": controls.lam_slider(lam),
            "learning_rate": controls.rate_slider(learning_rate),
            "degree": controls.degree_slider(degree),
            "progress": controls.scrubber(),
            "dataset": menu("data set", self.datasets, name),
            "solver": menu("show", [DESCENT, OPTIMUM], solver),
            "standardise": menu("standardise", SCALINGS, IF_NEEDED),
            "steps": stepped_slider("steps", STEPS, 400),
            "points": menu("points", POINTS, 0),
            "noise": slider("noise", 1, 0, synthetic.MAX_NOISE, 0.25),
            "sample": widgets.IntSlider(0, 0, 999),  # moved by its button
        }
        alt = "The playground: a boundary over the points, its loss curves, and its weights."
        super().__init__(alt, self._stage, made, rows=(1, 2))
        self.presets = dict(PRESETS)
        self._add_tools()
        self._lay_out()
        for control in made.values():
            control.observe(self._keep_in_step, "value")
        self._keep_in_step()

    def _add_tools(self) -> None:
        self.preset = menu("preset (chips)", PRESETS, None)
        self.preset.observe(self._follow_preset, "value")
        self.pin = widgets.ToggleButton(description="Pin this boundary", layout={"width": "auto"})
        self.pin.observe(self._pin, "value")
        self.fresh = button("Fresh sample", self._next_sample)
        self.listing = widgets.HTML()

    def _lay_out(self) -> None:
        def named(*names: str) -> list[widgets.Widget]:
            return [self.controls[name] for name in names]

        folded = [
            row(*named("dataset", "solver", "standardise", "steps")),
            row(*named("points", "noise"), self.fresh, self.pin),
            self.listing,
        ]
        title = "More: data, noise, steps, a pin, and the code for this picture"
        self.more = widgets.Accordion([widgets.VBox(folded)], titles=[title])
        self.more.observe(self._list_code, "selected_index")
        main, screen = self.children
        main.children = named("lam", "learning_rate", "degree")
        play, reset = self.play_button("progress"), button("Reset", self.reset)
        replay = row(play, self.controls["progress"], self.preset, reset)
        self.children = [main, replay, screen, self.more]

    @property
    def code(self) -> str:
        values = self.values
        scaled = self._experiment_for(values).scaling is not NO_SCALING
        step = -1 if values["progress"] == 100 else self._moment(values).step
        return code_for(values, self.datasets[values["dataset"]], scaled, step)

    def reset(self) -> None:
        self.preset.value, self.pin.value = None, False
        self._jump(self.opening)

    def _follow_preset(self, change: Any) -> None:
        if change.new:
            self._jump(PRESETS[change.new])

    def _next_sample(self) -> None:
        self._jump({"sample": self.values["sample"] % 999 + 1})

    def _jump(self, values: dict[str, Any]) -> None:
        self.set(**values)
        self.screen.send_frame(self.position)  # waiting to be asked would cost a second round trip

    def _pin(self, change: Any) -> None:
        self.pinned = {}
        if change.new:
            moment = self._moment(self.values)
            self.pinned[self.values["dataset"]] = moment.surface_of(moment.theta)
        self.refresh()

    def _keep_in_step(self, change: Any = None) -> None:
        """What the controls show, as against what the picture does."""
        values = self.values
        for name in ("learning_rate", "steps"):
            self.controls[name].disabled = values["solver"] == OPTIMUM
        for control in (self.controls["points"], self.controls["noise"], self.fresh):
            control.disabled = values["dataset"] not in synthetic.SEEDS
        if values["dataset"] not in self.pinned:
            self.pin.value = False
        if change and self._leaves_preset(change.owner):
            self.preset.value = None
        self._list_code()

    def _leaves_preset(self, moved: widgets.ValueWidget) -> bool:
        name = next(name for name, control in self.controls.items() if control is moved)
        if self.preset.value is None or name == "progress":
            return False
        return bool(self.values[name] != PRESETS[self.preset.value][name])

    def _list_code(self, _change: object = None) -> None:
        if self.more.selected_index is not None:
            self.listing.value = f'<pre style="line-height:1.3">{escape(self.code)}</pre>'

    def _new_experiment(
        self, name: str, standardise: bool | str, points: int, noise: float, sample: int
    ) -> Experiment:
        data = self.datasets[name]
        if options := sampling(name, points, noise, sample):
            drawn = getattr(synthetic, name)(**options)
            data = Dataset(drawn[0], drawn[1], data.feature_names, data.class_names)
        return Experiment(data, standardise)

    def _experiment_for(self, values: dict[str, Any]) -> Experiment:
        return self._experiment(*(values[name] for name in DATA_CONTROLS))

    def _moment(self, values: dict[str, Any]) -> Moment:
        experiment = self._experiment_for(values)
        run, held_out_losses = experiment.run(*(values[name] for name in RUN_CONTROLS))
        step = controls.step_at(values["progress"], run.steps)
        return Moment(experiment, values["degree"], run, held_out_losses, step)

    def _stage(self, left: Axes, top: Axes, bottom: Axes) -> Draw:
        panels = Panels(left, top, bottom, self._experiment_for(self.opening))

        def draw(**values: Any) -> Caption:
            experiment = self._experiment_for(values)
            if experiment is not panels.experiment:
                usual = experiment.optimum(self.opening["degree"], self.opening["lam"])
                panels.change_data(experiment, usual)
            moment = self._moment(values)
            panels.show(moment, self.pinned.get(values["dataset"]))
            return moment.scores, moment.summary + (NO_RATE if values["solver"] == OPTIMUM else "")

        return draw


def _same(one: Dataset, other: Dataset) -> bool:
    return np.array_equal(one.points, other.points) and np.array_equal(one.labels, other.labels)


def playground(
    dataset: Dataset | None = None, lam: float = 0.1, learning_rate: float = 1, degree: int = 2
) -> Playground:
    """Explore a data set. The other arguments say where the three main sliders start."""
    return Playground(load_dataset() if dataset is None else dataset, lam, learning_rate, degree)
