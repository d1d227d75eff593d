"""An answer's results beside the right ones, on every ordinary case."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.checker.declaration import Case, Exercise, Function
from coursekit.checker.evidence import show_call
from coursekit.checker.results import Result, agree
from coursekit.checker.running import Attempt, attempt


@dataclass
class Trial:
    attempt: Attempt
    expected: Result

    @property
    def case(self) -> Case:
        return self.attempt.case

    @property
    def yours(self) -> Result:
        return self.attempt.result

    def show(self) -> str:
        return show_call(self.attempt, self.expected)


@dataclass
class Trials:
    exercise: Exercise
    answer: Function  # as the learner wrote it
    function: Function  # the same, returning only what is compared
    all: list[Trial]

    def agree(self, one: Result, other: Result) -> bool:
        return agree(one, other, self.exercise.tolerance)

    def all_agree(self, these: Iterable[Result], those: Iterable[Result]) -> bool:
        return all(map(self.agree, these, those, strict=True))

    @property
    def yours(self) -> list[Result]:
        return [trial.yours for trial in self.all]

    @property
    def expected(self) -> list[Result]:
        return [trial.expected for trial in self.all]

    @property
    def failed(self) -> list[Trial]:
        return [trial for trial in self.all if not self.agree(trial.yours, trial.expected)]


def try_out(exercise: Exercise, answer: Function, cases: Iterable[Case]) -> Trials:
    def function(*arguments: object) -> object:
        return exercise.unwrap(answer(*arguments))

    trials = [
        Trial(attempt(function, case), attempt(exercise.reference, case).result) for case in cases
    ]
    return Trials(exercise, answer, function, trials)
