"""From the bytes of a text file to its cells."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

import chardet

from coursekit.tables.cells import APART, is_number
from coursekit.tables.grid import Grid, Rows
from coursekit.tables.questions import MAX_FILE_BYTES, Question, check_size

ENCODINGS = ["utf-8", "utf-16", *(f"cp125{n}" for n in (2, 0, 1, 3, 4, 5, 6, 7))]
ENCODINGS += ["gbk", "big5", "cp932", "cp949"]
_DETECTED = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be"]
LEAST_CONFIDENCE = 0.05  # chardet's, below which rows of digits have drowned the few letters
csv.field_size_limit(MAX_FILE_BYTES)


def decode(name: str, content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding."""
    if encoding is None:
        found = chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=_DETECTED)
        encoding = found["encoding"]
        if encoding is None:
            raise ValueError(f"{name} is neither a table in text nor a workbook.")
        if found["confidence"] < LEAST_CONFIDENCE:
            hint = "Western Europe uses cp1252, China gbk, Japan cp932 and Korea cp949."
            raise Question(f"Which encoding has {name}? {hint}", "encoding", ENCODINGS)
    try:
        return content.decode(encoding).lstrip("\ufeff"), encoding
    except UnicodeError, LookupError:
        raise Question(f"{name} is not text in {encoding}.", "encoding", ENCODINGS) from None


def lines_of(text: str) -> list[str]:
    check_size(lines=max(text.count("\n"), text.count("\r") // 2))
    text = text.replace("\r\r\n", "\n").replace(APART, "")
    return StringIO(text, newline=None).readlines()


def grid_of(lines: list[str], quote: str = '"') -> Grid:
    delimiter = find_delimiter(lines)
    return Grid(split(lines, delimiter, quote), delimiter)


def find_delimiter(lines: list[str]) -> str:
    """The one that sets numbers apart. Commas and spaces come last, as cells also hold them."""
    sample = [*islice(filter(re.compile(r"\d").search, lines), 200)]
    if _tabs_line_columns_up(sample):
        return " "
    few = sample[:: -(len(sample) // 8 + 1)]
    numbers = {delimiter: _numbers_in_each_row(few, delimiter) for delimiter in "\t;|, "}
    is_padded = 2 * sum(", " in line for line in sample) > len(sample)
    last = ", " if is_padded else max(" ,", key=lambda delimiter: sum(numbers[delimiter]))
    merit = {one: sum(min(count, 2) for count in numbers[one]) for one in "\t;|" + last}
    if not any(merit.values()):  # a table of words
        return max(",;\t|", key="".join(lines[:200]).count)
    return next(one for one in merit if merit[one] >= 0.75 * max(merit.values()))


def _tabs_line_columns_up(lines: list[str]) -> bool:
    """Whether the lines differ in their number of tabs, but not in their number of cells."""
    counts = {(line.strip().count("\t"), len(line.split())) for line in lines if "\t" in line}
    return len(counts) > 1 and len({cells for _, cells in counts}) == 1


def _numbers_in_each_row(lines: list[str], delimiter: str) -> list[int]:
    return [sum(map(is_number, row)) for _, row in split(lines, delimiter) if len(row) > 1]


def split(lines: list[str], delimiter: str, quote: str = '"') -> Rows:
    if delimiter == " ":
        lines = [line.expandtabs(1).strip() + "\n" for line in lines]
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader(
            _from(lines, start), delimiter=delimiter, quotechar=quote, skipinitialspace=True
        )
        for row in reader:
            line, done = done + 1, start + reader.line_num
            if (done > line or done == len(lines)) and _has_swallowed_rows(row, delimiter):
                yield line, lines[line - 1].split(delimiter)
                done = line
                break
            yield line, row


def _from(lines: list[str], start: int) -> Iterator[str]:
    return map(lines.__getitem__, range(start, len(lines)))


def _has_swallowed_rows(row: list[str], delimiter: str) -> bool:
    """A ditto mark looks like the start of a quoted cell, which then runs on over whole rows."""
    inside = delimiter.join(cell for cell in row if "\n" in cell).split(delimiter)
    return len(inside) >= len(row) and any(map(is_number, inside))
