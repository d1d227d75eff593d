"""What a training run did, and a truthful sentence about it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from helpers.features import raised
from helpers.inputs import Matrix, Vector

Status = Literal["converged", "still descending", "oscillating", "diverged", "no finite optimum"]

CLOSE_ENOUGH = 1e-6  # a run has converged when its loss is this near the optimum's
RUNAWAY = 1e12  # a run is cut off at the first loss above this


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Row k of `thetas` and entry k of `losses` hold the state after k steps; 0 is the start."""

    thetas: Matrix
    losses: Vector
    status: Status
    optimum: Run | None = None  # for gradient descent, the Newton run it was judged against
    advice: str = ""  # what to change, if the run went wrong
    repeated: tuple[int, ...] = ()  # columns of X that repeat earlier ones, and so have weight 0

    @property
    def theta(self) -> Vector:
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @property
    def converged(self) -> bool:
        return self.status == "converged"

    @property
    def verdict(self) -> str:
        return f"{self._outcome()}{_about_repeats(self.repeated)}"

    def _outcome(self) -> str:
        after = f"after {self.steps:,} step{'' if self.steps == 1 else 's'}"
        now = format_loss(self.losses[-1])
        match self.status:
            case "converged":
                return f"Converged: {after} the loss is {now}, the lowest possible."
            case "diverged":
                grew = f"grew to {now}" if self.losses[-1] > self.losses[0] else "overflows next"
                return f"Diverged {after}: the steps overshoot, and the loss {grew}. {self.advice}"
            case "oscillating":
                return f"Oscillating {after}: the steps overshoot. {self.advice}"
            case "no finite optimum":
                return (
                    "No finite optimum: the classes are separable, wholly or in part, "
                    "so the weights would grow for ever. Use λ above 0."
                )
        if self.optimum is None or not self.optimum.converged:
            return f"Still descending {after}, at {now}. Rounding hides the optimum. {self.advice}"
        gap = self.losses[-1] - self.optimum.losses[-1]
        return f"Still descending {after}: the loss is {now}, which is {gap:.2g} above the optimum."

    def __repr__(self) -> str:
        return self.verdict


def _about_repeats(columns: tuple[int, ...]) -> str:
    if len(columns) == 1:
        return f" Column {columns[0]} of X repeats earlier ones, so its weight is 0."
    listed = ", ".join(map(str, columns[:5])) + (", …" if len(columns) > 5 else "")
    return f" Columns {listed} of X repeat earlier ones, so their weights are 0." if columns else ""


def format_loss(value: float) -> str:
    if not 1e6 <= value < np.inf:
        return f"{value:.3f}" if value < 1000 else f"{value:,.0f}"
    digits, power = f"{value:.1e}".split("e")
    return f"{digits} × 10{raised(int(power))}"


def judge_descent(
    thetas: Matrix, losses: Vector, optimum: Run, overshoot: float
) -> tuple[Matrix, Vector, Status]:
    """The part of a run that can be drawn, and its status.

    `overshoot` is α·λ/m. Above 2, the penalty alone enlarges the weights at every step.
    """
    runaway = np.flatnonzero(~(losses < RUNAWAY))
    if runaway.size:
        end = runaway[0] + np.isfinite(losses[runaway[0]])
        return thetas[:end], losses[:end], "diverged"

    return thetas, losses, _status(thetas, losses, optimum, overshoot)


def _status(thetas: Matrix, losses: Vector, optimum: Run, overshoot: float) -> Status:
    if optimum.converged and losses[-1] - optimum.losses[-1] < CLOSE_ENOUGH:
        return "converged"
    if losses[-1] > losses[0] * (1 if overshoot > 2 else 100):
        return "diverged"
    if _oscillates(thetas, losses):
        return "oscillating"
    return optimum.status if optimum.status == "no finite optimum" else "still descending"


def _oscillates(thetas: Matrix, losses: Vector) -> bool:
    late_changes = np.diff(losses[-max(21, len(losses) // 2) :])
    has_risen = (late_changes > 1e-12).any() or losses[-1] > losses.min() + 1e-12
    # Hopping between two points of equal height leaves the loss curve flat.
    moves = np.diff(thetas[-3:], axis=0)
    is_hopping = len(moves) == 2 and moves[0] @ moves[1] < 0 and late_changes[-1] > -1e-12
    return bool(has_risen or is_hopping)


def advice_on_features(X: Matrix) -> str:
    """What to do about columns that differ too much in size."""
    is_standardised = np.allclose([X[:, 1].mean(), X[:, 1].std()], [0, 1], atol=1e-6)
    return "Lower the degree." if is_standardised else "Standardise the features."
