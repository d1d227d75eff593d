"""The playground: every setting of the course on one screen."""

from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from helpers.datasets import BUILT_IN, Dataset, load_dataset
from helpers.evaluation import evaluate_scores
from helpers.explorers import controls
from helpers.explorers.experiment import (
    DESCENT,
    OPTIMUM,
    PRESETS,
    Experiment,
    code_for,
    needs_scaling,
)
from helpers.explorers.mechanism import Draw, Explorer, left_panel, place, row
from helpers.plots.panels import LossPanel, WeightsPanel
from helpers.plots.plane import Plane, surface
from helpers.validation import split
from helpers.verdicts import format_loss

STEPS = [10, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000, 1500, 2000]
DEFAULTS = {"lam": 0.1, "learning_rate": 1, "degree": 2, "steps": 400, "progress": 100}
MOST_ROWS_FOR_DESCENT = 20_000  # beyond this, descent cannot keep up with a slider


class Playground(Explorer):
    def __init__(self, dataset: Dataset, lam: float, learning_rate: float, degree: int) -> None:
        split(dataset)  # refuse at once a set that cannot be split
        self.datasets = {name: load_dataset(name) for name in BUILT_IN}
        name = next((n for n, known in self.datasets.items() if _same(known, dataset)), "your data")
        self.datasets[name] = dataset
        self.step = 0
        narrow = {"layout": {"width": "auto"}, "style": {"description_width": "initial"}}
        made = {
            "lam": controls.lam_slider(lam),
            "learning_rate": controls.rate_slider(learning_rate),
            "degree": controls.degree_slider(degree),
            "progress": controls.scrubber(),
            "dataset": widgets.Dropdown(
                options=list(self.datasets), value=name, description="data set", **narrow
            ),
            "solver": widgets.Dropdown(options=[DESCENT, OPTIMUM], description="show", **narrow),
            "standardise": controls.switch("standardise"),
            "steps": controls.stepped_slider("steps", STEPS, 400),
        }
        for key, value in self._suited_to(name).items():
            made[key].value = value
        self.preset = widgets.Dropdown(
            options=list(PRESETS), value=None, description="preset (chips)", **narrow
        )
        self.preset.layout.margin = "2px 8px 2px 24px"
        self.listing = widgets.HTML()
        self.more = widgets.Accordion(
            [widgets.VBox([row(*list(made.values())[4:]), self.listing])],
            titles=["Data set, solver, steps, and the code for this picture"],
        )
        # Registered before the redraw, so that the new data arrives with settings that suit it.
        made["dataset"].observe(lambda change: self.set(**self._suited_to(change.new)), "value")
        alt = "The playground: a boundary over the points, its loss curve, and its weights."
        super().__init__(alt, self._stage, made, restage=("dataset",))
        self.opening = self.values
        self.preset.observe(self._apply_preset, "value")
        self.more.observe(self._show_code, "selected_index")
        play, reset = controls.play_button(made["progress"]), controls.button("Reset", self.reset)
        self.children = [
            row(*list(made.values())[:3]),
            self.image,
            self.caption,
            row(play, made["progress"], self.preset, reset),
            self.more,
        ]

    @property
    def code(self) -> str:
        return code_for(self.values, self.step)

    def reset(self) -> None:
        self.set(**{"dataset": self.opening["dataset"]} | self.opening)

    def _suited_to(self, name: str) -> dict[str, Any]:
        dataset = self.datasets[name]
        solver = {"solver": OPTIMUM} if len(dataset) > MOST_ROWS_FOR_DESCENT else {}
        return {"standardise": needs_scaling(dataset), **solver}

    @staticmethod
    def _settings_of(preset: str) -> dict[str, Any]:
        plain = {"dataset": "chips", "standardise": False, "solver": DESCENT}
        return plain | DEFAULTS | PRESETS[preset]

    def _apply_preset(self, change: Any) -> None:
        if change.new:
            self.set(**self._settings_of(change.new))

    def _show_code(self, _change: object = None) -> None:
        if self.more.selected_index is not None:
            self.listing.value = f'<pre style="line-height:1.3">{escape(self.code)}</pre>'

    def redraw(self, _change: object = None) -> None:
        if self._paused:
            return
        super().redraw()
        self._show_code()
        for name in ("learning_rate", "steps"):
            self.controls[name].disabled = self.controls["solver"].value == OPTIMUM
        if self.preset.value and self.values != self._settings_of(self.preset.value):
            self.preset.value = None

    def _stage(self, figure: Figure, dataset: str) -> Draw:
        experiment = Experiment(self.datasets[dataset])
        train, held_out = experiment.train, experiment.held_out
        plane = Plane(left_panel(figure), train, held_out)
        dashed = plane.add_curve()
        curve = LossPanel(place(figure, 465, 220, 405, 135), STEPS[-1])
        weights = WeightsPanel(place(figure, 465, 40, 405, 130), ticks=(-100, -3, 0, 3, 100))

        def draw(
            lam: float,
            learning_rate: float,
            degree: int,
            progress: int,
            solver: str,
            standardise: bool,
            steps: int,
        ) -> str:
            scaling, X, X_held = experiment.design(degree, standardise)
            if solver == DESCENT:
                run = experiment.descent(degree, standardise, lam, learning_rate, steps)
            else:
                run = experiment.optimum(degree, standardise, lam)
            optimum = run.optimum or run
            step = self.step = controls.step_at(progress, run.steps)
            theta, target = run.thetas[step], optimum.theta if optimum.converged else None
            plane.show(surface(theta, degree, scaling))
            plane.trace(dashed, None if target is None else surface(target, degree, scaling))
            curve.show(run, step)
            weights.show(theta, optimum=target)
            seen = evaluate_scores(X @ theta, train.labels)
            unseen = evaluate_scores(X_held @ theta, held_out.labels)
            return (
                f"Step {step:,}. Right: {seen.accuracy:.1%} in training, {unseen.accuracy:.1%} "
                f"held out. Cross-entropy: {format_loss(seen.loss)} in training, "
                f"{format_loss(unseen.loss)} held out.\n{run.verdict}"
            )

        return draw


def _same(one: Dataset, other: Dataset) -> bool:
    return np.array_equal(one.points, other.points) and np.array_equal(one.labels, other.labels)


def playground(
    dataset: Dataset | None = None, lam: float = 0.1, learning_rate: float = 1, degree: int = 2
) -> Playground:
    """Explore a data set. The other arguments say where the three main sliders start."""
    dataset = load_dataset() if dataset is None else dataset
    if not isinstance(dataset, Dataset):
        raise ValueError(f"playground needs a Dataset, such as load_dataset(), not {dataset!r}.")
    return Playground(dataset, lam, learning_rate, degree)
