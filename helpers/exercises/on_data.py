"""Exercises on reading, encoding, scaling and splitting data."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, TextFile, case
from coursekit.checker.declaration import Case, Function
from helpers.exercises.random_cases import both_labels, numbers


def _load(path: Any, skip: int = 0, label: Any = 2) -> Any:
    table = np.loadtxt(path, delimiter=",", skiprows=skip, ndmin=2)
    return table[:, :2], table[:, label]


def _rows(path: Any) -> Any:
    table = np.loadtxt(path, delimiter=",")
    return table[:2], table[2]


def _random_file(rng: np.random.Generator) -> Case:
    labels = both_labels(rng, rng.integers(3, 7))
    lines = [f"{rng.normal():.5f},{rng.normal(0, 50):.3f},{label}\n" for label in labels]
    return case(path=TextFile("".join(lines)))


LOAD_POINTS = Exercise(
    _load,
    [case(path=TextFile("0.5,-2,1\n3,0.25,0\n-1,4,0\n7,5,1\n"))],
    _random_file,
    Advice(
        wrong="The first two columns of that file are the points, and the last is the labels.",
        shape="Return two columns of points, and then the flat labels, both for every row.",
    ),
    {
        "The first row is lost. This file has no header to skip.": lambda path: _load(path, 1),
        "Your labels are a column, of shape (m, 1). Index with one number to make them flat.": (
            lambda path: _load(path, label=[2])
        ),
        "It takes rows where it needs columns. Column 2 of a table is `table[:, 2]`.": _rows,
        "The two results are swapped. Return the points first.": lambda path: _load(path)[::-1],
    },
    [
        Part("Your `points`", lambda f, path: f(path)[0], "It should hold columns 0 and 1."),
        Part("Your `labels`", lambda f, path: f(path)[1], "It should hold column 2."),
    ],
)

_ANY_PAIR = "It must work for any two numbers, so find the larger one in `labels`."
TO_ZERO_ONE = Exercise(
    lambda labels: labels == labels.max(),
    [case(labels=labels) for labels in ([-1, 1], [2, 1, 1], [0, 1, 1], [7, 3, 7], [-1, 0, 0])],
    lambda rng: case(labels=rng.choice(np.arange(-9, 9) / 2, 2, False)[both_labels(rng, 6)]),
    Advice(
        wrong="The larger of the two numbers should become 1, and the smaller 0.",
        shape="Return one 0 or 1 for each label.",
    ),
    {
        "It returns the labels as they are. Turn the larger into 1, and the smaller into 0.": (
            lambda labels: labels
        ),
        f"That formula suits only the labels −1 and 1. {_ANY_PAIR}": lambda labels: (
            (labels + 1) / 2
        ),
        f"That formula suits only the labels 1 and 2. {_ANY_PAIR}": lambda labels: labels - 1,
        f"It compares the labels with 0. {_ANY_PAIR}": lambda labels: labels > 0,
        f"It compares the labels with 1. {_ANY_PAIR}": lambda labels: labels == 1,
        "Brackets are missing. Subtract the smaller label first, and then divide.": (
            lambda labels: labels - labels.min() / np.ptp(labels)
        ),
        "Your 0s and 1s are swapped. The larger number should become 1.": (
            lambda labels: labels == labels.min()
        ),
    },
    [
        Part(
            "What the smaller label becomes",
            lambda f, labels: f(labels)[labels.argmin()],
            "Follow that label through each comparison, operator and bracket: it should become 0.",
        ),
        Part(
            "What the larger label becomes",
            lambda f, labels: f(labels)[labels.argmax()],
            "Follow that label through each comparison, operator and bracket: it should become 1.",
        ),
    ],
)

ACCURACY = Exercise(
    lambda predicted, labels: np.mean(predicted == labels),
    [case(predicted=[1, 0], labels=[1, 0]), case(predicted=[1, 0, 0], labels=[1, 1, 0])],
    lambda rng: case(
        predicted=both_labels(rng, m := rng.integers(2, 9)), labels=both_labels(rng, m)
    ),
    Advice(
        wrong="The accuracy is the share of the m predictions that equal their labels.",
        shape="Take the mean of the matches.",
    ),
    {
        "It gives the share of wrong predictions. Count those that equal their labels.": (
            lambda predicted, labels: np.mean(predicted != labels)
        ),
    },
    [
        Part(
            "When every prediction matches, your accuracy",
            lambda f, predicted, labels: f(labels, labels),
            "Count every row once, and divide by the number of rows.",
        ),
        Part(
            "When no prediction matches, your accuracy",
            lambda f, predicted, labels: f(1 - labels, labels),
            "Start from 0, and count a row only if its prediction equals its label.",
        ),
    ],
    rows="labels",
)

ONE_HOT = Exercise(
    lambda codes, count: np.eye(count)[codes],
    [case(codes=[2, 0], count=3), case(codes=[1, 0, 1], count=4)],
    lambda rng: case(codes=rng.integers(4, size=7), count=int(rng.integers(4, 7))),
    Advice(
        wrong="Each row has `count` entries: a 1 in the column of its code, and 0 elsewhere.",
        shape="It needs a row for each code, and `count` columns.",
    ),
    {
        "Every row gets the 1s of all the rows. Set just one entry in each row.": (
            lambda codes, count: [np.isin(range(count), codes)] * len(codes)
        ),
        "Each 1 is a column too far left. Codes count from 0, just as columns do.": (
            lambda codes, count: np.eye(count)[codes - 1]
        ),
    },
    [
        Part(
            "The entry for a row's own code",
            lambda f, codes, count: f(codes, count)[range(len(codes)), codes],
            "Put a 1 at that row, in the column of its code.",
        ),
    ],
)


def _scale(train: Any, points: Any, ddof: int = 0) -> Any:
    return (points - train.mean(axis=0)) / train.std(axis=0, ddof=ddof)


_DEVIATION = "its standard deviation, √(mean of (x − mean)²)"
STANDARDISE = Exercise(
    _scale,
    [case(train=[[0.0, 10], [4, 30]], points=[[2.0, 40], [8, 0], [4, 20]])],
    lambda rng: case(
        train=numbers(rng, rng.integers(4, 7), 2), points=numbers(rng, rng.integers(2, 7), 2)
    ),
    Advice(
        wrong=f"Subtract the mean of `train`, and divide by {_DEVIATION}.",
        shape="Return `points`, rescaled, in the same shape.",
    ),
    {
        "It learns the scaling from `points`. Learn it from `train` instead.": (
            lambda train, points: _scale(points, points)
        ),
        "It learns the scaling from both sets. Learn it from `train` alone.": (
            lambda train, points: _scale(np.vstack([train, points]), points)
        ),
        "It takes the mean from `points`. Take it from `train`.": (
            lambda train, points: (points - points.mean(axis=0)) / train.std(axis=0)
        ),
        "It takes the standard deviation from `points`. Take it from `train`.": (
            lambda train, points: (points - train.mean(axis=0)) / points.std(axis=0)
        ),
        "It rescales `train`. Apply the scaling to `points`.": lambda train, _: _scale(
            train, train
        ),
        "It returns `points` as they are. Apply the scaling from `train` to them.": (
            lambda _, points: points
        ),
        "One mean and one standard deviation serve both columns. Use `axis=0` for each.": (
            lambda train, points: _scale(train.ravel(), points)
        ),
        "One mean serves both columns. Use `axis=0`, to get a mean for each.": (
            lambda train, points: (points - train.mean()) / train.std(axis=0)
        ),
        "One standard deviation serves both columns. Use `axis=0`, to get one for each.": (
            lambda train, points: (points - train.mean(axis=0)) / train.std()
        ),
        "It divides by the variance. Divide by its square root, the standard deviation.": (
            lambda train, points: _scale(train, points) / train.std(axis=0)
        ),
        "Your standard deviation divides by m − 1. Divide by m, as NumPy does.": (
            lambda train, points: _scale(train, points, ddof=1)
        ),
        "Brackets are missing. Subtract the mean first, and then divide.": (
            lambda train, points: points - train.mean(axis=0) / train.std(axis=0)
        ),
    },
    [
        Part(
            "A point at the mean of `train`",
            lambda f, train, points: f(train, np.vstack([train.mean(axis=0), points]))[0],
            "Subtract each column's mean from `points`, before you divide.",
            fault="does not become 0",
        ),
        Part(
            "Your scale",
            lambda f, train, points: np.diff(f(train, points), axis=0),
            f"For each column of `train`, divide by {_DEVIATION}.",
        ),
    ],
)


def _split(labels: Any, share: float, seed: int) -> Any:
    rows = np.random.default_rng(seed).permutation(len(labels))
    classes = [rows[labels[rows] == label] for label in (0, 1)]
    held = np.concatenate([members[: round(share * len(members))] for members in classes])
    return np.setdiff1d(rows, held), held


def _split_rule(f: Function, labels: Any, share: float, seed: int) -> str:
    """Any shuffle is right, so test what is true of the split, and not the rows themselves."""
    split = f(labels, share, seed)
    return (
        _not_row_numbers(split)
        or _not_each_row_once(split, len(labels))
        or _wrong_counts(split, labels, share)
        or _not_shuffled_by_the_seed(f, labels, share, seed)
    )


def _not_row_numbers(split: Any) -> str:
    if not isinstance(split, tuple | list) or len(split) != 2:
        return "It must return two arrays: the training rows, and then the held-out rows."
    for name, rows in zip(("training", "held-out"), split, strict=True):
        if np.ndim(rows) != 1:
            return f"Your {name} rows have shape {np.shape(rows)}. Join them into one flat array."
        if not len(rows):
            return f"There are no {name} rows. From each class, hold out `round(share * its size)`."
        if np.asarray(rows).dtype.kind not in "iu":
            return f"Your {name} rows are not integers. Return row numbers that can index `X`."
    return ""


def _not_each_row_once(split: Any, m: int) -> str:
    used = [*split[0], *split[1]]
    if set(used) == {0, 1}:
        return (
            "It returns only 0s and 1s, like labels. "
            "Return row numbers, such as `np.flatnonzero(labels == 1)` gives."
        )
    for row in used:
        if not 0 <= row < m:
            return f"There is no row {row}. Return row numbers from 0 to {m - 1}."
        if row in split[0] and row in split[1]:
            return f"Row {row} is in both parts. Each row goes into just one."
        if used.count(row) > 1:
            return f"Row {row} is in one part twice. Shuffle the row numbers, and take each once."
    for row in range(m):
        if row not in used:
            return f"Row {row} is in neither part. Every row, of both classes, goes into one."
    return ""


def _wrong_counts(split: Any, labels: Any, share: float) -> str:
    sizes = np.bincount(labels)
    wanted = [round(share * size) for size in sizes]
    train, held = (np.bincount(labels[np.asarray(rows)], minlength=2).tolist() for rows in split)
    if held != wanted and train == wanted:
        return "The two parts are swapped. Return the training rows first."
    for label in (0, 1):
        if held[label] != wanted[label]:
            return (
                f"It holds out {held[label]} of the {sizes[label]} rows of class {label}, "
                f"not {wanted[label]}. From each class, hold out `round(share * its size)`."
            )
    return ""


def _not_shuffled_by_the_seed(f: Function, labels: Any, share: float, seed: int) -> str:
    def held_out(seed: int) -> frozenset[int]:
        return frozenset(f(labels, share, seed)[1])

    if held_out(seed) != held_out(seed):
        return "The same seed gives different splits. Shuffle with `np.random.default_rng(seed)`."
    splits = [held_out(other) for other in range(100, 112)]
    for label in (0, 1):
        members = frozenset(np.flatnonzero(labels == label))
        if len({rows & members for rows in splits}) == 1:
            return (
                f"Every seed holds out the same rows of class {label}. Shuffle them, with `seed`."
            )
    return ""


SPLIT_ROWS = Exercise(
    _split,
    [case(labels=[0] * 4 + [1] * 4, share=0.25, seed=0)],
    lambda rng: case(
        labels=rng.permutation(np.repeat([0, 1], rng.integers(5, 16, 2))),
        share=float(rng.choice([0.2, 0.4, 0.6])),
        seed=int(rng.integers(10)),
    ),
    rule=_split_rule,
)
