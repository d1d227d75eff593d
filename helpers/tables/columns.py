"""Choose a table's features and label, and turn their cells into a Dataset."""

import re
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.datasets import Dataset
from helpers.inputs import Labels
from helpers.tables.cells import Question, as_number, as_text, is_missing, listing, read_numbers
from helpers.tables.layout import Table
from helpers.tables.totals import find_totals

Column = str | int
Features = Sequence[Column] | None

_ID = r"(?i:(.*[\W_])?id|index|idx|no\.?|nr|row.?(names?)?|obs|#|unnamed: 0|[编序学]号)"
_ID += "|.*[a-z]I[dD]"
_NEGATION = r"(not?|non|un|i[nm]|dis|[不非无未])[\W_]*"
_NO = r"(not?|non)([\W_].*)?|n|nein|não|fals(e|o|ch)|faux|neg(ative)?|-|fail(ed)?|reject(ed)?"
_NO += "|denied|down|low|absent|healthy|benign|否|不.*|[阴陰]性"


def to_dataset(
    table: Table, features: Features, label: Column | None, positive: object, decimal: str | None
) -> Dataset:
    chosen, target = choose_columns(table, features, label, positive)
    names, (codes, classes) = [table.names[c] for c in chosen], read_classes(table.cells[target])
    columns = [table.cells[c] for c in chosen]
    points = read_numbers(columns, names, codes >= 0, decimal, table.delimiter)
    used, others = np.ones(len(codes), bool), dict(table.others)

    def leave_out(reason: str, rows: Any) -> None:
        others[f"left out {reason}"] = table.cells.index[np.flatnonzero(used & rows)].tolist()
        used[rows] = False

    leave_out("as totals", find_totals(table.cells, points))
    leave_out("for lacking a feature", ~np.isfinite(points).all(axis=1))
    leave_out("for lacking a label", codes < 0)
    sizes = np.bincount(codes[used])
    strays = [code for code in np.flatnonzero(sizes == 1) if not _match(positive, [classes[code]])]
    if strays and np.sum(sizes > 1) == 2:  # a typing slip, or a summary that has no known name
        leave_out("for a label that no other row has", np.isin(codes, strays))
    if not used.all():
        points, codes = points[used], codes[used]
    present = [classes[code] for code in np.flatnonzero(np.bincount(codes))]
    origin = f"Read from {table.source}, where {table.names[target]!r} holds {listing(present)}."
    origin += f"\nOf {len(codes) + sum(map(len, others.values())):,} lines: {len(codes):,} used"
    for kind, at in others.items():
        origin += f"; {len(at):,} {kind} (line{'s' * (len(at) > 1)} {listing(at)})" if at else ""
    if len(present) < 2:
        raise ValueError(f"The label needs two classes. {origin}.")
    zero, one = _order_classes(present, positive, origin)
    ranges = [(x.min(), x.max()) for x in points.T[:4]]
    spans = ", and ".join(f"from {low:,.10g} to {high:,.10g}" for low, high in ranges)
    if len(names) < 3 and any(low == high for low, high in ranges):
        raise ValueError(f"A feature is constant: {listing(names)} run {spans}.")
    origin = f"The {'first four ' * (len(names) > 4)}features run {spans}.\n{origin}."
    return Dataset(points, codes == classes.index(one), names, (zero, one), origin)


def choose_columns(
    table: Table, features: Features, label: Column | None, positive: object
) -> tuple[list[int], int]:
    """The positions of the features, and of the label."""
    if np.array(features, object).ndim != 1 and features not in (None, "all"):
        raise ValueError(f'features must be a list of columns, or "all", not {features!r}.')
    listed = [] if features is None or isinstance(features, str) else features
    chosen = [_position(table, column, "features") for column in listed]
    target = _find_label(table, chosen, positive) if label is None else _position(table, label)
    if not chosen:
        numeric = [c for c in table.numeric if c != target]
        chosen = [c for c in numeric if not re.fullmatch(_ID, table.names[c])]
        chosen = chosen[1:] if len(chosen) > 2 and chosen[0] == 0 and _has_index(table) else chosen
        if not chosen or (features is None and len(chosen) != min(2, len(table.names) - 1)):
            raise _ask(table, "Which columns are the features?", "features", numeric)
    if len({*chosen, target}) <= len(chosen):
        raise ValueError("The features and the label must all be different columns.")
    return chosen, target


def read_classes(cells: pd.Series) -> tuple[Labels, list[str]]:
    """Each row's class number, or −1 if it has none, and each class's first spelling."""
    codes, values = pd.factorize(cells)
    found: dict[float | str, tuple[int, str]] = {}
    numbers = [-1] * (len(values) + 1)
    dashes = ["-", "–", "—"] if len(values) > 2 and "+" not in values else []
    for code, value in enumerate(values):
        if not is_missing(value) and value not in dashes:
            name = as_text(key if isinstance(key := _key(value), float) else value)
            numbers[code], _ = found.setdefault(key, (len(found), name))
    return np.take(numbers, codes), [name for _, name in found.values()]


def _key(value: object) -> float | str:
    """What two spellings of one class have in common."""
    text = normalize("NFKC", as_text(value)).casefold()
    return text if isnan(number := as_number(text.replace(",", "."), ".")) else number


def _ask(table: Table, cause: str, argument: str, columns: Sequence[int]) -> Question:
    names = table.names
    choices = [names[c] if names.count(names[c]) == 1 else c for c in columns or range(len(names))]
    return Question(cause, argument, choices)


def _position(table: Table, column: Column, argument: str = "label") -> int:
    if isinstance(column, int | np.integer) and -len(table.names) <= column < len(table.names):
        return column % len(table.names)
    found = [c for c, name in enumerate(table.names) if name == as_text(column)]
    found = found or [c for c, name in enumerate(table.names) if _key(name) == _key(column)]
    if len(found) != 1:
        cause = "Several columns are named" if found else "There is no column"
        raise _ask(table, f"{cause} {column!r}.", argument, found)
    return found[0]


def _find_label(table: Table, features: list[int], positive: object) -> int:
    found, holding = [], []
    for c, cells in table.cells.items():
        if c not in features and len(pd.unique(cells.array[:99])) <= 50:
            codes, names = read_classes(cells)
            sizes = sorted(np.bincount(codes + 1)[1:]) if len(names) == 3 else [0]
            if len(names) == 2 or (sizes[0] == 1 and sizes[1] > 3):  # two classes and a typo
                found.append(c)
            if _match(positive, names):
                holding.append(c)
    if len(found := [c for c in holding if c in found] or holding or found) != 1:
        raise _ask(table, "Which column is the label?", "label", found)
    return found[0]


def _has_index(table: Table) -> bool:
    """Whether the first column has no name, and only numbers the rows."""
    steps = np.diff([as_number(cell, ".") for cell in table.cells[0][:99]])
    shuffled = "as the header" in table.others and all(steps % 1 == 0) and all(steps)
    return table.names[0] == "column 0" and (shuffled or all(steps == 1))


def _match(positive: object, names: Iterable[str]) -> str | None:
    keys = [] if positive is None else [_key(positive), positive]  # True == 1
    return next((name for name in names if _key(name) in keys), None)


def _order_classes(names: list[str], positive: object, origin: str) -> tuple[str, str]:
    """The names of class 0 and class 1."""
    if one := _match(positive, names):
        return names[names[0] == one] if len(names) == 2 else f"not {one}", one
    if positive is None and len(names) == 2 and _rank(*names) != _rank(*names[::-1]):
        a, b = names
        return (a, b) if _rank(a, b) < _rank(b, a) else (b, a)
    absent = "" if positive is None else f"There is no class {positive!r}. "
    raise Question(f"{origin}.\n{absent}Which class is positive?", "positive", names)


def _rank(name: str, other: str) -> float:
    """The lower is class 0: the smaller number, the other's negation, or a word for no."""
    key, rival = _key(name), _key(other)
    if isinstance(key, float) and isinstance(rival, float):
        return key
    negates = re.fullmatch(_NEGATION + re.escape(str(rival)), str(key))
    return -2 if negates else -1 if re.fullmatch(_NO, str(key)) else 0
