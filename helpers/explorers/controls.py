"""The sliders, alike in every lesson."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from helpers.inputs import MAX_DEGREE, as_amount, as_degree, as_lam


def _named(name: str) -> dict[str, Any]:
    """Sliders share a row, and one with a longer name gets more of it."""
    layout = {"flex": f"1 1 {150 + 10 * len(name)}px"}
    return {"description": name, "style": {"description_width": "initial"}, "layout": layout}


def log_stops(low: float, high: float) -> list[float]:
    """Round numbers, about evenly spaced on a log scale."""
    stops = (float(f"{lead}e{power}") for power in range(-6, 6) for lead in (1, 1.5, 2, 3, 5, 7))
    return [stop for stop in stops if low <= stop <= high]


def stepped_slider(name: str, stops: Iterable[float], value: float) -> widgets.SelectionSlider:
    options = [(f"{stop:g}", stop) for stop in sorted({*stops, value})]
    return widgets.SelectionSlider(options=options, value=value, **_named(name))


def lam_slider(value: float = 0.1) -> widgets.SelectionSlider:
    return stepped_slider("penalty λ", [0, *log_stops(1e-4, 1000)], as_lam(value))


def rate_slider(value: float, low: float = 1e-3, high: float = 100) -> widgets.SelectionSlider:
    value = as_amount(value, "learning_rate", zero=False)
    return stepped_slider("learning rate α", log_stops(low, high), value)


def degree_slider(value: int = 2) -> widgets.IntSlider:
    return widgets.IntSlider(as_degree(value), 1, MAX_DEGREE, **_named("degree"))


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    limits = {
        "min": low,
        "max": high,
        "step": step,
        "readout_format": ".0f" if step >= 1 else ".2f",
    }
    return widgets.FloatSlider(value, **limits, **_named(name))


def switch(name: str, value: bool = False) -> widgets.Checkbox:
    layout = {"width": "auto", "margin": "2px 20px"}
    return widgets.Checkbox(value, description=name, indent=False, layout=layout)


def button(name: str, action: Any) -> widgets.Button:
    made = widgets.Button(description=name, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def scrubber() -> widgets.IntSlider:
    """How far through training, from 0 to 100. See `step_at`."""
    return widgets.IntSlider(100, 0, 100, readout=False, **_named("training"))


def step_at(progress: int, steps: int) -> int:
    """The scrubber follows the loss curve's log scale, and so lingers on the early steps."""
    return round((steps + 1) ** (progress / 100)) - 1


def play_button(moves: widgets.IntSlider) -> widgets.Play:
    play = widgets.Play(moves.value, min=moves.min, max=moves.max, interval=60, show_repeat=False)
    widgets.jslink((moves, "value"), (play, "value"))
    return play
