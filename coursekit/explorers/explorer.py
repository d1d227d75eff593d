"""The one mechanism behind every slider. docs/explorers.md explains it, with an example."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from threading import RLock
from typing import Any, Self

import ipywidgets as widgets
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from threadpoolctl import ThreadpoolController

from coursekit.explorers.controls import row, stops_of
from coursekit.explorers.frames import Sheet
from coursekit.explorers.screen import Frame, Live, Position, Screen, close_on_rerun
from coursekit.lettering import label_axes
from coursekit.picture import Picture

Caption = str | tuple[dict[str, str], str]  # a sentence or two, perhaps under a row of scores
Draw = Callable[..., Caption]

INCHES_BY_COLUMNS = {1: (6.4, 3.9), 2: (9.4, 3.9)}
_DRAWING = RLock()  # Jupyter may answer a widget on a thread of its own
_BLAS = ThreadpoolController()


def _panels(figure: Figure, rows: tuple[int, ...]) -> Iterator[Axes]:
    columns = figure.subfigures(1, len(rows), squeeze=False, wspace=0)[0]
    for column, count in zip(columns, rows, strict=True):
        for number in range(count):
            yield label_axes(column.add_subplot(count, 1, number + 1), "", "")


class Explorer(Live):
    """Controls, a picture and a caption.

    `stage` takes one Axes for each panel, and the value of any control that it names. It draws
    what stays, and returns a function that takes the other controls' values, draws what moves,
    and returns the caption. `rows` says how many panels are stacked in each column.
    """

    large_parts: tuple[str, ...] = ("frame", "screen", "stage", "_picture", "_sheet", "_draw")

    def __init__(
        self,
        alt: str,
        stage: Callable[..., Draw],
        controls: Mapping[str, widgets.ValueWidget],
        rows: tuple[int, ...] = (),
    ) -> None:
        self.alt, self.stage, self.controls = alt, stage, dict(controls)
        self.stops = {name: stops_of(control) for name, control in controls.items()}
        self.parameters = list(inspect.signature(stage, annotation_format=Format.STRING).parameters)
        self.rows = rows or (1,) * len({*self.parameters} - {*controls})
        self.opening = self.values
        self.presets: dict[str, dict[str, Any]] = {}  # a title, and the values that `set` takes
        self.frame = lru_cache(64)(self._frame)
        self._scenery: dict[str, Any] | None = None
        self.paint(self.position)  # a fault in the stage is raised here, in the cell
        self.screen = Screen(alt, self.controls, self.frame)
        super().__init__([row(*controls.values()), self.screen])
        close_on_rerun(self)

    @property
    def position(self) -> Position:
        """The stop that each control is at, counting from 0."""
        return tuple(self.stops[name].find(c.value) for name, c in self.controls.items())

    @property
    def values(self) -> dict[str, Any]:
        return self.values_at(self.position)

    def values_at(self, position: Position) -> dict[str, Any]:
        pairs = zip(self.stops.items(), position, strict=True)
        return {name: stops.values[stop] for (name, stops), stop in pairs}

    @property
    def text(self) -> str:
        frame = self.frame(self.position)
        return "\n".join([*map(": ".join, frame["scores"].items()), frame["caption"]])

    @property
    def figure(self) -> Figure:
        self.paint(self.position)
        return self._picture.figure

    def set(self, **values: Any) -> Self:
        """Move several controls at once."""
        # The browser may be ahead of the kernel, as in play, so it is told even of no change.
        self.screen.send({"go": {name: self.stops[name].find(v) for name, v in values.items()}})
        for name, value in values.items():
            self.controls[name].value = value
        return self

    def play_button(self, name: str) -> widgets.ToggleButton:
        """A button that steps the named control to its end."""
        button = widgets.ToggleButton(description="▶", tooltip="Play", layout={"width": "50px"})
        self.screen.plays = button.model_id, name
        return button

    def refresh(self) -> None:
        """Draw anew, because something other than the controls has changed."""
        self.frame.cache_clear()
        self.screen.first = self.frame(self.position)

    def set_stage(self, figure: Figure, values: dict[str, Any]) -> Callable[..., Caption]:
        """Set up the panels on `figure`. Returns the function that draws any `values`."""
        panels = _panels(figure, self.rows)
        arguments = [values[name] if name in values else next(panels) for name in self.parameters]
        draw = self.stage(*arguments)
        moving = [name for name in values if name not in self.parameters]
        return lambda values: draw(**{name: values[name] for name in moving})

    def paint(self, position: Position) -> Caption:
        """Bring the figure to a position."""
        values = self.values_at(position)
        scenery = {name: values[name] for name in self.parameters if name in values}
        # At these sizes a second BLAS thread only takes a core away from the browser.
        with _DRAWING, _BLAS.limit(limits=1):
            if scenery != self._scenery:
                self._start_afresh(values)
            self._scenery = None  # a fault may leave the figure in any state
            self._sheet.wipe()
            caption = self._draw(values)
            self._sheet.finish()
            self._scenery = scenery
            return caption

    def _start_afresh(self, values: dict[str, Any]) -> None:
        """Set the stage on a new figure, and lay that out for the opening picture."""
        self._scenery = None
        self._picture = Picture(self.alt, INCHES_BY_COLUMNS.get(len(self.rows), (11, 3.9)))
        self._picture.figure.set_dpi(72)  # SVG is measured in points
        self._draw = self.set_stage(self._picture.figure, values)
        self._sheet = Sheet(self._picture.figure)
        self._draw(self.opening)
        self._sheet.settle()

    def _frame(self, position: Position) -> Frame:
        try:
            with _DRAWING:
                caption = self.paint(position)
                panels = list(self._sheet.panels())
        except Exception as error:  # a widget's callback would otherwise fail in silence
            caption, panels = f"This position cannot be drawn. {error}", []
        scores, text = caption if isinstance(caption, tuple) else ({}, caption or "")
        return {
            "position": position,
            "panels": [{"box": box, "layers": [one.name for one in ones]} for box, ones in panels],
            "svg": {name: svg for _, layers in panels for name, svg in layers},
            "scores": {str(name): str(score) for name, score in scores.items()},
            "caption": str(text),
        }

    def _ipython_display_(self) -> None:
        self.screen.first = self.frame(self.position)
        with _DRAWING:
            self.paint(self.position)
            self._picture.alt = f"{self.alt}\n{self.text}"
            still, about = self._picture._repr_mimebundle_()
        super()._ipython_display_()
        display(still, metadata=about, raw=True)

    def close(self) -> None:
        """IPython keeps every cell's result, so let go of all that is large."""
        super().close()
        self.children, self.controls = (), {}
        for name in self.large_parts:
            self.__dict__.pop(name, None)
