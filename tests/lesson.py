"""A lesson run in this process, so that tests can compare its prose with its variables."""

import ast
import re
from contextlib import chdir, redirect_stdout
from functools import cache
from io import StringIO
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import numpy as np

from helpers.paths import NOTEBOOKS

LESSONS = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}
NUMBER = r"[−-]?\d+(?:,\d{3})*(?:\.\d+)?"
NAMES_AND_FORMULAS = re.compile(
    r"Allow about \d+|```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$|\[[^\]]*\]\([^)]*\)|# \d\d ·|CS231n"
    r"|(?:[Ll]essons?|section|version) [\d.]*\d(?: to \d\d)?",
    re.S,
)


def cells_of(number):
    return nbformat.read(LESSONS[number], 4).cells


def value_of(text):
    return float(text.replace(",", "").replace("−", "-"))


class Lesson:
    """Its variables are attributes. Each edit is (old, new), for the first code cell with old."""

    def __init__(self, number, *edits, folder=NOTEBOOKS):
        self.cells, self.names, self.shown, self.pinned = cells_of(number), {}, {}, set()
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        code = [cell for cell in self.cells if cell.cell_type == "code"]
        for old, new in edits:
            cell = next(cell for cell in code if old in cell.source)
            cell.source = cell.source.replace(old, new, 1)
        plt.switch_backend("agg")
        with (
            chdir(folder),
            redirect_stdout(StringIO()) as out,
            patch.object(plt, "show", lambda: None),
        ):
            for cell in code:
                self.shown[cell.source] = self._run(re.sub(r"(?m)^%config .*", "", cell.source))
        plt.close("all")
        self.printed = out.getvalue()

    def _run(self, source):
        tree = ast.parse(source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "<cell>", "exec"), self.names)
        return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.names)

    def __getattr__(self, name):
        return self.names[name]

    def output(self, words):
        """The explorer or picture of the last code cell that has these words."""
        return [value for source, value in self.shown.items() if words in source][-1]

    def _find(self, sentence):
        pattern = re.escape(sentence).replace(r"\#", f"({NUMBER})")
        found = list(re.finditer(pattern, self.prose))
        assert len(found) == 1, f"The lesson says {sentence!r} {len(found)} times."
        self.pinned.update(range(*found[0].span()))
        return found[0].groups()

    def reads(self, sentence):
        """The numbers that stand for each # in this sentence of the prose."""
        numbers = [value_of(text) for text in self._find(sentence)]
        return numbers[0] if len(numbers) == 1 else numbers

    def says(self, sentence, *computed):
        """Each # is the computed value, rounded to as many places as the prose gives."""
        for text, value in zip(self._find(sentence), np.hstack(computed), strict=True):
            half_a_unit = 0.5001 * 10.0 ** -len(text.partition(".")[2])
            assert abs(value_of(text) - value) <= half_a_unit, f"{sentence}: {text}, not {value}"

    def supposes(self, sentence):
        """Its numbers are invented, so there is nothing to compute."""
        self._find(sentence)

    def unpinned(self):
        """Numbers of two digits or more that no claim has read, and that no cell holds."""
        prose = NAMES_AND_FORMULAS.sub(lambda found: " " * len(found[0]), self.prose)
        cells = "\n".join([*self.shown, self.printed])
        known = {abs(value_of(text)) for text in re.findall(NUMBER, cells)}
        return [
            self.prose[max(0, found.start() - 30) : found.end()]
            for found in re.finditer(NUMBER, prose)
            if len(found[0].lstrip("−-")) > 1
            and found.start() not in self.pinned
            and abs(value_of(found[0])) not in known
        ]


lesson_as_written = cache(Lesson)


def minutes_for(cells):
    """An estimate for a beginner, to the nearest five. docs/teaching.md gives the rule."""
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    words = len(re.sub(r"(?s)<!--.*?-->|```.*?```|<[^>]*>", " ", prose).split())
    code = [cell for cell in cells[2:] if cell.cell_type == "code"]  # past the imports
    lines = sum(len(cell.source.splitlines()) for cell in code if "jupyter" not in cell.metadata)
    exercises = "\n".join(one.source for one in code if "exercise" in one.metadata.get("tags", []))
    predictions, functions = prose.count("**Predict.**"), exercises.count("def ")
    return 5 * round((words / 100 + lines / 6 + 2 * predictions + 7 * functions) / 5)
