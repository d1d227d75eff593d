"""Read a table as people really save it. Only this package imports pandas."""

from collections.abc import Sequence
from pathlib import Path

from helpers.datasets import Dataset
from helpers.tables.columns import Column, to_dataset
from helpers.tables.parsing import check_size, parse_table


def read_table(
    path: str | Path,
    features: Sequence[Column] | None = None,
    label: Column | None = None,
    positive: object = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Two features and a label from a text file or an .xlsx workbook.

    Give columns by name, or by position from 0. `positive` names the class that becomes 1.
    `decimal` is "." or ",", and `encoding` is a name such as "cp1252".
    Each is needed only where the file leaves it open.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file at {path.resolve()}.")
    check_size(path.stat().st_size)
    table = parse_table(path.read_bytes(), path.name, decimal, encoding)
    return to_dataset(table, features, label, positive)
