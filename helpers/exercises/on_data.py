"""Exercises on reading, scaling and splitting data."""

from typing import Any

import numpy as np

from coursekit.checker.declaration import Exercise, Function, TextFile, case


def numbers(rng: np.random.Generator, *shape: Any) -> Any:
    """Short decimals, so that a random case can be worked by hand too."""
    return rng.uniform(-2, 2, shape).round(1)


def _labels(rng: np.random.Generator, rows: Any) -> Any:
    return rng.permutation([0, 1, *rng.integers(2, size=rows - 2)])


def _load(path: Any, skip: int = 0) -> Any:
    table = np.loadtxt(path, delimiter=",", skiprows=skip)
    return table[:, :2], table[:, 2]


def _random_file(rng: np.random.Generator) -> TextFile:
    labels = _labels(rng, rng.integers(3, 7))
    return TextFile("".join(f"{rng.normal():.5f},{rng.normal(0, 50):.3f},{y}\n" for y in labels))


LOAD_POINTS = Exercise(
    _load,
    [case(path=TextFile("0.5,-2,1\n3,0.25,0\n-1,4,0\n"))],
    lambda rng: case(path=_random_file(rng)),
    {"The first row is lost. This file has no header to skip.": lambda path: _load(path, 1)},
)

TO_ZERO_ONE = Exercise(
    lambda labels: labels == labels.max(),
    [case(labels=labels) for labels in ([-1, 1], [2, 1, 1], [0, 1, 1], [7, 3, 7], [-1, 0, 0])],
    lambda rng: case(labels=rng.choice(np.arange(-9, 9) / 2, 2, False)[_labels(rng, 6)]),
    parts={
        "The result for labels −1 and 1": lambda f, y: f(np.where(y == y.max(), 1, -1)),
        "The result for labels 1 and 2": lambda f, y: f(np.where(y == y.max(), 2, 1)),
        "The result for other pairs": lambda f, y: f(y),
    },
)

ACCURACY = Exercise(
    lambda predicted, labels: np.mean(predicted == labels),
    [case(predicted=[1, 0], labels=[1, 0]), case(predicted=[1, 0, 0], labels=[1, 1, 0])],
    lambda rng: case(predicted=_labels(rng, m := rng.integers(2, 9)), labels=_labels(rng, m)),
)


def _scale(train: Any, points: Any, ddof: int = 0) -> Any:
    return (points - train.mean(axis=0)) / train.std(axis=0, ddof=ddof)


STANDARDISE = Exercise(
    _scale,
    [case(train=[[0.0, 10], [4, 30]], points=[[2.0, 40], [8, 0]])],
    lambda rng: case(
        train=numbers(rng, rng.integers(4, 7), 2), points=numbers(rng, rng.integers(2, 7), 2)
    ),
    {
        "The scaling is learned from both sets.": lambda t, p: _scale(np.vstack([t, p]), p),
        "One mean and spread serve both columns.": lambda t, p: _scale(t.ravel(), p),
        "That divides by the variance, not its root.": lambda t, p: _scale(t, p) / t.std(axis=0),
        "That spread divides by m − 1. Divide by m, as NumPy does.": lambda t, p: _scale(t, p, 1),
    },
    {
        "The result for train's own mean": lambda f, t, p: f(t, np.vstack([t.mean(0), p]))[0],
        "The rescaled gap between two points": lambda f, t, p: np.diff(f(t, p), axis=0),
    },
)


def _split(labels: Any, share: float, seed: int) -> Any:
    rows = np.random.default_rng(seed).permutation(len(labels))
    classes = [rows[labels[rows] == label] for label in (0, 1)]
    held = np.concatenate([members[: round(share * len(members))] for members in classes])
    return np.setdiff1d(rows, held), held


def _split_rule(f: Function, labels: Any, share: float, seed: int) -> str:
    """Any shuffle is right, so test what is true of the split, and not the rows themselves."""
    if not isinstance(parts := f(labels, share, seed), tuple | list) or len(parts) != 2:
        return "It must return two arrays: the training rows, then the held-out rows."
    if not all(map(np.size, parts)):
        return "One of the two parts is empty."
    if any(np.ndim(part) != 1 or np.asarray(part).dtype.kind not in "iu" for part in parts):
        return "Each result must be a flat array of row numbers, as integers that can index X."
    uses = [[*parts[0], *parts[1]].count(row) for row in range(len(labels))]
    if set(uses) != {1} or len(parts[0]) + len(parts[1]) != len(labels):
        counts = f"{uses.count(0)} are in neither part, and {sum(n > 1 for n in uses)} are repeated"
        return f"Each of the {len(labels)} rows must be used once, and no other. Here {counts}."
    wanted = [round(share * np.sum(labels == label)) for label in (0, 1)]
    train, held = (np.bincount(labels[np.asarray(part)], minlength=2).tolist() for part in parts)
    if held != wanted:
        swapped = " The training part has those counts: are the two swapped?" * (train == wanted)
        return f"It holds out {held} rows of classes 0 and 1, where {wanted} is expected.{swapped}"
    others = [set(f(labels, share, other)[1]) for other in (seed, *range(100, 112))]
    if others[0] != set(parts[1]):
        return "The counts are right, but the same seed gives a different split each time."
    for label in (0, 1):
        if len({frozenset(row for row in rows if labels[row] == label) for rows in others}) == 1:
            return f"Every seed holds out the same rows of class {label}. Shuffle them first."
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
