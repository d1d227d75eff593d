"""From a path, or from a file's bytes, to a Table."""

from pathlib import Path

import pandas as pd

from coursekit.tables import arff, text, workbooks
from coursekit.tables.frames import whole_frame
from coursekit.tables.layout import Table
from coursekit.tables.questions import Question, check_size


def read_frame(
    path: str | Path,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """A whole table: numbers as numbers, words as words, and gaps as NaN."""
    return whole_frame(open_table(*read_file(path), encoding, sheet), as_decimal(decimal))


def as_decimal(decimal: str | None) -> str | None:
    if decimal not in (None, ".", ","):
        raise Question(f"{decimal!r} is not a decimal mark.", "decimal", ".,")
    return decimal


def read_file(path: str | Path) -> tuple[str, bytes]:
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file at {path.resolve()}.")
    check_size(path.stat().st_size)
    return path.name, path.read_bytes()


def open_table(name: str, content: bytes, encoding: str | None, sheet: str | None) -> Table:
    check_size(len(content))
    if workbooks.is_workbook(content):
        grid, sheet, visible = workbooks.read_sheet(name, content, sheet)
        table = Table(grid)
        table.file, table.how, table.sheets = name, f"sheet {sheet!r}", visible
        return table
    decoded, encoding = text.decode(name, content, encoding)
    lines = text.lines_of(decoded)
    table = arff.table_of(lines) if arff.is_arff(decoded) else Table(text.grid_of(lines), lines)
    table.file, table.how = name, f"encoding {encoding}"
    return table
