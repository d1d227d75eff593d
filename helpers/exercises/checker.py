"""The one checker behind every exercise."""

import dis
import inspect

import numpy as np

from helpers.exercises.attempts import Attempt, agree, attempt, describe_error, lay_out, shape_of
from helpers.exercises.declaration import Exercise, Function
from helpers.exercises.feedback import Feedback, Status


def judge(name: str, exercise: Exercise, function: Function) -> Feedback:
    if _is_empty(function):
        return Feedback(name, "Not attempted", "Write your answer in place of the three dots.")
    if complaint := _wrong_signature(exercise, function):
        return Feedback(name, "Not yet", complaint)

    ordinary, cases = len(exercise.cases), [*exercise.cases, *exercise.extreme_cases]
    tries = [attempt(exercise, function, case) for case in cases]
    if all(isinstance(one.error, NotImplementedError) for one in tries):
        return Feedback(name, "Not attempted", "Write your answer in place of the raise.")
    for number, (case, actual) in enumerate(zip(cases, tries, strict=True)):
        expected = attempt(exercise, exercise.reference, case).result
        status: Status = "Not yet"
        shown = {"expected": expected, "yours": actual.result}
        if actual.modified:
            diagnosis = (
                f"It changes its argument {', '.join(actual.modified)} in place, so the caller's "
                "array changes too. Work on a copy, or build a new array."
            )
            shown = {f"{key} afterwards": value for key, value in actual.modified.items()}
        elif agree(actual.result, expected, exercise.tolerance):
            continue
        elif number >= ordinary:
            status, diagnosis = "Fragile", _fragile(actual)
        else:
            diagnosis = _diagnose(exercise, tries[:ordinary], actual, expected)
        if actual.error:
            del shown[next(reversed(shown))]
        error = f"\n{describe_error(actual.error)}" if actual.error else ""
        return Feedback(name, status, diagnosis, lay_out(case | shown) + error)

    note = " NumPy warns of an overflow on extreme inputs, though the values come out right."
    warned = any(one.warned for one in tries[ordinary:])
    return Feedback(name, "Correct", f"It passes all {len(cases)} cases.{note if warned else ''}")


def _is_empty(function: object) -> bool:
    """Whether the body is only `...`, `pass` or a docstring."""
    if not inspect.isfunction(function):
        return function is None or function is ...
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def _wrong_signature(exercise: Exercise, function: Function) -> str:
    wanted = ", ".join(exercise.cases[0])
    if not callable(function):
        return "Pass the function itself to check, without calling it."
    try:
        inspect.signature(function).bind(*exercise.cases[0])
    except TypeError:
        return f"It must take these arguments, in this order: {wanted}."
    except ValueError:  # compiled functions may not declare theirs
        pass
    return ""


def _fragile(actual: Attempt) -> str:
    if actual.error:
        outcome = "it raises an error"
    elif isinstance(shape_of(actual.result), tuple) and not np.isfinite(actual.result).all():
        outcome = "it gives NaN or infinity"
    else:
        outcome = "it gives a finite but wrong value"
    return (
        f"The mathematics is right, but it is numerically fragile: at large scores {outcome}. "
        "There, exp overflows and a probability rounds to exactly 0 or 1."
    )


def _diagnose(exercise: Exercise, tries: list[Attempt], actual: Attempt, expected: object) -> str:
    results, tolerance = [one.result for one in tries], exercise.tolerance
    if actual.error:
        return "It raises an error."
    if actual.result is None:
        return "It returns None. Is a return missing?"
    for mistake in exercise.mistakes:
        theirs = (attempt(exercise, mistake.like, case).result for case in exercise.cases)
        if all(agree(a, b, tolerance) for a, b in zip(results, theirs, strict=True)):
            return mistake.diagnosis
    if not isinstance(expected, dict) and all(agree(r, results[0], tolerance) for r in results):
        return "It returns the same value whatever it is given. The answer depends on the inputs."
    for mistake in exercise.mistakes:
        if mistake.symptom and mistake.symptom(results):
            return mistake.diagnosis
    shape, wanted = shape_of(actual.result), shape_of(expected)
    if shape is None:
        return "The result is not made of numbers. If it holds text, convert that with float."
    if shape != wanted:
        needed = "a single number" if wanted == () else f"shape {wanted}"
        return f"The result has the wrong shape: {shape}, where {needed} is expected."
    if agree(actual.result, expected, 1e-3):
        return "It is close, but not exact. Is a value rounded, or a small constant added?"
    return "The result is wrong, in a way this checker does not know. Work this case by hand."
