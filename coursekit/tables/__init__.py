"""Read a table as people really save it, in one way at every length.

files, text, workbooks   from a file's bytes to a Grid of cells
cells                    what one cell holds
layout                   from a Grid to a Table: its header, its rows, and every other line
columns                  one column, as numbers or as words
"""

from coursekit.tables.files import open_table, read_file, read_frame
from coursekit.tables.questions import Question

__all__ = ["Question", "open_table", "read_file", "read_frame"]
