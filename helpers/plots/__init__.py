"""The pictures. Each `plot_` function returns a `Picture`."""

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
from helpers.plots.picture import Picture
from helpers.plots.plane import surface

__all__ = [
    "Picture",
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
