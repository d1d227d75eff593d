"""Every exercise of the course, under the name that its lesson checks."""

from coursekit.checker import Checker, Exercise
from helpers.exercises import on_boundaries, on_classes, on_data, on_decisions, on_descent, on_loss

EXERCISES = {
    name.lower(): value
    for module in (on_data, on_boundaries, on_loss, on_descent, on_decisions, on_classes)
    for name, value in vars(module).items()
    if isinstance(value, Exercise)
}

_checker = Checker(EXERCISES)
check, declare = _checker.check, _checker.declare
