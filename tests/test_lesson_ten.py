"""Lesson 10 on other tables, from its chooser to its saved predictions."""

import csv
import re
import shutil
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import DATA
from helpers.tables.rows import COPIES, SEPARATE
from tests import lab
from tests.lesson import LESSONS, Lesson, cells_of


def through_the_lesson(folder, file, *edits, **menus):
    clicks = [f"source.path.value = {str(file)!r}"]
    clicks += [f"source.menus[{name!r}].label = {label!r}" for name, label in menus.items()]
    choosing = "table = source.examples"
    return Lesson("10", (choosing, "\n".join([*clicks, choosing])), *edits, folder=folder)


def saved_predictions(lesson, folder, file):
    with chdir(folder):
        lesson.new_rows.path.value = str(file)
        lesson.new_rows.save()
    [path] = folder.glob("results/*")
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def plain_pipeline_score(lesson):
    scaled = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    encoded = OneHotEncoder(handle_unknown="ignore")
    columns = make_column_transformer((scaled, lesson.numbers), (encoded, list(lesson.common)))
    model = make_pipeline(columns, LogisticRegression(max_iter=1000))
    model.fit(lesson.train_rows, lesson.train_labels)
    return model.score(lesson.test_rows, lesson.test_labels)


def mixed_table(rows, numeric, categorical):
    """Synthetic: skewed numbers, words, gaps in both, and a label that needs the first column."""
    rng = np.random.default_rng(0)
    columns = {f"n{j}": np.exp(rng.normal(8, 0.5, rows)).round(2) for j in range(numeric)}
    columns |= {f"c{j}": rng.choice(["a", "b", "c", "d"], rows) for j in range(categorical)}
    table = pd.DataFrame(columns)
    first = table.iloc[:, 0]
    labels = (first > 4000 if numeric else first == "b") ^ (rng.random(rows) < 0.05)
    table = table.mask(rng.random(table.shape) < 0.03)
    return table.assign(
        who=[f"P{n}" for n in range(rows)], ill=labels.map({True: "yes", False: "no"})
    )


@pytest.mark.parametrize("numeric, categorical", [(1, 0), (2, 0), (0, 2), (10, 10)])
def test_any_mix_of_columns_reaches_a_score_and_saved_predictions(numeric, categorical, tmp_path):
    table = mixed_table(1000, numeric, categorical)
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = through_the_lesson(tmp_path, "mine.csv")
    assert (len(lesson.numbers), len(lesson.common)) == (numeric, categorical)
    assert lesson.score.accuracy == approx(plain_pipeline_score(lesson), abs=0.04)
    assert lesson.score.accuracy > lesson.score.baseline + 0.1

    new = lesson.test_rows.iloc[:5, ::-1].assign(note=["007", "=1+1", "", "-5", "a, b"])
    new.to_csv(tmp_path / "new.csv", index=False)
    header, *rows = saved_predictions(lesson, tmp_path, "new.csv")
    assert header == [*new, "probability of yes", "predicted"]
    assert [row[-3] for row in rows] == ["007", "'=1+1", "", "-5", "a, b"]
    expected = lesson.model.probability(lesson.test.points[:5])
    assert [float(row[-2]) for row in rows] == approx(expected, abs=1e-4)


def test_new_rows_are_read_as_the_training_rows_were(tmp_path):
    table = mixed_table(400, 2, 1)
    table["c0"] = table["c0"].replace({"a": "0", "b": "1", "c": "2", "d": "3+"})
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = through_the_lesson(tmp_path, "mine.csv")
    form = lesson.new_rows
    (tmp_path / "new.csv").write_text("c0,n0,n1\n1,3000,\n7,5000,\n")
    form.path.value = str(tmp_path / "new.csv")
    expected = lesson.predict(pd.DataFrame({"n0": [3000, 5000], "n1": np.nan, "c0": ["1", "7"]}))
    assert form.result.rows[expected.columns].equals(expected)
    assert "n1 has 2 gaps" in form.status.value and "did not see" in form.status.value
    (tmp_path / "new.csv").write_text("c0,n0\n1,3000\n2,4000\n")
    form.save()
    assert re.search("Not saved.*lacks.*n1", form.saved.value)


def test_a_rare_word_a_gap_and_a_new_word_make_no_prediction_certain(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=800), "port": rng.choice(["S", "C"], 800)})
    table["ok"] = rng.random(800) < 0.2 + 0.6 * (table["x"].abs() > 1)
    table.loc[:7, "port"], table.loc[:7, "ok"] = ["rare", np.nan] * 4, True
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = through_the_lesson(tmp_path, "mine.csv", label="2: ok")
    new = pd.DataFrame({"x": 0.0, "port": ["S", "rare", np.nan, "new"]})
    h = lesson.predict(new).iloc[:, 0]
    assert lesson.degree > 1 and h.max() < 0.7 and h[1] == h[2] == h[3]
    assert "table:    mine.csv" in lesson.printed


def test_copies_of_rows_are_a_question_and_do_not_raise_the_score(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 4)).round(3), columns=[*"abcd"])
    table["ok"] = rng.integers(2, size=60)
    pd.concat([table] * 5, ignore_index=True).to_csv(tmp_path / "mine.csv")
    with pytest.raises(ValueError, match="240 repeats of earlier rows.*Use the repeats menu"):
        through_the_lesson(tmp_path, "mine.csv")
    honest, flattered = (
        through_the_lesson(tmp_path, "mine.csv", repeats=one) for one in (COPIES, SEPARATE)
    )
    assert len(honest.table.labels) == 60
    assert honest.score.accuracy < 0.7 < 0.85 < flattered.score.accuracy


def test_the_example_in_the_text_can_be_typed_in():
    example = re.search(r"might be `(.*?)`", "".join(cell.source for cell in cells_of("10")))[1]
    lesson = Lesson("10", ("mine = []", f"mine = {example}"))
    assert re.search(r"(?s)Gentoo.*flipper_length_mm +NaN.*predicted +female", lesson.printed)


def test_a_mistyped_row_is_named():
    lesson = Lesson("10", ("mine = []", 'mine = ["Gento", 45, 14, 200, 4.7]'))
    assert "did not see, such as 'Gento'" in lesson.printed
    assert re.search("body_mass_g has 1 number outside .* as far as 4.7", lesson.printed)
    with pytest.raises(AssertionError, match="give it values for .*species"):
        Lesson("10", ("mine = []", "mine = [45, 14]"))


def test_a_changed_threshold_reaches_the_saved_predictions(tmp_path):
    lesson = Lesson("10", folder=tmp_path)
    lesson.names["threshold"] = 0.02  # as running that one cell again does
    _, *rows = saved_predictions(lesson, tmp_path, DATA / "penguins_unknown.csv")
    assert any(0.02 < float(h) < 0.5 for *_, h, _ in rows)
    assert all((float(h) >= 0.02) == (name == "female") for *_, h, name in rows)


def test_idle_columns_of_words_do_not_hide_a_circle(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(-1, 1, (600, 2)), columns=["x", "y"])
    table["inside"] = table["x"] ** 2 + table["y"] ** 2 < 0.6
    table["site"], table["day"] = rng.choice([*"abcdef"], 600), rng.choice([*"vwxyz"], 600)
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = through_the_lesson(tmp_path, "mine.csv")
    assert lesson.degree == 2 and lesson.score.accuracy > 0.85


def test_numbers_that_are_only_names_can_be_made_a_category(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"route": rng.choice([52, 4, 17], 300), "rain": rng.random(300)})
    table["late"] = table["route"] == 17
    table.loc[:5, "route"] = np.nan
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = through_the_lesson(tmp_path, "mine.csv", ("codes = []", 'codes = ["route"]'))
    assert lesson.numbers == ["rain"] and lesson.degree == 1
    (tmp_path / "new.csv").write_text("route,rain\n4,0.5\n17,0.5\n52,0.5\n99,0.5\n,0.5\n")
    _, *rows = saved_predictions(lesson, tmp_path, "new.csv")
    assert [row[-1] for row in rows[:3]] == ["False", "True", "False"]
    assert rows[3][-2] == rows[4][-2]


def test_a_column_of_names_alone_is_refused_in_words(tmp_path):
    mixed_table(100, 1, 0).to_csv(tmp_path / "mine.csv", index=False)
    with pytest.raises(AssertionError, match="Every category is rare"):
        through_the_lesson(tmp_path, "mine.csv", features=["1: who"])


def test_the_form_follows_the_drawing():
    lesson = Lesson("10")
    lesson.source.choice.value = "my drawing"
    assert "No points" in lesson.source.status.value
    sketchpad_run_again = lesson.sketchpad(resume=lesson.drawing)
    lesson.names["drawing"] = sketchpad_run_again
    lesson.drawing.add(0, 0)
    assert "Each class needs 8 rows" in lesson.source.status.value


def test_no_figure_of_the_penguins_is_quoted_after_the_chooser():
    text = "\n".join(cell.source for cell in cells_of("10") if cell.cell_type == "markdown")
    after = text.partition("holds for any table")[2].partition("## Check your")[0]
    assert after and not re.search(r"\d%|\d\.\d", re.sub("`.*?`", "", after))


def test_the_titanic_by_the_menus_alone(browser, shared, tmp_path):
    shutil.copy(LESSONS["10"], tmp_path)
    with (
        lab.jupyter_server(tmp_path) as server,
        lab.open_notebook(browser, server, LESSONS["10"].name) as page,
    ):

        def cell(words):
            """Jupyter builds only the cells that are near the window."""
            number = [words in one.source for one in cells_of("10")].index(True)
            page.evaluate(
                "n => (c => c.scrollToItem(c.activeCellIndex = n, 'start'))"
                "(jupyterapp.shell.currentWidget.content)",
                number,
            )
            return page.locator(".jp-CodeCell", has_text=words)

        def shows(where, text):
            expect(where.get_by_text(text)).to_be_visible(timeout=60_000)

        def upload(where, name):
            with page.expect_file_chooser() as chooser:
                where.get_by_role("button", name="Upload").click()
            chooser.value.set_files(shared / "tables" / name)

        form = cell("source = uploader")
        upload(form, "titanic_train.csv")
        shows(form, "Use the label menu")
        form.get_by_role("button", name="the penguins").click()
        shows(form, "Read from penguins_measured.csv")
        upload(form, "titanic_train.csv")  # the same file again
        shows(form, "Use the label menu")
        form.get_by_label("label", exact=True).select_option("1: Survived")
        shows(form, "PassengerId: it only numbers the rows")
        cell("table = source.examples").locator(".cm-content").click()
        lab.command(page, "notebook:run-all-below")
        page.wait_for_timeout(1500)  # for its scroll to the end
        shows(score := cell("score = evaluate"), "of 223 right")
        printed = score.locator(".jp-OutputArea").inner_text()
        assert int(re.search(r"(\d+) of 223 right", printed)[1]) / 223 == approx(0.8, abs=0.04)
        form = cell("new_rows = predictor")
        upload(form, "titanic_test.csv")
        shows(form, "Predicted 418 rows")
        form.get_by_role("button", name="Save predictions").click()
        shows(form, "Saved as")
    saved = pd.read_csv(tmp_path / "results" / "titanic_test-predictions.csv")
    given = pd.read_csv(shared / "tables" / "titanic_test.csv")
    pd.testing.assert_frame_equal(saved[given.columns], given)
    assert np.mean(saved["predicted"] == (saved["Sex"] == "female")) > 0.85
