"""Run All on each notebook."""

import ast
import re
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from helpers.paths import NOTEBOOKS
from tests.benchmarks.timing import report
from tests.lab import notebook_of
from tests.lesson import LESSONS
from tests.refresh import execute
from tests.test_lesson_ten import mixed_table


def seconds(notebook):
    """From the first cell's start to the last one's end. The kernel's start is not counted."""
    stamps = [cell.metadata.get("execution") for cell in execute(notebook, timed=True).cells]
    first, *_, last = [stamp for stamp in stamps if stamp]
    ends = first["iopub.status.busy"], last["iopub.status.idle"]
    start, end = map(datetime.fromisoformat, ends)
    return (end - start).total_seconds()


def main():
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        lesson = nbformat.read(path, 4)
        code = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "code")
        statements = ast.parse(re.sub(r"(?m)^%.*", "", code)).body
        imports = [
            ast.unparse(one) for one in statements if isinstance(one, ast.Import | ast.ImportFrom)
        ]
        pairs = [(seconds(lesson), seconds(notebook_of(*imports))) for _ in range(3)]
        middle = [sorted(times)[1] for times in zip(*pairs, strict=True)]
        report(f"Run All, {path.name[:2]} / its imports alone", *middle, within=2.5)
    with TemporaryDirectory() as folder:
        mixed_table(10_000, 10, 10).to_csv(Path(folder, "mixed.csv"), index=False)
        lesson, choosing = nbformat.read(LESSONS["10"], 4), "table = source.examples"
        for cell in lesson.cells:
            typing = f"source.path.value = {str(Path(folder, 'mixed.csv'))!r}"
            cell.source = cell.source.replace(choosing, f"{typing}\n{choosing}")
        print(f"| Run All, 10, 10,000 mixed rows | {seconds(lesson) * 1e3:,.0f} | | | 30 s | |")
