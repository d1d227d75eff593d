"""What one cell holds: a number, a word or nothing."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

APART = "\0"  # joins many cells into one text, which is far quicker to work on
_GAPS = {"NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "NULL", "null", "?", ".", "k.A."}
_GAPS |= {"#N/A", "#N/B", "#N/D", "#NV", "#Н/Д"}  # Excel's, in several languages
_SPREADSHEET_ERROR = re.compile(r"#\S+[!?]")  # as in #DIV/0!
_DIGIT = re.compile(r"\d")
_MONEY = r"[A-Z]{0,2}[$¢£¥₠-₿＄￠-￦]|[元円]|kr\.?|zł|Kč|CHF|EUR|USD"
_UNIT = re.compile(f"%|{_MONEY}")
_NO_MONEY = re.compile(rf"({_MONEY}) *-|- *({_MONEY})")  # zero, in Excel's accounting format
_PLAIN_SIGNS = dict(zip("−–－＋．，％’\xa0\u202f\u2009", "---+.,%'   ", strict=True))
_TO_PLAIN_SIGNS = str.maketrans(_PLAIN_SIGNS)
_OTHER_MARK = {".": ",", ",": "."}


def _grammar(mark: str) -> re.Pattern[str]:
    """A number with this decimal mark. Like float(), it takes the digits of any script."""
    gap = f"[{_OTHER_MARK[mark]}' ]"
    start = rf"(?:[-+]?(?:(?:{_UNIT.pattern}) *)?|(?:{_UNIT.pattern}) *-)"
    grouped = rf"(?!0)\d{{1,3}}(?:{gap}\d\d\d?)*{gap}\d{{3}}"
    digits = rf"(?:{grouped}|\d+|(?=[{mark}]\d))(?:[{mark}]\d*)?"
    return re.compile(rf"{start}{digits}(?:[eE][-+]?\d{{1,3}})? *(?:{_UNIT.pattern})?")


_GRAMMARS = {mark: _grammar(mark) for mark in _OTHER_MARK}


class Kind(IntEnum):
    BLANK = 0
    GAP = 1  # a way of writing that the value is missing
    DASH = 2  # a gap among numbers, though among words it may be the opposite of +
    NUMBER = 3
    WORD = 4
    CODE = 5  # a word with a digit in it


class Form(NamedTuple):
    """How a cell is written. A whole file has only a few forms."""

    kind: Kind
    marks: str = ""  # the decimal marks with which it is a number
    ambiguous: bool = False  # as 1.200 is, whose value depends on the mark
    units: tuple[str, ...] = ()
    is_zero: bool = False  # written with no digit, as `$ -`
    is_stored: bool = False  # a workbook's own number, which needs no mark


BLANK, GAP, DASH, WORD, CODE = (Form(kind) for kind in Kind if kind != Kind.NUMBER)
STORED = Form(Kind.NUMBER, ".,", is_stored=True)


def form_of(cell: str) -> Form:
    text = cell.strip()
    if not text:
        return BLANK
    if text in _GAPS or _SPREADSHEET_ERROR.fullmatch(text):
        return GAP
    if text in ("-", "–", "—"):
        return DASH
    if not _DIGIT.search(text):
        return Form(Kind.NUMBER, ".,", is_zero=True) if _NO_MONEY.fullmatch(text) else WORD
    text = text.translate(_TO_PLAIN_SIGNS)
    marks = "".join(mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(text))
    if not marks:
        return CODE
    ambiguous = len(marks) == 2 and bool(set(marks) & set(_UNIT.sub("", text)))
    return Form(Kind.NUMBER, marks, ambiguous, tuple(_UNIT.findall(text)))


def is_number(cell: str) -> bool:
    return form_of(cell).kind == Kind.NUMBER


def is_word(cell: str) -> bool:
    return form_of(cell).kind >= Kind.WORD


def tidy(cell: object) -> str:
    return " ".join(str(cell).split())


def to_numbers(cells: Sequence[str], mark: str, units: Iterable[str] = ()) -> NDArray[np.float64]:
    """The values of cells that are numbers with this mark, apart from their units."""
    text = APART.join(cells)
    for sign, plain in _PLAIN_SIGNS.items():
        text = text.replace(sign, plain)
    for clutter in [*sorted(units, key=len, reverse=True), _OTHER_MARK[mark], "'", " "]:
        text = text.replace(clutter, "")
    return np.array(text.replace(mark, ".").split(APART) if cells else [], float)
