"""Exercises on reading a model: odds ratios, alarms and costs."""

from typing import Any

import numpy as np

from coursekit.checker import Advice, Exercise, Part, case
from coursekit.checker.declaration import Case


def _odds(h: Any) -> Any:
    return h / (1 - h)


APPLY_ODDS_RATIO = Exercise(
    lambda h, ratio: ratio * h / (1 - h + ratio * h),
    [case(h=[0.5], ratio=4), case(h=[0.1, 0.8], ratio=2)],
    lambda rng: case(h=rng.integers(1, 100, 4) / 100, ratio=int(rng.integers(1, 90)) / 10),
    Advice(
        wrong="Go from probability to odds, multiply by `ratio`, and go back to probability.",
        shape="Return one probability for each entry of `h`.",
    ),
    {
        "Your result is h × `ratio`. Multiply the odds, and return new odds / (1 + new odds).": (
            lambda h, ratio: ratio * h
        ),
        "It returns odds. Turn them back into a probability.": lambda h, ratio: ratio * _odds(h),
        "Brackets are missing. Python reads `a / 1 + a` as `(a / 1) + a`.": (
            lambda h, ratio: 2 * ratio * _odds(h)
        ),
    },
    [
        Part(
            "With a ratio of 1, your probability",
            lambda f, h, ratio: f(h, 1),
            "The odds are h/(1 − h), and odds/(1 + odds) gives h again.",
        ),
        Part(
            "The effect of `ratio` on your odds",
            lambda f, h, ratio: _odds(f(h, ratio)) / _odds(h),
            "It should multiply them, once.",
        ),
    ],
)


def _precision_recall(truth: Any, alarm: Any) -> Any:
    return truth @ alarm / np.array([alarm.sum(), truth.sum()])


def _without_brackets(truth: Any, alarm: Any) -> Any:
    found = truth @ alarm
    return found / found + np.array([alarm.sum(), truth.sum()]) - found


def _random_alarms(rng: np.random.Generator) -> Case:
    truth = rng.permutation(12) // rng.integers(6, 12)
    return case(truth=truth, alarm=rng.permutation([1, *rng.integers(2, size=11)]))


PRECISION_RECALL = Exercise(
    _precision_recall,
    [case(truth=[1, 1, 1, 0, 0], alarm=[1, 0, 0, 1, 0])],
    _random_alarms,
    Advice(
        wrong="Divide the cancers found by all the alarms, and then by all the cancers.",
        shape="Return two numbers: the precision, then the recall.",
    ),
    {
        "It also counts the rows where both are 0. Count only those where both are 1.": (
            lambda truth, alarm: np.sum(truth == alarm) / np.array([alarm.sum(), truth.sum()])
        ),
        "Brackets are missing. Python reads `a / a + b` as `(a / a) + b`.": _without_brackets,
        "Precision and recall are swapped. Precision comes first, and divides by the alarms.": (
            lambda truth, alarm: _precision_recall(alarm, truth)
        ),
    },
    [
        Part(
            "Your precision",
            lambda f, *given: f(*given)[0],
            "Count the rows where both are 1, and divide by the number of alarms.",
        ),
        Part(
            "Your recall",
            lambda f, *given: f(*given)[1],
            "Count the rows where both are 1, and divide by the number of cancers.",
        ),
    ],
    tolerance=1e-5,  # a tiny number added to a denominator is a fair guard against 0
)

_EQUAL_COSTS = "Solve (1 − h) × `false_alarm_cost` = h × `miss_cost` for h."
BEST_THRESHOLD = Exercise(
    lambda alarm, miss: alarm / (alarm + miss),
    [case(false_alarm_cost=1, miss_cost=9), case(false_alarm_cost=3, miss_cost=2)],
    lambda rng: case(
        false_alarm_cost=int(rng.integers(2, 19)) / 2, miss_cost=int(rng.integers(1, 50))
    ),
    Advice(wrong=_EQUAL_COSTS, shape=_EQUAL_COSTS),
    {
        "It returns the odds at the threshold. Turn them into a probability.": (
            lambda alarm, miss: alarm / miss
        ),
        "The two costs have changed places. A costly miss should lower the threshold.": (
            lambda alarm, miss: miss / (alarm + miss)
        ),
        "Brackets are missing. Python reads `a / a + b` as `(a / a) + b`.": lambda _, miss: (
            1 + miss
        ),
    },
    [
        Part(
            "With equal costs, your threshold",
            lambda f, alarm, miss: f(miss, miss),
            "Check each operator and bracket: h is the false alarm's share of the two costs.",
        ),
    ],
)
