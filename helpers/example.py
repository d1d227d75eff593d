"""The lessons' running example: the chips, or a lecturer's own two columns in their place."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from helpers.datasets import Dataset, load_dataset
from helpers.features import learn_scaling
from helpers.inputs import Matrix, Vector
from helpers.synthetic import chips_score

NOT_THE_CHIPS = "The outputs show other data. The text and its numbers are still about the chips."


def load_example(source: str | Path | Dataset, rescale: bool = True) -> Dataset:
    """Two features of about the chips' size, which the lessons' weights and step sizes assume."""
    data = source if isinstance(source, Dataset) else load_dataset(source)
    if len(data.feature_names) != 2:
        raise ValueError(f"This lesson needs two features, not {len(data.feature_names)}.")
    if not true_score(data):
        from coursekit.notices import show_notice  # here, so that the method loads only NumPy

        show_notice(NOT_THE_CHIPS)
    is_like_the_chips = np.abs(data.points).max() <= 1.5 and data.points.std(axis=0).min() >= 0.3
    if is_like_the_chips or not rescale:
        return data
    names = tuple(f"{name} (rescaled)" for name in data.feature_names)
    points = learn_scaling(data.points)(data.points) / 2
    return Dataset(points, data.labels, names, data.class_names)


def true_score(data: Dataset) -> Callable[[Matrix], Vector] | None:
    """The rule that made the labels. It is known only for the synthetic chips."""
    return chips_score if np.array_equal(data.points, load_dataset("chips").points) else None
