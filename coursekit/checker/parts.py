"""Narrow a fault down as a tutor would, by experiments on the learner's function."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from coursekit.checker.declaration import Case, Function, Part
from coursekit.checker.evidence import Finding, show_call, show_trouble
from coursekit.checker.relations import relation
from coursekit.checker.results import Result, agree, flat, is_finite, plain, shape
from coursekit.checker.running import Attempt, Endless, attempt
from coursekit.checker.trials import Trial, Trials

CLOSE = "Your result is close, but not exact. Does it round, clip, or add a small number?"


@dataclass
class View:
    """The answer and the reference, as one part's experiment sees them on every case."""

    trials: Trials
    path: Sequence[Part]  # from the coarsest part to this one; empty for the whole result
    yours: list[Result]
    expected: list[Result]

    @property
    def is_right(self) -> bool:
        return self.trials.all_agree(self.yours, self.expected)

    @property
    def is_broken(self) -> bool:
        """An experiment that ends in an error says nothing about its part."""
        return any(isinstance(result, str) for result in [*self.yours, *self.expected])

    def finer(self, part: Part) -> View:
        path, cases = [*self.path, part], self.trials.exercise.ordinary
        yours, expected = (
            [_experiment(path, function, case, []) for case in cases]
            for function in (self.trials.function, self.trials.exercise.reference)
        )
        return View(self.trials, path, yours, expected)

    def evidence(self) -> str:
        """A real call that the experiment makes, on the first case where the part is wrong."""
        exercise = self.trials.exercise
        for case, yours, expected in zip(exercise.ordinary, self.yours, self.expected, strict=True):
            if self.trials.agree(yours, expected):
                continue
            calls: list[Attempt] = []
            _experiment(self.path, self.trials.function, case, calls)
            for call in calls:
                right = attempt(exercise.reference, call.case).result
                if not self.trials.agree(call.result, right):
                    return show_call(call, right)
        return self.trials.failed[0].show()


def named_mistake(trials: Trials) -> Finding | None:
    return _named_mistake(_whole(trials))


def mistake_that_raises(trials: Trials) -> Finding | None:
    """A declared mistake that raises an error just where the answer does, and else matches it."""

    def matches(mistake: Function, trial: Trial) -> bool:
        its = attempt(mistake, trial.case)
        return bool(its.error) if trial.attempt.error else trials.agree(its.result, trial.yours)

    if not any(trial.attempt.has_numbers for trial in trials.failed):
        return None  # errors alone could match by chance
    for words, mistake in trials.exercise.mistakes.items():
        if all(matches(mistake, trial) for trial in trials.all):
            first = trials.failed[0]
            return Finding(words, show_trouble(first.attempt, first.expected))
    return None


def faulty_part(trials: Trials) -> Finding:
    view, exercise = _whole(trials), trials.exercise
    if all(agree(trial.yours, trial.expected, 1e-3) for trial in trials.all):
        return Finding(CLOSE, view.evidence())
    return _explain(view, "Your result", exercise.advice.wrong, exercise.parts)


def _whole(trials: Trials) -> View:
    return View(trials, [], trials.yours, trials.expected)


def _explain(view: View, name: str, advice: str, parts: Sequence[Part]) -> Finding:
    """Say how a wrong part is wrong or, failing that, which of its own parts is."""
    how = _relation(view)
    if not how:
        with suppress(Endless):  # on an experiment's odd input, which is no fault of the answer's
            if finding := _first_faulty(view, parts):
                return finding
    return Finding(f"{name} {how or 'is wrong'}. {advice}".strip(), view.evidence())


def _first_faulty(view: View, parts: Sequence[Part]) -> Finding | None:
    for part in parts:
        finer = view.finer(part)
        if finer.is_broken or finer.is_right:
            continue
        if part.fault:
            if not all(map(is_finite, finer.yours)):
                continue  # NaN fails every experiment, whatever its cause
            return Finding(f"{part.name} {part.fault}. {part.advice}".strip(), finer.evidence())
        # A part that is always the same number could match a mistake by chance.
        others = [other for other in parts if other is not part]
        named = _named_mistake(finer, others) if _varies(finer.yours) else None
        return named or _explain(finer, part.name, part.advice, part.parts)
    return None


def _named_mistake(view: View, others: Sequence[Part] = ()) -> Finding | None:
    """The one declared mistake that looks just like the answer in this part, if there is just one.

    It must leave the other parts alone, or its words could claim more than has been seen.
    """
    exercise = view.trials.exercise

    def seen(function: Function, path: Sequence[Part]) -> Iterator[Result]:
        return (_experiment(path, function, case, []) for case in exercise.ordinary)

    def spares(mistake: Function, part: Part) -> bool:
        path = [*view.path[:-1], part]
        return view.trials.all_agree(seen(mistake, path), seen(exercise.reference, path))

    fitting = [
        words
        for words, mistake in exercise.mistakes.items()
        if view.trials.all_agree(seen(mistake, view.path), view.yours)
        and all(spares(mistake, other) for other in others)
    ]
    return Finding(fitting[0], view.evidence()) if len(fitting) == 1 else None


def _relation(view: View) -> str:
    exercise = view.trials.exercise
    if list(map(shape, view.yours)) != list(map(shape, view.expected)):
        return "has the wrong shape"
    yours, expected = (np.concatenate(list(map(flat, it))) for it in (view.yours, view.expected))
    rows = [len(case[exercise.rows]) if exercise.rows else 1 for case in exercise.ordinary]
    m = np.repeat(rows, [flat(result).size for result in view.yours]).astype(float)
    return relation(yours, expected, m, exercise.tolerance)


def _varies(results: list[Result]) -> bool:
    return len({number for result in results for number in flat(result).round(6)}) > 1


def _experiment(
    path: Sequence[Part], function: Function, case: Case, calls: list[Attempt]
) -> Result:
    """What the last part of `path` finds on this case. The function's calls go into `calls`."""

    def recorded(*arguments: object) -> Result:
        call = attempt(function, dict(zip(case, arguments, strict=True)))
        calls.append(call)
        if not call.has_numbers:
            raise ValueError(call.result)
        return call.result

    experiment: Function = recorded
    for part in path:
        experiment = partial(part.experiment, experiment)
    try:
        return plain(experiment(*case.values()))
    except Exception:
        return "The experiment failed."
