"""The names of columns, so that a model is never given the right columns in the wrong order."""

import re
from collections.abc import Sequence

Names = tuple[str, ...]

_PLACEHOLDER = re.compile(r"x[₀-₉]+|column \d+")  # given to columns that came with no name


def numbered_names(features: int) -> Names:
    """x₁, x₂, and so on."""
    lowered = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    return tuple(f"x{number}".translate(lowered) for number in range(1, features + 1))


def names_of(points: object) -> Names:
    """A DataFrame's column names. An array has none, nor has a DataFrame that only counts them."""
    columns = list(getattr(points, "columns", []))
    return () if columns == list(range(len(columns))) else tuple(map(str, columns))


def match_columns(given: Names, wanted: Names) -> list[int] | None:
    """Where in `given` each wanted column is. None means that they go by position."""
    if given == wanted or not given or not wanted:
        return None
    if all(given.count(name) == 1 == wanted.count(name) for name in wanted):
        return [given.index(name) for name in wanted]
    if _are_placeholders(given) or _are_placeholders(wanted):
        return None
    raise ValueError(
        f"The model was fitted on the columns {_quoted(wanted)}, but these are {_quoted(given)}. "
        "Give each of the model's columns once, under the same name."
    )


def _are_placeholders(names: Names) -> bool:
    return all(map(_PLACEHOLDER.fullmatch, names))


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:12])) + (", …" if len(names) > 12 else "")
