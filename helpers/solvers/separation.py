"""Whether the loss has no finite optimum at λ = 0, decided by a linear programme."""

import numpy as np

from coursekit.progress import Report
from helpers.inputs import Matrix, Vector
from helpers.solvers.repeats import REPEATED, evened

DISTINCT = 1e-11  # unless those kept have this much, the copies may only be near ones
NEAR_ZERO = 1e-6  # margins within this of 0 are beyond the solver, whose tolerance is 1e-7


def is_separable(X: Matrix, sign: Vector, report: Report) -> bool:
    """Whether some θ harms no row and helps at least one, so that more of it is always better.

    False also where rounding hides the answer; Newton's method then converges, or says so.
    """
    rows, is_clear = _balanced(X)
    rank = rows.shape[1]
    while rows.shape[1] == rank:
        unsure = _best_margins(rows * sign[:, None], report) < NEAR_ZERO
        if unsure.all() or not unsure.any():
            return not unsure.any()
        # Those rows may be slightly harmed, so look at them alone. If their rank is lower,
        # some θ leaves them exactly on the boundary.
        X, sign = X[unsure], sign[unsure]
        rows, is_clear = _balanced(X)
    return is_clear


def _best_margins(rows: Matrix, report: Report) -> Vector:
    """The margins with the largest sum, none negative, for weights from −1 to 1."""
    from scipy.optimize import linprog  # slow to import

    batch = 5 * rows.shape[1] + 500
    held = np.arange(len(rows)) % (1 + len(rows) // batch) == 0
    while True:  # few rows decide the answer, so constrain the others only once they are harmed
        report(f"testing separation on {held.sum():,} rows")
        best = linprog(-rows.sum(axis=0), -rows[held], np.zeros(held.sum()), bounds=(-1, 1))
        margins = rows @ (best.x if best.success else np.zeros(rows.shape[1]))
        harmed = np.flatnonzero(~held & (margins < -NEAR_ZERO))
        if not harmed.size:
            return margins
        held[harmed[margins[harmed].argsort()[:batch]]] = True


def _balanced(X: Matrix) -> tuple[Matrix, bool]:
    """X with rows of length 1 and near-orthonormal columns, and whether its rank is clear.

    Neither change affects what is separable.
    """
    X, is_clear = evened(X), True
    for _ in range(3):
        X = X / np.abs(X).max(axis=1, keepdims=True)
        _, sizes, directions = np.linalg.svd(np.linalg.qr(X, mode="r"), full_matrices=False)
        kept = sizes > REPEATED * sizes[0]
        is_clear &= bool(kept.all() or sizes[kept][-1] > DISTINCT * sizes[0])
        X = X @ (directions[kept].T / sizes[kept])
    return X / np.linalg.norm(X, axis=1, keepdims=True), is_clear
