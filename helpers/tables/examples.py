"""From a table and some choices to labelled examples, with an account of all that was left out."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from coursekit.tables.cells import Kind
from coursekit.tables.columns import Column, decimal_mark
from coursekit.tables.files import as_decimal
from coursekit.tables.frames import describe, frame_of
from coursekit.tables.layout import Table
from coursekit.tables.questions import listing
from helpers.datasets import Dataset, describe_classes
from helpers.inputs import Labels
from helpers.tables import choosing
from helpers.tables.classes import order_classes, read_classes
from helpers.tables.rows import Rows


class Choices(NamedTuple):
    features: choosing.Features = None
    label: choosing.Key | None = None
    positive: object = None
    decimal: str | None = None
    footer: int | None = None
    repeats: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Examples:
    """Rows with a 0 or 1 label each. Unlike a Dataset's, their columns may hold words and gaps."""

    features: pd.DataFrame
    labels: Labels
    class_names: tuple[str, str]
    origin: str
    name: str  # of its file, or of its offer

    @classmethod
    def from_dataset(cls, data: Dataset, name: str) -> Examples:
        features = pd.DataFrame(data.points, columns=list(data.feature_names))
        return cls(features, data.labels, data.class_names, data.origin, name)

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.features, self.labels, None, self.class_names, self.origin)

    def __repr__(self) -> str:
        return f"{describe_classes(self.labels, self.class_names)}\n{self.origin}".strip()


def choose_examples(table: Table, choices: Choices, words: bool = False) -> Examples:
    """Without `words`, every feature must hold numbers, and a row with a gap is left out."""
    features, label = choose_columns(table, choices, words)
    classes, rows = read_classes(label), Rows(table)
    rows.keep_labelled(classes, choices.positive, choices.footer)
    if words:
        rows.settle_repeats(choices.repeats)
    columns = [column.only(rows.used) for column in features]
    frame = _read_features(table, columns, as_decimal(choices.decimal), words)
    if not words:
        frame = _without_gaps(frame, rows)

    codes = classes.codes[rows.used]
    present = [classes.names[code] for code in np.flatnonzero(np.bincount(codes))]
    source = (
        f"Read from {table.source}, where {label.name!r} holds {listing(present) or 'no class'}."
    )
    account = table.account(rows.left_out)
    if len(present) < 2:
        raise ValueError(f"The label needs two classes. {source}\n{account}")
    class_names = order_classes(present, choices.positive, source)
    _refuse_a_constant(frame)
    numbers = (values for _, values in frame.items())
    about = ["Features:", *map(describe, columns, numbers, strict=True)]
    about += _passed_over(table, [*features, label], words)
    labels = (codes == classes.names.index(class_names[1])).astype(int)
    return Examples(frame, labels, class_names, "\n".join([source, *about, account]), table.file)


def choose_columns(table: Table, choices: Choices, words: bool) -> tuple[list[Column], Column]:
    features = choosing.listed_features(table, choices.features)
    label = choosing.choose_label(table, choices.label, features, choices.positive)
    if choices.features is None and not words:
        features = choosing.default_features(table, label)
    features = features or choosing.all_features(table, label, words)
    if len({*features, label}) <= len(features):
        raise ValueError("The features and the label must all be different columns.")
    return features, label


def _read_features(
    table: Table, columns: list[Column], decimal: str | None, words: bool
) -> pd.DataFrame:
    numeric = [column for column in columns if not (words and choosing.is_category(column))]
    for column in numeric:
        if not column.count(Kind.NUMBER) and (fault := column.fault(".")):
            raise ValueError(f"{fault} Leave it out, or encode it as lesson 10 does.")
    return frame_of(columns, numeric, decimal or decimal_mark(numeric, table.delimiter))


def _without_gaps(frame: pd.DataFrame, rows: Rows) -> pd.DataFrame:
    """The gappiest column is named first, because it is the one to think of dropping."""
    places, gaps = np.flatnonzero(rows.used), frame.isna()
    counts = gaps.sum()
    for name in counts[counts > 0].sort_values(ascending=False, kind="stable").index:
        lacking = np.zeros(len(rows.used), bool)
        lacking[places[gaps[name]]] = True
        rows.leave_out(f"for lacking {name!r}", lacking)
    return frame[rows.used[places]] if counts.any() else frame


def _refuse_a_constant(frame: pd.DataFrame) -> None:
    """Among many features a constant one does no harm. Of two, it leaves no plane."""
    for name, values in frame.items() if frame.shape[1] < 3 else []:
        if values.dtype.kind == "f" and values.min() == values.max():
            raise ValueError(f"The feature {name!r} is constant: it is always {values.min():g}.")


def _passed_over(table: Table, used: list[Column], words: bool) -> list[str]:
    lines = [
        f"- {column.name}: {choosing.why_passed_over(table, column, words) or 'it was not chosen'}"
        for column in table.columns
        if column not in used and not column.is_unused
    ]
    return ["Passed over:", *lines] if lines else []
