"""Choose a table's features and label, and turn their cells into a Dataset."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.datasets import Dataset
from helpers.inputs import Labels, Vector
from helpers.tables.layout import MISSING, NO_NUMBER, PLAIN_NUMBERS
from helpers.tables.parsing import Table

Column = str | int

MOST_CLASSES = 50
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|index|idx|no\.?|nr|row.?(names?)?|obs|#|unnamed: 0)|.*[a-z]I[dD]|[编序学]号"
)
_NEGATIVE = re.compile(
    r"(no|not|non)\b.*|n|false|neg(ative)?|fail(ed)?|reject(ed)?|-|否|不.*|nein|healthy|benign"
)


def to_dataset(
    table: Table, features: Sequence[Column] | None, label: Column | None, positive: object
) -> Dataset:
    if features is not None and (isinstance(features, str | int) or len(features) != 2):
        raise ValueError(f"features must list two columns, not {features!r}. {_listing(table)}")
    chosen = [_position(table, column) for column in ([] if features is None else features)]
    target = _find_label(table, chosen, positive) if label is None else _position(table, label)
    chosen = chosen or _find_features(table, target)
    if len({*chosen, target}) < 3:
        raise ValueError("The two features and the label must be three different columns.")

    first, second = (_numbers(table, column) for column in chosen)
    codes, classes = _classes(table.cells[target])
    incomplete = np.isnan(first) | np.isnan(second) | (codes < 0)
    left_out = 0
    if incomplete.any():
        left_out = int(sum(map(_has_content, table.cells[incomplete].to_numpy(object).tolist())))
        first, second, codes = first[~incomplete], second[~incomplete], codes[~incomplete]
    if len(codes) == 0:
        raise ValueError("Every row lacks a feature or its label.")
    counts = {classes[code]: int(rows) for code, rows in enumerate(np.bincount(codes)) if rows}
    names = _order_classes(counts, positive, table.name(target))
    for column, values in zip(chosen, (first, second), strict=True):
        if values.min() == values.max():
            raise ValueError(
                f"The feature {table.name(column)!r} is constant: always {values[0]:g}."
            )
    origin = (
        f"The features run from {first.min():,.10g} to {first.max():,.10g}, "
        f"and from {second.min():,.10g} to {second.max():,.10g}.\n"
        f"Read from {table.source}, with the label in {table.name(target)!r}. "
        f"Rows left out for missing values: {left_out:,}."
    )
    feature_names = table.name(chosen[0]), table.name(chosen[1])
    points = np.column_stack([first, second])
    return Dataset(points, codes == classes.index(names[1]), feature_names, names, origin)


def class_names(table: Table, column: int) -> list[str]:
    """The column's distinct values, or none if there are too many for them to be classes."""
    if table.cells[column].iloc[:300].nunique() > MOST_CLASSES:
        return []
    names = _classes(table.cells[column])[1]
    return names if len(names) <= MOST_CLASSES else []


def _has_content(row: list[object]) -> bool:
    return any(cell is not False and not pd.isna(cell) and str(cell).strip() for cell in row)


def _listing(table: Table) -> str:
    columns = range(len(table.layout.names))
    return "The columns are " + ", ".join(f"{c}: {table.name(c)!r}" for c in columns[:40]) + "."


def _names(table: Table, columns: Iterable[int]) -> str:
    return ", ".join(repr(table.name(column)) for column in columns)


def _position(table: Table, column: Column) -> int:
    positions = range(len(table.layout.names))
    if isinstance(column, Integral) and -len(positions) <= int(column) < len(positions):
        return positions[int(column)]
    wanted = str(column).strip()
    found = [c for c in positions if table.name(c) == wanted]
    found = found or [c for c in positions if table.name(c).casefold() == wanted.casefold()]
    if len(found) > 1:
        raise ValueError(f"Several columns are named {column!r}: use a position. {_listing(table)}")
    if not found:
        raise ValueError(f"There is no column {column!r}. {_listing(table)}")
    return found[0]


def _find_label(table: Table, features: list[int], positive: object) -> int:
    others = [c for c in range(len(table.layout.names)) if c not in features]
    classes = {column: class_names(table, column) for column in others}
    found = [column for column in others if len(classes[column]) == 2]
    if found:  # a label with one typo is still a rival
        found += [c for c in others if len(classes[c]) == 3 and _has_a_lone_value(table, c)]
    if positive is not None:
        holding = [column for column in others if _match(positive, classes[column])]
        found = [column for column in holding if column in found] or holding or found
    if not found:  # with no rival, let the label's own checks say what is wrong with it
        few = {c for c in others if 0 < len(classes[c]) <= max(1, min(10, len(table.cells) // 2))}
        found = list(few) if len(few) == 1 else []
    if len(found) == 1:
        return found[0]
    why = f"{_names(table, found)} could each be it" if found else "no column has just two values"
    raise ValueError(f"Which column is the label? Here {why}. Pass label=. {_listing(table)}")


def _has_a_lone_value(table: Table, column: int) -> bool:
    lone, fewer, _ = sorted(np.bincount(_classes(table.cells[column])[0] + 1)[1:])
    return bool(lone == 1 and fewer > 3)


def _find_features(table: Table, target: int) -> list[int]:
    names, numeric = table.layout.names, table.layout.numeric
    found = [c for c, name in enumerate(names) if numeric[c] and not _ID_NAME.fullmatch(name)]
    found = [column for column in found if column != target]
    if len(found) > 2 and not names[found[0]]:  # an unnamed column that only counts the rows
        counts = table.cells[found[0]].dropna().to_numpy()
        is_index = (
            any(names) and found[0] == 0 and counts.dtype != object and not (counts % 1).any()
        )
        if is_index or any(np.array_equal(counts, np.arange(len(counts)) + k) for k in (0, 1)):
            found.pop(0)
    if len(found) != 2:
        why = f"the numeric columns are {_names(table, found)}" if found else "none is numeric"
        raise ValueError(
            f"Which two columns are the features? Apart from the label and any ID, {why}. "
            f"Pass features=[first, second]. {_listing(table)}"
            + (f" {PLAIN_NUMBERS}" if len(found) < 2 else "")
        )
    return found


def _numbers(table: Table, column: int) -> Vector:
    cells = table.cells[column]
    if cells.dtype.kind not in "iuf":
        typed = cells.astype("string").str.strip()
        typed = typed.mask(typed.isin(NO_NUMBER))
        point, group = (r"\.", ",") if table.layout.decimal == "." else (",", r"\.")
        group = f"[{group}'’ \xa0\u202f]"
        plain = typed.str.replace("−", "-")
        grouped = plain.str.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+({point}\d*)?")
        plain = plain.mask(grouped.fillna(False), plain.str.replace(group, "", regex=True))
        if table.layout.decimal == ",":
            plain = plain.str.translate(str.maketrans(",.", ".,"))
        cells = pd.to_numeric(plain, errors="coerce").astype(float)
        unread = typed[cells.isna() & typed.notna()]
        if len(unread):
            raise ValueError(
                f"Row {unread.index[0]}, column {table.name(column)!r}: "
                f"{unread.iloc[0][:40]!r} is not a number."
            )
    values = cells.to_numpy(float)
    if np.isinf(values).any():
        row = cells.index[np.isinf(values).argmax()]
        raise ValueError(f"Row {row}, column {table.name(column)!r}: the value is infinite.")
    return values


def _key(value: object) -> float | str:
    """What two spellings of one class have in common."""
    text = " ".join(normalize("NFKC", str(value)).split()).replace("−", "-")
    return (
        float(text.replace(",", "."))
        if re.fullmatch(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?", text)
        else text.casefold()
    )


def _classes(cells: pd.Series) -> tuple[Labels, list[str]]:
    """Each row's class number (−1 if missing), and each class's commonest spelling."""
    codes, values = pd.factorize(cells)
    counts = np.bincount(codes + 1, minlength=len(values) + 1)[1:]
    spellings: dict[float | str, Counter[str]] = {}
    keys = [_key(value) for value in values]
    for key, value, count in zip(keys, values, counts, strict=True):
        if str(value).strip() not in MISSING:
            name = f"{key:.15g}" if isinstance(key, float) else " ".join(str(value).split())
            spellings.setdefault(key, Counter())[name] += count
    number = {key: position for position, key in enumerate(spellings)}
    merged = np.array([*(number.get(key, -1) for key in keys), -1])
    return merged[codes], [names.most_common(1)[0][0] for names in spellings.values()]


def _match(wanted: object, names: list[str]) -> str | None:
    keys = {_key(wanted), *([float(wanted)] if isinstance(wanted, bool) else [])}
    return next((name for name in names if _key(name) in keys), None)


def _order_classes(counts: dict[str, int], positive: object, column: str) -> tuple[str, str]:
    """The names of class 0 and class 1."""
    names = list(counts)
    shown = ", ".join(f"{name!r} ({counts[name]:,})" for name in names[:10])
    shown += ", …" if len(names) > 10 else ""
    if len(names) == 1:
        raise ValueError(
            f"The label {column!r} has only one class, {shown}. "
            "Two are needed, and a blank label counts as missing."
        )
    if positive is not None:
        if (one := _match(positive, names)) is None:
            raise ValueError(f"positive={positive!r} is not in {column!r}, which holds {shown}.")
        rest = [name for name in names if name != one]
        return rest[0] if len(rest) == 1 else f"not {one}", one
    if len(names) > 2:
        raise ValueError(
            f"The label {column!r} has {len(names):,} classes: {shown}. "
            "Mend any typo or row of totals. Pass positive= to set one class against the rest."
        )

    def rank(name: str) -> tuple[bool, bool, float | str]:
        key = _key(name)
        return not _NEGATIVE.fullmatch(str(key)), isinstance(key, str), key

    return min(names, key=rank), max(names, key=rank)
