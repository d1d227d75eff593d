"""Find the line that names a table's columns."""

import re
from collections.abc import Sequence

import numpy as np

from coursekit.tables.cells import Kind, is_number, is_word, tidy
from coursekit.tables.grid import Grid, Indices

NO_HEADER: tuple[int, list[str]] = (0, [])


class Body:
    """A grid's typical rows: those of the commonest length, from the first number on."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        kinds = grid.kinds(np.s_[:])
        self.filled_rows = np.flatnonzero(grid.any_in_row(kinds != Kind.BLANK))
        rows = self.filled_rows[grid.lengths[self.filled_rows] > 1]
        if not len(rows) or (len(rows) == 1 and Kind.NUMBER not in kinds):
            raise ValueError("The file is empty, or has no rows of two cells or more.")
        with_numbers = rows[grid.any_in_row(kinds == Kind.NUMBER)[rows]]
        surest = with_numbers if len(with_numbers) else rows[1:]  # among words, all but the header
        self.length = int(np.bincount(grid.lengths[surest]).argmax())
        self._surest = surest[grid.lengths[surest] == self.length]
        self.rows: Indices = rows[(grid.lengths[rows] == self.length) & (rows >= self._surest[0])]
        counts = np.array([self._count_kinds(column) for column in range(self.length)])
        # Trailing commas, and remarks beside the table, make columns that are mostly blank.
        is_full = 2 * counts[:, Kind.BLANK] <= len(self.rows)
        is_numeric = counts[:, Kind.NUMBER] > counts[:, Kind.WORD] + counts[:, Kind.CODE]
        self.full: list[int] = np.flatnonzero(is_full).tolist()
        self.numeric: list[int] = np.flatnonzero(is_full & is_numeric).tolist()
        self.width = max(self.full, default=self.length - 1) + 1

    def _count_kinds(self, column: int) -> Indices:
        return np.bincount(self.grid.kinds(self.grid.places(self.rows, column)), None, len(Kind))

    def words_in(self, column: int) -> list[str]:
        """Its cells in the rows that hold a number, and so are neither headers nor notes."""
        return [cell.strip() for cell in self.grid.cells[self.grid.places(self._surest, column)]]


def find_header(body: Body, lines: Sequence[str]) -> tuple[int, list[str]]:
    """The last line of names above the data, or the one above that if the last holds units."""
    header, to_beat = NO_HEADER, 0
    for row in body.filled_rows:
        line = int(body.grid.lines[row])
        text = lines[line - 1].strip() if lines else ""
        names = _as_names(body, body.grid.row(row), text)
        if not body.numeric:
            if _fits(body, names):
                return line, names
        elif _are_names(body, names):
            distinct = len({*names} - {""})
            if _fits(body, names) and (line > header[0] + 1 or distinct > to_beat):
                header, to_beat = (line, names), distinct - _may_be_a_title(body, names, text)
        elif 2 * _numbers_among(body, names) > len(body.numeric) and not text.startswith("#"):
            break
    return header


def _as_names(body: Body, cells: list[str], text: str) -> list[str]:
    delimiter = body.grid.delimiter
    if delimiter == " " and len(cells) > body.width and re.search(r"\s\s|\t", text):
        cells = re.split(r"\s\s+|\t", text)  # names with spaces, over aligned columns
    names = [re.sub("^#+ ?(?=.)", "", tidy(cell)) for cell in cells]
    if text.startswith("#"):
        return names[1:] if delimiter == " " and names[0] == "#" else names
    if 2 < len(names) == body.width - 1 and (delimiter in (" ", "\t") or text.startswith('"')):
        return ["", *names]  # R gives its row names no heading
    return names


def _above_numbers(body: Body, names: list[str]) -> list[str]:
    return [names[column] for column in body.numeric if column < len(names)]


def _numbers_among(body: Body, names: list[str]) -> int:
    return sum(map(is_number, _above_numbers(body, names)))


def _are_names(body: Body, names: list[str]) -> bool:
    if sum(map(is_word, _above_numbers(body, names))) > _numbers_among(body, names):
        return True
    numbers = [name for name in names if is_number(name)]
    if numbers == [str(n) for n in range(max(3, len(numbers)))]:  # as pandas names its columns
        return True
    words = [(column, name) for column, name in enumerate(names[: body.width]) if is_word(name)]
    return all(map(str.isdigit, numbers)) and any(_heads_two_classes(body, *one) for one in words)


def _heads_two_classes(body: Body, column: int, name: str) -> bool:
    """As `class` does in 2019,2020,class."""
    cells = body.words_in(column)
    return len(cells) > 4 and cells.count(name) < 2 and len({*cells} - {name, ""}) == 2


def _fits(body: Body, names: list[str]) -> bool:
    may_be_longer = body.grid.delimiter != " "
    is_long_enough = len(names) == body.width or (len(names) > body.width and may_be_longer)
    return is_long_enough and sum(map(bool, names)) >= min(3, max(2, len(body.full) - 1))


def _may_be_a_title(body: Body, names: list[str], text: str) -> bool:
    is_prose = body.grid.delimiter == " " or text.startswith("#") or ", " in text
    return is_prose or _numbers_among(body, names) > 0
