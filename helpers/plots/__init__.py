"""The pictures. Each `plot_` function returns a `Picture`."""

from coursekit.lettering import label_axes
from coursekit.picture import Picture
from helpers.plots.choosing import plot_refits, plot_validation_map, plot_weight_paths
from helpers.plots.figures import (
    plot_boundaries,
    plot_boundary,
    plot_curves,
    plot_each_feature,
    plot_loss_curve,
    plot_model,
    plot_points,
    plot_terms,
)
from helpers.plots.panels import ConfusionPanel, mark
from helpers.plots.plane import Plane, surface
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "ConfusionPanel",
    "Picture",
    "Plane",
    "label_axes",
    "mark",
    "plot_boundaries",
    "plot_boundary",
    "plot_curves",
    "plot_each_feature",
    "plot_loss_curve",
    "plot_model",
    "plot_points",
    "plot_refits",
    "plot_terms",
    "plot_validation_map",
    "plot_weight_paths",
    "surface",
]
