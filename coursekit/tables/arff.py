"""Weka's and KEEL's format: a line for each column's name, then @data, then ordinary rows."""

import re

from coursekit.tables.layout import Table
from coursekit.tables.text import grid_of

_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:\s|%.*)*+@relation", text))


def table_of(lines: list[str]) -> Table:
    """The line @data counts as the header, and comments and declarations as titles."""
    header = next((n for n, line in enumerate(lines, 1) if line.strip().lower() == "@data"), None)
    if header is None:
        raise ValueError("This ARFF file has no line @data.")
    names = ["".join(found.groups("")) for found in map(_ATTRIBUTE.match, lines[:header]) if found]
    rows = []
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("{"):
            raise ValueError(f"Line {number} is in ARFF's sparse form. Save the table as CSV.")
        is_remark = line.strip() and (number <= header or line.lstrip().startswith("%"))
        rows.append("# remark\n" if is_remark else line)
    quote = "'" if any("'" in row for row in rows) else '"'
    return Table(grid_of(rows, quote), header=(header, names))
