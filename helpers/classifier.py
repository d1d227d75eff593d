"""The whole method in one call: standardise, map, solve."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.datasets import Dataset, as_dataset
from helpers.features import Scaling, learn_scaling, map_features
from helpers.inputs import Labels, Matrix, Vector, as_degree, as_lam, count_columns, unchecked
from helpers.model import decide, sigmoid
from helpers.names import match_columns
from helpers.solvers import newton
from helpers.solvers.curvature import blocks
from helpers.solvers.verdicts import Run


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """A fitted model. It takes points in the data's own units, with named columns in any order."""

    scaling: Scaling
    degree: int
    run: Run

    @property
    def theta(self) -> Vector:
        return self.run.theta

    def aligned(self, dataset: Dataset) -> Dataset:
        """The same rows, with their features in this model's order."""
        order = match_columns(as_dataset(dataset).feature_names, self.scaling.names)
        if order is None:
            return dataset
        return Dataset(
            dataset.points[:, order], dataset.labels, self.scaling.names, dataset.class_names
        )

    def features(self, points: ArrayLike) -> Matrix:
        return map_features(self.scaling(points), self.degree)

    def scores(self, points: ArrayLike) -> Vector:
        scaled = self.scaling(points)
        pieces = (map_features(scaled[rows], self.degree) for rows in blocks(len(scaled)))
        return np.concatenate([X @ self.theta for X in pieces])

    def probability(self, points: ArrayLike) -> Vector:
        """The probability of class 1 at each point."""
        return sigmoid(self.scores(points))

    def predict(self, points: ArrayLike, threshold: float = 0.5) -> Labels:
        return decide(self.scores(points), threshold)

    def __repr__(self) -> str:
        return f"Degree {self.degree}, {len(self.theta)} weights. {self.run.verdict}"


def fit(dataset: Dataset, degree: int = 2, lam: float = 0.1) -> Classifier:
    """Standardise the features, map them to `degree`, and find the optimum."""
    degree, lam = as_degree(degree), as_lam(lam)
    scaling = learn_scaling(as_dataset(dataset).points, dataset.feature_names)
    X = scale_and_map(dataset.points, scaling, degree)
    return Classifier(scaling, degree, unchecked(newton)(X, dataset.labels.astype(float), lam))


def scale_and_map(points: Matrix, scaling: Scaling, degree: int) -> Matrix:
    """X, made a block of rows at a time, which halves the memory."""
    X = np.empty((len(points), count_columns(points, degree)), order="F")
    for rows in blocks(len(points)):
        X[rows] = unchecked(map_features)(scaling.rescale(points[rows]), degree)
    return X
