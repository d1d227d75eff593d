"""The Hessian, and a way to divide by it that survives nearly dependent columns."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.inputs import Matrix, Vector

WELL_CONDITIONED = 1e-13  # H's smallest eigenvalue over its largest, for 3 digits of the step
ROUNDING = 1e-14  # a column with less than this of its own is held still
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

    H = sum((rows.T @ rows for rows in weighted_rows()), np.diag(ridge))
    if _is_well_conditioned(H, ridge[-1]):
        return lambda downhill: np.linalg.solve(H, downhill)  # type: ignore[return-value]
    # Forming H rounded its flattest directions away. R, where RᵀR = H, keeps twice the digits.
    R = np.diag(np.sqrt(ridge) + ROUNDING * np.sqrt(H.diagonal()) + (H.diagonal() == 0))
    for rows in weighted_rows():
        R = np.asarray(np.linalg.qr(np.vstack([rows, R]), mode="r"))
    inverse = np.linalg.inv(R)
    return lambda downhill: inverse @ (downhill @ inverse)


def _is_well_conditioned(H: Matrix, lam: float) -> bool:
    if lam > WELL_CONDITIONED * H.trace():  # the penalty alone makes it so
        return True
    try:
        np.linalg.cholesky(H - WELL_CONDITIONED * np.diag(H.diagonal()))
    except np.linalg.LinAlgError:
        return False
    return True
