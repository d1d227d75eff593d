"""Sort a file's lines into titles, the header, rows of data, and lines that cannot be data."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from coursekit.tables.cells import Kind, is_number, is_word
from coursekit.tables.columns import Column
from coursekit.tables.grid import Flags, Grid, Indices
from coursekit.tables.header import Body, find_header
from coursekit.tables.questions import listing

NO_NUMBER = "left out for holding no number"


class Table:
    """`columns` hold the rows of data, which are on `lines`. `others` says what the rest are."""

    file = how = ""  # its name, and its encoding or sheet
    sheets: Sequence[str] = ()

    def __init__(
        self, grid: Grid, text: Sequence[str] = (), header: tuple[int, list[str]] | None = None
    ) -> None:
        body = Body(grid)
        header_line, names = header or find_header(body, text)
        names = names + [""] * (body.length - len(names))
        sorter = _Sorter(body, header_line, len(names))
        self.delimiter, self.has_header = grid.delimiter, bool(header_line)
        self.lines: Indices = grid.lines[sorter.rows]
        self.others = sorter.others
        self.columns = [Column(grid, sorter.rows, *named) for named in enumerate(names)]
        while self.columns[-1].is_unused and len(self.columns) > 1:  # from trailing separators
            self.columns.pop()

    @property
    def source(self) -> str:
        return f"{self.file} ({self.how})"

    def account(self, left_out: dict[str, Indices] | None = None) -> str:
        """A sentence that counts every line which is not blank."""
        left_out = left_out or {}
        used = len(self.lines) - sum(map(len, left_out.values()))
        total = len(self.lines) + sum(map(len, self.others.values()))
        parts = [f"Of {total:,} lines: {used:,} used"]
        for kind, lines in (self.others | left_out).items():
            if len(lines):
                noun = "line" if len(lines) == 1 else "lines"
                parts.append(f"{len(lines):,} {kind} ({noun} {listing(lines[:6].tolist())})")
        return "; ".join(parts) + "."


class _Sorter:
    """Sets aside one kind of line after another. What stays in `rows` is the data."""

    def __init__(self, body: Body, header_line: int, width: int) -> None:
        self.body, self.grid, self.width = body, body.grid, width
        self.rows = body.filled_rows
        self.others: dict[str, Indices] = {}
        self._words_in = cache(lambda column: set(body.words_in(column)))
        near_header = np.isin(self.grid.lines, [header_line, header_line + 1])
        self._headings = [self.grid.row(row)[: body.width] for row in np.flatnonzero(near_header)]

        first_line = header_line or self.grid.lines[self.rows[self._have_numbers().argmax()]]
        self._set_aside("as titles", self.grid.lines[self.rows] < first_line)
        self._set_aside("as the header", self.grid.lines[self.rows] == header_line)
        self._set_aside("left out as comments", self._are_comments())
        if body.numeric:
            notes = self._are_notes()
            self._refuse_a_later_header(notes, header_line)
            self._set_aside(NO_NUMBER, notes)
        else:
            self._set_aside("left out as notes", self.grid.lengths[self.rows] == 1)
        if self.grid.delimiter == " ":  # nothing shows which cell is the odd one
            uneven = self.grid.lengths[self.rows] != width
            self._set_aside(f"left out for not having {width} cells", uneven)
        self._refuse_extra_numbers()

    def _set_aside(self, kind: str, flags: Flags) -> None:
        self.others[kind] = self.grid.lines[self.rows[flags]]
        self.rows = self.rows[~flags]

    def _kinds(self, column: int) -> np.ndarray:
        return self.grid.kinds(self.grid.places(self.rows, column))

    def _have_numbers(self) -> Flags:
        found = np.zeros(len(self.rows), bool)
        for column in self.body.numeric:
            found |= self._kinds(column) == Kind.NUMBER
        return found

    def _are_comments(self) -> Flags:
        """Rows that start with #, unless that may be a name such as #12."""
        out_of_place = (self.grid.lengths[self.rows] != self.width) | (0 in self.body.numeric)
        found = out_of_place & (self._kinds(0) >= Kind.WORD)
        first_cells = self.grid.cells[self.grid.starts[self.rows[found]]]
        found[found] = np.strings.startswith(first_cells, "#")
        return found

    def _are_notes(self) -> Flags:
        found = ~self._have_numbers()
        found[found] = [self._is_a_note(self.grid.row(row)) for row in self.rows[found]]
        return found

    def _is_a_note(self, cells: list[str]) -> bool:
        """Whether a row with no number is more like a remark, or units, than a row with gaps."""
        cells = cells[: self.body.width]
        words = [column for column, cell in enumerate(cells) if is_word(cell)]
        if any(cells[column] in self._words_in(column) for column in words):
            return False
        is_misplaced = not set(words).isdisjoint(self.body.numeric)
        return is_misplaced or len(cells) < self.body.width or sum(map(bool, cells)) < 2

    def _refuse_a_later_header(self, notes: Flags, header_line: int) -> None:
        """Other names among the rows may mean other columns below them."""
        data = self.rows[~notes]
        for row in self.rows[notes] if len(data) else []:
            names = self.grid.row(row)[: self.body.width]
            is_full = sum(map(is_word, names)) >= len(self.body.full)
            if data[0] < row < data[-1] and is_full and names not in self._headings:
                fault = "is a second header, unlike the first" if header_line else _LATE_HEADER
                raise ValueError(f"Line {self.grid.lines[row]} {fault}.")

    def _refuse_extra_numbers(self) -> None:
        """A remark after the last column does no harm. A number there may have been shifted."""
        past_the_numbers = max(self.body.numeric, default=self.width - 1) + 1
        for row in self.rows[self.grid.lengths[self.rows] > self.width]:
            cells = self.grid.row(row)
            if any(map(is_number, cells[past_the_numbers:])):
                line = self.grid.lines[row]
                raise ValueError(
                    f"Line {line} has {len(cells)} cells, where others have {self.width}."
                )


_LATE_HEADER = "looks like a header, but has rows of data above it. Move it to the top"
