"""Newton's steps, made safe for skewed data. No lesson depends on reading this.

It works with margins: a row's score, signed so that the correct side is positive. At a high degree
one far row can have columns 10²⁰ times the others'. It is invisible to Newton's method while its
margin is large, and a wall when that nears zero, so plain steps stall against one row after
another. The cure is an interior-point method's: push each row away from the boundary with a force
that falls as 1/margin, and let the push fade. A push of p leaves the loss at most about p too high.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from coursekit.progress import Report
from helpers.inputs import Matrix, Vector
from helpers.model import sigmoid
from helpers.solvers.curvature import dividing_by_hessian
from helpers.solvers.repeats import repeated_columns
from helpers.solvers.separation import is_separable
from helpers.solvers.verdicts import Status

PUSHES = np.geomspace(1e-2, 1e-12, 8).tolist()  # the last is too faint to show in a loss
PLAIN_STEPS = 20  # ordinary data needs fewer, with only the last push
MOST_STEPS = 400
GENTLE = 0.5  # while no margin moves this far, the curvature holds and a whole step is safe
SETTLED = 1e-6  # a step that leaves each margin this near the optimum's is the last
NO_GAIN = 1e-10  # a step that is not gentle, and lowers the loss by less, has stalled
SAMPLE_NOISE = 1  # a smaller gain on a sample says nothing about the other rows
MANY_ROWS = 4000  # enough for a sample of an eighth to be a good guide, and a Hessian to be dear


class Optimum(NamedTuple):
    path: list[Vector]  # every θ on the way
    status: Status
    repeated: tuple[int, ...] = ()  # the columns that were held at weight 0


def find_optimum(
    X: Matrix, y: Vector, lam: float, report: Report, guess: Vector | None = None
) -> Optimum:
    """A `guess` saves steps, and cannot change the answer."""
    if lam > 0:
        return _search(X, y, lam, report, guess)
    # With no penalty, repeated columns could share their weight in any way. As in R, they get none.
    repeated = repeated_columns(X)
    kept = np.delete(np.arange(X.shape[1]), repeated)
    found = _search(X[:, kept] if repeated else X, y, lam, report, None)
    path = np.zeros((len(found.path), X.shape[1]))
    path[:, kept] = found.path
    return Optimum(list(path), found.status, repeated)


def _search(X: Matrix, y: Vector, lam: float, report: Report, guess: Vector | None) -> Optimum:
    walk = _Walk(
        X, y, lam, report, _guess_from_a_sample(X, y, lam, report) if guess is None else guess
    )
    status = walk.run(PUSHES[-1:], PLAIN_STEPS)
    if status != "still descending":
        return Optimum(walk.path, status)
    if lam == 0 and is_separable(X, walk.sign, report):
        walk.run(PUSHES[-1:], PLAIN_STEPS)  # go far enough to show it
        return Optimum(walk.path, "no finite optimum")
    walk = _Walk(X, y, lam, report)
    return Optimum(walk.path, walk.run(PUSHES, MOST_STEPS))


def _guess_from_a_sample(X: Matrix, y: Vector, lam: float, report: Report) -> Vector | None:
    if len(y) <= MANY_ROWS:
        return None
    rows = np.sort(np.random.default_rng(0).integers(len(y), size=len(y) // 8))
    sample = (
        X.T.take(rows, axis=1).T,
        y[rows],
        max(lam / 8, 1e-3),
        report,
    )  # at λ = 0 it may be separable
    walk = _Walk(*sample, _guess_from_a_sample(*sample))
    walk.run(PUSHES[-1:], PLAIN_STEPS, enough=SAMPLE_NOISE)
    return walk.path[-1]


class _Step(NamedTuple):
    change: Vector  # of θ
    shifts: Vector  # of the margins
    gain: float  # the slope of the summed loss along it
    reach: float  # how far it moves the margin that it moves most


class _Walk:
    """Newton's steps, from a guess or from zero."""

    def __init__(
        self, X: Matrix, y: Vector, lam: float, report: Report, guess: Vector | None = None
    ) -> None:
        self.X, self.sign, self.lam, self.report = X, 2 * y - 1, lam, report
        self.ridge = np.full(X.shape[1], float(lam))
        self.ridge[0] = 0
        self.path, self.margins = [np.zeros(X.shape[1])], np.zeros(len(y))
        self.drift = np.inf  # how far the margins have moved since the Hessian was formed
        if guess is not None:
            margins = self.sign * (X @ guess)
            if np.minimum(margins, 0).sum() > -len(y):  # or else far rows make it worse than zero
                self.path, self.margins = [guess], margins

    def run(self, pushes: list[float], most_steps: int, enough: float = 0) -> Status:
        """Add steps to the path, under each push in turn. A gain below `enough` ends it."""
        may_stall = len(pushes) == 1
        for _ in range(most_steps):
            if self.lam == 0 and self.margins.min() > 0:
                return "no finite optimum"
            step = self._propose(pushes[0])
            if may_stall and step.reach > GENTLE and step.gain < NO_GAIN * len(self.X):
                break
            self._take(step, pushes[0])
            if len(pushes) == 1 and (self._has_arrived(step, pushes[0]) or 0 < step.gain < enough):
                return "converged"
            if len(pushes) > 1 and step.gain < pushes[0] * len(self.ridge):  # near its optimum
                pushes, self.drift = pushes[1:], np.inf
        return "still descending"

    def _propose(self, push: float) -> _Step:
        error, pushed, distance = _forces(self.margins, push)
        if self.drift > GENTLE or len(self.X) <= MANY_ROWS:
            stiffness = error * (1 - error) + pushed / distance  # how fast each row's pull fades
            report = partial(self.report, f"step {len(self.path)}")
            self.divide, self.drift = dividing_by_hessian(self.X, stiffness, self.ridge, report), 0
        downhill = (self.sign * (error + pushed)) @ self.X - self.ridge * self.path[-1]
        change = self.divide(downhill)
        shifts = self.sign * (self.X @ change)
        # Past 30 a margin has only the push on it, so what counts is the share that it moves.
        return _Step(
            change, shifts, downhill @ change, 30 * (np.abs(shifts) / (27 + distance)).max()
        )

    def _take(self, step: _Step, push: float) -> None:
        """Steps that share a Hessian count as one."""
        if step.reach > GENTLE:
            self.path.append(self.path[-1] + self._best_length(step, push) * step.change)
            self.margins = self.sign * (self.X @ self.path[-1])
        else:
            start = self.path.pop() if self.drift else self.path[-1]
            self.path.append(start + step.change)
            self.margins = self.margins + step.shifts
        self.drift += step.reach

    def _has_arrived(self, step: _Step, push: float) -> bool:
        """A step leaves an error of about its own size, times the change in the curvature."""
        # Rounding can keep margins moving. But a row with room to move gains at least the push.
        return step.reach * self.drift < SETTLED or abs(step.gain) < push / 100

    def _best_length(self, step: _Step, push: float) -> float:
        """A multiple of the step at which the slope is down to a tenth, by bisection."""
        weighted = self.ridge * step.change
        pull, growth = weighted @ self.path[-1], weighted @ step.change  # of the penalty
        short, length, long = 0.0, 1.0, np.inf
        for _ in range(100):
            error, pushed, _distance = _forces(self.margins + length * step.shifts, push)
            slope = (error + pushed) @ step.shifts - pull - length * growth
            if abs(slope) < step.gain / 10:
                return length
            short, long = (length, long) if slope > 0 else (short, length)
            length = 2 * length if long == np.inf else (short + long) / 2
        return short


def _forces(margins: Vector, push: float) -> tuple[Vector, Vector, Vector]:
    """How hard the loss and the push raise each row's margin, and its distance from the wall."""
    distance = 3 + np.abs(margins)  # 3 is the sigmoid's own width
    return sigmoid(-margins), push / distance, distance
