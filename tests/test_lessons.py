"""The notebooks' structure, solutions and links, and the series on the original chips."""

import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest

from helpers.exercises import EXERCISES, check
from helpers.handouts import export
from helpers.paths import COURSE, NOTEBOOKS
from tests.refresh import execute

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
SOLUTION = re.compile(r"Worked solution</summary>\s*```python\n(.*?)```", re.S)


def cells_of(path):
    return nbformat.read(path, 4).cells


def solved(path):
    """The lesson's imports, with every worked solution defined."""
    cells, names = cells_of(path), {}
    exec(cells[1].source, names)
    for cell in cells:
        exec("".join(SOLUTION.findall(cell.source)), names)
    return names


def checks_in(path):
    return re.findall(r'check\("(\w+)", (\w+)\)', "".join(cell.source for cell in cells_of(path)))


@pytest.mark.parametrize("path", LESSONS[1:10], ids=lambda path: path.name[:2])
def test_worked_solutions_pass_and_the_given_code_does_not(path):
    names, text = solved(path), "\n".join(cell.source for cell in cells_of(path))
    assert text.count("### Exercise") == text.count("Hint 1") in (2, 3)
    for name, function in checks_in(path):
        assert check(name, names[function]).passed, name
        given = next(cell.source for cell in cells_of(path) if f", {function})" in cell.source)
        exec(given, unsolved := dict(names))
        assert not check(name, unsolved[function]).passed


def test_every_exercise_is_in_a_lesson():
    assert {name for path in LESSONS for name, _ in checks_in(path)} == set(EXERCISES)


def test_the_capstone(capsys):
    names = solved(LESSONS[11])
    joining = next(cell.source for cell in cells_of(LESSONS[11]) if "parts =" in cell.source)
    exec(joining.replace("capstone(", "picture = capstone("), names)
    assert "Correct: capstone" in capsys.readouterr().out
    reference, yours = (line.get_xydata() for line in names["picture"].figure.axes[0].lines[-2:])
    assert yours == pytest.approx(reference, abs=0.05)
    for rate, advice in [(30, "lower learning_rate"), (0.01, "raise learning_rate")]:
        exec(joining.replace("rate=1", f"rate={rate}"), names)
        assert advice in capsys.readouterr().out
    exec("def loss(theta, X, y, lam): return 1\n" + joining, names)
    assert "Not yet: loss" in capsys.readouterr().out


@each_lesson
def test_stored_outputs_show_without_a_kernel(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.get("execution_count", 1), "nbval compares nothing in an unexecuted cell"
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget" in kind for kind in data)
            assert "image/png" not in data or output.metadata["image/png"]["alt"]
        if re.search(r"(_explorer|playground|sketchpad)\(", cell.source) and "outputs" in cell:
            assert "image/png" in cell.outputs[-1].data


def test_each_lesson_leads_to_the_next():
    for path, following in zip(LESSONS, LESSONS[1:], strict=False):
        assert following.name in cells_of(path)[-1].source


def test_links_lead_somewhere():
    texts = {path: "\n".join(cell.source for cell in cells_of(path)) for path in LESSONS}
    for pattern in ("*.md", "docs/*.md", "data/*.md"):
        texts |= {path: path.read_text("utf-8") for path in COURSE.glob(pattern)}
    for path, text in texts.items():
        for link, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", text):
            target = (path.parent / link).resolve() if link else path
            assert target.exists(), (path.name, link)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", texts[target].lower())
                assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_handouts_hold_every_figure_and_link_up(tmp_path):
    pages = {page.stem: page.read_text("utf-8") for page in export(COURSE, tmp_path)}
    for path in LESSONS:
        html = pages[path.stem]
        figures = path.read_text("utf-8").count('"image/png": "')
        assert html.count('src="data:image/png') == figures
        assert "No description has been provided" not in html
    assert "<br>91 of 120 right" in pages["03_feature_mapping"].replace("<br/>", "<br>")
    for page in tmp_path.glob("*/*.html"):
        for link in re.findall(r'<a href="(?!https:|#)([^"#]+)', page.read_text("utf-8")):
            assert (page.parent / unquote(link)).exists(), (page.name, link)


def run_edited(path, folder, *edits):
    notebook = nbformat.read(path, 4)
    for old, new in edits:
        cell = next(cell for cell in notebook.cells if "outputs" in cell and old in cell.source)
        cell.source = cell.source.replace(old, new, 1)
    return execute(notebook, folder)


@pytest.mark.parametrize("number", [0, 1, 2, 3, 4, 5, 6, 7, 9])
def test_one_changed_line_runs_a_lesson_on_the_original_chips(number, shared, tmp_path):
    shutil.copy(shared / "data" / "data2.txt", tmp_path)
    old = 'DATA / "chips.txt"' if number == 1 else '"chips"'
    ran = run_edited(LESSONS[number], tmp_path, (old, '"data2.txt"'))

    def texts(cells):
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return [output.get("text") or output.data["text/plain"] for output in outputs]

    assert texts(ran.cells) != texts(cells_of(LESSONS[number]))
    assert "cannot be drawn" not in str(texts(ran.cells))


def test_lesson_ten_on_rare_sorted_badly_scaled_rows(tmp_path):
    own = """
from helpers.datasets import Dataset
rng = np.random.default_rng(0)
points = rng.normal(size=(2000, 2))
points = points[np.argsort(np.hypot(*(points - 0.5).T))]
data = Dataset(points * [3e7, 2e4] + [1.7e9, 6e4], np.arange(2000) < 60, ("时间", "$ paid $"))
"""
    ran = run_edited(
        LESSONS[10], tmp_path, ("data = from_file", own), ("save = False", "save = True")
    )
    outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
    assert not any(output.get("name") == "stderr" for output in outputs)
    assert re.search(r"Of 15 that are class 1, 1[2-5] are found", str(outputs))
    assert {file.name for file in tmp_path.glob("results/*")} == {"boundary.png", "predictions.csv"}
