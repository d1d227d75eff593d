"""What a function returned, made safe to compare and to show."""

from textwrap import indent
from typing import Any

import numpy as np

from coursekit.checker.declaration import TextFile

# An array of floats; a list of those, if their shapes differ; or text that says what came instead.
Result = Any


def plain(value: object, outermost: bool = True) -> Result:
    if value is None or value is ...:
        return "None. Is a return missing?" if value is None else "the three dots."
    try:
        array = np.asarray(value)
    except ValueError:  # its pieces differ in shape
        if not (outermost and isinstance(value, list | tuple)):
            return "rows of unequal length."
        pieces = [plain(piece, outermost=False) for piece in value]
        return next((piece for piece in pieces if isinstance(piece, str)), pieces)
    if array.size > 10**6:
        return f"far too many numbers: {array.size:,}."
    if array.dtype.kind in "biuf" or all(hasattr(x, "as_integer_ratio") for x in array.flat):
        return array.astype(float)
    if array.dtype.kind in "SU":
        return "text, not numbers. Convert that with float."
    return f"a {type(next(array.flat)).__name__}, where numbers are expected."


def shape(result: Result) -> Any:
    return [piece.shape for piece in result] if isinstance(result, list) else np.shape(result)


def agree(one: Result, other: Result, tolerance: float) -> bool:
    if isinstance(one, str) or isinstance(other, str) or shape(one) != shape(other):
        return False
    if isinstance(one, list):
        return all(agree(a, b, tolerance) for a, b in zip(one, other, strict=True))
    return bool(np.isclose(one, other, tolerance, tolerance / 100, equal_nan=True).all())


def lay_out(values: dict[str, Any]) -> str:
    width = max(map(len, values)) + 2
    rows = ((f"{name}:", indent(_spell(value), " " * width)) for name, value in values.items())
    return "\n".join(name + text[len(name) :] for name, text in rows)


def _spell(value: Any) -> str:
    if isinstance(value, str):
        return "a file holding\n" * isinstance(value, TextFile) + value.strip()[:600]
    if isinstance(value, list):
        return "\n".join(map(_spell, value[:6]))
    if isinstance(value, np.ndarray):
        number: Any = {"float_kind": "{:.6g}".format}
        return np.array2string(value, 88, separator=", ", formatter=number, threshold=60)
    return (value.__doc__ if callable(value) else None) or repr(value)
