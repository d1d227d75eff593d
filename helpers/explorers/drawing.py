"""Click points onto the plane, and watch the boundary follow."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from coursekit.explorers.controls import as_html, button, menu, row
from coursekit.explorers.explorer import Draw, Explorer
from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.evaluation import evaluate
from helpers.explorers.controls import degree_slider, lam_slider
from helpers.features import powers
from helpers.plots.panels import WeightsPanel
from helpers.plots.plane import Plane, draw_points, surface
from helpers.saving import save_points

Marks = tuple[tuple[float, float, int], ...]

ROOM = Dataset([[-1.02, -1.02], [1.02, 1.02]], [0, 1])
HEADER = ",".join([*ROOM.feature_names, "label"])
USUAL_FILE = Path("results/drawn_points.csv")
UNSAVED = "There are unsaved points."


def saved_drawings(folder: Path) -> list[Path]:
    """Those in `folder`, in the usual one, and beside the notebook, where a bare name is saved."""
    files = {file for one in (folder, USUAL_FILE.parent, Path()) for file in one.glob("*.csv")}
    return sorted(filter(_is_drawing, files))


def _is_drawing(path: Path) -> bool:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.readline(100).strip() == HEADER
    except OSError:
        return False


class Sketchpad(Explorer):
    large_parts = (*Explorer.large_parts, "plane")
    on_change: Callable[[], None] | None = None  # called when the points have changed

    def __init__(self, history: list[Marks], on_disk: dict[Marks, Path]) -> None:
        self.history = history  # every state so far, so that Clear and loading can be undone too
        self.on_disk = on_disk
        controls = {"lam": lam_slider(0.1), "degree": degree_slider(2)}
        super().__init__("A plane to click points onto, beside the weights.", self._stage, controls)
        self.screen.on_click = self._click_at
        self.pen = widgets.ToggleButtons(options=[("▲ class 0", 0), ("● class 1", 1)])
        self.pen.style.button_width = "110px"
        self.file_name = widgets.Text(USUAL_FILE.as_posix(), layout={"width": "230px"})
        self.files, self.saved = menu("open", [], None), widgets.HTML()
        self.files.observe(lambda change: self.load(change.new) if change.new else None, "value")
        tools = row(self.pen, button("Undo", self.undo), button("Clear", self.clear))
        filing = row(self.file_name, button("Save CSV", self.save), self.files)
        self.children = [tools, *self.children, filing, self.saved]
        self.file_name.observe(lambda _: self._report(), "value")
        self._report()

    @property
    def dataset(self) -> Dataset:
        if not self.history[-1]:
            raise ValueError("No points have been drawn yet.")
        marks = np.array(self.history[-1])
        return Dataset(marks[:, :2], marks[:, 2])

    def add(self, x1: float, x2: float) -> None:
        """Add a point of the pen's class."""
        self._change_to((*self.history[-1], (x1, x2, self.pen.value)))

    def clear(self) -> None:
        self._change_to(())

    def undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
            self._change_to(self.history[-1])

    def save(self) -> None:
        try:
            path = save_points(self.dataset, self.file_name.value.strip() or "points")
        except (OSError, ValueError) as error:
            return self._report(f"Not saved. {error}")
        self.on_disk[self.history[-1]] = path
        self._report()

    def load(self, path: str | Path) -> None:
        """Go on with a saved drawing."""
        try:
            table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8-sig")
            drawn = Dataset(table[:, :-1], table[:, -1], ROOM.feature_names)
            if not all(map(self._holds, drawn.points)):
                raise ValueError("its points lie outside the picture.")
        except (OSError, ValueError) as error:
            return self._report(f"{path} is not a saved drawing: {error}")
        marks = tuple((x1, x2, int(label)) for x1, x2, label in table.tolist())
        self.on_disk[marks] = Path(path)
        self._change_to(marks)

    def _holds(self, point: Any) -> bool:
        return bool(self.plane.ax.viewLim.contains(*point))

    def _click_at(self, across: float, down: float) -> None:
        ax = self.plane.ax
        point = ax.transData.inverted().transform((across, ax.figure.bbox.height - down))
        if self._holds(point.round(3)):
            self.add(*point.round(3).tolist())

    def _change_to(self, marks: Marks) -> None:
        if marks != self.history[-1]:
            self.history.append(marks)
        self.refresh()
        self._report()
        if self.on_change:
            self.on_change()

    def _report(self, news: str = "") -> None:
        marks = self.history[-1]
        state = f"Saved as {self.on_disk[marks]}." if marks in self.on_disk else UNSAVED
        self.saved.value = as_html(news or (state if marks else ""))
        files = saved_drawings(Path(self.file_name.value).expanduser().parent)
        self.files.options = [("a saved drawing…", ""), *((str(file), file) for file in files)]
        self.files.index = 0

    def _stage(self, left: Axes, right: Axes) -> Draw:
        plane = self.plane = Plane(left, ROOM, empty=True)
        weights = WeightsPanel(right, np.array([5.0]))

        def draw(lam: float, degree: int) -> str:
            marks = np.reshape(self.history[-1], (-1, 3))
            draw_points(left, marks[:, :2], marks[:, 2].astype(int), ROOM.class_names)
            if len(set(marks[:, 2])) < 2:
                weights.show(np.zeros(len(powers(degree))))
                return f"Points: {len(marks)}. Click in the plane to add some of each class."
            model = fit(self.dataset, degree, lam)
            plane.show(surface(model.theta, degree, model.scaling))
            weights.show(model.theta)
            return f"Points: {len(marks)}. {evaluate(model, self.dataset)}.\n{model.run.verdict}"

        return draw


def sketchpad(resume: object = None) -> Sketchpad:
    """A plane to draw on. Given an earlier sketchpad, it starts with that one's points."""
    if not isinstance(resume, Sketchpad):
        return Sketchpad([()], {})
    pad = Sketchpad(list(resume.history), resume.on_disk)
    pad.on_change = resume.on_change
    return pad
