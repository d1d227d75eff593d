"""Offline checks that say which part of a learner's answer is right, and which is wrong."""

from typing import Any

from coursekit.checker.callees import learners_functions, replacing
from coursekit.checker.declaration import Case, Exercise, Function
from coursekit.checker.feedback import Feedback
from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from coursekit.checker.running import attempts
from helpers.exercises import further, on_boundaries, on_data, on_training

EXERCISES = {
    name.lower(): value
    for module in (on_data, on_boundaries, on_training, further)
    for name, value in vars(module).items()
    if isinstance(value, Exercise)
}
_declared: dict[str, Exercise] = {}


def declare(name: str, reference: Function, cases: list[Case], **options: Any) -> None:
    """Add an exercise for `check`, until the kernel stops. The options are those of `Exercise`."""
    exercise = Exercise(reference, cases, **options)
    if not cases or not all(isinstance(one, dict) for one in exercise.ordinary):
        raise ValueError("Give a list of at least one case(...), and have random return one too.")
    for one in attempts(reference, [*exercise.ordinary, *exercise.extreme]):
        if problem := one.unusable:
            raise ValueError(f"The reference of {name!r} fails on {one.case}. {problem}")
    _declared[name] = exercise


def check(name: str, function: Function, repaired: bool = True) -> Feedback:
    """Try `function` as the answer to the exercise `name`, and show what happened."""
    host = current_host()
    if repaired:
        with host.watch():
            feedback = _judge(name, function)
    else:
        todo = "Find the bug and repair it. Then set repaired=True, and run this cell again."
        feedback = Feedback(name, "Not attempted", todo)
    host.show(feedback)
    return feedback


def _judge(name: str, function: Function) -> Feedback:
    known = EXERCISES | _declared
    if name not in known:
        raise ValueError(
            f"No exercise is named {name!r}. If a cell above sets it up, run that cell first. "
            f"Otherwise choose from {', '.join(known)}."
        )
    feedback = judge(name, known[name], function)
    for called, callee in {} if feedback.passed else learners_functions(function).items():
        if callee is function or not (its := known.get(called.removeprefix("my_"))):
            continue
        # A function of that name may be meant for another job. Then a stand-in only breaks things.
        mended = judge(name, known[name], replacing(function, {callee: its.reference})).diagnosis
        matters = mended != feedback.diagnosis and "It raises" not in mended
        if matters and not (cause := judge(called, its, callee)).passed:
            blame = f"First mend {called}, which it calls. {cause.diagnosis}"
            feedback = Feedback(name, feedback.status, blame, cause.evidence)
            break
    return feedback
