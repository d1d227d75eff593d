"""The structure, solutions and links of every lesson, and the lessons on other people's data."""

import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from matplotlib.text import Text

from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.example import NOT_THE_CHIPS, load_example, true_score
from helpers.exercises import EXERCISES, check
from helpers.paths import COURSE, DATA
from tests.lesson import LESSONS, Lesson, cells_of, lesson_as_written, minutes_for

each_lesson = pytest.mark.parametrize("number", LESSONS)
SOLUTION = re.compile(r"Worked solution</summary>\s*```python\n(.*?)```", re.S)


def text_of(number):
    return "\n".join(cell.source for cell in cells_of(number))


def checks_in(number):
    return re.findall(r'check\("(\w+)", (\w+)', text_of(number))


def solved(number):
    """The lesson's variables, with every worked solution defined."""
    names = dict(lesson_as_written(number).names)
    exec("".join(SOLUTION.findall(text_of(number))), names)
    return names


@pytest.mark.parametrize("number", [number for number in LESSONS if checks_in(number)])
def test_worked_solutions_pass_and_the_given_code_does_not(number):
    given, names, text = lesson_as_written(number).names, solved(number), text_of(number)
    counts = [text.count(words) for words in ("### Exercise", "Hint 1", "Worked solution")]
    assert counts == [len(checks_in(number))] * 3
    for name, function in checks_in(number):
        assert check(name, names[function]).passed, name
        assert not check(name, given[function]).passed, name


def test_every_exercise_is_in_a_lesson():
    assert {name for number in LESSONS for name, _ in checks_in(number)} >= set(EXERCISES)


@pytest.mark.parametrize("number", ["02", "05", "09"])
def test_a_bug_hunt_says_what_to_do_until_one_word_is_changed(number, capsys):
    [hunt] = [cell.source for cell in cells_of(number) if "repaired=False" in cell.source]
    names = dict(lesson_as_written(number).names)
    exec(hunt, names)
    assert re.search("Not attempted.*True", capsys.readouterr().out)
    exec(hunt.replace("False", "True"), names)
    assert "Not yet" in capsys.readouterr().out


def test_the_capstone(capsys):
    names = solved("11")
    joining = next(cell.source for cell in cells_of("11") if "parts =" in cell.source)
    exec(joining.replace("capstone(", "picture = capstone("), names)
    assert "Correct: capstone" in capsys.readouterr().out
    reference, yours = (line.get_xydata() for line in names["picture"].figure.axes[0].lines[-2:])
    assert yours == pytest.approx(reference, abs=0.05)


@each_lesson
def test_a_prediction_is_answered_only_in_a_fold(number):
    cells = cells_of(number)
    for at, cell in enumerate(cells):
        if "**Predict.**" in cell.source:
            following = [one.source for one in cells[at : at + 4]]
            following[0] = following[0].partition("**Predict.**")[2]
            fold = ["<summary>Answer</summary>" in source for source in following].index(True)
            for between in cells[at : at + fold]:
                assert not any(output.get("text") for output in between.get("outputs", []))


@each_lesson
def test_a_lecturer_can_show_every_answer_on_a_slide(number):
    for cell in cells_of(number):
        kind = cell.metadata.slideshow.slide_type
        assert kind != "skip" or not re.search("<summary>(Answer|Worked solution)", cell.source)
        collapsed = cell.metadata.get("jupyter", {}).get("source_hidden")
        assert kind == "skip" or not collapsed, "the arrow keys jump over a collapsed cell"
        assert cell.source.count("<details>") == cell.source.count("</details>")


@each_lesson
def test_a_lesson_ends_with_a_recap_questions_and_reading(number):
    headings = "## (?:Recap|Check your understanding|Further reading)\n"
    _, recap, quiz, reading = re.split(headings, text_of(number))
    assert len(re.findall(r"(?m)^- ", recap)) == 3
    questions = re.split(r"\*\*\d\.\*\*", quiz)[1:]
    assert len(questions) in (2, 3)
    for question in questions:
        verdicts = re.findall(r"</summary>\s*\*\*(Right|No)\.\*\* \S", question)
        assert len(verdicts) == question.count("<summary>") > 2 and verdicts.count("Right") == 1
    if following := LESSONS.get(f"{int(number) + 1:02}"):
        assert following.name in reading


def test_the_contents_list_every_lesson():
    assert all(path.name in text_of("00") for path in list(LESSONS.values())[1:])


@each_lesson
def test_stored_outputs_show_without_a_kernel(number):
    notebook = nbformat.read(LESSONS[number], 4)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.get("execution_count", 1), "nbval compares nothing in an unexecuted cell"
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget" in kind for kind in data)
            assert "image/png" not in data or output.metadata["image/png"]["alt"]
        is_a_form = "uploader(" in cell.source or "predictor(" in cell.source
        if "Run All" in str(cell.get("outputs")) and not is_a_form:
            assert "image/png" in cell.outputs[-1].data


def test_links_lead_somewhere():
    texts = {path: text_of(number) for number, path in LESSONS.items()}
    for pattern in ("*.md", "docs/*.md", "data/*.md"):
        texts |= {path: path.read_text("utf-8") for path in COURSE.glob(pattern)}
    for path, text in texts.items():
        for link, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", text):
            target = (path.parent / link).resolve() if link else path
            assert target.exists(), (path.name, link)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", texts[target].lower())
                assert anchor.lower() in [heading.replace(" ", "-") for heading in headings]


def customers():
    """Synthetic ages and skewed salaries: columns as a lecturer might bring them."""
    rng = np.random.default_rng(0)
    age, salary = rng.integers(18, 61, 300), np.round(np.exp(rng.normal(11, 0.45, 300)), -3)
    buys = (age - 18) ** 2 / 900 + salary**2 / 1.2e10 + rng.normal(0, 0.25, 300) > 1.3
    return np.column_stack([age, salary, buys])


@pytest.mark.parametrize("name", ["penguins", "cancer", "customers"])
def test_the_program_of_07_runs_alone_on_unscaled_data(name, tmp_path):
    table = customers() if name == "customers" else np.loadtxt(DATA / f"{name}.txt", delimiter=",")
    np.savetxt(tmp_path / "mine.txt", table, delimiter=",")
    [program] = [cell.source for cell in cells_of("07") if "# 1. Load" in cell.source]
    assert "helpers" not in program and len(re.findall(r"(?m)^ *[^#\s]", program)) <= 40
    program = program.replace("../data/penguins.txt", "mine.txt")
    program = f"import matplotlib\nmatplotlib.use('agg')\n{program}\nprint(*theta)"
    ran = subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-c", program],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    optimum = fit(Dataset(table[:, :2], table[:, 2]), degree=2, lam=1).theta
    assert np.array(ran.stdout.split()[-6:], float) == pytest.approx(optimum, abs=0.01)


def test_only_other_data_is_rescaled_and_only_the_chips_have_a_truth(chips):
    assert np.array_equal(load_example("chips").points, chips.points) and true_score(chips)
    cancer = load_example("cancer")
    assert cancer.points.std(axis=0) == pytest.approx([0.5, 0.5]) and not true_score(cancer)
    assert cancer.feature_names[0] == "mean area (rescaled)"
    with pytest.raises(ValueError, match="two features, not 30"):
        load_example(load_dataset("cancer30"))


@pytest.mark.parametrize("number", ["00", "02", "03", "04", "05", "06", "07", "08", "09"])
def test_one_changed_word_runs_a_lesson_on_two_columns_of_your_own(number, tmp_path):
    path = tmp_path / "customers.csv"
    np.savetxt(path, customers(), "%d", ",", header="age,salary,bought", comments="")
    lesson = Lesson(number, ('"chips"', repr(str(path))))
    assert lesson.data.feature_names[0].startswith("age")
    assert NOT_THE_CHIPS in lesson.printed
    assert NOT_THE_CHIPS not in lesson_as_written(number).printed
    said = [lesson.printed]
    for shown in lesson.shown.values():
        if hasattr(shown, "figure"):
            shown.figure.draw_without_rendering()
            said += [shown.alt, getattr(shown, "text", "")]
            said += [text.get_text() for text in shown.figure.findobj(Text)]
    assert not re.search(r"true (boundary|oval)|fresh chips|cannot be drawn", "\n".join(said))
    if good_descent := {"06": "bolder", "07": "run"}.get(number):
        assert lesson.names[good_descent].status in ("converged", "still descending")
    if number == "06":
        assert (lesson.jumpy.status, lesson.runaway.status) == ("oscillating", "diverged")


def test_the_original_chips_are_used_as_they_are(shared):
    path = shared / "data" / "data2.txt"
    assert "58 of 118" in Lesson("01", ('DATA / "chips.txt"', repr(str(path)))).printed
    classic = Lesson("06", ('"chips"', repr(str(path)))).classic
    assert classic.losses[-1] == pytest.approx(0.6002118)


@pytest.mark.parametrize("number", list(LESSONS)[1:])
def test_a_lesson_opens_with_its_time_and_with_how_to_start(number):
    cells = cells_of(number)
    assert f"Allow about {minutes_for(cells)} minutes" in cells[0].source
    assert "Run All Cells" in cells[0].source


@each_lesson
def test_a_reader_who_opens_a_cell_of_answers_is_told_how_to_close_it(number):
    for cell in cells_of(number):
        assert "<details>" not in cell.source or re.match("<!--.*Shift.Enter to close", cell.source)


def test_the_method_loads_only_numpy():
    code = """import sys, numpy.random
before = set(sys.modules)
from helpers import fit, load_example
fit(load_example("chips"))
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name[0] != "_"} - {"numpy"} == {"coursekit", "helpers"}
