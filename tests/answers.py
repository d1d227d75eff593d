"""Right answers to the exercises, as source code, and a way to define one as a notebook does."""

import ast
import linecache
import re
import warnings
import zlib
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
from scipy.special import softmax

from helpers import gradient, loss, map_features, sigmoid
from helpers.exercises import EXERCISES
from helpers.paths import NOTEBOOKS

SOLUTION = re.compile(r"Worked solution</summary>\s*```python\n(.*?)```", re.S)


def hessian(theta, X, lam):
    h = sigmoid(X @ theta)
    return (X.T @ np.diag(h * (1 - h)) @ X + lam * np.diag(np.arange(len(theta)) > 0)) / len(X)


GIVEN = {  # what the lessons let an answer use
    "np": np,
    "map_features": map_features,
    "sigmoid": sigmoid,
    "loss": loss,
    "gradient": gradient,
    "softmax": lambda Z: softmax(Z, axis=1),
    "hessian": hessian,
}


def define(source, /, **scope):
    """The last function in the source, with lines that a traceback can quote."""
    file, scope = f"cell-{zlib.crc32(source.encode())}", GIVEN | scope
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, file, "exec"), scope)
    return scope[ast.parse(source).body[-1].name]


def answers_in(code):
    """The name of the exercise, and the source, of each function that answers one."""
    for node in ast.parse(code).body:
        name = getattr(node, "name", "").removeprefix("my_").removeprefix("repaired_")
        if name in EXERCISES:
            yield name, ast.unparse(node)


@cache
def lessons():
    return {path.stem: nbformat.read(path, 4).cells for path in sorted(NOTEBOOKS.glob("*.ipynb"))}


def worked_solutions():
    text = "\n".join(cell.source for cells in lessons().values() for cell in cells)
    return sorted({answer for block in SOLUTION.findall(text) for answer in answers_in(block)})


def other_styles():
    return list(answers_in(Path(__file__).with_name("other_answers.py").read_text("utf-8")))
