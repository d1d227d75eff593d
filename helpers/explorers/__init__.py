"""The sliders. Each `_explorer` returns a widget that shows itself as a cell's last expression."""

from coursekit.explorers.controls import slider, stepped_slider, switch
from coursekit.explorers.explorer import Explorer
from helpers.explorers.controls import degree_slider, lam_slider, rate_slider
from helpers.explorers.descent import descent_explorer, step_explorer, training_explorer
from helpers.explorers.drawing import sketchpad
from helpers.explorers.full_playground import playground
from helpers.explorers.losses import confidence_explorer, penalty_explorer, validation_explorer
from helpers.explorers.shapes import (
    conic_explorer,
    degree_explorer,
    lift_explorer,
    line_explorer,
    tilt_explorer,
)
from helpers.explorers.threshold import threshold_explorer

__all__ = [
    "Explorer",
    "confidence_explorer",
    "conic_explorer",
    "degree_explorer",
    "degree_slider",
    "descent_explorer",
    "lam_slider",
    "lift_explorer",
    "line_explorer",
    "penalty_explorer",
    "playground",
    "rate_slider",
    "sketchpad",
    "slider",
    "step_explorer",
    "stepped_slider",
    "switch",
    "threshold_explorer",
    "tilt_explorer",
    "training_explorer",
    "validation_explorer",
]
