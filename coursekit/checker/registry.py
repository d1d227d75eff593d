"""A course's exercises, by name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from coursekit.checker import reading
from coursekit.checker.declaration import Advice, Case, Exercise, Function, Part
from coursekit.checker.feedback import Feedback
from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from coursekit.checker.running import attempt

HUNT = "Find the bug, and repair it. Then change `repaired=False` to `True`, and run this again."


class Checker:
    def __init__(self, exercises: Mapping[str, Exercise] | None = None) -> None:
        self.exercises = dict(exercises or {})

    def check(self, name: str, function: Function, repaired: bool = True) -> Feedback:
        """Try `function` as the answer to the exercise `name`, and show what to mend next.

        A bug hunt passes `repaired=False`, so that its answer is not given away.
        """
        if name not in self.exercises:
            raise ValueError(
                f"No exercise is named {name!r}. If a cell above sets it up, run that cell first. "
                f"Otherwise choose from {', '.join(self.exercises)}."
            )
        host = current_host()
        if repaired:
            with host.watch():
                feedback = judge(name, self.exercises[name], function)
                feedback = self._blame_a_callee(feedback, function) or feedback
        else:
            feedback = Feedback(name, "Not attempted", HUNT)
        host.show(feedback)
        return feedback

    def declare(
        self,
        name: str,
        reference: Function,
        cases: list[Case],
        *,
        parts: Mapping[str, Any] | None = None,
        advice: str = Advice.wrong,
        **options: Any,
    ) -> None:
        """Add or replace an exercise, until the kernel stops. docs/exercises.md has the options."""
        exercise = Exercise(
            reference, cases, parts=_as_parts(parts or {}, advice), advice=Advice(advice), **options
        )
        if not cases or not all(isinstance(one, dict) for one in exercise.ordinary):
            raise ValueError("Give a list of at least one case(...), and have random return one.")
        for case in [*exercise.ordinary, *exercise.extreme]:
            one = attempt(reference, case)
            if not one.has_numbers:
                problem = one.error or one.result
                raise ValueError(f"The reference of {name!r} fails on {case}. {problem}")
        self.exercises[name] = exercise

    def _blame_a_callee(self, feedback: Feedback, function: Function) -> Feedback | None:
        """If the answer calls the learner's wrong answer to another exercise, start there."""
        if feedback.passed:
            return None
        for called, callee in reading.callees(function).items():
            name = called.removeprefix("my_")
            exercise = self.exercises.get(name)
            # With other arguments, a function of that name is meant for another job.
            if (
                name == feedback.name
                or not exercise
                or not reading.takes(callee, exercise.arguments)
            ):
                continue
            cause = judge(name, exercise, callee)
            if cause.status in ("Not yet", "Not attempted", feedback.status):
                words = f"First mend `{called}`, which it calls: {cause.diagnosis}"
                return replace(feedback, diagnosis=words, evidence=cause.evidence)
        return None


def _as_parts(parts: Mapping[str, Any], advice: str) -> list[Part]:
    """Each value is an experiment, or a pair of an experiment and its finer parts."""
    listed = []
    for name, value in parts.items():
        experiment, finer = value if isinstance(value, tuple) else (value, {})
        listed.append(Part(name, experiment, advice, _as_parts(finer, advice)))
    return listed
