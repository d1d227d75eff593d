"""Work out a table's delimiter, header and number format from a sample of its lines."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

MISSING = ["", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "NULL", "null", "?", "#N/A"]
NO_NUMBER = {*MISSING, "-", "--", "–", "—", ".", "None"}  # these could still name a class
SPACES = " "
PLAIN_NUMBERS = "Features must be plain numbers, not dates or values with %, $ or units."

_NUMBER = re.compile(
    r"[-+−]?((\d[\d.,'’ \xa0\u202f]*)?\d\.?|[.,]\d+)(e[-+]?\d+)?|[-+]?inf(inity)?", re.I
)
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_MARK = re.compile("[.,]")

Row = list[str]


@dataclass(frozen=True)
class Layout:
    delimiter: str
    first_line: int  # of the data, from 0
    names: list[str]  # "" where the file gives none
    numeric: list[bool]
    repetitive: list[bool]
    decimal: str


def is_comment(text: str) -> bool:
    """It starts with #, and is not a spreadsheet's error such as #DIV/0!."""
    return bool(re.match(r"\s*#(?!N/A|[A-Z/0]+[!?])", text))


def cells_of(line: str, delimiter: str) -> Row:
    line = line.replace("\t", " ").strip() if delimiter == SPACES else line
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader, [])]


def find_layout(lines: list[str], later: list[str], decimal: str | None) -> Layout:
    """`lines` are the file's first lines, and `later` is a sample of the rest."""
    sample = [line for line in lines + later if line.strip(" \t,;|")]
    uncommented = [line for line in sample if not is_comment(line)]
    sample = uncommented if len(uncommented) > 1 else sample
    delimiter = _find_delimiter(sample[-12:])
    rows = [row for line in sample if sum(map(_is_number, row := cells_of(line, delimiter))) > 1]
    if not rows:
        raise ValueError(
            f"No row holds two numbers; one reads {''.join(sample[-1:])[:60]!r}. {PLAIN_NUMBERS}"
        )
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width))
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    numeric = [_is_mostly_numbers(column) for column in columns]
    repetitive = [len(set(column)) <= max(2, len(column) // 4) for column in columns]
    first_line, names = _find_top(lines, delimiter, numeric, columns)
    numbers = [column for column, yes in zip(columns, numeric, strict=True) if yes]
    decimal = decimal or _find_decimal(numbers, delimiter)
    extra = len(names) - width  # columns that the rows mostly leave off
    return Layout(
        delimiter,
        first_line,
        names,
        numeric + [False] * extra,
        repetitive + [True] * extra,
        decimal,
    )


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_word(cell: str) -> bool:
    return cell not in NO_NUMBER and not _is_number(cell)


def _is_mostly_numbers(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell not in NO_NUMBER]
    return 2 * sum(map(_is_number, filled)) > len(filled)


def _find_delimiter(lines: list[str]) -> str:
    """The one that yields the most rows with two numbers and a third cell."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [cells_of(line, delimiter) for line in lines]
        counts = [sum(map(_is_number, row)) for row in rows]
        full = sum(count > 1 and len(row) > 2 for row, count in zip(rows, counts, strict=True))
        return full, sum(count > 1 for count in counts)

    # A tie goes to the earlier one: "1,5;2,5;1" also splits at its commas.
    best = max(["\t", ";", "|", ",", SPACES], key=merit)
    if best == "," and not any(", " in line or " ," in line for line in lines):
        return max([SPACES, ","], key=merit) if all(" " in line.strip() for line in lines) else best
    if best == "\t" and any("\t\t" in line or re.search(r"\d +-?\d", line) for line in lines):
        widths = {len(cells_of(line, "\t")) for line in lines[1:]}
        return best if len(widths) == 1 else SPACES  # tabs typed to line columns up
    return best


def _find_top(
    lines: list[str], delimiter: str, numeric: list[bool], columns: list[tuple[str, ...]]
) -> tuple[int, list[str]]:
    """The first line of data, and the column names that stand above it."""
    width = len(numeric)

    def is_data(row: Row, typos: bool) -> bool:
        cells = [cell for cell, yes in zip(row, numeric, strict=False) if yes]
        words, numbers = sum(map(_is_word, cells)), sum(map(_is_number, cells))
        if not row or any(row[width:]) or row == [str(position) for position in range(width)]:
            return False
        if is_comment(row[0]) and (numeric[0] or len(row) != width):
            return False
        if _names_years(row, columns):
            return False
        if typos:
            is_title = row[0] and not any(row[1:])
            return (len(row) == width or not words) and words <= numbers and not is_title
        return len(row) >= width and not words and numbers > 1

    rows = ((number, cells_of(line, delimiter)) for number, line in enumerate(lines))
    above: list[tuple[int, Row]] = []
    for number, row in rows:
        if is_data(row, typos=False):
            break
        if any(row):
            above.append((number, row))
    else:
        raise ValueError(f"No complete row of data was found in the first {len(lines)} lines.")
    while above and is_data(above[-1][1], typos=True):
        number = above.pop()[0]

    return number, _find_header([lines[line] for line, _ in above], delimiter, columns)


def _find_header(lines: list[str], delimiter: str, columns: list[tuple[str, ...]]) -> Row:
    """The fullest of the lines just above the data that have a cell for each column."""
    width = len(columns)
    found: list[Row] = []
    for line in reversed(lines):
        row = cells_of(line, delimiter)
        if is_comment(line) and (row[0] != "#" or len(row) > width):
            row = cells_of(line.lstrip("# "), delimiter)
        if delimiter == SPACES and len(row) > width:  # names with single spaces inside
            row = re.split(r"\s{2,}|\t", line.strip())
        if len(row) == width - 1 and _looks_like_row_names(columns[0]):
            row = ["", *row]  # R gives them no name
        fits = len(row) == width or (len(row) > width and delimiter != SPACES and not found)
        if fits and sum(map(bool, row)) >= min(3, sum(map(any, columns)) - 1):
            found.append(row)
        elif found or not is_comment(line):
            break
    return max(found, key=lambda row: sum(map(bool, row)), default=[""] * width)


def _looks_like_a_class(column: tuple[str, ...]) -> bool:
    return len(column) > 4 and len(set(column)) <= 3


def _looks_like_row_names(column: tuple[str, ...]) -> bool:
    return len(set(column)) >= len(column) - 1 and all(c.isdigit() or _is_word(c) for c in column)


def _names_years(row: Row, columns: list[tuple[str, ...]]) -> bool:
    """Whether this is a header such as "2019,2020,class": a word that no other row's label has."""
    years = sum(bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in row)
    return years > 1 and any(
        _is_word(cell) and _looks_like_a_class(column) and column.count(cell) <= 1
        for cell, column in zip(row, columns, strict=False)
    )


def _find_decimal(columns: list[tuple[str, ...]], delimiter: str) -> str:
    votes: Counter[str] = Counter()
    doubtful = {}  # one example from each column
    for position, column in enumerate(columns):
        for cell in column:
            if _MAYBE_THOUSANDS.fullmatch(cell):
                doubtful[position] = cell
            elif marks := _MARK.findall(cell):
                # A repeated mark groups thousands, so the other one is the decimal mark.
                votes[",."[marks[-1] == ","] if marks.count(marks[-1]) > 1 else marks[-1]] += 1
    if votes:
        return votes.most_common(1)[0][0]
    usual = "," if delimiter == ";" else "."
    odd = [cell for cell in doubtful.values() if usual not in cell]
    if len(odd) > 1 and usual == ",":  # every column is written to three places
        return "."
    if odd:
        raise ValueError(
            f"The mark in {odd[0]!r} could be a decimal mark or could group thousands. "
            'Pass decimal="." or decimal=",", whichever this file uses for fractions.'
        )
    return usual
