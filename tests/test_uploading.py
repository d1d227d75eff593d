"""The uploader, by its widgets."""

from datetime import UTC, datetime

import pandas as pd
import pytest

from helpers.explorers.drawing import sketchpad
from helpers.explorers.uploading import predictor, uploader
from helpers.paths import DATA
from tests.test_tables import BODY, POINTS, SHEET, saved, workbook

PENGUINS = DATA / "penguins_table.csv"


def upload(form, content):
    file = {"name": "<i>.csv", "type": "", "size": len(content), "content": memoryview(content)}
    form.button.value = [file | {"last_modified": datetime.now(UTC)}]


def answer(form, argument, choice):
    """Use the menu that the message names, which must be the one marked."""
    with pytest.raises(ValueError, match=f"Use the {argument} menu"):
        _ = form.dataset
    assert [name for name, menu in form.menus.items() if "orange" in menu.layout.border_left] == [
        argument
    ]
    assert form.menus[argument].layout.display != "none"
    form.menus[argument].label = choice


def test_three_classes_are_settled_by_the_menus_and_survive_a_rerun():
    form = uploader()
    upload(form, PENGUINS.read_bytes())
    assert "Torgersen" in form.preview.value
    answer(form, "label", "0: species")
    answer(form, "positive", "Chinstrap")
    assert (len(uploader(resume=form).dataset), form.dataset.labels.sum()) == (342, 68)
    assert "not Chinstrap" in form.preview.value and "Torgersen" not in form.preview.value
    form.menus["label"].label = "1: island"
    answer(form, "positive", "Dream")
    assert form.dataset.class_names[1] == "Dream"


def test_a_label_found_unaided_still_offers_its_classes():
    form = uploader()
    upload(form, b"a,b,c\n1,2,cat\n3,4,dog\n5,6,dog\n")
    answer(form, "positive", "cat")
    assert form.dataset.labels.tolist() == [1, 0, 0]


def test_sheet_features_and_decimal_mark():
    form = uploader()
    wide = [["a", "b", "c", "ok"], ["1.200", 2, 3, 0], ["850", 5, 6, 1], ["2.400", 8, 4, 0]]
    upload(form, saved(workbook(Notes=[["About"]], Small=SHEET, Wide=wide)))
    answer(form, "sheet", "Wide")
    answer(form, "features", ["(all numeric)"])
    answer(form, "decimal", "comma: 1,5")
    assert form.dataset.points[0].tolist() == [1200, 2, 3] and "1200" in form.preview.value
    form.menus["features"].label = ["0: a", "2: c"]
    assert form.dataset.feature_names == ("a", "c")
    form.menus["sheet"].label = "Small"
    assert form.dataset.points.tolist() == POINTS


def test_a_wrong_encoding_can_be_put_right():
    form = uploader()
    upload(form, f"возраст,доход,класс\n{BODY}".encode("cp1251"))
    form.menus["encoding"].label = "utf-8"
    answer(form, "encoding", "cp1251")
    assert form.dataset.feature_names == ("возраст", "доход")


def test_a_new_file_starts_afresh_and_its_text_stays_text():
    form = uploader()
    upload(form, PENGUINS.read_bytes())
    answer(form, "label", "0: species")
    upload(form, b"<img src=x>,b,c\n1,2,<b>\n3,4,no\n5,6,no\n")
    assert form.dataset.class_names == ("no", "<b>")
    assert not any(tag in form.preview.value + form.status.value for tag in ("<img", "<b>", "<i>"))
    upload(form, b"")
    with pytest.raises(ValueError, match="empty"):
        _ = form.dataset
    assert not form.preview.value


def test_offers_a_path_and_an_upload_take_turns(chips, tmp_path):
    form = uploader(offers={"the chips": chips, "a drawing": lambda: chips.subset([0])})
    assert form.dataset.points.tolist() == chips.points.tolist()
    form.choice.value = "my file"
    with pytest.raises(ValueError, match="No file"):
        _ = form.dataset
    form.choice.value = "a drawing"
    offers = {"the chips": chips, "a drawing": lambda: chips.subset([0, 1])}
    assert len(uploader(resume=form, offers=offers).dataset) == 2

    path = tmp_path / "my marks.csv"
    path.write_text(BODY)
    form.path.value = f'"{path}"'
    assert len(form.dataset) == 4
    path.write_text(BODY * 2)
    assert len(uploader(resume=form, offers=offers).dataset) == 8
    upload(form, BODY.encode() * 3)
    assert (len(form.dataset), form.path.value) == (12, "")


def test_enter_reads_a_corrected_file_again(tmp_path):
    (path := tmp_path / "marks.csv").write_text(f"a,b,c\n{BODY}8,1x,0\n")
    form = uploader()
    form.path.value = str(path)
    assert "is not a number" in form.status.value
    path.write_text(f"a,b,c\n{BODY}8,1,0\n")
    form.path._handle_custom_msg({"event": "submit"}, [])
    assert "5 used" in form.status.value


def test_too_few_rows_are_named_at_the_chooser():
    form = uploader(offers={"a drawing": lambda: sketchpad().dataset}, least=8)
    assert "No points have been drawn" in form.status.value
    upload(form, f"a,b,c\n{BODY * 2}8,1,0\n".encode())
    assert "Each class needs 8 rows" in form.status.value


def test_a_summary_at_the_foot_is_settled_by_a_menu():
    form = uploader()
    upload(form, b"who,a,b,c\nA,1,2,0\nB,3,4,1\nC,5,7,0\nD,6,9,1\nMax,6,9,1\n")
    answer(form, "footer", "1")
    assert form.dataset.points.tolist() == POINTS


def test_the_same_file_can_be_uploaded_again_after_another_choice(chips):
    form = uploader(offers={"the chips": chips})
    upload(form, BODY.encode())
    same = form.button.value
    form.choice.value = "the chips"
    form.choice.value = "my file"
    assert len(form.dataset) == 4  # it is not forgotten
    form.choice.value = "the chips"
    form.button.value = same
    assert len(form.dataset) == 4


def test_new_rows_take_the_capitals_of_the_known_ones_unless_those_matter():
    like = pd.DataFrame({"sex": ["male", "female"], "gene": ["AA", "Aa"], "age": [0.5, 80]})
    form = predictor(lambda rows: rows.add_prefix("read "), like)
    upload(form, b"sex,gene,age\nMALE,Aa,-999\nFemale,aa,81\n,AA,80\n")
    rows, said = form.result.rows, str(form.result)
    assert rows["sex"].tolist() == ["MALE", "Female", ""]
    assert rows["read sex"].tolist()[:2] == ["male", "female"]
    assert rows["read gene"].tolist() == ["Aa", "aa", "AA"]
    assert "gene has 1 word that training did not see" in said and "sex has 1 gap" in said
    assert "age has 2 numbers outside the training range of 0.5 to 80, as far as -999." in said
