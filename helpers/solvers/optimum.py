"""Newton's method, made safe for skewed data. No lesson depends on reading this.

It works with margins: a row's score, signed so that the correct side is positive. At a high degree
one far row can have columns 10²⁰ times the others'. It is invisible to Newton's method while its
margin is large, and a wall when that nears zero, so plain steps stall against one row after
another. The cure is an interior-point method's: push each row away from the boundary with a force
that falls as 1/margin, and let the push fade. A push of p leaves the loss at most about p too high.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from coursekit.progress import Report
from helpers.inputs import Matrix, Vector
from helpers.model import sigmoid
from helpers.solvers.separation import is_separable
from helpers.solvers.verdicts import Status

PUSHES = np.geomspace(1e-2, 1e-12, 8).tolist()  # the last is too faint to show in a loss
PLAIN_STEPS = 20  # ordinary data needs fewer, with only the last push
MOST_STEPS = 400
GENTLE = 0.5  # while no margin moves this far, the curvature holds and a whole step is safe
SETTLED = 1e-3  # a step that moves no margin this far is the last: it leaves an error of its square
NO_GAIN = 1e-10  # a step that is not gentle, and lowers the loss by less, has stalled
WELL_CONDITIONED = 1e-13  # H's smallest eigenvalue over its largest, for 3 digits of the step
ROUNDING = 1e-14  # a direction this flat even when stretched comes from columns that repeat others
MANY_ROWS = 4000  # enough for a sample of an eighth to be a good guide
BLOCK = 2500  # rows that fit in the processor's cache


def find_optimum(
    X: Matrix, y: Vector, lam: float, report: Report, guess: Vector | None = None
) -> tuple[list[Vector], Status]:
    """Every θ on the way to the optimum, and whether the last one is it.

    It starts from the optimum of a similar problem, if there is one: `guess` or, on many
    rows, a sample's. This saves steps, and cannot change the answer.
    """
    if lam == 0:  # there may be many optima, and the start decides which is found
        guess = None
    if guess is None and len(y) > MANY_ROWS:
        rows = np.sort(np.random.default_rng(0).integers(len(y), size=len(y) // 8))
        sample = X.T.take(rows, axis=1).T, y[rows], max(lam, 1e-3)  # a sample may be separable
        guess = find_optimum(*sample, report)[0][-1] if np.ptp(y[rows]) else None
    sign = 2 * y - 1
    if guess is None or not np.minimum(sign * (X @ guess), 0).sum() > -len(y):
        guess = np.zeros(X.shape[1])  # far rows on the wrong side can make a guess much worse

    path = [guess]
    status = _extend(path, X, sign, lam, PUSHES[-1:], report)
    if status != "still descending":
        return path, status
    if lam == 0 and is_separable(X, sign, report):
        _extend(path, X, sign, lam, PUSHES[-1:], report)  # go far enough to show it
        return path, "no finite optimum"
    path = [np.zeros(X.shape[1])]
    return path, _extend(path, X, sign, lam, PUSHES, report)


def _extend(
    path: list[Vector], X: Matrix, sign: Vector, lam: float, pushes: list[float], report: Report
) -> Status:
    """Add Newton steps to `path`, under each push in turn."""
    theta, plain = path[-1], len(pushes) == 1
    ridge = np.full(len(theta), float(lam))
    ridge[0] = 0
    for _ in range(PLAIN_STEPS if plain else MOST_STEPS):
        margins = sign * (X @ theta)
        if lam == 0 and margins.min() > 0:
            return "no finite optimum"
        force, stiffness = _forces(margins, pushes[0])
        downhill = (sign * force) @ X - ridge * theta
        step = _solve(partial(_weighted_rows, X, stiffness, report, len(path)), ridge, downhill)
        gain, shifts = downhill @ step, sign * (X @ step)
        # Past 30 a margin has only the push on it, so what counts is the share that it moves.
        moved = (np.abs(shifts) / (1 + np.abs(margins) / 30)).max()
        if moved > GENTLE:
            if plain and gain < NO_GAIN * len(X):
                break
            pull, growth = (ridge * step) @ theta, (ridge * step) @ step
            step *= _line_search(margins, shifts, pushes[0], pull, growth, gain)
        theta = theta + step
        path.append(theta)
        # Rounding can keep margins moving. But a row with room to move gains at least the push.
        if len(pushes) == 1 and (moved < SETTLED or abs(gain) < pushes[0] / 100):
            return "converged"
        if len(pushes) > 1 and gain < pushes[0] * len(theta):  # near this push's own optimum
            pushes = pushes[1:]
    return "still descending"


def _forces(margins: Vector, push: float) -> tuple[Vector, Vector]:
    """How hard each row pulls its margin up, and how fast that pull fades as the margin grows."""
    error, distance = sigmoid(-margins), 3 + np.abs(margins)  # 3 is the sigmoid's own width
    pushed = push / distance
    return error + pushed, error * (1 - error) + pushed / distance


def _line_search(
    margins: Vector, shifts: Vector, push: float, pull: float, growth: float, gain: float
) -> float:
    """A multiple of the step at which the slope is down to a tenth of `gain`, by bisection.

    Against it the penalty has `pull` at the start, and gains `growth` with each whole step.
    """
    short, length, long = 0.0, 1.0, np.inf
    for _ in range(100):
        slope = _forces(margins + length * shifts, push)[0] @ shifts - pull - length * growth
        if abs(slope) < gain / 10:
            return length
        short, long = (length, long) if slope > 0 else (short, length)
        length = 2 * length if long == np.inf else (short + long) / 2
    return short


def _solve(
    weighted_rows: Callable[[], Iterator[Matrix]], ridge: Vector, downhill: Vector
) -> Vector:
    """Solve H · step = downhill, where H = Xᵀ diag(stiffness) X + diag(ridge)."""
    H = np.diag(ridge)
    for rows in weighted_rows():
        H += rows.T @ rows
    try:
        if WELL_CONDITIONED * H.trace() >= ridge[-1]:  # or else the penalty alone makes it so
            np.linalg.cholesky(H - WELL_CONDITIONED * np.diag(H.diagonal()))
        return np.asarray(np.linalg.solve(H, downhill), dtype=float)
    except np.linalg.LinAlgError:
        pass
    # Forming H rounded its flattest directions away. Stretch those, and form it again.
    size = np.sqrt(H.diagonal()) + (H.diagonal() == 0)
    values, vectors = np.linalg.eigh(H / size / size[:, None])
    basis = vectors / size[:, None] / np.sqrt(np.maximum(values, WELL_CONDITIONED))
    H = (basis.T * ridge) @ basis
    for rows in weighted_rows():
        stretched = rows @ basis
        H += stretched.T @ stretched
    return basis @ (np.linalg.pinv(H, ROUNDING, hermitian=True) @ (downhill @ basis))


def _weighted_rows(X: Matrix, stiffness: Vector, report: Report, step: int) -> Iterator[Matrix]:
    for rows in blocks(len(X)):
        report(f"step {step}")  # most of the time is spent on these blocks
        yield X[rows] * np.sqrt(stiffness[rows, None])


def blocks(rows: int) -> Iterator[slice]:
    """Cut many rows into pieces that stay in the processor's cache."""
    return (slice(start, start + BLOCK) for start in range(0, rows, BLOCK))
