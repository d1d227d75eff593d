"""The panels that stand beside the plane: the loss curve, the weights, the confusion matrix.

Each has a *home* range that suits its usual data, and takes a wider one only while the data
is outside that. So the axes depend on where the controls are, not on where they have been.
"""

from collections.abc import Sequence
from math import ceil, comb, floor, log10

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from coursekit.lettering import label_axes, name_ticks
from helpers.features import raised, term_names
from helpers.inputs import Labels, Vector
from helpers.plots.style import GREEN, GREY, INK, PURPLE
from helpers.solvers.verdicts import Run

FINE = 1, 1.5, 2, 3, 4, 5, 6, 7, 8
MOST_LINEAR_LOSS = 2  # on a taller linear axis, a good loss would lie on the floor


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
        self.set_home(lowest)
        ax.locator_params(axis="x", nbins=5, steps=[1, 2, 5], integer=True)
        ax.plot([], [], color=GREEN, lw=2, label="training J")
        ax.plot([], [], color=INK, ls="--", lw=1.4, label="optimum")

    def set_home(self, lowest: float) -> None:
        self.bottom = max(0, np.floor(10 * lowest - 0.1) / 10)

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
        low, high = heights.min(), heights.max()
        scale = "log" if high > MOST_LINEAR_LOSS else "linear"
        if scale != self.ax.get_yscale():
            self.ax.set_yscale(scale)
        if scale == "log":
            self._fit_log(low, high)
        else:
            self._fit_linear(low, high)

    def _fit_linear(self, low: float, high: float) -> None:
        top = 0.72 if high <= 0.72 else round_up(high)
        self.ax.set_ylim(self.bottom if low >= self.bottom and top <= 1 else 0, top)
        self.ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5])
        self.ax.yaxis.label.set_text("loss")

    def _fit_log(self, low: float, high: float) -> None:
        first, last = floor(log10(max(low, 1e-3))), ceil(log10(high))
        stride = ceil((last - first) / 4)
        powers = [power for power in range(first, last + 1) if power % stride == 0]
        self.ax.set_yticks([10.0**power for power in powers], map(_power_of_ten, powers))
        self.ax.set_ylim(10.0**first, 10.0**last)
        self.ax.minorticks_off()
        self.ax.yaxis.label.set_text("loss (log)")


def _power_of_ten(power: int) -> str:
    if abs(power) <= 2:
        return f"{10.0**power:g}"
    return f"10{raised(power)}".replace("-", "⁻")


class WeightsPanel:
    """A bar for each weight, on a linear scale. The home range holds the weights `usual`."""

    def __init__(self, ax: Axes, usual: Vector) -> None:
        self.ax = label_axes(ax, "", "weight θ")
        self.set_home(usual)
        ax.axhline(0, color=GREY, lw=0.8)
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(axis="x", length=0)
        ax.locator_params(axis="y", nbins=4, steps=[1, 2, 5], symmetric=True)

    def set_home(self, usual: Vector) -> None:
        self.reach = round_up(np.abs(usual).max(), FINE)

    def show(
        self, theta: Vector, terms: list[str] | None = None, optimum: Vector | None = None
    ) -> None:
        """Unless `terms` names them, the weights follow `map_features`."""
        places = np.arange(len(theta))[:, None]
        bars = np.dstack([places + [-0.35, -0.35, 0.35, 0.35], theta[:, None] * [0, 1, 1, 0]])
        outline = bars.reshape(-1, 2)  # one shape is far quicker to draw than 91
        self.ax.add_collection(PolyCollection([outline], fc=GREEN, lw=0), autolim=False)
        if optimum is not None:
            ticks = (places + [-0.45, 0.45, np.nan]).ravel()
            self.ax.plot(ticks, optimum.repeat(3), color=INK, lw=1.4)
        self._fit(np.abs([theta, theta if optimum is None else optimum]).max())
        self._name_terms(len(theta), terms)

    def _fit(self, largest: float) -> None:
        ax = self.ax
        reach = self.reach if largest <= self.reach else round_up(largest)
        ax.set_ylim(-reach, reach)
        power = int(np.log10(reach)) if reach >= 1000 else 0
        ax.yaxis.set_major_formatter(lambda tick, _: f"{tick / 10.0**power:g}".replace("-", "−"))
        ax.yaxis.label.set_text(f"θ (× 10{raised(power)})" if power else "weight θ")

    def _name_terms(self, count: int, terms: list[str] | None) -> None:
        ax = self.ax
        ax.set_xlim(-0.6, count - 0.4)
        degree = next(d for d in range(count) if comb(d + 2, 2) >= count)
        if count <= 6:
            ax.set_xticks(range(count), terms or term_names(degree))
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
