"""The classes in a column of labels, and which of them is the positive one."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from coursekit.tables import Question
from coursekit.tables.cells import DASH, form_of, tidy, to_numbers
from coursekit.tables.columns import Column
from helpers.inputs import Labels

_NEGATION = r"(not?|non|un|i[nm]|dis|[不非无未])[\W_]*"
_NO = r"(not?|non)([\W_].*)?|n|nein|não|fals(e|o|ch)|faux|neg(ative)?|-|fail(ed)?|reject(ed)?"
_NO += "|denied|down|low|absent|healthy|benign|否|不.*|[阴陰]性"


class Classes(NamedTuple):
    codes: Labels  # each row's class, or −1 if it has none
    names: list[str]  # each class's first spelling

    @property
    def sizes(self) -> Labels:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]


def read_classes(column: Column) -> Classes:
    spellings = list(column.words.categories)
    dashes_are_gaps = len(spellings) > 2 and "+" not in spellings
    numbered: dict[float | str, int] = {}
    codes: list[int] = []
    names: list[str] = []
    for spelling in spellings:
        if dashes_are_gaps and form_of(spelling) == DASH:
            codes.append(-1)
            continue
        key = key_of(spelling)
        if key not in numbered:
            numbered[key] = len(names)
            names.append(f"{key:.15g}" if isinstance(key, float) else spelling)
        codes.append(numbered[key])
    return Classes(np.array([*codes, -1])[column.words.codes], names)


def key_of(value: object) -> float | str:
    """What two spellings of one class, or of one name, have in common."""
    text = normalize("NFKC", tidy(value)).casefold()
    form = form_of(text.replace(",", "."))
    if "." in form.marks and not form.units and not form.is_zero:
        return float(to_numbers([text.replace(",", ".")], ".")[0])
    return text


def find_class(wanted: object, names: Iterable[str]) -> str | None:
    keys = [] if wanted is None else [key_of(wanted), wanted]  # True == 1
    return next((name for name in names if key_of(name) in keys), None)


def order_classes(names: list[str], positive: object, context: str) -> tuple[str, str]:
    """The names of class 0 and class 1."""
    if one := find_class(positive, names):
        others = [name for name in names if name != one]
        return others[0] if len(others) == 1 else f"not {one}", one
    if positive is None and len(names) == 2:
        first, second = names
        if _rank(first, second) != _rank(second, first):
            return (
                (first, second) if _rank(first, second) < _rank(second, first) else (second, first)
            )
    absent = "" if positive is None else f"There is no class {positive!r}. "
    raise Question(f"{context}\n{absent}Which class is positive?", "positive", names)


def _rank(name: str, other: str) -> float:
    """The lower is class 0: the smaller number, the other's negation, or a word for no."""
    key, rival = key_of(name), key_of(other)
    if isinstance(key, float) and isinstance(rival, float):
        return key
    if re.fullmatch(_NEGATION + re.escape(str(rival)), str(key)):
        return -2
    return -1 if re.fullmatch(_NO, str(key)) else 0
