"""Exercises on reading, scaling and splitting data."""

from typing import Any

import numpy as np

from helpers.datasets import Dataset
from helpers.exercises.declaration import BRACKETS, Exercise, Function, Mistake, TextFile, case
from helpers.features import learn_scaling
from helpers.inputs import Labels
from helpers.validation import split


def _load(path: str, columns: Any = np.s_[:2], label: Any = 2, skip: int = 0) -> Any:
    table = np.loadtxt(path, delimiter=",", skiprows=skip)
    return table[:, columns], table[:, label]


LOAD_POINTS = Exercise(
    _load,
    [
        case(path=TextFile("0.5,-2,1\n3,0.25,0\n-1,4,0\n")),
        case(path=TextFile("1,2,0\n3,4,1\n5,6,1\n7.5,8,1\n")),
    ],
    [
        Mistake(
            "The first row is lost. This file has no header to skip.", lambda p: _load(p, skip=1)
        ),
        Mistake(
            "The labels are a column of shape (m, 1). Flat labels, shape (m,), avoid broadcasting.",
            lambda path: _load(path, label=np.s_[2:]),
        ),
        Mistake(
            "The points still hold the label column, so a model could read the answer off them.",
            lambda path: _load(path, columns=np.s_[:]),
        ),
        Mistake(
            "The points have one feature, not two. A slice stops before its end.",
            lambda path: _load(path, columns=np.s_[:1]),
        ),
        Mistake("The two results are swapped: the points come first.", lambda p: _load(p)[::-1]),
    ],
)

TO_ZERO_ONE = Exercise(
    lambda labels: (labels == labels.max()).astype(int),
    [
        case(labels=[-1, 1]),
        case(labels=[2, 1, 1]),
        case(labels=[0, 1, 1]),
        case(labels=[7, 3, 7]),
        case(labels=[-1, 0, 0]),
    ],
    [
        Mistake(
            "The labels are used as they are. With −1/1 or 1/2, the loss can go negative.",
            lambda labels: labels,
        ),
        Mistake("That handles −1/1, but not 1/2.", lambda labels: labels > 0),
        Mistake("That arithmetic suits −1/1 only.", lambda labels: (labels + 1) / 2),
        Mistake("That handles 1/2, but not −1/1.", lambda labels: labels - 1),
        Mistake("The classes are swapped: the larger becomes 1.", lambda y: y == y.min()),
    ],
)

ACCURACY = Exercise(
    lambda predicted, labels: np.mean(predicted == labels),
    [
        case(predicted=[1, 0], labels=[1, 0]),
        case(predicted=[1, 0, 0], labels=[1, 1, 0]),
        case(predicted=[0, 1, 1, 1, 0], labels=[1, 0, 0, 1, 1]),
    ],
    [
        Mistake(
            "Shapes (m,) and (m, 1) are mixed. They broadcast to (m, m), so every prediction "
            "is compared with every label.",
            lambda predicted, labels: np.mean(predicted[:, None] == labels),
        ),
        Mistake("That is a count. Accuracy is a share.", lambda p, y: np.sum(p == y)),
        Mistake("That is a percentage, not a share of 1.", lambda p, y: 100 * np.mean(p == y)),
        Mistake("That is the share that is wrong.", lambda p, y: np.mean(p != y)),
    ],
)

STANDARDISE = Exercise(
    lambda train, points: learn_scaling(train)(points),
    [
        case(train=[[0.0, 10], [4, 30]], points=[[2.0, 40], [8, 0]]),
        case(train=[[1.0, 5], [2, 9], [6, 1]], points=[[1.0, 5], [0, 0], [3, 4], [9, 9]]),
    ],
    [
        Mistake(
            "The scaling is learned from the points being scaled. Held-out rows must use the "
            "mean and spread of the training rows.",
            lambda train, points: learn_scaling(points)(points),
        ),
        Mistake(
            "The scaling is learned from both sets together, which leaks the held-out rows.",
            lambda train, points: learn_scaling(np.vstack([train, points]))(points),
        ),
        Mistake(BRACKETS, lambda train, points: points - train.mean(0) / train.std(0)),
        Mistake("The scaling is not applied to the points at all.", lambda train, points: points),
        Mistake("That returns the training rows, scaled.", lambda t, points: learn_scaling(t)(t)),
        Mistake(
            "One mean and one spread serve both features. Each column needs its own.",
            lambda train, points: (points - train.mean()) / train.std(),
        ),
        Mistake(
            "That divides by the variance, not by the standard deviation.",
            lambda train, points: (points - train.mean(0)) / train.var(0),
        ),
        Mistake(
            "That standard deviation divides by m − 1. This course divides by m, as NumPy does.",
            lambda train, points: (points - train.mean(0)) / train.std(0, ddof=1),
        ),
    ],
)


def _split_rows(labels: Labels, share: float, seed: int) -> tuple[Labels, Labels]:
    rows = np.arange(len(labels))
    train, held = split(Dataset(np.column_stack([rows, rows]), labels), share, seed)
    return train.points[:, 0].astype(int), held.points[:, 0].astype(int)


def _observe_split(function: Function, labels: Labels, share: float, seed: int) -> Any:
    """Any shuffle is right, so compare what is true of the split, not the rows themselves."""
    if (first := function(labels, share, seed)) is None:
        return None
    rows = np.arange(len(labels))

    def row_numbers(part: Any) -> Labels:
        part = np.asarray(part)
        return rows[part if part.dtype == bool else part.astype(int)]

    train, held = map(row_numbers, first)
    again, others = (
        [sorted(row_numbers(function(labels, share, s)[1])) for s in seeds]
        for seeds in ([seed] * 8, range(20))
    )
    return {
        "each row is used once": sorted([*train, *held]) == list(rows),
        "the right number held out": len(held) == round(share * len(rows)),
        "always the same class mix": len({labels[one].sum() for one in others}) == 1
        and abs(labels[held].mean() - labels.mean()) < 1e-9,
        "same seed, same split": all(one == sorted(held) for one in again),
        "other seed, other split": any(one != sorted(held) for one in others),
    }


def _fails(fact: str) -> Any:
    return lambda results: any(result and not result[fact] for result in results)


def _cut(rows: Labels, share: float) -> list[Labels]:
    return np.split(rows, [round((1 - share) * len(rows))])


SPLIT_ROWS = Exercise(
    _split_rows,
    [
        case(labels=[0] * 4 + [1] * 4, share=0.25, seed=0),
        case(labels=[0] * 15 + [1] * 5, share=0.2, seed=3),
        case(labels=[0] * 40 + [1] * 20, share=0.4, seed=1),
    ],
    [
        Mistake(
            "Some rows are used twice, or not at all. A row the model trained on cannot test it.",
            lambda y, share, seed: (np.arange(len(y)), _split_rows(y, share, seed)[1]),
            _fails("each row is used once"),
        ),
        Mistake(
            "The seed is ignored, so the same call gives a different split each time.",
            lambda y, share, seed: _split_rows(
                y, share, int(np.random.default_rng().integers(10**9))
            ),
            _fails("same seed, same split"),
        ),
        Mistake(
            "Every seed gives the same split. The rows must be shuffled, by the seed given.",
            lambda y, share, seed: _cut(np.arange(len(y)), share),
            _fails("other seed, other split"),
        ),
        Mistake(
            "The wrong number of rows is held out. Is share used, and are the parts in order?",
            lambda y, share, seed: _split_rows(y, 0.25, seed),
            _fails("the right number held out"),
        ),
        Mistake(
            "The split is not stratified: by chance, a class can be missing from a part.",
            lambda y, share, seed: _cut(np.random.default_rng(seed).permutation(len(y)), share),
            _fails("always the same class mix"),
        ),
    ],
    observe=_observe_split,
)
