"""Click points onto the plane, and watch the boundary follow."""

import ipywidgets as widgets
import numpy as np
from ipyevents import Event
from matplotlib.figure import Figure

from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.evaluation import evaluate
from helpers.explorers.controls import button, degree_slider, lam_slider
from helpers.explorers.mechanism import (
    HEIGHT,
    Draw,
    Explorer,
    as_html,
    left_panel,
    right_panel,
    row,
)
from helpers.features import powers
from helpers.plots.panels import WeightsPanel
from helpers.plots.plane import Plane, surface
from helpers.saving import save_points

Marks = tuple[tuple[float, float, int], ...]


class Sketchpad(Explorer):
    def __init__(self, history: list[Marks]) -> None:
        self.history = history  # every state so far, so that Clear can be undone too
        controls = {"lam": lam_slider(0.1), "degree": degree_slider(2)}
        super().__init__("A plane to click points onto, beside the weights.", self._stage, controls)
        self.pen = widgets.ToggleButtons(options=[("▲ class 0", 0), ("● class 1", 1)])
        self.pen.style.button_width = "100px"
        self.file_name = widgets.Text("results/drawn_points.csv", layout={"width": "210px"})
        self.saved = widgets.HTML()
        undo, clear = button("Undo", self.undo), button("Clear", self.clear)
        tools = row(self.pen, undo, clear, self.file_name, button("Save CSV", self.save))
        self.children = [tools, row(*controls.values()), self.image, self.caption, self.saved]
        self.clicks = Event(source=self.image, watched_events=["click"])
        self.clicks.on_dom_event(lambda event: self.click(event["dataX"], event["dataY"]))

    @property
    def dataset(self) -> Dataset:
        if not self.history[-1]:
            raise ValueError("No points have been drawn yet.")
        marks = np.array(self.history[-1])
        return Dataset(marks[:, :2], marks[:, 2])

    def click(self, across: float, down: float) -> None:
        """Add a point at this pixel of the picture, if it lies in the plane."""
        pixel = (across, HEIGHT - down)
        if self.plane.ax.bbox.contains(*pixel):
            x1, x2 = self.plane.ax.transData.inverted().transform(pixel).round(3)
            self._change_to((*self.history[-1], (x1, x2, self.pen.value)))

    def clear(self) -> None:
        self._change_to(())

    def undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
            self.redraw()

    def save(self) -> None:
        try:
            news = (
                f"Saved as {save_points(self.dataset, self.file_name.value.strip() or 'points')}."
            )
        except (OSError, ValueError) as error:
            news = f"Not saved. {error}"
        self.saved.value = as_html(news)

    def _change_to(self, marks: Marks) -> None:
        if marks != self.history[-1]:
            self.history.append(marks)
            self.redraw()

    def _stage(self, figure: Figure) -> Draw:
        plane = self.plane = Plane(left_panel(figure), Dataset([[-1, -1], [1, 1]], [0, 1]))
        weights = WeightsPanel(right_panel(figure))

        def draw(lam: float, degree: int) -> str:
            marks = np.reshape(self.history[-1], (-1, 3))
            plane.markers.show(marks[:, :2], marks[:, 2])
            if len(set(marks[:, 2])) < 2:
                plane.show(None)
                weights.show(np.zeros(len(powers(degree))))
                return f"Points: {len(marks)}. Click in the left panel to add some of each class."
            model = fit(self.dataset, degree, lam)
            plane.show(surface(model.theta, degree, model.scaling))
            weights.show(model.theta)
            return f"Points: {len(marks)}. {evaluate(model, self.dataset)}.\n{model.run.verdict}"

        return draw


def sketchpad(resume: object = None) -> Sketchpad:
    """A plane to draw on. Given an earlier sketchpad, it starts with that one's points."""
    return Sketchpad(list(resume.history) if isinstance(resume, Sketchpad) else [()])
