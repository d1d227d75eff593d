"""Your own files: a whole table, or features and a label chosen from it. See docs/tables.md."""

from pathlib import Path

from coursekit.tables import Question, open_table, read_file, read_frame
from helpers.datasets import Dataset
from helpers.tables.choosing import Features, Key
from helpers.tables.examples import Choices, choose_examples

__all__ = ["Question", "read_frame", "read_table"]


def read_table(
    path: str | Path,
    features: Features = None,
    label: Key | None = None,
    positive: object = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    footer: int | None = None,
) -> Dataset:
    """Numeric features and a label, from a text file or a workbook.

    Give columns by name, or by position from 0; `features` may also be "all". `positive` is the
    class that becomes 1, and `footer` counts rows at the foot to leave out. Where the file leaves
    one of these open, a `Question` asks for it.
    """
    table = open_table(*read_file(path), encoding, sheet)
    return choose_examples(table, Choices(features, label, positive, decimal, footer)).dataset
