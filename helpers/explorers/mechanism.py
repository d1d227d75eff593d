"""The one mechanism behind every slider.

A *stage* is a function that sets up a figure once and returns a `draw` function. `draw` takes
the controls' values, updates the artists that are marked `animated`, and returns a caption.
Only those artists are drawn again, over a saved copy of everything else.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from threadpoolctl import ThreadpoolController

from helpers.plots.picture import still
from helpers.plots.style import add_legend, quiet_fonts

Draw = Callable[..., str]
Stage = Callable[..., Draw]

WIDTH, HEIGHT = 880, 390
# At these sizes a second BLAS thread only takes a core away from the browser.
_BLAS = ThreadpoolController()


def place(figure: Figure, left: int, bottom: int, width: int, height: int) -> Axes:
    """Axes at a fixed place, in pixels."""
    return figure.add_axes((left / WIDTH, bottom / HEIGHT, width / WIDTH, height / HEIGHT))


def left_panel(figure: Figure) -> Axes:
    return place(figure, 88, 48, 290, 290)


def right_panel(figure: Figure) -> Axes:
    return place(figure, 500, 48, 360, 290)


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def as_html(text: str) -> str:
    return f'<div style="line-height:1.4;font-size:15px;white-space:pre-line">{escape(text)}</div>'


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Controls, a picture and a caption. The controls named in `restage` go to the stage."""

    def __init__(
        self,
        alt: str,
        stage: Stage,
        controls: Mapping[str, widgets.ValueWidget],
        restage: tuple[str, ...] = (),
    ) -> None:
        self.alt, self.stage, self.controls, self.restage = alt, stage, controls, restage
        self.figure = Figure((WIDTH / 100, HEIGHT / 100), dpi=100)
        self.canvas = FigureCanvasAgg(self.figure)
        # JPEG at this quality looks like PNG, and takes a sixth of the time to encode.
        fixed_shape = {"width": "100%", "flex": "none", "margin": "0"}
        self.image = widgets.Image(format="jpeg", width=WIDTH, layout=fixed_shape)
        self.caption = widgets.HTML(layout={"min_height": "44px"})
        self.text = ""
        self.failure: Exception | None = None
        self._staged_for: dict[str, Any] | None = None
        self._paused = False
        children = [row(*controls.values()), self.image, self.caption]
        super().__init__(children, layout={"max_width": f"{WIDTH}px"})
        for control in controls.values():
            control.observe(self.redraw, "value")
        self.redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        with self._one_redraw():
            for name, value in values.items():
                self.controls[name].value = value

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        was_paused, self._paused = self._paused, True
        try:
            yield
        finally:
            self._paused = was_paused
            self.redraw()

    def redraw(self, _change: object = None) -> None:
        if self._paused:
            return
        try:
            with _BLAS.limit(limits=1):
                self.text, self.failure = self._paint(self.values), None
        except Exception as error:  # a widget callback would otherwise fail in silence
            self.text, self.failure = f"This position cannot be drawn. {error}", error
        if not (self.failure and self.image.value):
            self.image.value = self._encode("jpeg", quality=95, subsampling=0)
        # An Image widget has no alternative text, so screen readers get it from the caption.
        unseen = f'<span style="position:absolute;clip-path:inset(50%)">{escape(self.alt)}</span>'
        self.caption.value = unseen + as_html(self.text)

    def _paint(self, values: dict[str, Any]) -> str:
        scenery = {name: values.pop(name) for name in self.restage}
        if scenery != self._staged_for:
            self._set_stage(scenery)
        caption = self._draw(**values)
        self.canvas.restore_region(self._background)
        for artist in self._moving:
            artist.draw(self._renderer)
        return caption

    def _set_stage(self, scenery: dict[str, Any]) -> None:
        self._staged_for = None
        self.figure.clear()
        self._draw = self.stage(self.figure, **scenery)
        add_legend(self.figure)
        with quiet_fonts():
            self.canvas.draw()
        self._renderer = self.canvas.get_renderer()
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        moving = [a for ax in self.figure.axes for a in ax.get_children() if a.get_animated()]
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self._staged_for = scenery

    def _encode(self, kind: str, **options: int) -> bytes:
        pixels: Any = self.canvas.get_renderer().buffer_rgba()
        stream = BytesIO()
        mode = "RGBX" if kind == "jpeg" else "RGBA"
        Image.frombuffer(mode, (WIDTH, HEIGHT), pixels).save(stream, kind, **options)
        return stream.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still for wherever there is no kernel."""
        data, metadata = still(self._encode("png"), f"{self.alt}\n{self.text}", WIDTH)
        return super()._repr_mimebundle_(**options) | data, metadata
