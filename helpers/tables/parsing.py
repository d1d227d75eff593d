"""From a file's bytes to a table of cells."""

import csv
import re
from dataclasses import dataclass
from io import BytesIO, StringIO
from zipfile import BadZipFile, ZipFile

import chardet
import numpy as np
import pandas as pd

from helpers.inputs import MAX_FILE_BYTES, MAX_ROWS
from helpers.tables.layout import MISSING, SPACES, Layout, cells_of, find_layout, is_comment

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
TOP_LINES = 100  # the data must start within these


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` has columns 0, 1, 2, … and is indexed by row number, as an editor shows it."""

    source: str
    layout: Layout
    cells: pd.DataFrame

    def name(self, column: int) -> str:
        return self.layout.names[column] or f"column {column}"


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB. The limit is {MAX_FILE_BYTES / 1e6:.0f} MB."
        )


def parse_table(
    content: bytes, source: str, decimal: str | None = None, encoding: str | None = None
) -> Table:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        text, sheet = _from_workbook(content)
        source = f"{source}, sheet {sheet!r}"
    else:
        text = _decode(content, encoding)
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    if "\r" in text and ("\n" not in text or "\r\r" in text):
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > 5 * MAX_ROWS and text.count("\n") > 2 * MAX_ROWS + TOP_LINES:  # blanks and all
        raise ValueError(f"The file has more than the limit of {MAX_ROWS:,} rows.")
    try:
        layout = find_layout(*_sample(text), decimal)
    except csv.Error as error:
        raise ValueError(f"The file cannot be read as a table: {error}.") from None
    return Table(source, layout, _read_cells(text, layout))


def _decode(content: bytes, encoding: str | None) -> str:
    evidence = _lines_beyond_ascii(content) or content[:1000]
    found = chardet.detect(evidence, include_encodings=ENCODINGS)
    try:
        return content.decode(encoding or found["encoding"] or "utf-8")
    except (UnicodeDecodeError, LookupError) as error:
        raise ValueError(f"The file is neither text nor .xlsx ({error}).") from None


def _lines_beyond_ascii(content: bytes) -> bytes:
    """The first such lines. Plain numbers would drown the evidence, which is often one header."""
    if content.isascii():
        return b""
    first = int((np.frombuffer(content, np.uint8) > 127).argmax())
    lines = content[max(0, first - 200) : first + 20_000].split(b"\n")
    return b"\n".join([line for line in lines if not line.isascii()][:50])


def _from_workbook(content: bytes) -> tuple[str, str]:
    """The first sheet that holds a table, as text, and that sheet's name."""
    from openpyxl import load_workbook

    try:
        check_size(sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()))
        workbook = load_workbook(BytesIO(content), read_only=True, data_only=True)
    except (BadZipFile, KeyError, OSError):
        raise ValueError(
            "The file is damaged, or is an archive but not an .xlsx workbook."
        ) from None
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly
        rows = [
            ["" if cell is None else " ".join(str(cell).split()) for cell in row]
            for row in sheet.iter_rows(values_only=True)
        ]
        if (width := max(map(len, rows), default=0)) > 2:
            text = StringIO()
            padded = (row + [""] * (width - len(row)) for row in rows)
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(padded)
            return text.getvalue(), sheet.title
    raise ValueError("The workbook is empty, or has no sheet with three columns.")


def _sample(text: str) -> tuple[list[str], list[str]]:
    """The first lines, and a few from all through the rest, which may be sorted."""
    lines = re.finditer(r"([^\r\n]*)(?:\r\n|\r|\n|$)", text)
    top = [match for _, match in zip(range(TOP_LINES), lines, strict=False)]
    rest = re.compile(r"\n([^\r\n]+)")
    places = range(top[-1].end(), len(text), max(200, len(text) // 40))
    later = {match.start(): match[1] for place in places if (match := rest.search(text, place))}
    return [match[1] for match in top], list(later.values())


def _read_cells(text: str, layout: Layout) -> pd.DataFrame:
    width, spaced = len(layout.names), layout.delimiter == SPACES
    columns = range(width)

    def blank_if_comment(line: re.Match[str]) -> str:
        row = cells_of(line[0], layout.delimiter)
        is_data = not is_comment(line[0]) or (len(row) == width and not layout.numeric[0])
        return line[0] if is_data else ""

    if "#" in text:
        text = re.sub(r"(?m)^[ \t]*#[^\r\n]*", blank_if_comment, text)
    # Skipped here, as pandas would take a stray quote in a title for the start of a cell.
    skipped = re.match(rf"(?:[^\r\n]*(?:\r\n|\r|\n)){{{layout.first_line}}}", text)
    body = text[skipped.end() if skipped else 0 :].encode()
    words = {
        c: "category" if layout.repetitive[c] else object for c in columns if not layout.numeric[c]
    }
    try:
        cells = pd.read_csv(
            BytesIO(body),
            sep=r"\s+" if spaced else layout.delimiter,
            names=columns,
            dtype=words,
            decimal=layout.decimal,
            na_values={c: [""] if spaced and c == width - 1 else MISSING for c in columns},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise ValueError(_explain(str(error), layout.first_line)) from None
    if not isinstance(cells.index, pd.RangeIndex):
        raise ValueError(f"Row {layout.first_line + 1} has more than the {width} cells expected.")
    cells.index += layout.first_line + 1
    if spaced:  # with no delimiter to hold its place, nothing says which cell is missing
        short = cells[width - 1].isna()
        if short.any():
            cells = cells.mask(short & cells[0].notna(), axis=0).assign(short=cells[0].notna())
    return cells


def _explain(complaint: str, lines_above: int) -> str:
    if long := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", complaint):
        return f"Row {int(long[2]) + lines_above} has {long[3]} cells, where others have {long[1]}."
    if quote := re.search(r"EOF inside string starting at row (\d+)", complaint):
        return f"A quotation mark in row {int(quote[1]) + lines_above + 1} is never closed."
    return f"The file cannot be read as a table: {complaint}"
