"""Which rows of a table are examples, and why each of the rest is not."""

import re

import numpy as np
import pandas as pd

from coursekit.tables import Question
from coursekit.tables.columns import Column
from coursekit.tables.grid import Flags, Indices
from coursekit.tables.layout import Table
from coursekit.tables.questions import counted
from helpers.inputs import as_count
from helpers.tables.choosing import numbers_rows
from helpers.tables.classes import Classes, find_class

COPIES, SEPARATE = "copies: keep one of each", "separate cases: keep all"
LONGEST_FOOTER = 20
_SUMS = r"(grand |sub-?)?tota+l[es]?|sum(me|a)?|gesamt\w*|ergebnis|итого|[合总總小][计計]|汇总"
_MEANS = r"mean|median|average|avg|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|平均值?"
_SPREADS = r"(min|max)(imum)?|sd|st\w*\.? ?dev\w*|std|最[大小]值?"
_SUMMARY = re.compile(rf"(?i)\b({_SUMS}|{_MEANS}|{_SPREADS})\b")


class Rows:
    """`used` flags the rows that are still in. `left_out` has the others' lines, by reason."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.used: Flags = np.ones(len(table.lines), bool)
        self.left_out: dict[str, Indices] = {}

    def leave_out(self, reason: str, rows: Flags) -> None:
        self.left_out[f"left out {reason}"] = self.table.lines[self.used & rows]
        self.used &= ~rows

    def keep_labelled(self, classes: Classes, positive: object, footer: int | None) -> None:
        count = len(self.used)
        if footer is not None:
            last = count - as_count(footer, "footer", 0, count)
            self.leave_out("as the footer", np.arange(count) >= last)
        self.leave_out("for lacking a label", classes.codes < 0)
        sizes = np.bincount(classes.codes[self.used])
        if np.sum(sizes > 1) == 2:  # beside two classes, a single row is a slip or a total
            single = np.flatnonzero(sizes == 1)
            strays = [code for code in single if not find_class(positive, [classes.names[code]])]
            self.leave_out("for a label that no other row has", np.isin(classes.codes, strays))
        if footer is None:
            self._ask_about_summaries()

    def _ask_about_summaries(self) -> None:
        """A row at the foot that is called Max, and has a class, may be a summary or a student."""
        count, doubt = len(self.used), None
        for row in range(count - 1, max(count - LONGEST_FOOTER, 0), -1):
            names = [_summary_name(column, row) for column in self.table.columns]
            if self.used[row] and not any(names):
                break
            if self.used[row]:
                doubt = row, max(names)
        if doubt:
            row, name = doubt
            cause = f"Line {self.table.lines[row]}, {name!r}, may be a summary."
            question = "How many rows at the foot should be left out?"
            raise Question(f"{cause} {question}", "footer", [count - row, 0])

    def settle_repeats(self, answer: str | None) -> None:
        """Copies of a row on both sides of a split would raise the score. Only the owner knows."""
        columns = [one for one in self.table.columns if not numbers_rows(self.table, one)]
        cells = pd.DataFrame({column.position: column.cells(self.used) for column in columns})
        repeats = np.zeros(len(self.used), bool)
        repeats[self.used] = cells.duplicated()
        if answer == COPIES:
            self.leave_out("as copies of earlier rows", repeats)
        elif answer is None and repeats.any():
            first = self.table.lines[repeats.argmax()]
            raise Question(
                f"The table has {counted(int(repeats.sum()), 'repeat')} of earlier rows, the first "
                f"on line {first}. Copies would make the test score look better than it is. "
                "Are they copies, or separate cases that happen to be alike?",
                "repeats",
                [COPIES, SEPARATE],
            )


def _summary_name(column: Column, row: int) -> str:
    """The cell, if it has a word such as Total, and is not one of the column's usual values."""
    [cell] = column.cells([row])
    return cell.strip() if _SUMMARY.search(cell) and column.cells().count(cell) == 1 else ""
