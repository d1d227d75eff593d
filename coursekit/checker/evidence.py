"""The small case that is shown under a message."""

from textwrap import indent
from typing import Any, NamedTuple

import numpy as np

from coursekit.checker.declaration import Case, TextFile
from coursekit.checker.results import Result
from coursekit.checker.running import Attempt


class Finding(NamedTuple):
    words: str  # at most two short sentences
    evidence: str = ""


def show_call(one: Attempt, expected: Result = None, more: Case | None = None) -> str:
    """The arguments of a call, and what came of it."""
    rows = dict(one.case)
    if expected is not None:
        rows["expected"] = expected
    if one.has_numbers:
        rows["yours"] = one.result
    rows |= more or {}
    if one.printed:
        rows["printed"] = one.printed
    return lay_out(rows, _digits_that_differ(one.result, expected))


def show_trouble(one: Attempt, expected: Result = None) -> str:
    """The line where a call went wrong, what Python said of it, and then the call."""
    variables = one.places[-1].variables if one.places else {}
    there = ", ".join(f"{name} {_describe(value)}" for name, value in variables.items())
    where = dict.fromkeys(place.line for place in one.places)  # each once, even in a recursion
    lines = [*where, one.warning_line, one.error or one.warning, there and f"There, {there}."]
    return "\n".join([*filter(None, lines), "", show_call(one, expected)]).strip()


def lay_out(rows: Case, digits: int = 4) -> str:
    width = max(map(len, rows), default=0) + 2
    lines = []
    for name, value in rows.items():
        text = indent(_spell(value, digits), " " * width).lstrip()
        lines.append(f"{name}:".ljust(width) + text)
    return "\n".join(lines)


def _digits_that_differ(yours: Result, expected: Result) -> int:
    """Few digits are easier to read, but two different results must not look the same."""
    if expected is None:
        return 4
    return next((n for n in (4, 7, 10) if _spell(yours, n) != _spell(expected, n)), 4)


def _spell(value: Any, digits: int) -> str:
    if isinstance(value, TextFile):
        return f"a file holding\n{value.strip()}"
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return "\n".join(_spell(piece, digits) for piece in value[:6])
    if isinstance(value, np.ndarray | float):
        number: Any = {"float_kind": lambda x: f"{x + 0:.{digits}g}"}  # + 0 turns −0 into 0
        return np.array2string(
            np.asarray(value), 88, separator=", ", formatter=number, threshold=60
        )
    if callable(value) and value.__doc__:
        return value.__doc__
    return str(value)


def _describe(value: Any) -> str:
    """What a name holds, as the rest of a sentence."""
    if isinstance(value, np.ndarray):
        holding = {"i": " and holds whole numbers", "U": " and holds text"}
        return f"has shape {value.shape}{holding.get(value.dtype.kind, '')}"
    if isinstance(value, list) and value and all(isinstance(piece, str) for piece in value):
        return f"is {value!s:.60}"
    if isinstance(value, list | tuple):
        return f"is a {type(value).__name__} of {len(value)}"
    if isinstance(value, float):
        return f"is {value:.4g}"
    if isinstance(value, int | np.integer):
        return f"is {value}" if abs(int(value)) < 10**9 else "is a huge whole number"
    if value is None or isinstance(value, str):
        return f"is {value!r:.60}"
    return "is a function" if callable(value) else f"is of type {type(value).__name__}"
