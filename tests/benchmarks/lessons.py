"""Run All on each notebook, and the memory of a long session."""

from datetime import datetime

import nbformat

from helpers.paths import NOTEBOOKS
from tests.benchmarks.timing import report
from tests.lab import notebook_of
from tests.refresh import execute

LONG_SESSION = """
import numpy as np, psutil
from helpers.explorers import playground
explorer, rng = playground(), np.random.default_rng(0)
for move in range(1050):
    if move == 50:
        before = psutil.Process().memory_info().rss
    name = rng.choice(["lam", "learning_rate", "degree"])
    slider = explorer.controls[name]
    if name == "degree":
        slider.value = int(rng.integers(1, 13))
    else:
        slider.index = int(rng.integers(len(slider.options)))
print((psutil.Process().memory_info().rss - before) / 1e6)
"""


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
        imports = [line for line in code.splitlines() if line.startswith(("import ", "from "))]
        pairs = [(seconds(lesson), seconds(notebook_of(*imports))) for _ in range(3)]
        middle = [sorted(times)[1] for times in zip(*pairs, strict=True)]
        report(f"Run All, {path.name[:2]} / its imports alone", *middle, within=4)
    growth = float(execute(notebook_of(LONG_SESSION)).cells[0].outputs[0].text)
    verdict = "met" if growth < 20 else "MISSED"
    print(f"| 1,000 slider moves | | | {growth:+.1f} MB | under 20 MB, {verdict} | |", flush=True)
