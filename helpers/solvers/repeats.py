"""Columns that only repeat earlier ones, as the last of a set of one-hot columns does."""

import numpy as np

from helpers.inputs import Matrix

REPEATED = 1e-13  # a column with less than this of its own is rounding's copy of the others


def evened(X: Matrix) -> Matrix:
    """X with rows and columns of like size, so that a far row cannot hide the others."""
    typical = np.quantile(np.abs(X), 0.9, axis=0)
    X = X / np.where(typical > 0, typical, 1)
    return X / np.abs(X).max(axis=1, keepdims=True)


def repeated_columns(X: Matrix) -> tuple[int, ...]:
    """Each column that is a weighted sum of the columns before it."""
    columns = np.transpose(np.linalg.qr(evened(X), mode="r"))  # the same angles, in few rows
    basis, repeated = np.zeros((0, columns.shape[1])), []
    for number, column in enumerate(columns):
        own = column
        for _ in range(2):  # the second round removes what rounding left of the first
            own = own - (basis @ own) @ basis
        if np.linalg.norm(own) > REPEATED * np.linalg.norm(column):
            basis = np.vstack([basis, own / np.linalg.norm(own)])
        else:
            repeated.append(number)
    return tuple(repeated)
