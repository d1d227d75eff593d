"""`Dataset`: points with their labels and names. And the data sets that come with the course."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import MAX_ROWS, Labels, Matrix, as_kind, as_labels, as_points
from helpers.names import names_of, numbered_names
from helpers.paths import DATA

# Each has two features, so it can be drawn: their names, then the names of class 0 and class 1.
BUILT_IN = {
    "chips": (("test 1", "test 2"), ("rejected", "accepted")),
    "ring": (("x", "y"), ("ring", "cluster")),
    "ellipse": (("x", "y"), ("outside", "inside")),
    "moons": (("x₁", "x₂"), ("class 0", "class 1")),
    "xor": (("x₁", "x₂"), ("class 0", "class 1")),
    "spiral": (("x₁", "x₂"), ("class 0", "class 1")),
    "penguins": (("bill length (mm)", "bill depth (mm)"), ("other species", "Chinstrap")),
    "cancer": (("mean area", "mean smoothness"), ("benign", "malignant")),
}
# Each has more features, which its file's header names. Here are the names of the classes.
WIDE = {"cancer30": ("benign", "malignant")}


@dataclass(init=False, eq=False, repr=False)
class Dataset:
    """m points of one or more features each, with a 0 or 1 label for every point."""

    points: Matrix
    labels: Labels
    feature_names: tuple[str, ...]
    class_names: tuple[str, str]  # of class 0, then of class 1
    origin: str  # how a file was read, if the data came from one

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        feature_names: Sequence[str] | None = None,
        class_names: Sequence[str] = ("class 0", "class 1"),
        origin: str = "",
    ) -> None:
        self.points = np.copy(as_points(points))
        rows, features = self.points.shape
        if rows > MAX_ROWS:
            raise ValueError(f"{rows:,} rows is over the limit of {MAX_ROWS:,}.")
        self.labels = as_labels(labels, rows).astype(int)
        if feature_names is None:
            feature_names = names_of(points) or numbered_names(features)
        self.feature_names = _as_names(feature_names, features, "feature")
        negative, positive = _as_names(class_names, 2, "class")
        self.class_names = negative, positive
        self.origin = origin

    def __len__(self) -> int:
        return len(self.labels)

    def subset(self, rows: ArrayLike) -> Dataset:
        rows = np.asarray(rows)
        return Dataset(self.points[rows], self.labels[rows], self.feature_names, self.class_names)

    def __repr__(self) -> str:
        names = self.feature_names
        shown = ", ".join(names) if len(names) < 9 else f"{names[0]}, and {len(names) - 1} more"
        classes = describe_classes(self.labels, self.class_names)
        return f"{len(self):,} rows. Features: {shown}.\n{classes}\n{self.origin}".strip()


def describe_classes(labels: Labels, names: tuple[str, str]) -> str:
    ones = int(labels.sum())
    return (
        f"Class 1 (positive) is {names[1]!r}, {ones:,} rows; "
        f"class 0 is {names[0]!r}, {len(labels) - ones:,} rows."
    )


def _as_names(names: Sequence[str], count: int, kind: str) -> tuple[str, ...]:
    if isinstance(names, str) or np.shape(names) != (count,):
        raise ValueError(f"{kind}_names must list one name per {kind}, {count} in all: {names!r}.")
    return tuple(map(str, names))


def as_dataset(value: object) -> Dataset:
    return as_kind(value, Dataset, "dataset", "load_dataset, read_table or Dataset(points, labels)")


def load_dataset(name: str | Path = "chips") -> Dataset:
    """A built-in data set by name, or a file by path."""
    if not isinstance(name, str | Path):
        raise ValueError(f"Give the name of a data set or a path, not {type(name).__name__}.")
    if name in BUILT_IN:
        table = np.loadtxt(DATA / f"{name}.txt", delimiter=None if name == "ring" else ",")
        return Dataset(table[:, :-1], table[:, -1], *BUILT_IN[str(name)])
    if name in WIDE:
        cells = np.loadtxt(DATA / f"{name}.csv", str, delimiter=",")
        return Dataset(cells[1:, :-1], cells[1:, -1], cells[0, :-1].tolist(), WIDE[str(name)])
    if not Path(name).suffix and not Path(name).is_file():
        raise ValueError(
            f"No data set is named {name!r}. Choose from {', '.join(BUILT_IN | WIDE)}."
        )
    from helpers.tables import read_table  # pandas is slow to import

    return read_table(name)
