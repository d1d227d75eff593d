"""The course's own sliders, alike in every lesson."""

import ipywidgets as widgets

from coursekit.explorers.controls import log_stops, named, stepped_slider
from helpers.inputs import MAX_DEGREE, as_amount, as_degree, as_lam


def lam_slider(value: float = 0.1) -> widgets.SelectionSlider:
    return stepped_slider("penalty λ", [0, *log_stops(1e-4, 1000)], as_lam(value))


def rate_slider(value: float, low: float = 1e-3, high: float = 100) -> widgets.SelectionSlider:
    value = as_amount(value, "learning_rate", zero=False)
    return stepped_slider("learning rate α", log_stops(low, high), value)


def degree_slider(value: int = 2) -> widgets.IntSlider:
    return widgets.IntSlider(as_degree(value), 1, MAX_DEGREE, **named("degree", MAX_DEGREE))


def scrubber(value: float = 100) -> widgets.FloatSlider:
    """How far through training, from 0 to 100. See `step_at`."""
    return widgets.FloatSlider(value, min=0, max=100, step=0.5, readout=False, **named("training"))


def step_at(progress: float, steps: int) -> int:
    """The scrubber lingers on the early steps, where most happens."""
    steady, share = min(steps, 200), progress / 100
    return round(steady * share + (steps - steady) * share**3)
