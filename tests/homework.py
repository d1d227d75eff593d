"""Release the homework, make up submissions, and mark them with the documented commands.

The project holds no solution, so the right answers here are stand-ins that call SciPy and
scikit-learn, and the rule against those is lifted in the copy that is marked.

    python -m tests.homework 120               # times a class of 120
    python -m tests.homework 120 answers.py    # with your own solution, under the real rule

In that file, write PEAKS for the number of peaks in a day, which differs between students.
"""

import ast
import csv
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np

from helpers.paths import NOTEBOOKS

HOMEWORK = NOTEBOOKS / "homework"
FILE = Path("rare_faults", "rare_faults.ipynb")

STAND_INS = """
def balanced_accuracy(predicted, y):
    return metrics.balanced_accuracy_score(y, predicted)

def class_weights(y):
    return utils.compute_sample_weight("balanced", y)

def weighted_loss(theta, X, y, w, lam):
    from sklearn._loss import HalfBinomialLoss
    from sklearn.linear_model._linear_loss import LinearModelLoss
    objective = LinearModelLoss(HalfBinomialLoss(), fit_intercept=True)
    given = np.roll(theta, -1), X[:, 1:], y * 1.0, w
    return w.mean() * objective.loss(*given, l2_reg_strength=lam / w.sum())

def weighted_gradient(theta, X, y, w, lam):
    nudges = 1e-5 * np.eye(len(theta))
    up, down = ([weighted_loss(theta + s * e, X, y, w, lam) for e in nudges] for s in (1, -1))
    return np.subtract(up, down) / 2e-5

def descend_until(slope, start, learning_rate, tolerance):
    root = optimize.root(slope, start).x
    return start if np.linalg.norm(slope(start)) < tolerance else root

def my_features(points):
    from scipy import special, stats
    waves = [wave(15 * PEAKS * points[:, 0]) for wave in (special.cosdg, special.sindg)]
    return np.column_stack([*waves, stats.boxcox(points[:, 1], 0)])
"""

# What each kind of student hands in, in place of the right answers, and the points it should earn.
KINDS = {
    "right": ("", 25),
    "blank": (None, 0),
    "partly": (
        """
def class_weights(y):
    return np.ones(len(y))

def balanced_accuracy(predicted, y):
    return 0.875 if predicted.any() else 0.5  # passes the tests that the student can see

def my_features(points):
    return np.column_stack([points, points**2])
""",
        14,
    ),
    "helpers": (
        """
def balanced_accuracy(predicted, y):
    from helpers.evaluation import evaluate_scores
    counts = evaluate_scores(predicted - 0.5, y).confusion
    return np.mean(counts.diagonal() / counts.sum(axis=1))
""",
        23,
    ),
    "peeking": (
        """
def my_features(points):
    peaks = np.random.default_rng(list(ID.encode())).choice([2, 3, 4, 6])
    angle = peaks * np.pi * points[:, 0] / 12
    return np.column_stack([np.cos(angle), np.sin(angle), np.log(points[:, 1])])
""",
        19,
    ),
    "borrowed": ("def student_id():\n    return 'a-friend'", 24),
    "endless": ("def class_weights(y):\n    while True:\n        pass", 22),
}


def nbgrader(course, *command):
    run = [sys.executable, "-m", "nbgrader", *command]
    # As in an activated environment: nbgrader looks for the alembic command on PATH.
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(run, cwd=course, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def release(course, allow_libraries):
    shutil.copytree(HOMEWORK, course, dirs_exist_ok=True)
    if allow_libraries:
        source = course / "source" / FILE
        text = source.read_text("utf-8")
        source.write_text(text.replace(r", \"scipy\", \"sklearn\"}", "}"), "utf-8")
    nbgrader(course, "generate_assignment", "rare_faults")
    return nbformat.read(course / "release" / FILE, 4)


def submit(course, student, answers):
    notebook = nbformat.read(course / "release" / FILE, 4)
    if answers is not None:
        code = f"def student_id():\n    return {student!r}\n{answers}"
        peaks = np.random.default_rng(list(student.encode())).choice([2, 3, 4, 6])
        code = code.replace("PEAKS", str(peaks))  # which a student counts in the picture
        functions = {node.name: ast.unparse(node) for node in ast.parse(code).body}
        for cell in notebook.cells:
            cell.source = functions.get(cell.metadata.nbgrader.grade_id, cell.source)
    path = course / "submitted" / student / FILE
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def mark(course, kinds, right=STAND_INS, options=()):
    """The points in the gradebook for one student of each of these kinds."""
    students = [f"{kind}{number:03}" for number, kind in enumerate(kinds)]
    for student, kind in zip(students, kinds, strict=True):
        changes, _ = KINDS[kind]
        submit(course, student, None if changes is None else f"{right}\n{changes}")
    nbgrader(course, "autograde", "rare_faults", *options)
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8") as file:
        points = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    return [points[student] for student in students]


def main(size, answers=None):
    mix = ["right", "partly"] * 10 + ["blank", "helpers", "borrowed"] * 3 + ["endless"]
    kinds = list(islice(cycle(mix), int(size)))
    start = time.monotonic()
    with TemporaryDirectory() as folder:
        release(Path(folder), allow_libraries=answers is None)
        points = mark(Path(folder), kinds, Path(answers).read_text() if answers else STAND_INS)
    for (kind, score), count in Counter(zip(kinds, points, strict=True)).items():
        print(f"{count:3} {kind}: {score:g} points, where {KINDS[kind][1]} are due")
    print(f"{time.monotonic() - start:.0f} s, and {sum(os.times()[:4]):.0f} s of CPU time")


if __name__ == "__main__":
    main(*sys.argv[1:])
