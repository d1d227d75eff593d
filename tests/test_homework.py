import os
import re

import nbformat
import numpy as np
import pytest

from tests.homework import FILE, HOMEWORK, KINDS, mark, release

if not os.environ.get("CI"):
    pytest.importorskip("nbgrader")


def test_the_source_holds_no_answers_and_the_points_add_up():
    cells = nbformat.read(HOMEWORK / "source" / FILE, 4).cells
    text = "\n".join(cell.source for cell in cells)
    answers = re.findall(r"### BEGIN SOLUTION(.*?)### END SOLUTION", text, re.S)
    assert {answer.strip() for answer in answers} == {"raise NotImplementedError"}
    announced = map(int, re.findall(r"(?m)^## .*\((\d+) points?\)", text))
    assert sum(announced) == sum(cell.metadata.nbgrader.get("points", 0) for cell in cells) == 30


@pytest.mark.sweep
def test_from_release_to_gradebook(tmp_path):
    released = str(release(tmp_path, allow_libraries=True))
    assert "HIDDEN" not in released and "compute_sample_weight" not in released
    points = mark(tmp_path, list(KINDS), options=["--Execute.timeout=12"])
    assert dict(zip(KINDS, points, strict=True)) == {kind: KINDS[kind][1] for kind in KINDS}


def test_under_the_real_rule_the_stand_ins_earn_only_the_point_for_the_id(tmp_path):
    release(tmp_path, allow_libraries=False)
    assert mark(tmp_path, ["right"]) == [1]


@pytest.mark.parametrize("student", ["s1", "s2", "ann"])
def test_the_marking_guide_agrees_with_a_students_table(student, capsys):
    cells = {
        c.metadata.nbgrader.grade_id: c.source
        for c in nbformat.read(HOMEWORK / "source" / FILE, 4).cells
    }
    names = {"student_id": lambda: student}
    exec(cells["tools"], names)
    names["my_features"] = lambda points: np.log(points + 0.01)
    exec(cells["compare"], names)
    happened, *rows = re.findall(r"(?m)[ \d,]+$", capsys.readouterr().out.replace(",", ""))
    plain, weighted = (np.array(row.split(), int) for row in rows)
    assert weighted[:2] @ [600, 50] < plain[:2] @ [600, 50]
    assert plain[2] == pytest.approx(int(happened), rel=0.2) and weighted[2] > 3 * int(happened)
