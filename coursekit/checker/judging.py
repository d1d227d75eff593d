"""Decide whether an answer is right and, if it is not, what to say first."""

import inspect
from contextlib import suppress
from functools import partial
from types import EllipsisType, NoneType

import numpy as np

from coursekit.checker.callees import returns_inside_loop, unread
from coursekit.checker.declaration import Exercise, Function
from coursekit.checker.feedback import Feedback
from coursekit.checker.narrowing import COPY, Tutor
from coursekit.checker.results import agree, lay_out, shape
from coursekit.checker.running import SECONDS, Attempt, Endless, attempts

UNLOCATED = "The result is wrong. Work this case by hand, and print each step to compare."
NO_SUM = "A sum is missing: this adds up to the right result. `*` only multiplies; `@` also adds."
FRAGILE = "It is right on ordinary inputs, but not on extreme ones, where exp is huge or nearly 0."
EARLY_RETURN = "The return is inside the loop, so the loop runs only once. Indent the return less."


class Untouchable:
    """An argument that raises an error at any use."""

    __eq__ = __bool__ = __array__ = None  # type: ignore[assignment]


def judge(name: str, exercise: Exercise, function: Function) -> Feedback:
    try:
        with np.errstate(all="ignore"):
            feedback = _judge(name, exercise, function)
    except Endless as endless:
        case, line = endless.args
        why = f"It does not finish in {SECONDS} seconds. Can every loop reach its end?{line}"
        return Feedback(name, "Not yet", why, lay_out(case))
    if feedback.status == "Not yet" and callable(function):
        if returns_inside_loop(function):
            feedback.diagnosis = EARLY_RETURN
        ignored = unread(function) - unread(exercise.reference)
        if names := [argument for n, argument in enumerate(exercise.cases[0]) if n in ignored]:
            rest = feedback.diagnosis.removesuffix(UNLOCATED)
            feedback.diagnosis = f"It never uses {', nor '.join(names)}. {rest}".strip()
        feedback.diagnosis = _wrong_signature(exercise, function) or feedback.diagnosis
    return feedback


def _judge(name: str, exercise: Exercise, answer: Function) -> Feedback:
    def function(*given: object) -> object:
        return exercise.unwrap(answer(*given))

    if isinstance(answer, NoneType | EllipsisType) or _is_stub(exercise, answer):
        return Feedback(name, "Not attempted", "Write your answer in place of the three dots.")
    if not callable(answer):
        return Feedback(name, "Not yet", "Pass the function itself to check, without calling it.")
    cases = [*exercise.ordinary, *exercise.extreme]
    tries = attempts(function, cases)
    if one := next((one for one in tries if one.changed), None):
        why = f"It changes its argument {', '.join(one.changed)}, and so the caller's array. {COPY}"
        after = {f"{argument} afterwards": value for argument, value in one.changed.items()}
        return Feedback(name, "Not yet", why, lay_out(one.case | after))
    if exercise.rule:
        tests = attempts(partial(exercise.rule, function), cases, str)
        for one, test in zip(tries, tests, strict=True):
            if why := one.unusable or (test.unusable if test.error else test.result):
                return Feedback(name, "Not yet", why, _evidence(one))
    else:
        for one, right in zip(tries, attempts(exercise.reference, cases), strict=True):
            one.expected = right.result
        failed = [one for one in tries if not agree(one.result, one.expected, exercise.tolerance)]
        if ordinary := [one for one in tries[: len(exercise.ordinary)] if one in failed]:
            return Feedback(name, "Not yet", *_diagnose(Tutor(exercise, function), ordinary))
        if failed:
            why = f"{FRAGILE} {_symptom(failed[0]) or 'The value is finite, but wrong.'}"
            return Feedback(name, "Fragile", why, _evidence(failed[0]))
    note = " NumPy warns on some, though the values come out right."
    warned = any(one.warning for one in tries)
    return Feedback(name, "Correct", f"It passes all {len(cases)} cases.{note if warned else ''}")


def _evidence(one: Attempt) -> str:
    yours = None if one.unusable else one.result
    shown = {"expected": one.expected, "yours": yours, "printed": one.printed or None}
    return lay_out(one.case | {key: value for key, value in shown.items() if value is not None})


def _is_stub(exercise: Exercise, function: Function) -> bool:
    """A stub gives nothing back, and does not so much as touch its arguments."""
    untouchable = dict.fromkeys(exercise.cases[0], Untouchable())
    tries = attempts(function, [exercise.cases[0], untouchable], lambda r: r is None or r is ...)
    return all(one.result is True or one.error.startswith("NotImplementedError") for one in tries)


def _wrong_signature(exercise: Exercise, function: Function) -> str:
    wanted = list(exercise.cases[0])
    try:
        bound = inspect.signature(function).bind(*wanted).arguments
    except TypeError:
        return f"It must take these arguments, in this order: {', '.join(wanted)}."
    except ValueError:  # compiled functions may not declare theirs
        return ""
    swapped = any(name in wanted and name != given for name, given in bound.items())
    return f"Its arguments are in the wrong order. Use: {', '.join(wanted)}." if swapped else ""


def _symptom(one: Attempt) -> str:
    if isinstance(one.result, np.ndarray) and not np.isfinite(one.result).all():
        return "It gives NaN or infinity." + (f" NumPy says: {one.warning}" if one.warning else "")
    return one.unusable


def _diagnose(tutor: Tutor, failed: list[Attempt]) -> tuple[str, str]:
    """The diagnosis, and the failed case that shows it best."""
    one = failed[0]
    if isinstance(one.result, np.ndarray) and one.result.ndim and one.result.shape[-1] > 1:
        total = one.result.sum(axis=-1)
        if agree(total, one.expected, 1e-7) and np.any(total % 1):  # whole numbers agree by chance
            return NO_SUM, _evidence(one)
    # An error or a wrong shape says more than a wrong number, in whichever case it comes.
    one = max(failed, key=lambda it: (bool(_symptom(it)), shape(it.result) != shape(it.expected)))
    why = _symptom(one)
    with suppress(Endless):  # on an experiment's odd input, which is no fault of the answer's
        if one.error or not one.unusable:
            why = tutor.known_mistake() or tutor.wants_a_column() or why
        why = why or " ".join(tutor.observations())
    return why or UNLOCATED, _evidence(one)
