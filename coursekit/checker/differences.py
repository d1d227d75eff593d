"""Say how wrong results differ from the right ones. Each phrase is tested on the results."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from coursekit.checker.declaration import Case, Function
from coursekit.checker.results import Result, agree, shape

RIGHT, WRONG = "is right", "is wrong"
_FACTORS = {
    "-1": "has the wrong sign",
    "m": "is m times too large: it lacks a factor of 1/m, for m rows",
    "1/m": "is m times too small: it is divided by m, the number of rows, once too often",
}
_RELATIONS: dict[str, Function] = {
    "1 minus": lambda right: 1 - right,
    "1 divided by": lambda right: 1 / right,
    "the sigmoid of": lambda right: 1 / (1 + np.exp(-right)),
    "the whole part of": np.floor,
}


class Trial(NamedTuple):
    case: Case
    yours: Result
    expected: Result


def of_shape(yours: Result, expected: Result, tolerance: float) -> str:
    for number, piece in enumerate(yours if isinstance(yours, list) else [], 1):
        if agree(piece, expected, tolerance):
            return f"holds {len(yours)} things. Number {number} is right: return only that"
    spelt = [f"shape {shape(r)}" if shape(r) else "a single number" for r in (yours, expected)]
    wrong = f"{'has' if shape(yours) else 'is'} {spelt[0]}, where {spelt[1]} is expected"
    if isinstance(yours, list) or isinstance(expected, list):
        return wrong
    if agree(yours.T, expected, tolerance):
        return f"{wrong}. It is transposed"
    if agree(yours.ravel(), expected.ravel(), tolerance):
        return f"{wrong}. The numbers in it are right"
    if yours.ndim == expected.ndim == 2 and len(yours) == len(expected):
        columns = enumerate(expected.T)
        lacking = [j for j, b in columns if not any(agree(a, b, tolerance) for a in yours.T)]
        lacks = f"Counting from 0, it lacks the expected columns {lacking}"
        return f"{wrong}. {lacks if lacking else 'It has every expected column'}"
    return wrong


def of_values(trials: list[Trial], tolerance: float) -> str:
    """One relation that holds for every number in every trial."""
    yours = np.concatenate([trial.yours.ravel() for trial in trials])
    expected = np.concatenate([trial.expected.ravel() for trial in trials])
    if agree(yours, expected, tolerance):
        return RIGHT
    if not np.isfinite(yours).all():
        return WRONG
    got, wanted = (
        f"{values[0].round(12) + 0:.6g}" if np.ptp(values) < 1e-9 * (1 + abs(values[0])) else ""
        for values in (yours, expected)
    )
    if wanted:
        return f"should be {wanted}, but is {got or 'not'}"
    if got:
        return f"is always {got}"
    for words, relation in _RELATIONS.items():
        if agree(yours, relation(expected), tolerance):
            return f"is {words} what it should be"
    powers = [(1, "·{}"), (-1, "/{}"), (2, "·{}²"), (-2, "/{}²")]
    for (name, sizes), (power, written) in product(_quantities(trials), powers):
        scaled = expected * sizes**power
        factor = yours @ scaled / (scaled @ scaled)
        if np.isfinite(factor) and agree(yours / factor, scaled, tolerance):
            times = f"{factor:.5g}{written.format(name) if name else ''}".removeprefix("1·")
            if times != "1":
                return _FACTORS.get(times, f"is {times} times what it should be")
    for name, sizes in _quantities(trials):
        gap = (yours - expected) @ sizes / (sizes @ sizes)
        if agree(yours - gap * sizes, expected, tolerance):
            by = f"{abs(gap):.6g}·{name}".removesuffix("·").removeprefix("1·")
            return f"is what it should be, {'plus' if gap > 0 else 'minus'} {by}"
    if len(set(yours)) > 2 and agree(np.sort(yours), np.sort(expected), tolerance):
        return "has the right numbers, in the wrong order"
    return "is close, but not exact" if agree(yours, expected, 1e-3) else WRONG


def of_places(trials: list[Trial], tolerance: float) -> str:
    """Which entries or columns are right, and how the others differ."""
    failed = [t for t in trials if t.yours.ndim and not agree(t.yours, t.expected, tolerance)]
    if sum(trial.yours.shape[-1] > 1 for trial in failed) < 5:  # a pattern in fewer may be chance
        return WRONG
    noun = "column" if failed[0].yours.ndim > 1 else "entry"
    misses = (~np.isclose(t.yours, t.expected, tolerance, tolerance / 100) for t in failed)
    wrong = sorted({int(j) for miss in misses for j in np.nonzero(miss)[-1]})
    if wrong[0] > 1 or wrong == [1]:
        only = "only" if len(wrong) == 1 else "first"
        return f"goes wrong {only} in {noun} {wrong[0]}, counting from 0"
    for place, one, others in [("first", np.s_[:1], np.s_[1:]), ("last", np.s_[-1:], np.s_[:-1])]:
        here, there = (
            of_values([Trial(c, a[..., side], b[..., side]) for c, a, b in trials], tolerance)
            for side in (one, others)
        )
        if RIGHT in (here, there) or WRONG not in (here, there):
            return f"{WRONG}. Its {place} {noun} {here}. Every other {noun} {there}"
    return WRONG


def _quantities(trials: list[Trial]) -> Iterator[tuple[str, Any]]:
    """What a stray factor or term might be, with its value at every number in the results."""

    def spread(values: Iterable[Any]) -> Any:
        return np.hstack([(v + 0 * t.yours).ravel() for v, t in zip(values, trials, strict=True)])

    yield "", spread(1 for _ in trials)
    for name in trials[0].case:
        values = [trial.case[name] for trial in trials]
        if all(np.ndim(value) for value in values):
            rows = name in ("X", "y", "points", "labels", "predicted")
            yield "m" if rows else f"len({name})", spread(map(len, values))
            yield f"sum({name})", spread(map(np.sum, values))
        fits = all(np.shape(t.case[name]) in ((), t.yours.shape) for t in trials)
        if fits and all(isinstance(value, int | float | np.ndarray) for value in values):
            yield from ((name, spread(values)), (f"(1 − {name})", 1 - spread(values)))
