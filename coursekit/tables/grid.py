"""Every cell of a file, as text, with its form. Rows may differ in length."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursekit.tables.cells import APART, STORED, Form, form_of

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Rows = Iterable[tuple[int, list[str]]]  # each with its line number

CELLS_AT_ONCE = 100_000  # as Python's own strings, cells take four times the memory
_ALIKE_DIGITS = bytes.maketrans(b"12345678", b"99999999")  # a form depends only on zeros


class Grid:
    """The cells lie in one flat array, row after row. Its last entry is a blank, for short rows."""

    def __init__(self, rows: Rows, delimiter: str = "") -> None:
        self.delimiter = delimiter
        self._numbered: dict[Form, int] = {STORED: 0}
        lines: list[int] = []
        lengths: list[int] = []
        cells, codes = [], []
        for batch in _batches(rows, lines, lengths):
            cells.append(np.array(batch, np.dtypes.StringDType()))
            codes.append(self._codes_of(batch))
        self.cells, self.codes = np.concatenate(cells), np.concatenate(codes)
        self.lines, self.lengths = np.array(lines, np.intp), np.array(lengths, np.intp)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.forms = list(self._numbered)  # a cell's code is the place of its form in this list
        self._kinds = np.array([form.kind for form in self.forms], np.int8)

    def _codes_of(self, cells: list[str]) -> NDArray[np.uint16]:
        """12.5 and 37.1 have one shape, 99.9, so the form of each shape is worked out once."""
        shapes = APART.join(cells).encode().translate(_ALIKE_DIGITS).decode().split(APART)
        shape_of_cell, distinct = pd.factorize(np.array(shapes, object))
        codes = [self._numbered.setdefault(form_of(one), len(self._numbered)) for one in distinct]
        return np.array(codes, np.uint16)[shape_of_cell]

    def mark_as_stored(self, are_stored: Flags) -> None:
        self.codes[:-1][are_stored] = self._numbered[STORED]

    def row(self, number: int | np.intp) -> list[str]:
        start = self.starts[number]
        return [cell.strip() for cell in self.cells[start : start + self.lengths[number]]]

    def places(self, rows: Indices, column: int) -> Indices:
        return np.where(self.lengths[rows] > column, self.starts[rows] + column, -1)

    def kinds(self, places: Any) -> NDArray[np.int8]:
        return self._kinds[self.codes[places]]

    def any_in_row(self, flags: Flags) -> Flags:
        """For each row, whether any of its cells is flagged."""
        return np.logical_or.reduceat(flags[:-1], self.starts) if len(self.starts) else flags[:0]


def _batches(rows: Rows, lines: list[int], lengths: list[int]) -> Iterator[list[str]]:
    """The cells, many at a time. Each row's line and length are added to those lists."""
    batch: list[str] = []
    for line, row in rows:
        if row:
            batch += row
            lines.append(line)
            lengths.append(len(row))
        if len(batch) > CELLS_AT_ONCE:
            yield batch
            batch = []
    yield [*batch, ""]
