"""The panels that stand beside the plane: the loss curve, the weights, the confusion matrix."""

from itertools import count

import numpy as np
from matplotlib.axes import Axes

from helpers.features import powers, term_names
from helpers.inputs import MAX_DEGREE, Labels, Vector
from helpers.plots.artists import QuickLabels
from helpers.plots.style import GREEN, GREY, INK, PURPLE, label_axes, moving_line, write
from helpers.verdicts import Run

BY_DEGREE = "terms, by degree"


class LossPanel:
    """Loss against step. The steps are on a log scale, so one axis serves runs of any length."""

    def __init__(self, ax: Axes, most_steps: int, top: float = 1.45) -> None:
        self.top = top
        label_axes(ax, "step", "loss J")
        ticks = [tick for tick in (0, 1, 10, 100, 1000) if tick <= most_steps]
        ax.set_xticks(np.log1p(ticks), map(str, ticks))
        ax.set(xlim=(-0.1, np.log1p(most_steps) + 0.1), ylim=(0, top))
        if top > 1:
            ax.set_yticks(self._height(np.array([0, 0.5, 1, 100])), ["0", "0.5", "1", "100"])
        self.level = moving_line(ax, color=INK, ls="--", lw=1.4, label="optimum")
        self.curve = moving_line(ax, color=GREEN, lw=2, solid_joinstyle="bevel")
        self.now = moving_line(ax, color=GREEN, marker="o", ms=8, mec=INK, clip_on=False)

    @staticmethod
    def _height(losses: Vector) -> Vector:
        """Linear up to 1 and logarithmic above, so that a run that blows up stays in sight."""
        return np.minimum(losses, 1) + 0.2 * np.log10(np.maximum(losses, 1))

    def show(self, run: Run, step: int | None = None) -> None:
        step = run.steps if step is None else step
        along, heights = np.log1p(np.arange(run.steps + 1)), self._height(run.losses)
        keep = _highs_and_lows(heights)
        self.curve.set_data(along[keep], heights[keep])
        self.now.set_data([along[step]], [min(heights[step], self.top)])
        self.now.set_marker("o" if heights[step] <= self.top else "^")
        optimum = run.optimum or run
        self.level.set_data([-1, 20], [optimum.losses[-1] if optimum.converged else np.nan] * 2)


def _highs_and_lows(heights: Vector) -> list[int]:
    """Late steps crowd many to a pixel. Their extremes draw the same picture far sooner."""
    keep, start = list(range(min(len(heights), 100))), 100
    while start < len(heights):
        crowd = heights[start : start + start // 32]
        keep += sorted([start + int(crowd.argmin()), start + int(crowd.argmax())])
        start += len(crowd)
    return [*keep, len(heights) - 1]


class WeightsPanel:
    """A bar for each weight, on a scale that is linear near zero and logarithmic beyond."""

    def __init__(self, ax: Axes, ticks: tuple[int, ...] = (-100, -10, -1, 0, 1, 10, 100)) -> None:
        self.ax = label_axes(ax, "", "weight θ")
        ax.set_yticks(self._height(np.array(ticks)), [f"{t}".replace("-", "−") for t in ticks])
        ax.set(xlim=(0, 1), ylim=self._height(np.array([-1e3, 1e3])), xticks=[])
        ax.axhline(0, color=GREY, lw=0.8)
        ax.spines["bottom"].set_visible(False)
        self.bars = moving_line(ax, color=PURPLE, solid_capstyle="butt")
        self.targets = moving_line(ax, color=INK, ls="", marker="_", mew=1.5)
        self.names = QuickLabels(ax, ax.transAxes, size=12)
        self.names.prepare([*term_names(3), *map(str, range(MAX_DEGREE + 1)), BY_DEGREE])

    @staticmethod
    def _height(weights: Vector) -> Vector:
        return np.arcsinh(2 * weights.clip(-1e3, 1e3))

    def show(
        self, theta: Vector, terms: list[str] | None = None, optimum: Vector | None = None
    ) -> None:
        """Unless `terms` names them, the weights follow `map_features`."""
        degree = next(d for d in count() if len(powers(d)) >= len(theta))
        n, width, height = len(theta), self.ax.bbox.width, self.ax.bbox.height
        places, bar_width = (np.arange(n) + 0.5) / n, min(22, 0.55 * width / n)
        ends = np.column_stack([np.zeros(n), self._height(theta), np.full(n, np.nan)])
        self.bars.set_data(places.repeat(3), ends.ravel())
        self.bars.set_linewidth(bar_width)
        self.targets.set_data(places, np.nan * places if optimum is None else self._height(optimum))
        self.targets.set_markersize(1.2 * bar_width)
        row = -10 / height
        if width / n > 44:
            names = [
                (x, row, name) for x, name in zip(places, terms or term_names(degree), strict=True)
            ]
        else:  # no room for every name: mark the middle of each degree's terms
            roomy = [d for d in range(degree + 1) if (d + 1) * width / n > 12]
            names = [((d + 1) ** 2 / 2 / n, row, str(d)) for d in roomy]
            names.append((0.5, 2.8 * row, BY_DEGREE))
        self.names.labels = names


class ConfusionPanel:
    """Counts by true class and predicted class, with the right answers shaded."""

    def __init__(self, ax: Axes, class_names: tuple[str, str]) -> None:
        label_axes(ax, "predicted", "truth").spines[:].set_visible(False)
        ax.pcolormesh(np.eye(2), cmap="Greens", vmin=-0.2, vmax=4, ec="white", lw=3)
        ax.invert_yaxis()
        for axis in (ax.xaxis, ax.yaxis):
            names = [name if len(name) <= 14 else name[:13] + "…" for name in class_names]
            axis.set_ticks([0.5, 1.5], names, parse_math=False)
            for text, name in zip(axis.get_ticklabels(), names, strict=True):
                write(text, name)
        self.counts = QuickLabels(ax, ax.transData, size=20)

    def show(self, confusion: Labels) -> None:
        cells = np.ndenumerate(confusion)
        self.counts.labels = [(guess + 0.5, true + 0.5, f"{n:,}") for (true, guess), n in cells]
