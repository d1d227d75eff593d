"""The Hessian, and a way to divide by it that survives nearly dependent columns."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.inputs import Matrix, Vector

WELL_CONDITIONED = 1e-13  # H's smallest eigenvalue over its largest, for 3 digits of the step
ROUNDING = 1e-14  # a direction this flat even when stretched is rounding's
BLOCK = 2500  # rows that fit in the processor's cache


def blocks(rows: int) -> Iterator[slice]:
    """Cut many rows into pieces that stay in the processor's cache."""
    return (slice(start, start + BLOCK) for start in range(0, rows, BLOCK))


def dividing_by_hessian(
    X: Matrix, stiffness: Vector, ridge: Vector, report: Callable[[], None]
) -> Callable[[Vector], Vector]:
    """A function that solves H · step = downhill, where H = Xᵀ diag(stiffness) X + diag(ridge)."""
    root = np.sqrt(stiffness)[:, None]

    def add_rows(H: Matrix, basis: Matrix | None = None) -> Matrix:
        for rows in blocks(len(X)):
            report()  # most of the time is spent on these blocks
            weighted = X[rows] * root[rows]
            weighted = weighted if basis is None else weighted @ basis
            H += weighted.T @ weighted
        return H

    H = add_rows(np.diag(ridge))
    if _is_well_conditioned(H, ridge[-1]):
        return lambda downhill: np.linalg.solve(H, downhill)  # type: ignore[return-value]
    # Forming H rounded its flattest directions away. Stretch those, and form it again.
    size = np.sqrt(H.diagonal()) + (H.diagonal() == 0)
    values, vectors = np.linalg.eigh(H / size / size[:, None])
    basis = vectors / size[:, None] / np.sqrt(np.maximum(values, WELL_CONDITIONED))
    inverse = np.linalg.pinv(add_rows((basis.T * ridge) @ basis, basis), ROUNDING, hermitian=True)
    return lambda downhill: basis @ (inverse @ (downhill @ basis))


def _is_well_conditioned(H: Matrix, lam: float) -> bool:
    if lam > WELL_CONDITIONED * H.trace():  # the penalty alone makes it so
        return True
    try:
        np.linalg.cholesky(H - WELL_CONDITIONED * np.diag(H.diagonal()))
    except np.linalg.LinAlgError:
        return False
    return True
