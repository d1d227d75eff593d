"""Read a table as people really save it. Only this package imports pandas."""

from collections.abc import Sequence
from pathlib import Path

from helpers.datasets import Dataset
from helpers.tables.cells import Question
from helpers.tables.columns import Column, to_dataset
from helpers.tables.files import open_table, read_file

__all__ = ["Question", "read_table"]


def read_table(
    path: str | Path,
    features: Sequence[Column] | None = None,
    label: Column | None = None,
    positive: object = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Features and a label from a text file or a workbook. See docs/tables.md.

    Give columns by name, or by position from 0; `features` may also be "all". `positive` is the
    class that becomes 1. Where the file leaves one of these open, a `Question` asks for it.
    """
    table = open_table(*read_file(path), decimal, encoding, sheet)
    return to_dataset(table, features, label, positive, decimal)
