"""From the bytes of an .xlsx, .xls or .ods workbook to the cells of one sheet."""

import re
from io import BytesIO
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

from coursekit.tables.cells import is_number
from coursekit.tables.grid import Grid
from coursekit.tables.questions import Question, check_size

_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>(?!</)')


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheet(file: str, content: bytes, sheet: str | None) -> tuple[Grid, str, list[str]]:
    """The cells, their sheet's name, and the names of all the visible sheets."""
    has_merges = b"opendocument" not in content[:100]  # calamine cannot read those of .ods
    try:
        book = load_workbook(BytesIO(_within_the_limit(content)))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        wanted = visible if sheet is None else [name for name in book.sheet_names if name == sheet]
        strays = _far_cells(content, wanted)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=has_merges)
            for name in wanted
            if name not in strays
        ]
    except (BadZipFile, CalamineError, KeyError, ElementTree.ParseError) as error:
        raise ValueError(f"{file} is damaged, locked or not a workbook ({error}).") from None
    chosen = _the_one_with_the_table(sheets, strays, visible)
    return _grid_of(chosen, has_merges), chosen.name, visible


def _within_the_limit(content: bytes) -> bytes:
    if content.startswith(b"PK"):
        check_size(sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()))
    return content


def _the_one_with_the_table(sheets: list[Any], strays: dict[str, str], visible: list[str]) -> Any:
    with_numbers = list(filter(_has_rows_of_numbers, sheets))
    if strays and not with_numbers:
        name, corner = next(iter(strays.items()))
        raise ValueError(f"Sheet {name!r} has a stray cell as far as {corner}. Delete it.")
    candidates = with_numbers or sheets
    if len(candidates) != 1:
        names = [one.name for one in candidates]
        raise Question("Which sheet holds the table?", "sheet", names or visible)
    return candidates[0]


def _far_cells(content: bytes, sheets: list[str]) -> dict[str, str]:
    """The corner of each sheet that is nearly all empty. calamine would store every empty cell."""
    if not content.startswith(b"PK"):
        return {}
    archive, corners = ZipFile(BytesIO(content)), {}
    for name, part in _sheet_parts(archive).items():
        cells = _FILLED_CELL.findall(archive.read(part)) if name in sheets else []
        if not cells:
            continue
        letters = max({column for column, _ in cells}, key=lambda one: (len(one), one)).decode()
        width = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters)))
        height = int(cells[-1][1])
        if width * height > 1_000_000 + 20 * len(cells):
            corners[name] = f"{letters}{height}"
    return corners


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Where in an .xlsx file each sheet lies."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"].removeprefix("/xl/") for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
    return {
        sheet.attrib["name"]: f"xl/{targets[value]}"
        for sheet in sheets
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _has_rows_of_numbers(sheet: Any) -> bool:
    return sum(any(map(is_number, map(str, row))) for row in sheet.to_python(nrows=1000)) > 1


def _grid_of(sheet: Any, has_merges: bool) -> Grid:
    check_size(lines=sheet.height)
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    for (first, column), (last, _) in sheet.merged_cell_ranges if has_merges else []:
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top : last - top + 1]:  # a cell merged downwards holds for each
                row[column - left] = rows[first - top][column - left]
    grid = Grid(enumerate(([_as_text(cell) for cell in row] for row in rows), top + 1))
    grid.mark_as_stored(
        np.array([type(cell) in (int, float) for row in rows for cell in row], bool)
    )
    return grid


def _as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
