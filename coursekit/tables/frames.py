"""From columns to a pandas DataFrame, and a line about each."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from coursekit.tables.cells import Kind
from coursekit.tables.columns import Column, decimal_mark
from coursekit.tables.layout import Table
from coursekit.tables.questions import counted, listing


def whole_frame(table: Table, decimal: str | None) -> pd.DataFrame:
    """Every column that has a heading or a cell. `.attrs["origin"]` says how it was read."""
    columns = [one for one in table.columns if not one.is_unused]
    candidates = [column for column in columns if column.holds_numbers]
    mark = decimal or decimal_mark(candidates, table.delimiter)
    frame = frame_of(columns, [column for column in candidates if not column.fault(mark)], mark)
    about = [describe(column, frame[name]) for column, name in zip(columns, frame, strict=True)]
    frame.attrs["origin"] = "\n".join([f"Read from {table.source}.", *about, table.account()])
    return frame


def frame_like(table: Table, like: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    """The columns of `like`, found by name, and read as numbers or words as they are there."""
    names = distinct_names(column.name for column in table.columns)
    by_name = dict(zip(names, table.columns, strict=True))
    if lacking := [name for name in like if name not in by_name]:
        raise ValueError(f"{table.file} lacks {listing(lacking)}. It has {listing(names, 20)}.")
    numeric = [by_name[name] for name in like.select_dtypes("number")]
    mark = decimal or decimal_mark(numeric, table.delimiter)
    frame = frame_of([by_name[name] for name in like], numeric, mark).set_axis(like.columns, axis=1)
    for name in like.select_dtypes(exclude="number"):
        frame[name] = _with_known_capitals(frame[name], like[name].dropna().unique())
    return frame


def _with_known_capitals(words: pd.Series, known: Sequence[str]) -> pd.Series:
    """`Male` is the known `male`. But where `AA` and `Aa` are both known, capitals matter."""
    spellings = {str(word).casefold(): word for word in known}
    if len(spellings) < len(known):
        return words
    respelled = words.map(lambda word: spellings.get(word.casefold(), word), na_action="ignore")
    return respelled.astype(object)


def frame_of(columns: Sequence[Column], numeric: Sequence[Column], mark: str) -> pd.DataFrame:
    """Those in `numeric` as numbers, and the others as words."""
    values = [one.numbers(mark) if one in numeric else _words_of(one) for one in columns]
    names = distinct_names(column.name for column in columns)
    return pd.DataFrame(dict(zip(names, values, strict=True)), copy=False)


def _words_of(column: Column) -> pd.Series:
    return pd.Series(np.asarray(column.words, object), dtype=object)


def distinct_names(names: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def describe(column: Column, values: pd.Series) -> str:
    """Its range or its words, and its gaps."""
    gaps = int(values.isna().sum())
    if gaps == len(values):
        return f"- {values.name}: empty"
    if values.dtype.kind != "f":
        seen = values.dropna().unique()
        held = f"{counted(len(seen), 'word')} ({listing([word[:30] for word in seen[:6]])})"
    else:
        held = f"from {values.min():,.10g} to {values.max():,.10g}"
    if gaps:
        held += f"; {counted(gaps, 'gap')}"
        words = column.where(column.forms_of(Kind.WORD))
        if words.any() and column.is_mostly_numbers and values.dtype.kind == "f":
            held += f" ({column.quote(words)} counts as one)"
    return f"- {values.name}: {held}"
