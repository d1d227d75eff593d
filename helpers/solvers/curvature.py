"""The Hessian, and a way to divide by it that survives nearly dependent columns."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.inputs import Matrix, Vector

WELL_CONDITIONED = 1e-13  # H's smallest eigenvalue over its largest, for 3 digits of the step
BLOCK = 2500  # rows that fit in the processor's cache


def blocks(rows: int) -> Iterator[slice]:
    """Cut many rows into pieces that stay in the processor's cache."""
    return (slice(start, start + BLOCK) for start in range(0, rows, BLOCK))


def dividing_by_hessian(
    X: Matrix, stiffness: Vector, ridge: Vector, report: Callable[[], None]
) -> Callable[[Vector], Vector]:
    """A function that solves H · step = downhill, where H = Xᵀ diag(stiffness) X + diag(ridge)."""
    root = np.sqrt(stiffness)[:, None]

    def weighted_rows() -> Iterator[Matrix]:
        for rows in blocks(len(X)):
            report()  # most of the time is spent on these blocks
            yield X[rows] * root[rows]

    H = _add_squares(np.diag(ridge), weighted_rows())
    if _is_well_conditioned(H, ridge[-1]):
        return lambda downhill: np.linalg.solve(H, downhill)
    # Forming H rounded its flattest directions away. Stretch those, and form it again.
    basis = _flattening(H)
    H = _add_squares((basis.T * ridge) @ basis, (rows @ basis for rows in weighted_rows()))
    basis = basis @ _flattening(H)
    return lambda downhill: basis @ (downhill @ basis)


def _add_squares(total: Matrix, pieces: Iterator[Matrix]) -> Matrix:
    for rows in pieces:
        total += rows.T @ rows
    return total


def _flattening(H: Matrix) -> Matrix:
    """B, such that BᵀHB is the identity, except in directions that are lost in rounding."""
    size = np.sqrt(H.diagonal()) + (H.diagonal() == 0)
    floor = WELL_CONDITIONED * (1 + len(H) / 100)  # rounding grows with the number of columns
    root = np.linalg.cholesky(H / size / size[:, None] + floor * np.eye(len(H)))
    return np.linalg.inv(root).T / size[:, None]


def _is_well_conditioned(H: Matrix, lam: float) -> bool:
    if lam > WELL_CONDITIONED * H.trace():  # the penalty alone makes it so
        return True
    try:
        np.linalg.cholesky(H - WELL_CONDITIONED * np.diag(H.diagonal()))
    except np.linalg.LinAlgError:
        return False
    return True
