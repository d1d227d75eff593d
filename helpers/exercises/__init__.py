"""The course's exercises. `check` tries an answer offline, and says what to mend next."""

from coursekit.checker.declaration import case
from helpers.exercises.catalogue import EXERCISES, check, declare
from helpers.exercises.final import capstone

__all__ = ["EXERCISES", "capstone", "case", "check", "declare"]
