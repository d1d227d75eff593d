"""Faults of shape. A cause is named only if it explains every case."""

from itertools import takewhile

import numpy as np

from coursekit.checker.evidence import Finding, show_trouble
from coursekit.checker.results import Result, plain, shape
from coursekit.checker.running import attempt
from coursekit.checker.trials import Trials

BROADCAST = (
    "It mixes a column with a flat array, and NumPy broadcasts the two into a table. "
    "Keep both flat, of shape (m,) and not (m, 1)."
)
TRANSPOSED = "Your table is transposed. Swap its rows and its columns."
NO_SUM = "A sum is missing. Use `np.sum`, or `@` in place of `*`, which does not add up."


def mixed_column(trials: Trials) -> Finding | None:
    """The answer would be right if one of its flat arguments came as a column."""
    expected = [_squeezed(result) for result in trials.expected]
    if trials.all_agree(map(_squeezed, trials.yours), expected):
        return None  # only the result's own shape is wrong
    for name in trials.exercise.arguments:
        if any(np.ndim(trial.case[name]) != 1 for trial in trials.all):
            continue
        cases = (trial.case | {name: np.c_[trial.case[name]]} for trial in trials.all)
        results = (_squeezed(attempt(trials.function, case).result) for case in cases)
        if trials.all_agree(results, expected):
            first = trials.failed[0]
            return Finding(BROADCAST, show_trouble(first.attempt, first.expected))
    return None


def misarranged(trials: Trials) -> Finding | None:
    """The right numbers can be had by transposing the result, or by adding it up."""
    if not all(isinstance(result, np.ndarray) and result.ndim for result in trials.yours):
        return None
    evidence = trials.failed[0].show()
    if trials.all_agree((result.T for result in trials.yours), trials.expected):
        return Finding(TRANSPOSED, evidence)
    for axis in (0, -1):
        adds_something = any(result.shape[axis] > 1 for result in trials.yours)
        sums = (result.sum(axis=axis) for result in trials.yours)
        if adds_something and trials.all_agree(sums, trials.expected):
            return Finding(NO_SUM, evidence)
    return None


def extra_results(trials: Trials) -> Finding | None:
    """It returns a tuple, of which one piece is the right result."""
    values = [trial.attempt.value for trial in trials.all]
    if not all(isinstance(value, tuple) for value in values):
        return None
    for place in range(min(map(len, values))):
        if trials.all_agree((plain(value[place]) for value in values), trials.expected):
            words = f"It returns a tuple. Return only its item {place}, counting from 0."
            return Finding(words, trials.failed[0].show())
    return None


def wrong_shape(trials: Trials) -> Finding | None:
    for trial in takewhile(lambda trial: trial.attempt.has_numbers, trials.all):
        yours, expected = shape(trial.yours), shape(trial.expected)
        if yours == expected:
            continue
        if isinstance(expected, tuple) and len(expected) == 1 and yours == (*expected, 1):
            words = (
                f"It returns a column, of shape {yours}. Return a flat array, of shape {expected}."
            )
        else:
            words = f"It returns {_spell(trial.yours)}, not {_spell(trial.expected)}. "
            words += trials.exercise.advice.shape
        return Finding(words, trial.show())
    return None


def _squeezed(result: Result) -> Result:
    return result.squeeze() if isinstance(result, np.ndarray) else result


def _spell(result: Result) -> str:
    if not isinstance(result, list):
        return f"shape {result.shape}" if result.ndim else "a single number"
    if len(result) > 2:
        return f"{len(result)} arrays"
    return "shapes " + " and ".join(str(piece.shape) for piece in result)
