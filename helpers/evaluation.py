"""How well a model's scores match the labels."""

from dataclasses import dataclass

import numpy as np

from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.inputs import Labels, Vector, as_kind
from helpers.model import cross_entropy, decide
from helpers.solvers.verdicts import format_loss


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    confusion: Labels  # [true class, predicted class]
    loss: float  # without the penalty

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the commoner class."""
        return float(self.confusion.sum(axis=1).max() / self.confusion.sum())

    @property
    def tally(self) -> str:
        return f"{self.confusion.trace():,} of {self.confusion.sum():,} right ({self.accuracy:.1%})"

    def __repr__(self) -> str:
        return f"{self.tally}, cross-entropy {format_loss(self.loss)}"


def evaluate_scores(z: Vector, labels: Labels, threshold: float = 0.5) -> Evaluation:
    confusion = np.bincount(2 * labels + decide(z, threshold), minlength=4).reshape(2, 2)
    return Evaluation(confusion, float(cross_entropy(z, labels.astype(float)).mean()))


def evaluate(model: Classifier, dataset: Dataset, threshold: float = 0.5) -> Evaluation:
    dataset = as_kind(model, Classifier, "model", "fit").aligned(dataset)
    return evaluate_scores(model.scores(dataset.points), dataset.labels, threshold)
