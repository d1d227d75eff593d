"""Sliders, menus and buttons, and the stops that each can take."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets

PIXELS_A_STOP = 3.5
MENUS = (
    widgets.SelectionSlider,
    widgets.Dropdown,
    widgets.RadioButtons,
    widgets.Select,
    widgets.ToggleButtons,
)


class Stops(NamedTuple):
    """The values that a control can take, and the words that it shows for each."""

    values: Sequence[Any]
    labels: Sequence[str]
    link: dict[str, Any]  # how the browser reads a stop off the widget

    def find(self, value: Any) -> int:
        """The number of the stop at this value. On an even slider, the nearest will do."""
        if self.link["key"] == "value":
            nearest = round((value - self.link["low"]) / self.link["step"])
            return int(min(max(nearest, 0), len(self.values) - 1))
        if value not in self.values:
            raise ValueError(f"{value!r} is not one of this control's stops: {self.values}.")
        return self.values.index(value)


def stops_of(control: Any) -> Stops:
    if isinstance(control, MENUS):
        return _listed_stops(control.options)
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return Stops([False, True], ["off", "on"], {"key": "value", "low": 0, "step": 1})
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        return _even_stops(control)
    raise ValueError(
        f"A {type(control).__name__} cannot be a control. Use an IntSlider, a FloatSlider, a menu "
        "or a tick box. For a log scale, list the stops: stepped_slider('α', [0.1, 1, 10], 1)."
    )


def _listed_stops(options: Any) -> Stops:
    """ipywidgets takes a mapping, pairs of a label and a value, or bare values."""
    if isinstance(options, Mapping):
        options = list(options.items())
    paired = all(isinstance(option, list | tuple) and len(option) == 2 for option in options)
    pairs = options if paired else [(option, option) for option in options]
    labels = [str(label) for label, _ in pairs]
    link = {"key": "index", "low": 0, "step": 1, "labels": labels}
    return Stops([value for _, value in pairs], labels, link)


def _even_stops(control: widgets.IntSlider | widgets.FloatSlider) -> Stops:
    low, step = control.min, control.step
    count = int((control.max - low) / step + 1e-6) + 1
    values = [round(low + stop * step, 12) + 0 for stop in range(count)]  # + 0 mends −0
    labels = [format(value, control.readout_format) if control.readout else "" for value in values]
    return Stops(values, labels, {"key": "value", "low": low, "step": step})


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def as_html(text: str) -> str:
    return f'<div style="line-height:1.4;font-size:15px;white-space:pre-line">{escape(text)}</div>'


def named(name: str, stops: int = 30) -> dict[str, Any]:
    """Sliders share a row while each has room for its name, its readout and a track to aim at."""
    track = min(max(PIXELS_A_STOP * stops, 80), 200)
    layout = {"flex": f"1 1 {8 * len(name) + track + 90}px", "margin": "2px 10px 2px 2px"}
    return {"description": name, "style": {"description_width": "initial"}, "layout": layout}


def log_stops(low: float, high: float) -> list[float]:
    """Round numbers, about evenly spaced on a log scale."""
    stops = (float(f"{lead}e{power}") for power in range(-6, 6) for lead in (1, 1.5, 2, 3, 5, 7))
    return [stop for stop in stops if low <= stop <= high]


def stepped_slider(name: str, stops: Iterable[float], value: float) -> widgets.SelectionSlider:
    options = [(f"{stop:g}", stop) for stop in sorted({*stops, value})]
    return widgets.SelectionSlider(options=options, value=value, **named(name, len(options)))


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    places = len(f"{step:.4f}".rstrip("0").split(".")[1])
    limits = {"min": low, "max": high, "step": step, "readout_format": f".{places}f"}
    return widgets.FloatSlider(value, **limits, **named(name, round((high - low) / step) + 1))


def menu(name: str, options: Iterable[Any], value: Any) -> widgets.Dropdown:
    look = named(name) | {"layout": {"width": "auto", "margin": "2px 10px"}}
    return widgets.Dropdown(options=list(options), value=value, **look)


def switch(name: str, value: bool = False) -> widgets.Checkbox:
    layout = {"width": "auto", "margin": "2px 20px"}
    return widgets.Checkbox(value, description=name, indent=False, layout=layout)


def button(name: str, action: Any) -> widgets.Button:
    made = widgets.Button(description=name, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made
