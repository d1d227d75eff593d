"""What the reader says when it cannot go on: a question, or a limit."""

from collections.abc import Iterable, Sequence
from typing import Any

MAX_ROWS = 1_000_000
MAX_FILE_BYTES = 200_000_000


class Question(ValueError):
    """The file leaves `argument` open. Pass one of `choices`, or for `features` a list of them."""

    def __init__(self, cause: str, argument: str, choices: Iterable[str | int]) -> None:
        self.cause, self.argument, self.choices = cause, argument, list(choices)
        super().__init__(f"{cause} Pass {argument}=, choosing from {listing(self.choices, 40)}.")


def listing(items: Sequence[Any], most: int = 5) -> str:
    return ", ".join(map(repr, items[:most])) + (", …" if len(items) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_size(size: int = 0, lines: int = 0) -> None:
    if size > MAX_FILE_BYTES or lines > MAX_ROWS + 100:  # with room for titles
        raise ValueError(f"The limit is {MAX_FILE_BYTES / 1e6:.0f} MB and {MAX_ROWS:,} rows.")
