"""Labelled points, and the data sets that come with the course."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import MAX_ROWS, Labels, Matrix, as_labels, as_points
from helpers.paths import DATA

Names = tuple[str, str]


@dataclass(init=False, eq=False, repr=False)
class Dataset:
    """m points of two features each, with a 0 or 1 label for every point."""

    points: Matrix
    labels: Labels
    feature_names: Names
    class_names: Names  # of class 0, then of class 1
    origin: str  # how a file was read, if the data came from one

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        feature_names: Names = ("x₁", "x₂"),
        class_names: Names = ("class 0", "class 1"),
        origin: str = "",
    ) -> None:
        self.points = as_points(points).copy()
        if len(self.points) > MAX_ROWS:
            raise ValueError(f"{len(self.points):,} rows is over the limit of {MAX_ROWS:,}.")
        self.labels = as_labels(labels, len(self.points)).astype(int)
        self.feature_names = _two_names(feature_names, "feature_names")
        self.class_names = _two_names(class_names, "class_names")
        self.origin = origin

    def __len__(self) -> int:
        return len(self.labels)

    def subset(self, rows: ArrayLike) -> "Dataset":
        rows = np.asarray(rows)
        return Dataset(self.points[rows], self.labels[rows], self.feature_names, self.class_names)

    def __repr__(self) -> str:
        ones = int(self.labels.sum())
        return (
            f"{len(self):,} rows. Features: {self.feature_names[0]}, {self.feature_names[1]}.\n"
            f"Class 1 (positive) is {self.class_names[1]!r}, {ones:,} rows; "
            f"class 0 is {self.class_names[0]!r}, {len(self) - ones:,} rows.\n{self.origin}"
        ).strip()


def _two_names(names: Names, argument: str) -> Names:
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f"{argument} must be two names, not {names!r}.")
    return str(names[0]), str(names[1])


BUILT_IN: dict[str, dict[str, Names]] = {
    "chips": {"feature_names": ("test 1", "test 2"), "class_names": ("rejected", "accepted")},
    "ring": {"feature_names": ("x", "y"), "class_names": ("ring", "cluster")},
    "ellipse": {"feature_names": ("x", "y"), "class_names": ("outside", "inside")},
    "moons": {},
    "xor": {},
    "spiral": {},
    "penguins": {
        "feature_names": ("bill length (mm)", "bill depth (mm)"),
        "class_names": ("other species", "Chinstrap"),
    },
    "cancer": {
        "feature_names": ("mean area", "mean smoothness"),
        "class_names": ("benign", "malignant"),
    },
}


def load_dataset(name: str | Path = "chips") -> Dataset:
    """A built-in data set by name, or a file by path."""
    if name not in BUILT_IN:
        if not Path(name).suffix and not Path(name).is_file():
            raise ValueError(f"No data set is named {name!r}. Choose from {', '.join(BUILT_IN)}.")
        from helpers.tables import read_table  # pandas is slow to import

        return read_table(name)
    table = np.loadtxt(DATA / f"{name}.txt", delimiter=None if name == "ring" else ",")
    return Dataset(table[:, :2], table[:, 2], origin="", **BUILT_IN[str(name)])
