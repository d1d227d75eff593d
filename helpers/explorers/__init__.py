"""The sliders. Each function returns a widget that shows itself as a cell's last expression."""

from helpers.explorers.descent import descent_explorer, step_explorer, training_explorer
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
    "confidence_explorer",
    "conic_explorer",
    "degree_explorer",
    "descent_explorer",
    "lift_explorer",
    "line_explorer",
    "penalty_explorer",
    "playground",
    "step_explorer",
    "threshold_explorer",
    "tilt_explorer",
    "training_explorer",
    "validation_explorer",
]
