"""One column of a table, as numbers or as words."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursekit.tables.cells import Form, Kind, tidy, to_numbers
from coursekit.tables.grid import Flags, Grid, Indices
from coursekit.tables.questions import Question, listing

_TRUTHS = {"false": 0.0, "true": 1.0}
_USUAL_MARK = {",": ".", " ": ".", ";": ","}  # by delimiter


class Column:
    def __init__(self, grid: Grid, rows: Indices, position: int, heading: str) -> None:
        self._grid, self._rows = grid, rows
        self.position, self.heading = position, heading
        self.name = heading or f"column {position}"
        self._codes = grid.codes[grid.places(rows, position)]
        counts = np.bincount(self._codes)
        self.forms = {grid.forms[code]: int(counts[code]) for code in np.flatnonzero(counts)}

    def __len__(self) -> int:
        return len(self._rows)

    def only(self, wanted: Flags) -> Column:
        return Column(self._grid, self._rows[wanted], self.position, self.heading)

    def forms_of(self, *kinds: Kind) -> list[Form]:
        return [form for form in self.forms if form.kind in kinds]

    def count(self, *kinds: Kind) -> int:
        return sum(self.forms[form] for form in self.forms_of(*kinds))

    def where(self, forms: Iterable[Form]) -> Flags:
        wanted = set(forms)
        return np.array([form in wanted for form in self._grid.forms])[self._codes]

    def cells(self, which: Any = np.s_[:]) -> list[str]:
        """As they are in the file."""
        return self._grid.cells[self._grid.places(self._rows[which], self.position)].tolist()

    def quote(self, which: Flags) -> str:
        """The first of these cells, and where it is."""
        [cell] = self.cells([which.argmax()])
        return f"Line {self._grid.lines[self._rows[which.argmax()]]}: {cell.strip()[:40]!r}"

    @property
    def is_mostly_numbers(self) -> bool:
        return self.count(Kind.NUMBER) > self.count(Kind.WORD, Kind.CODE)

    @property
    def is_mostly_blank(self) -> bool:
        return 2 * self.count(Kind.BLANK) > len(self)

    @property
    def is_unused(self) -> bool:
        return not self.heading and self.count(Kind.BLANK) == len(self)

    @property
    def is_true_or_false(self) -> bool:
        if self.count(Kind.NUMBER, Kind.CODE) or not self.count(Kind.WORD):
            return False
        return all(word.casefold() in _TRUTHS for word in self.words.categories)

    @property
    def holds_numbers(self) -> bool:
        """Among numbers, a word such as `absent` is a gap. A code such as `1x` or `B7` is not."""
        return self.is_true_or_false or (self.is_mostly_numbers and not self.count(Kind.CODE))

    @cached_property
    def words(self) -> pd.Categorical:
        """The cells as text, with NaN for a gap. The categories are in order of appearance."""
        codes, spellings = pd.factorize(np.array(self.cells(), object))
        tidied = np.array([tidy(spelling) for spelling in spellings], object)
        tidied[codes[self.where(self.forms_of(Kind.BLANK, Kind.GAP))]] = None
        merged, words = pd.factorize(tidied)
        return pd.Categorical.from_codes(merged[codes], pd.Index(words, dtype=object))

    def numbers(self, mark: str) -> NDArray[np.float64]:
        """The values, with NaN for a gap. A cell with a digit that is no number is an error."""
        if self.is_true_or_false:
            truths = [_TRUTHS[word.casefold()] for word in self.words.categories]
            return np.array([*truths, np.nan])[self.words.codes]
        if fault := self.fault(mark):
            raise ValueError(fault)
        values = np.full(len(self), np.nan)
        for form in self.forms_of(Kind.NUMBER):
            values[self.where([form])] = self._values(form, mark)
        return np.where(np.isfinite(values), values, np.nan)

    def fault(self, mark: str) -> str:
        """Why the column cannot be read as numbers, or nothing."""
        if self.count(Kind.WORD) and not self.count(Kind.NUMBER) and not self.is_true_or_false:
            return f"The column {self.name!r} holds words, such as {self.words.categories[0]!r}."
        unread = [form for form in self.forms_of(Kind.NUMBER, Kind.CODE) if mark not in form.marks]
        if unread:
            cell = self.quote(self.where(unread))
            return f"{cell} in {self.name!r} is not a number. Correct it in the file."
        units = self._units(mark)
        if len(units - {""}) > 1 or units == {"", "%"}:
            return f"The column {self.name!r} mixes the units {listing(sorted(units))}."
        return ""

    def _units(self, mark: str) -> set[str]:
        forms = self.forms_of(Kind.NUMBER)
        if len({form.units for form in forms}) > 1:  # but zero is the same in any unit
            forms = [form for form in forms if self._values(form, mark).any()]
        return {"".join(form.units) for form in forms}

    def _values(self, form: Form, mark: str) -> NDArray[np.float64]:
        """Those of the cells of one form."""
        if form.is_zero:
            return np.zeros(self.forms[form])
        cells = self.cells(self.where([form]))
        values = to_numbers(cells, "." if form.is_stored else mark, form.units)
        return values / 100 if "%" in form.units else values


def decimal_mark(columns: Iterable[Column], delimiter: str) -> str:
    """The mark with which more of these columns' cells are numbers."""
    usual, lead, doubts = _USUAL_MARK.get(delimiter), 0, []
    for column in columns:
        for form, count in column.forms.items():
            lead += count * {".": 1, ",": -1}.get(form.marks, 0)
        doubts += _doubtful_cells(column, usual)
    if doubts and not lead:
        raise Question(f"Which is the decimal mark? {doubts[0]!r} fits either.", "decimal", ".,")
    return "." if lead > 0 else "," if lead < 0 else usual or "."


def _doubtful_cells(column: Column, usual: str | None) -> list[str]:
    """Three places throughout are a format. Beside 850, or as money, 1.200 may be thousands."""
    ambiguous = [form for form in column.forms if form.ambiguous]
    if not ambiguous:
        return []
    has_whole = any(form.marks == ".," and not form.ambiguous for form in column.forms)
    is_money = any(set(form.units) - {"%"} for form in ambiguous)
    cells = column.cells(column.where(ambiguous))
    if has_whole or is_money or usual is None:
        return cells
    return [cell for cell in cells if usual not in cell]
