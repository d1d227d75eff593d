"""Write results to new files. Nothing here replaces a file that exists."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from itertools import count
from pathlib import Path

_FORMULA = re.compile(r"\s*(?![-+][\d.,]+(?:[eE][-+]?\d+)?\s*$)[-+=@]|[\t\r]")


def write_csv(path: str | Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> Path:
    path = Path(path) if Path(path).suffix else Path(f"{path}.csv")
    if path.suffix.lower() not in (".csv", ".txt"):
        raise ValueError(f"Tables are saved as CSV. End the name with .csv, not {path.suffix}.")
    text = StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in [header, *rows])
    return write_new(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def _as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_new(path: Path, content: bytes) -> Path:
    """Write to `path` or, if that is taken, to name-2, name-3, and so on."""
    path = path.expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers, target = count(2), path
    while True:
        try:
            with target.open("xb") as file:
                file.write(content)
            return target
        except FileExistsError:
            target = path.with_stem(f"{path.stem}-{next(numbers)}")
