"""Offline checks that name the learner's mistake."""

from helpers.exercises import on_boundaries, on_data, on_training
from helpers.exercises.checker import judge
from helpers.exercises.declaration import Exercise, Function
from helpers.exercises.feedback import Feedback

EXERCISES = {
    name.lower(): value
    for module in (on_data, on_boundaries, on_training)
    for name, value in vars(module).items()
    if isinstance(value, Exercise)
}


def check(name: str, function: Function) -> Feedback:
    """Try `function` as the answer to the exercise `name`, and show what happened."""
    if name not in EXERCISES:
        raise ValueError(f"No exercise is named {name!r}. Choose from {', '.join(EXERCISES)}.")
    feedback = judge(name, EXERCISES[name], function)
    feedback.show()
    return feedback
