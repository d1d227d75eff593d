"""Narrow a fault down as a tutor would, by experiments on the learner's function."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product

import numpy as np

from coursekit.checker import differences
from coursekit.checker.declaration import Case, Exercise, Function, Parts
from coursekit.checker.differences import RIGHT, WRONG, Trial
from coursekit.checker.results import Result, agree, plain, shape
from coursekit.checker.running import attempts

COPY = "`-=`, `+=` and `[…] =` write into an array, even under a second name. Work on a `.copy()`."
FLAT = "Keep every array flat: shapes (m, 1) and (m,) broadcast to (m, m)."
WHOLE = "The result"
Findings = list[tuple[str, str]]  # a part, and how it compares
_SLIPS: dict[str, Function] = {
    "0": lambda x: 0 * x,
    "1": lambda x: 0 * x + 1,
    "−{}": lambda x: -x,
    "1 − {}": lambda x: 1 - x,
    "{} + 1": lambda x: x + 1,
    "{} − 1": lambda x: x - 1,
    "2·{}": lambda x: 2 * x,
    "{}/2": lambda x: x / 2,
}


class Tutor:
    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.cases, self.tolerance = exercise.ordinary, exercise.tolerance
        self.numeric = [n for n, v in self.cases[0].items() if np.asarray(v).dtype.kind in "iuf"]

    def results(self, function: Function, cases: list[Case] | None = None) -> list[Result]:
        return [one.result for one in attempts(function, cases or self.cases)]

    def same(self, these: list[Result], those: list[Result]) -> bool:
        return all(agree(a, b, self.tolerance) for a, b in zip(these, those, strict=True))

    def known_mistake(self) -> str:
        yours, mistakes = self.results(self.function), self.exercise.mistakes.items()
        fitting = [words for words, like in mistakes if self.same(yours, self.results(like))]
        return fitting[0] if len(fitting) == 1 else ""

    def wants_a_column(self) -> str:
        def flat(function: Function, cases: list[Case]) -> list[Result]:
            return self.results(lambda *given: np.squeeze(function(*given)), cases)

        right = flat(self.exercise.reference, self.cases)
        for name in [] if self.same(flat(self.function, self.cases), right) else self.cases[0]:
            if all(np.ndim(one[name]) == 1 for one in self.cases):
                columns = [one | {name: np.c_[one[name]]} for one in self.cases]
                if self.same(flat(self.function, columns), right):
                    return f"It is right only if {name} is a column, but {name} is flat. {FLAT}"
        return ""

    def misreadings(self) -> Iterator[tuple[str, list[Case]]]:
        for a, b in combinations(self.numeric, 2):
            yield f"{a} and {b} swapped", [one | {a: one[b], b: one[a]} for one in self.cases]
        for a, b in permutations(self.numeric, 2):
            yield f"{b} in place of {a}", [one | {a: one[b]} for one in self.cases]
        for a, (how, slip) in product(self.numeric, _SLIPS.items()):
            yield f"{how.format(a)} in place of {a}", [c | {a: slip(c[a])} for c in self.cases]

    def simpler_inputs(self) -> Iterator[str]:
        """Where it is right once an argument is 0 or 1, unless any answer would be."""
        for name, value in product(self.numeric, "01"):
            cases = [one | {name: _SLIPS[value](one[name])} for one in self.cases]
            right = self.results(self.exercise.reference, cases)
            echoes = ([plain(one[other]) for one in cases] for other in self.numeric)
            telling = _vary(right) and not any(self.same(right, echo) for echo in echoes)
            if telling and self.same(self.results(self.function, cases), right):
                every = "every entry of " if np.ndim(cases[0][name]) else ""
                yield f"{every}{name} is {value}"

    def observations(self) -> Iterator[str]:
        yours, right = self.results(self.function), self.exercise.reference
        fitting = [
            words
            for words, cases in self.misreadings()  # one case is enough to rule most of them out
            if all(self.same(yours[-n:], self.results(right, cases[-n:])) for n in (1, len(cases)))
        ]
        if 0 < len(fitting) < 3 and _vary(yours):
            yield f"It gives what a right answer would give with {', or with '.join(fitting)}."
        found = self.explain(WHOLE, self.function, right, self.exercise.parts)
        if found != [(WHOLE, WRONG)]:
            yield from (f"{name} {how}." for name, how in found)
        elif simpler := " or ".join(self.simpler_inputs()):
            yield f"The result is wrong, though it comes out right when {simpler}."
        # An argument can be written to and then restored, which spoils only what happens between.
        [locked] = attempts(lambda *given: self.function(*map(_read_only, given)), self.cases[:1])
        if "read-only" in locked.error:
            yield f"It writes into an argument. {COPY}\n" + locked.error.partition("\n")[2]

    def explain(self, name: str, yours: Function, right: Function, parts: Parts) -> Findings:
        """How one part of the answer compares, or how its own parts do, if that says more."""
        trials = list(map(Trial, self.cases, self.results(yours), self.results(right)))
        if any(isinstance(result, str) for trial in trials for result in trial[1:]):
            return []  # an experiment that breaks says nothing about the part
        odd = next((t for t in trials if shape(t.yours) != shape(t.expected)), None)
        if several := any(isinstance(trial.expected, list) for trial in trials):
            if odd and not (shape(odd.yours) and len(odd.yours) == len(odd.expected)):
                return [(name, f"must be {len(odd.expected)} arrays, shaped {shape(odd.expected)}")]
            numbers = range(len(trials[0].expected))
            parts = parts or {f"Result {n + 1}": lambda f, *a, n=n: f(*a)[n] for n in numbers}
        elif odd:
            return [(name, differences.of_shape(odd.yours, odd.expected, self.tolerance))]
        elif (how := differences.of_values(trials, self.tolerance)) != WRONG:
            return [(name, how)]
        finer: Findings = []
        for part, probe in parts.items():
            probe, inner = probe if isinstance(probe, tuple) else (probe, {})
            finer += self.explain(part, partial(probe, yours), partial(probe, right), inner)
        hows = [how for _, how in finer]
        if set(hows) == {RIGHT}:
            return [*finer, (name, "is still wrong in general")]
        if set(hows) - {WRONG} or several:
            return finer
        return [(name, differences.of_places(trials, self.tolerance))]


def _vary(results: list[Result]) -> bool:
    return len({x for a in results if isinstance(a, np.ndarray) for x in a.round(9).flat}) > 1


def _read_only(value: object) -> object:
    return np.broadcast_to(value, value.shape) if isinstance(value, np.ndarray) else value
