"""What a function returned, made safe to compare."""

from typing import Any

import numpy as np

# An array of floats; a list of those, if their shapes differ; or, if there are no numbers to
# compare, the message that says so.
Result = Any

MOST_NUMBERS = 10**6


def plain(value: object) -> Result:
    if isinstance(value, list | tuple) and _is_ragged(value):
        pieces = [_as_array(piece) for piece in value]
        complaints = [piece for piece in pieces if isinstance(piece, str)]
        return complaints[0] if complaints else pieces
    return _as_array(value)


def _is_ragged(value: object) -> bool:
    try:
        np.asarray(value)
    except ValueError:
        return True
    return False


def _as_array(value: object) -> Result:
    if value is None:
        return "It returns nothing. Is a `return` missing?"
    if value is ...:
        return "It returns the three dots. Return your result in their place."
    if _is_ragged(value):
        return "It returns rows of unequal length. Every row of a table needs the same length."
    array = np.asarray(value)
    if array.size > MOST_NUMBERS:
        return f"It returns far too many numbers: {array.size:,}."
    if array.dtype.kind in "biuf" or all(hasattr(x, "as_integer_ratio") for x in array.flat):
        return array.astype(float)
    if array.dtype.kind in "SU":
        return "It returns text, where numbers are expected. Convert the text with `float`."
    first = next(array.flat)
    if callable(first):
        return "It returns a function, where numbers are expected. Are the `()` of a call missing?"
    return f"It returns a `{type(first).__name__}`, where numbers are expected."


def shape(result: Result) -> Any:
    return [piece.shape for piece in result] if isinstance(result, list) else np.shape(result)


def flat(result: Result) -> Any:
    """All of its numbers."""
    pieces = result if isinstance(result, list) else [result]
    return np.concatenate([piece.ravel() for piece in pieces])


def is_finite(result: Result) -> bool:
    return bool(np.isfinite(flat(result)).all())


def agree(one: Result, other: Result, tolerance: float) -> bool:
    if isinstance(one, str) or isinstance(other, str) or shape(one) != shape(other):
        return False
    these, those = flat(one), flat(other)
    if (these == those).all():  # far quicker than the test below
        return True
    return bool(np.isclose(these, those, tolerance, tolerance / 100, equal_nan=True).all())
