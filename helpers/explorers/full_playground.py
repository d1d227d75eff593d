"""The playground: every setting of the course on one screen."""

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
from helpers.plots.panels import LossPanel, WeightsPanel
from helpers.plots.plane import Plane, Surface, need_two_features, surface
from helpers.plots.style import GREEN, PURPLE
from helpers.solvers.verdicts import format_loss

STEPS = [10, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000, 1500, 2000]
POINTS = [("usual", 0), *((f"{count:,}", count) for count in (50, 100, 200, 500, 1000, 10_000))]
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


class Playground(Explorer):
    large_parts = (*Explorer.large_parts, "datasets")

    def __init__(self, dataset: Dataset, lam: float, learning_rate: float, degree: int) -> None:
        need_two_features(dataset)
        self.datasets = {name: load_dataset(name) for name in BUILT_IN}
        name = next((n for n, known in self.datasets.items() if _same(known, dataset)), "your data")
        self.datasets[name] = dataset
        self.pinned: dict[str, Surface] = {}  # by data set
        solver = OPTIMUM if len(dataset) > MOST_ROWS_FOR_DESCENT else DESCENT
        scalings = [(IF_NEEDED, IF_NEEDED), ("yes", True), ("no", False)]
        made = {
            "lam": controls.lam_slider(lam),
            "learning_rate": controls.rate_slider(learning_rate),
            "degree": controls.degree_slider(degree),
            "progress": controls.scrubber(),
            "dataset": menu("data set", self.datasets, name),
            "solver": menu("show", [DESCENT, OPTIMUM], solver),
            "standardise": menu("standardise", scalings, IF_NEEDED),
            "steps": stepped_slider("steps", STEPS, 400),
            "points": menu("points", POINTS, 0),
            "noise": slider("noise", 1, 0, synthetic.MAX_NOISE, 0.25),
            "sample": widgets.IntSlider(0, 0, 999),  # moved by its button
        }
        alt = "The playground: a boundary over the points, its loss curves, and its weights."
        super().__init__(alt, self._stage, made, rows=(1, 2))
        self.presets = dict(PRESETS)
        self.preset = menu("preset (chips)", PRESETS, None)
        self.preset.observe(lambda change: change.new and self.set(**PRESETS[change.new]), "value")
        self.pin = widgets.ToggleButton(description="Pin this boundary", layout={"width": "auto"})
        self.pin.observe(self._pin, "value")
        self.fresh = button("Fresh sample", lambda: self.set(sample=made["sample"].value % 999 + 1))
        self.listing, parts = widgets.HTML(), list(made.values())
        folded = [row(*parts[4:8]), row(*parts[8:10], self.fresh, self.pin), self.listing]
        title = "More: data, noise, steps, a pin, and the code for this picture"
        self.more = widgets.Accordion([widgets.VBox(folded)], titles=[title])
        self.more.observe(self._keep_in_step, "selected_index")
        for control in parts:
            control.observe(self._keep_in_step, "value")
        self._keep_in_step()
        self.children[0].children = parts[:3]
        reset = button("Reset", self.reset)
        bottom = row(self.play_button("progress"), made["progress"], self.preset, reset)
        self.children = [*self.children, bottom, self.more]

    @property
    def code(self) -> str:
        self.paint(self.position)
        return code_for(self.values, self.datasets[self.values["dataset"]], *self._on_show[1:])

    def reset(self) -> None:
        self.preset.value, self.pin.value = None, False
        self.set(**self.opening)

    def _pin(self, change: Any) -> None:
        self.paint(self.position)
        self.pinned = {self.values["dataset"]: self._on_show[0]} if change.new else {}
        self.refresh()

    def _keep_in_step(self, change: Any = None) -> None:
        """What the controls show, as against what the picture does."""
        values = self.values
        for name in ("learning_rate", "steps"):
            self.controls[name].disabled = values["solver"] == OPTIMUM
        for control in (self.controls["points"], self.controls["noise"], self.fresh):
            control.disabled = values["dataset"] not in synthetic.SEEDS
        for name, wanted in PRESETS.get(self.preset.value, {}).items():
            moved = change and change.owner is self.controls[name] and name != "progress"
            if moved and values[name] != wanted:
                self.preset.value = None
        if self.more.selected_index is not None:
            self.listing.value = f'<pre style="line-height:1.3">{escape(self.code)}</pre>'

    def _stage(
        self,
        left: Axes,
        top: Axes,
        bottom: Axes,
        dataset: str,
        standardise: bool | str,
        points: int,
        noise: float,
        sample: int,
    ) -> Draw:
        data = self.datasets[dataset]
        if options := sampling(dataset, points, noise, sample):
            drawn = getattr(synthetic, dataset)(**options)
            data = Dataset(drawn[0], drawn[1], data.feature_names, data.class_names)
        experiment = Experiment(data, standardise)
        scaling, parts = experiment.scaling, (experiment.train, experiment.held_out)
        usual = experiment.optimum(self.opening["degree"], self.opening["lam"])
        plane, weights = Plane(left, *parts), WeightsPanel(bottom, usual.theta)
        curve = LossPanel(top, usual.losses[-1])
        top.plot([], [], color=PURPLE, lw=2, label="held out")

        def draw(
            lam: float, learning_rate: float, degree: int, progress: float, solver: str, steps: int
        ) -> Caption:
            run, held_out_losses = experiment.run(solver, degree, lam, learning_rate, steps)
            optimum, step = run.optimum or run, controls.step_at(progress, run.steps)
            theta, target = run.thetas[step], optimum.theta if optimum.converged else None
            self._on_show = surface(theta, degree, scaling), scaling is not NO_SCALING, step
            plane.show(self._on_show[0])
            if target is not None:
                plane.add_curve(surface(target, degree, scaling))
            if dataset in self.pinned:
                plane.add_curve(self.pinned[dataset], color=GREEN, ls="-", lw=4, zorder=2)
            curve.show(run, step, held_out_losses)
            weights.show(theta, optimum=target)
            scores, names = {}, ["Training", "Held out"]
            for name, X, part in zip(names, experiment.design(degree), parts, strict=True):
                got = evaluate_scores(X @ theta, part.labels)
                scores[name] = f"{got.accuracy:.1%} right, cross-entropy {format_loss(got.loss)}"
            caption = run.verdict
            if step < run.steps:
                caption = f"Step {step:,} of {run.steps:,}: J is {format_loss(run.losses[step])}."
            if solver == OPTIMUM:
                caption += "\nThese steps are Newton's method, which has no learning rate."
            return scores, caption

        return draw


def _same(one: Dataset, other: Dataset) -> bool:
    return np.array_equal(one.points, other.points) and np.array_equal(one.labels, other.labels)


def playground(
    dataset: Dataset | None = None, lam: float = 0.1, learning_rate: float = 1, degree: int = 2
) -> Playground:
    """Explore a data set. The other arguments say where the three main sliders start."""
    return Playground(load_dataset() if dataset is None else dataset, lam, learning_rate, degree)
