"""Every explorer, built as its lesson builds it."""

import re
from functools import partial

import numpy as np

from helpers import explorers
from helpers.classifier import fit
from helpers.datasets import load_dataset
from helpers.features import map_features
from helpers.solvers import gradient_descent
from helpers.validation import split
from tests.lesson import LESSONS, cells_of, lesson_as_written

chips = load_dataset("chips")


def sketched():
    pad = explorers.sketchpad()
    for point in np.random.default_rng(0).uniform(-1, 1, (30, 2)).round(3):
        pad.pen.value = int(np.hypot(*point) < 0.7)
        pad.add(*point)
    return pad


EXPLORERS = {
    "sketchpad": sketched,
    "playground": lambda: explorers.playground(chips),
    "line": lambda: explorers.line_explorer(chips),
    "lift": lambda: explorers.lift_explorer(load_dataset("ring")),
    "degree": lambda: explorers.degree_explorer(chips),
    "confidence": lambda: explorers.confidence_explorer(chips, np.array([1.0, 0, 0, -2, 0, -2])),
    "penalty": lambda: explorers.penalty_explorer(chips),
    "step": lambda: explorers.step_explorer(chips),
    "descent": lambda: explorers.descent_explorer(chips),
    "training": lambda: explorers.training_explorer(
        chips, gradient_descent(map_features(chips.points, 2), chips.labels, 0.1, 1, 2000), 2
    ),
    "threshold": lambda: explorers.threshold_explorer(fit(chips), chips),
    "conic": explorers.conic_explorer,
    "tilt": lambda: explorers.tilt_explorer(load_dataset("ellipse")),
    "validation": lambda: explorers.validation_explorer(*split(split(chips)[0], 1 / 3)),
}


def made_by_lesson(number, function):
    return lesson_as_written(number).names[function]()


# Those that lessons define in their own cells: the last function of a cell that makes one.
IN_LESSONS = {
    f"{number} {function}": partial(made_by_lesson, number, function)
    for number in LESSONS
    for cell in cells_of(number)
    if cell.cell_type == "code" and "Explorer(" in cell.source
    for function in re.findall(r"(?m)^def (\w+)\(\)", cell.source)[-1:]
}
