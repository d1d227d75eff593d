"""The panels that stand beside the plane: the loss curve, the weights, the confusion matrix.

Each has a *home* range that suits its usual data, and takes a wider one only while the data
is outside that. So the axes depend on where the controls are, not on where they have been.
"""

from collections.abc import Sequence
from math import comb

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from coursekit.lettering import label_axes, name_ticks
from helpers.features import raised, term_names
from helpers.inputs import Labels, Vector
from helpers.plots.style import GREEN, GREY, INK, PURPLE
from helpers.solvers.verdicts import Run

FINE = 1, 1.5, 2, 3, 4, 5, 6, 7, 8


def round_up(value: float, leads: Sequence[float] = (1, 2, 5)) -> float:
    """The first of 1, 2, 5, 10, 20, … that reaches the value."""
    power = 10.0 ** np.floor(np.log10(max(value, 1e-3)))
    return next(lead * power for lead in (*leads, 10) if lead * power >= value)


def mark(ax: Axes, x: float, y: float, colour: str = GREEN) -> None:
    """The dot that says where on a curve the controls are."""
    ax.plot(x, y, "o", color=colour, ms=9, mec=INK, clip_on=False, zorder=5)


class LossPanel:
    """Loss against step. `lowest` is the least loss that the home range must hold."""

    def __init__(self, ax: Axes, lowest: float) -> None:
        self.ax = label_axes(ax, "step", "loss")
        self.bottom = max(0, np.floor(10 * lowest - 0.1) / 10)
        ax.locator_params(axis="x", nbins=5, steps=[1, 2, 5], integer=True)
        ax.plot([], [], color=GREEN, lw=2, label="training J")
        ax.plot([], [], color=INK, ls="--", lw=1.4, label="optimum")

    def show(self, run: Run, step: int, held_out: Vector | None = None, ahead: bool = True) -> None:
        """Mark `step`. The curves go on past it if `ahead`."""
        ax, optimum = self.ax, run.optimum or run
        curves = ({} if held_out is None else {PURPLE: held_out}) | {GREEN: run.losses}
        for colour, heights in curves.items():
            shown = heights if ahead else heights[: step + 1]
            ax.plot(shown, color=colour, lw=2, solid_joinstyle="bevel")
            mark(ax, step, heights[step], colour)
        level = optimum.losses[-1:] if optimum.converged else run.losses[:0]
        end = round_up(max(run.steps, 5), FINE)
        if level.size:
            ax.plot([0, end], level.repeat(2), color=INK, ls="--", lw=1.4)
        ax.set_xlim(-0.02 * end, 1.02 * end)
        self._fit(np.concatenate([*curves.values(), level]))

    def _fit(self, heights: Vector) -> None:
        ax, low, high = self.ax, heights.min(), heights.max()
        scale = "log" if high > 20 else "linear"
        if scale != ax.get_yscale():
            ax.set_yscale(scale)
        if scale == "log":
            powers = np.arange(4) * np.ceil(np.log10(high) / 3)
            ax.set_ylim(10 ** np.floor(np.log10(max(low, 1e-3))), 10 ** powers[-1])
            ax.set_yticks(10**powers, ["1", *(f"10{raised(int(n))}" for n in powers[1:])])
            ax.minorticks_off()
        else:
            top = 0.72 if high <= 0.72 else round_up(high)
            ax.set_ylim(self.bottom if low >= self.bottom and top <= 1 else 0, top)
            ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5])
        ax.yaxis.label.set_text("loss (log)" if scale == "log" else "loss")


class WeightsPanel:
    """A bar for each weight, on a linear scale. The home range holds the weights `usual`."""

    def __init__(self, ax: Axes, usual: Vector) -> None:
        self.ax, self.reach = label_axes(ax, "", "weight θ"), round_up(np.abs(usual).max(), FINE)
        ax.axhline(0, color=GREY, lw=0.8)
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(axis="x", length=0)
        ax.locator_params(axis="y", nbins=4, steps=[1, 2, 5], symmetric=True)

    def show(
        self, theta: Vector, terms: list[str] | None = None, optimum: Vector | None = None
    ) -> None:
        """Unless `terms` names them, the weights follow `map_features`."""
        ax, places = self.ax, np.arange(len(theta))[:, None]
        bars = np.dstack([places + [-0.35, -0.35, 0.35, 0.35], theta[:, None] * [0, 1, 1, 0]])
        outline = bars.reshape(-1, 2)  # one shape is far quicker to draw than 91
        ax.add_collection(PolyCollection([outline], fc=GREEN, lw=0), autolim=False)
        if optimum is not None:
            ax.plot((places + [-0.45, 0.45, np.nan]).ravel(), optimum.repeat(3), color=INK, lw=1.4)
        largest = np.abs([theta, theta if optimum is None else optimum]).max()
        reach = self.reach if largest <= self.reach else round_up(largest)
        ax.set_xlim(-0.6, len(theta) - 0.4)
        ax.set_ylim(-reach, reach)
        power = int(np.log10(reach)) if reach >= 1000 else 0
        ax.yaxis.set_major_formatter(lambda tick, _: f"{tick / 10.0**power:g}".replace("-", "−"))
        ax.yaxis.label.set_text(f"θ (× 10{raised(power)})" if power else "weight θ")
        degree = next(d for d in range(len(theta)) if comb(d + 2, 2) >= len(theta))
        if len(theta) <= 6:
            ax.set_xticks(range(len(theta)), terms or term_names(degree))
        else:  # no room for every name: mark the middle of each degree's terms
            roomy = np.arange(degree, 0, -(1 + degree // 5))
            ax.set_xticks(roomy * (roomy + 2) / 2, [f"degree {degree}", *map(str, roomy[1:])])


class ConfusionPanel:
    """Counts by true class and predicted class. Only the right answers are shaded."""

    def __init__(self, ax: Axes, class_names: tuple[str, str]) -> None:
        self.ax = label_axes(ax, "predicted", "truth")
        ax.fill([0, 1, 1, 0], [0, 0, 1, 1], [1, 2, 2, 1], [1, 1, 2, 2], color="#bfe7da", lw=0)
        ax.plot([1, 1, np.nan, 0, 2], [0, 2, np.nan, 1, 1], color=GREY, lw=0.8)
        ax.set(xlim=(0, 2), ylim=(2, 0))
        ax.spines[:].set_visible(True)
        for which in "xy":
            name_ticks(ax, which, [0.5, 1.5], class_names)

    def show(self, confusion: Labels) -> None:
        kinds = [["right", "false alarms"], ["misses", "right"]]
        for (true, guess), count in np.ndenumerate(confusion):
            self.ax.text(guess + 0.5, true + 0.5, f"{count:,}", size=22, ha="center")
            self.ax.text(guess + 0.5, true + 0.72, kinds[true][guess], size=12, ha="center")
