"""The still pictures of choosing λ and the degree."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from coursekit.lettering import FONT_SIZE, label_axes
from coursekit.picture import Picture
from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.inputs import Matrix, Vector
from helpers.plots.figures import plane_row
from helpers.plots.plane import pointwise, surface
from helpers.plots.style import GREEN, INK, PURPLE
from helpers.validation import CrossValidation


def plot_weight_paths(lams: Sequence[float], models: Sequence[Classifier]) -> Picture:
    picture = Picture("One curve per weight against λ. All but θ₀ shrink to zero.", (6.8, 3.6))
    ax = label_axes(picture.figure.add_subplot(), "λ", "weight θ")
    thetas = np.array([model.theta for model in models])
    ax.plot(lams, thetas[:, 1:], color=PURPLE, lw=1.2, alpha=0.7)[0].set_label("penalised weights")
    ax.plot(lams, thetas[:, 0], color=INK, lw=2.2, ls="--", label="intercept θ₀")
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter("{x:g}")
    return picture


def plot_refits(
    dataset: Dataset,
    groups: Mapping[str, Sequence[Classifier]],
    truth: Callable[[Matrix], Vector] | None = None,
) -> Picture:
    """For each titled group, the boundary of every model in it, and the true one if known."""
    alt = f"Boundaries refitted on different samples: {'; '.join(groups)}."
    picture, planes = plane_row(alt, dict.fromkeys(groups, dataset), empty=True)
    for plane, models in zip(planes, groups.values(), strict=True):
        for model in models:
            scores = surface(model.theta, model.degree, model.scaling)
            plane.add_curve(scores, color=GREEN, ls="-", lw=1, alpha=0.6, label="one refit")
        if truth:
            plane.add_curve(pointwise(truth), lw=2.4, label="true boundary")
    return picture


def plot_validation_map(result: CrossValidation) -> Picture:
    """The mean validation loss at each degree and λ, and its spread across folds."""
    alt = f"Maps of validation loss and its spread over degree and λ. {result}"
    picture = Picture(alt, (8.8, 3.8))
    row, column = result.best_cell
    tables = {"mean validation loss": result.mean_loss, "spread across folds": result.spread}
    axes = picture.figure.subplots(1, 2)
    for ax, (title, table) in zip(axes, tables.items(), strict=True):
        label_axes(ax, "λ", "degree", title)
        # Overfitted cells are huge, and would wash out the differences that matter.
        top = max(2 * table[row, column], np.nanmin(table) + 0.1)
        image = ax.imshow(table, cmap="cividis_r", vmax=top, origin="lower", aspect="auto")
        picture.figure.colorbar(image, extend="max").ax.tick_params(labelsize=FONT_SIZE - 1)
        ticks = range(0, len(result.lams), -(-len(result.lams) // 4) - 1 or 1)
        ax.set_xticks(ticks, [f"{float(f'{result.lams[tick]:.1g}'):g}" for tick in ticks])
        ax.set_yticks(range(len(result.degrees)), map(str, result.degrees))
        ax.plot(column, row, "*", ms=17, mfc="white", mec=INK, label="best", zorder=3)
    axes[0].plot(*result.close_cells[::-1], ".", color=INK, label="within one standard error")
    if np.isnan(result.mean_loss).any():
        axes[0].plot(*np.nonzero(np.isnan(result.mean_loss))[::-1], "x", c=INK, label="no optimum")
    return picture
