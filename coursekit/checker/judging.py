"""Decide whether an answer is right and, if it is not, what to say first."""

from contextlib import suppress
from functools import partial

import numpy as np

from coursekit.checker import errors, parts, reading, running, shapes, slips
from coursekit.checker.declaration import Case, Exercise, Function
from coursekit.checker.evidence import Finding, show_call, show_trouble
from coursekit.checker.feedback import Feedback, endless
from coursekit.checker.results import Result, flat, is_finite
from coursekit.checker.running import Attempt, Endless, Untouchable, attempt
from coursekit.checker.trials import Trials, try_out


def judge(name: str, exercise: Exercise, answer: Function) -> Feedback:
    try:
        with np.errstate(all="ignore"):
            return _judge(name, exercise, answer)
    except Endless as stop:
        return endless(name, running.SECONDS, show_trouble(stop.attempt) if stop.attempt else "")


def _judge(name: str, exercise: Exercise, answer: Function) -> Feedback:
    if _is_stub(exercise, answer):
        return Feedback(name, "Not attempted", "Write your answer in place of the three dots.")
    if not callable(answer):
        return Feedback(name, "Not yet", "Pass the function itself to `check`, without calling it.")

    ordinary = try_out(exercise, answer, exercise.ordinary)
    if finding := _fault(ordinary):
        # What the code shows comes first, for it explains whatever the results show.
        return Feedback(
            name, "Not yet", *(_wrong_arguments(exercise, answer) or _slip(ordinary) or finding)
        )
    extreme = try_out(exercise, answer, exercise.extreme)
    if finding := _fragility(extreme):
        return Feedback(name, "Fragile", *finding)
    tried = [*ordinary.all, *extreme.all]
    words = f"It passes all {len(tried)} cases."
    if any(trial.attempt.warning for trial in tried):
        words += " NumPy warns on some, though the values come out right."
    return Feedback(name, "Correct", words)


def _is_stub(exercise: Exercise, answer: object) -> bool:
    """A stub gives nothing back, and does not so much as touch its arguments."""
    if not callable(answer):
        return answer is None or answer is ...

    def is_blank(case: Case) -> bool:
        one = attempt(answer, case)
        if one.error:
            return one.error.startswith("NotImplementedError")
        return one.value is None or one.value is ...

    untouchable = dict.fromkeys(exercise.arguments, Untouchable())
    return is_blank(exercise.cases[0]) and is_blank(untouchable)


def _wrong_arguments(exercise: Exercise, answer: Function) -> Finding | None:
    wanted = f"`({', '.join(exercise.arguments)})`"
    if not reading.takes(answer, exercise.arguments):
        return Finding(f"It has the wrong number of arguments. It must take {wanted}.")
    if reading.takes_in_another_order(answer, exercise.arguments):
        return Finding(f"Its arguments are in the wrong order. It must take {wanted}.")
    return None


def _slip(trials: Trials) -> Finding | None:
    tree = reading.tree_of(trials.answer)
    words = (
        slips.returns_inside_loop(tree)
        or slips.keeps_only_the_last_round(tree)
        or slips.sets_the_loop_variable(tree)
        or slips.sets_where_it_should_add(tree)
        or slips.drops_a_result(tree)
        or slips.never_calls(tree)
        or slips.repeats_a_list(tree)
        or slips.reuses_a_list(tree)
        or slips.loops_over_characters(tree)
        or slips.rounds_down(tree, _measurements(trials))
    )
    if not words:
        return None
    # Under a rule, the reference's result is only one of many right ones.
    shown = [] if trials.exercise.rule else trials.failed
    return Finding(words, shown[0].show() if shown else show_call(trials.all[0].attempt))


def _measurements(trials: Trials) -> set[str]:
    """The arguments that are not mere counts, if the result should have decimals."""
    if _are_whole(trials.expected):
        return set()
    arguments = trials.all[0].case
    return {name for name, value in arguments.items() if isinstance(value, np.ndarray | float)}


def _are_whole(results: list[Result]) -> bool:
    return not any((flat(result) % 1).any() for result in results)


def _fault(trials: Trials) -> Finding | None:
    """The first thing to mend, or None if the answer is right on these cases."""
    if finding := _no_numbers(trials) or _changed_argument(trials):
        return finding
    if trials.exercise.rule:
        return _broken_rule(trials, trials.exercise.rule)
    if not trials.failed:
        return None
    for search in (
        _varying_result,
        parts.named_mistake,
        shapes.mixed_column,
        shapes.extra_results,
        shapes.misarranged,
        _unused_argument,
        shapes.wrong_shape,
        _not_finite,
        _lost_decimals,
    ):
        with suppress(Endless):  # on an experiment's odd input, which is no fault of the answer's
            if finding := search(trials):
                return finding
    return parts.faulty_part(trials)


def _no_numbers(trials: Trials) -> Finding | None:
    for trial in trials.all:
        if trial.attempt.error:
            return _cause_of_error(trials) or _error(trials, trial.attempt, trial.expected)
        if not trial.attempt.has_numbers:
            return Finding(trial.yours, show_call(trial.attempt))
    return None


def _cause_of_error(trials: Trials) -> Finding | None:
    """The cases that do give a result may say more than the error does."""
    if trials.exercise.rule:
        return None
    if finding := parts.mistake_that_raises(trials):
        return finding
    broadcasts = any("broadcast" in trial.attempt.error for trial in trials.all)
    if broadcasts and (finding := shapes.mixed_column(trials)):
        return finding
    return shapes.wrong_shape(trials) or _wrong_before_a_call_fails(trials)


def _wrong_before_a_call_fails(trials: Trials) -> Finding | None:
    """A call that works on an earlier case is well formed, and only suffers from the fault."""
    first = trials.failed[0]
    places = [place for trial in trials.failed for place in trial.attempt.places]
    if first.attempt.has_numbers and any(place.callee for place in places):
        return Finding(f"Your result is wrong. {trials.exercise.advice.wrong}", first.show())
    return None


def _error(trials: Trials, one: Attempt, expected: Result = None) -> Finding:
    exercise = trials.exercise
    unnamed = reading.never_named(trials.answer, exercise.arguments)
    unused = [name for name in unnamed if not _ignores(trials, exercise.reference, name)]
    words = errors.meaning(one.error, one.places, unused, exercise.advice)
    return Finding(words, show_trouble(one, None if exercise.rule else expected))


def _changed_argument(trials: Trials) -> Finding | None:
    for trial in trials.all:
        for name, value in trial.attempt.changed.items():
            words = (
                f"It changes the caller's `{name}`. "
                "A second name or a slice is still the same array, so work on a `.copy()`."
            )
            return Finding(words, show_call(trial.attempt, more={f"{name} afterwards": value}))
    return None


def _broken_rule(trials: Trials, rule: Function) -> Finding | None:
    for trial in trials.all:
        verdict = attempt(partial(rule, trials.function), trial.case)
        if verdict.error:
            return _error(trials, verdict)
        if verdict.value:
            return Finding(verdict.value, show_call(trial.attempt))
    return None


def _varying_result(trials: Trials) -> Finding | None:
    for trial in trials.all:
        again = attempt(trials.function, trial.case)
        if again.has_numbers and not trials.agree(again.result, trial.yours):
            words = f"Your result changes from call to call. {trials.exercise.advice.varies}"
            return Finding(words, show_call(trial.attempt, more={"yours again": again.result}))
    return None


def _ignores(trials: Trials, function: Function, name: str) -> bool:
    cases = (trial.case | {name: Untouchable()} for trial in trials.all)
    return all(attempt(function, case).has_numbers for case in cases)


def _unused_argument(trials: Trials) -> Finding | None:
    reference = trials.exercise.reference
    for name in trials.exercise.arguments:
        if _ignores(trials, trials.function, name) and not _ignores(trials, reference, name):
            words = f"It never uses `{name}`. {trials.exercise.advice.wrong}"
            return Finding(words, trials.failed[0].show())
    return None


def _not_finite(trials: Trials) -> Finding | None:
    """Only on the first wrong case, for one with ordinary numbers says more."""
    first = trials.failed[0]
    if not first.attempt.warning_line or is_finite(first.yours):
        return None
    words = f"This line, or a value in it, gives NaN or infinity. {trials.exercise.advice.wrong}"
    return Finding(words, show_trouble(first.attempt, first.expected))


def _lost_decimals(trials: Trials) -> Finding | None:
    code = slips.makes_integers(reading.tree_of(trials.answer))
    if not code or not _are_whole(trials.yours) or _are_whole(trials.expected):
        return None
    if any((abs(flat(trial.yours) - flat(trial.expected)) > 1).any() for trial in trials.all):
        return None  # more is wrong than rounding can explain
    words = f"Your result is always whole, but should have decimals. `{code}` drops them."
    return Finding(words, trials.failed[0].show())


def _fragility(trials: Trials) -> Finding | None:
    if trials.exercise.rule:
        return _fault(trials)
    for trial in trials.failed:
        words = f"It fails only on extreme numbers. {trials.exercise.advice.fragile}"
        return Finding(words, show_trouble(trial.attempt, trial.expected))
    return None
