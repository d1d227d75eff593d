"""Which of a table's columns are the features and the label, and why each of the rest is not."""

import re
from collections.abc import Sequence

import numpy as np

from coursekit.tables import Question
from coursekit.tables.cells import Kind, tidy
from coursekit.tables.columns import Column
from coursekit.tables.layout import Table
from helpers.inputs import Vector
from helpers.tables.classes import find_class, key_of, read_classes

Key = str | int
Features = Sequence[Key] | None

FEW_WORDS = 10  # a column such as 0, 1, 2, 3+ is a category. With more values, its codes are slips
NUMBERS_ROWS = "it only numbers the rows"
_ID = re.compile(r"(?i:(.*[\W_])?id|index|unnamed: 0|[编序学]号)|.*[a-z]I[dD]")


def listed_features(table: Table, features: Features) -> list[Column]:
    if features is None or (isinstance(features, str) and features == "all"):
        return []
    if np.array(features, object).ndim != 1:
        raise ValueError(f'features must be a list of columns, or "all", not {features!r}.')
    return [find_column(table, key, "features") for key in features]


def find_column(table: Table, key: Key, argument: str) -> Column:
    columns = table.columns
    if isinstance(key, int | np.integer) and -len(columns) <= key < len(columns):
        return columns[key]
    exact = [column for column in columns if column.name == tidy(key)]
    found = exact or [column for column in columns if key_of(column.name) == key_of(key)]
    if len(found) != 1:
        cause = "Several columns are named" if found else "There is no column"
        raise _ask(table, f"{cause} {key!r}.", argument, found)
    return found[0]


def choose_label(
    table: Table, label: Key | None, features: list[Column], positive: object
) -> Column:
    if label is not None:
        return find_column(table, label, "label")
    two_valued, holding_positive = [], []
    for column in _in_the_table(table):
        if column in features or len(set(column.cells(np.s_[:99]))) > 50:
            continue
        classes = read_classes(column)
        if _are_two_classes(classes.sizes.tolist()):
            two_valued.append(column)
        if find_class(positive, classes.names):
            holding_positive.append(column)
    both = [column for column in two_valued if column in holding_positive]
    candidates = both or holding_positive or two_valued
    if len(candidates) != 1:
        raise _ask(table, "Which column is the label?", "label", candidates)
    return candidates[0]


def _are_two_classes(sizes: list[int]) -> bool:
    """Two, or two large ones and a few single rows, such as a typing slip or a total."""
    large = [size for size in sizes if size > 3]
    return len(sizes) == 2 or (len(large) == 2 and sum(sizes) - sum(large) == len(sizes) - 2 <= 3)


def default_features(table: Table, label: Column) -> list[Column]:
    """The numeric columns, where there can be no doubt: two, or the only one besides the label."""
    others = [column for column in _in_the_table(table) if column is not label]
    numeric = [column for column in others if column.is_mostly_numbers]
    chosen = [column for column in numeric if not _why_it_is_an_id(table, column)]
    named = [column for column in others if column.heading or not numbers_rows(table, column)]
    if not chosen or len(chosen) != min(2, len(named)):
        raise _ask(table, "Which columns are the features?", "features", numeric)
    return chosen


def all_features(table: Table, label: Column, words: bool) -> list[Column]:
    others = [column for column in table.columns if column is not label]
    chosen = [column for column in others if not why_passed_over(table, column, words)]
    if not chosen:
        raise _ask(table, "No column looks like a feature. Which are they?", "features", others)
    return chosen


def why_passed_over(table: Table, column: Column, words: bool) -> str:
    """Why "all" leaves it out, or nothing. `words` says whether a column of words will do."""
    if not column.count(Kind.NUMBER, Kind.WORD, Kind.CODE):
        return "it is empty"
    if _is_beside_the_table(column):
        return "it has no heading, and is mostly blank"
    if reason := _why_it_is_an_id(table, column):
        return reason
    if column.holds_numbers:
        return ""
    if column.is_mostly_numbers and not (words and is_category(column)):
        codes = column.where(column.forms_of(Kind.CODE))
        return f"it mixes numbers and text ({column.quote(codes)})"
    if not words:
        return "it holds words"
    if 2 * len(column.words.categories) > column.count(Kind.NUMBER, Kind.WORD, Kind.CODE):
        return "it has too many different words for a category"
    return ""


def is_category(column: Column) -> bool:
    if column.holds_numbers:
        return False
    return not column.is_mostly_numbers or len(column.words.categories) <= FEW_WORDS


def _why_it_is_an_id(table: Table, column: Column) -> str:
    if numbers_rows(table, column):
        return NUMBERS_ROWS
    return "its name says that it is an ID" if _ID.fullmatch(column.name) else ""


def numbers_rows(table: Table, column: Column) -> bool:
    """Whether it counts the rows in order or, in a shuffled table, holds each row's number once."""
    values = _whole_numbers(column)
    steps = np.diff(np.sort(values))
    if len(values) < 3 or not steps.all():
        return False
    if table.has_header and column.position == 0 and not column.heading:  # as pandas and R save it
        return True
    is_shuffled = len(values) > 10 and values.min() in (0, 1) and (steps == 1).all()
    return bool(is_shuffled or (np.diff(values) == 1).all())


def _whole_numbers(column: Column) -> Vector:
    """Its values, if all are written as plain whole numbers. Otherwise none."""
    forms = column.forms_of(Kind.NUMBER, Kind.WORD, Kind.CODE)
    if any(form.marks != ".," or form.units for form in forms):
        return np.empty(0)
    values = column.numbers(".")
    values = values[~np.isnan(values)]
    return np.empty(0) if (values % 1).any() else values


def _is_beside_the_table(column: Column) -> bool:
    return column.is_mostly_blank and not column.heading


def _in_the_table(table: Table) -> list[Column]:
    return [column for column in table.columns if not _is_beside_the_table(column)]


def _ask(table: Table, cause: str, argument: str, columns: Sequence[Column]) -> Question:
    names = [column.name for column in table.columns]
    keys: list[Key] = [
        column.name if names.count(column.name) == 1 else column.position
        for column in columns or table.columns
    ]
    return Question(cause, argument, keys)
