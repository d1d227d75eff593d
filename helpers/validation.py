"""Honest scores: held-out rows, and cross-validation over degree and λ."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from coursekit.progress import Report, progress
from helpers.classifier import scale_and_map
from helpers.datasets import Dataset, as_dataset
from helpers.features import learn_scaling
from helpers.inputs import (
    Labels,
    Matrix,
    Vector,
    as_amount,
    as_count,
    as_degree,
    as_generator,
    as_lam,
    as_list,
    count_columns,
)
from helpers.model import losses
from helpers.solvers.optimum import find_optimum

NO_FIT = (
    "In some fold there is no finite optimum (λ is 0 and the classes are separable), "
    "or rounding hides it. Use a larger λ or a lower degree."
)


def _shuffled_classes(dataset: Dataset, seed: int, least: int, purpose: str) -> list[Labels]:
    labels, rng = as_dataset(dataset).labels, as_generator(seed)
    classes = [rng.permutation(np.flatnonzero(labels == label)) for label in (0, 1)]
    for name, rows in zip(dataset.class_names, classes, strict=True):
        if len(rows) < least:
            raise ValueError(
                f"The class {name!r} is too small for {purpose}: "
                f"it needs {least} rows, and has {len(rows)} among the {len(dataset):,} given."
            )
    return classes


def split(dataset: Dataset, held_out: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
    """Training rows and held-out rows, each with the same mix of classes."""
    if as_amount(held_out, "held_out", zero=False) >= 1:
        raise ValueError(f"held_out is a share of the rows, below 1, not {held_out}.")
    is_held = np.zeros(len(as_dataset(dataset)), dtype=bool)
    for rows in _shuffled_classes(dataset, seed, 2, "a held-out set"):
        is_held[rows[: np.clip(round(held_out * len(rows)), 1, len(rows) - 1)]] = True
    return dataset.subset(~is_held), dataset.subset(is_held)


def assign_folds(dataset: Dataset, folds: int = 5, seed: int = 0) -> Labels:
    """Each row's fold. The classes are shuffled, then dealt out like cards."""
    folds = as_count(folds, "folds", 2, 1000)
    deck = np.concatenate(_shuffled_classes(dataset, seed, folds, f"{folds} folds"))
    fold_of_row = np.empty(len(dataset), dtype=int)
    fold_of_row[deck] = np.arange(len(deck)) % folds
    return fold_of_row


class Choice(NamedTuple):
    degree: int
    lam: float


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """Losses without the penalty. Index a table by position: [which degree, which λ]."""

    degrees: list[int]
    lams: list[float]
    fold_losses: Matrix  # [degree, λ, fold], on the rows that the fold held out; NaN if no fit

    @property
    def mean_loss(self) -> Matrix:
        return self.fold_losses.mean(axis=2)

    @property
    def spread(self) -> Matrix:
        """The standard deviation across folds."""
        return self.fold_losses.std(axis=2, ddof=1)

    @property
    def best_cell(self) -> tuple[int, int]:
        return divmod(int(np.nanargmin(self.mean_loss)), len(self.lams))

    @property
    def best(self) -> Choice:
        row, column = self.best_cell
        return Choice(self.degrees[row], self.lams[column])

    @property
    def close_cells(self) -> tuple[Labels, ...]:
        """The rows and the columns of the cells within one standard error of the best."""
        error = self.spread[self.best_cell] / np.sqrt(self.fold_losses.shape[2])
        return np.nonzero(self.mean_loss <= self.mean_loss[self.best_cell] + error)

    @property
    def simplest(self) -> Choice:
        """The lowest degree within one standard error of the best, with its own best λ."""
        row = min(self.close_cells[0], key=lambda row: self.degrees[row])
        return Choice(self.degrees[row], self.lams[np.nanargmin(self.mean_loss[row])])

    def __repr__(self) -> str:
        unscored = np.isnan(self.mean_loss).sum()
        return (
            f"Best: degree {self.best.degree}, λ = {self.best.lam:.2g}. Validation loss "
            f"{self.mean_loss[self.best_cell]:.3f}, spread {self.spread[self.best_cell]:.3f}."
        ) + (f"\nLeft out: {unscored} of the settings. {NO_FIT}" if unscored else "")


def cross_validate(
    dataset: Dataset, degrees: Iterable[int], lams: Iterable[float], folds: int = 5, seed: int = 0
) -> CrossValidation:
    """Fit every degree and λ on all folds but one, and score it on that one."""
    degrees, lams = as_list(degrees, "degrees", as_degree), as_list(lams, "lams", as_lam)
    fold_of_row, y = assign_folds(dataset, folds, seed), dataset.labels.astype(float)
    columns = [count_columns(dataset.points, degree) for degree in degrees]
    table = np.empty((len(degrees), len(lams), folds))
    with progress("Cross-validating") as report, np.errstate(invalid="ignore"):
        for fold in range(folds):
            held = fold_of_row == fold
            parts = dataset.points[~held], dataset.points[held]
            scaling = learn_scaling(parts[0])
            X, X_held = (scale_and_map(points, scaling, max(degrees)) for points in parts)
            for row, n in enumerate(columns):  # a lower degree is the first columns of a higher one
                tell = partial(report, f"fold {fold + 1} of {folds}, degree {degrees[row]},")
                thetas = _optima_along(lams, X[:, :n], y[~held], tell)
                table[row, :, fold] = losses(thetas, X_held[:, :n], y[held], lam=0)
    if np.isnan(table).any(axis=2).all():
        raise ValueError(f"No setting can be scored. {NO_FIT}")
    return CrossValidation(degrees, lams, table)


def _optima_along(lams: list[float], X: Matrix, y: Vector, report: Report) -> Matrix:
    """The optimum at each λ, or NaN where none is found. The last two give the next its guess."""
    found, ends, guess = {}, [], None
    for lam in sorted(set(lams), reverse=True):
        path, status, _ = find_optimum(X, y, lam, report, guess)
        found[lam] = path[-1] if status == "converged" else np.full(X.shape[1], np.nan)
        ends.append(path[-1])
        guess = 2 * ends[-1] - ends[-2] if len(ends) > 1 else ends[-1]
    return np.array([found[lam] for lam in lams])
