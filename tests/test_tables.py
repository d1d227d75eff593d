"""Particular files, each with its right result."""

import re
from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from coursekit.tables import questions
from coursekit.tables.questions import MAX_FILE_BYTES
from coursekit.tables.text import ENCODINGS
from helpers.tables import Question, read_frame, read_table

BODY = "1,2,0\n3,4,1\n5,7,0\n6,9,1\n"
POINTS = [[1, 2], [3, 4], [5, 7], [6, 9]]
SHEET = [["a", "b", "c"], *([*point, n % 2] for n, point in enumerate(POINTS))]
ARFF = "@relation kites\n@attribute a numeric\n@attribute b real\n@attribute c {0,1}\n@data\n"


@pytest.fixture
def read(tmp_path):
    def read_content(content, **options):
        if isinstance(content, Workbook):
            content = saved(content)
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_content


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()


def with_note(*notes):
    return "".join(f"{row},{note}\n" for row, note in zip(BODY.split(), notes, strict=True))


@pytest.mark.parametrize(
    "text, left_out",
    [
        ("a,b,c\n" + with_note("", "", "", ""), None),
        ("a,b,c,\n" + with_note("", "", "", ""), None),
        ("id,a,b,c\n" + "".join(f"{n},{row},\n" for n, row in enumerate(BODY.split())), None),
        ("a,b,c\n" + BODY.replace("7,0", "7,0,"), None),
        ("a,b,c\n" + BODY.replace("2,0", "2,0,retake"), None),
        ("a,b,c\n" + with_note("", "retake", "", ""), None),
        ("a,b,c,note\n" + BODY.replace("4,1", "4,1,odd"), None),
        ("a,b,c,note\n" + with_note("new", '"', "old", '"'), None),
        ("a,b,c,note\n" + with_note("new", '"', '"', "old"), None),
        ("a,b,c,note\n" + with_note("new", '"two\nlines, 2"', "old", '5" disc'), None),
        ("a,b,c,day\n" + with_note(*(f"0{n}.03.2024" for n in range(1, 5))), None),
        ("a,b,c,grade\n" + with_note("average", "good", "average", "poor"), None),
        (",a,b,c\n7,1,2,0\n3,3,4,1\n9,5,7,0\n4,6,9,1\n", None),
        ('"a" "b" "c"\n"1" 1 2 0\n"2" 3 4 1\n"3" 5 7 0\n"7" 6 9 1\n', None),
        ("a\tb\tc\n1\t\t2\t0\n3\t4\t1\n5\t7\t\t0\n6\t9\t1\n", None),
        (f'sep=;\nA 5" title;;\na;b;c\n{BODY.replace(",", ";")}', None),
        (f"Marks, by hand, in spring\na,b,c\n{BODY}", None),
        (f"{'A long preamble' + chr(10)}" * 200 + f"a,b,c\n{BODY}", None),
        (f"a,b,c\n{BODY}".replace("\n", "\r\r\n"), None),
        pytest.param(f"a,b,c\n{BODY}" + ",,\n" * 2000, None, id="many empty rows"),
        pytest.param("a,b,c\n" + with_note("", "", "", "x" * 200_000), None, id="a very long note"),
        ("% a note\n" * 150 + ARFF + BODY, None),
        (ARFF + BODY + "?,1,0\n", "for lacking 'a' (line 10)"),
        ("# a b c\n1 2 0\n# halfway\n3 4 1\n5 7 0\n6 9 1\n", "as comments (line 3)"),
        (f"a,b,c\n#8,8,1\n{BODY}", "as comments (line 2)"),
        (f"a,b,c\n#NV,3,1\n{BODY}", "for lacking 'a' (line 2)"),
        (f"a,b,c\n{BODY}#DIV/0!,3,1\n3,k.A.,1\ninf,1,0\n", "for lacking 'a' (lines 6, 8)"),
        (f"a,b,c\n\n,,\n8,8,\n{BODY}8,8,NA\n", "for lacking a label (lines 4, 9)"),
        (f"a b c\n1 0\n{BODY.replace(',', ' ')}", "for not having 3 cells (line 2)"),
        (f"a,b,c\n(h),(points),(yes/no)\n{BODY}", "for holding no number (line 2)"),
        (f"a,b,c\nyears,kg,yes/no\n{BODY}", "for holding no number (line 2)"),
        (f"a,b,c\n{BODY}\nSource: own survey, Bonn, May\n", "for holding no number (line 7)"),
        ("a,b,c\n" + BODY.replace("5,", "\nField two\na,b,c\n5,"), "no number (lines 5, 6)"),
        ("a,b,c,grade\n" + with_note("good", "average", "poor", "good"), None),
        ("a,b,c,note\n" + with_note("new", "resit total", "old", "late"), None),
        ("a,b,c,who\n" + with_note("Max", "B", "Min", "D"), None),
        ("a,b,c,who\n" + with_note(*"ABCD") + "15,22,,Total\n", "for lacking a label (line 6)"),
        (f"a,b,c\n{BODY}8,8,#N/D\n8,8,.\n8,8,-\n8,8,-\n", "for lacking a label (lines 6, 7, 8, 9)"),
        (f"Exam results,2024,Group B\na,b,c\n{BODY}", None),
    ],
)
def test_untidy_files_give_the_clean_result(read, text, left_out):
    data = read(text)
    assert (data.points.tolist(), data.labels.tolist()) == (POINTS, [0, 1, 0, 1])
    assert data.feature_names == ("a", "b")
    assert left_out in data.origin if left_out else "left out" not in data.origin


@pytest.mark.parametrize(
    "header, names",
    [
        ("", ("column 0", "column 1")),
        ("A title\n# made, by hand\n", ("column 0", "column 1")),
        ('"hours\n(h)",score,ok\n', ("hours (h)", "score")),
        ("0,1,2\n", ("0", "1")),
        ("2019,2020,class\n", ("2019", "2020")),
        ("size,size,result\nspan,tail,ok\n", ("span", "tail")),
    ],
)
def test_headers(read, header, names):
    data = read(header + BODY * 2)
    assert (data.feature_names, len(data)) == (names, 8)


def test_a_trailing_comma_on_the_first_of_many_rows_shifts_nothing(read):
    assert read("a,b,c\n8,8,1,\n" + BODY * 200).points[:2].tolist() == [[8, 8], [1, 2]]


def test_the_last_column_is_the_last_that_holds_anything(read):
    assert read("a,b,c,\n" + with_note("", "", "", ""), label=-1).points.tolist() == POINTS


def test_names_with_spaces_over_aligned_columns(read):
    data = read("hours studied   final score  ok\n" + BODY.replace(",", "     "))
    assert data.feature_names == ("hours studied", "final score")


@pytest.mark.parametrize(
    "cells, values",
    [
        ("45% 7.5% 0%", [0.45, 0.075, 0]),
        ("$1,200.50 -$3 $-4", [1200.5, -3, -4]),
        ("1.200,50_€ −3,5_€ 4_€", [1200.5, -3.5, 4]),
        ("１２．５ －３ ４", [12.5, -3, 4]),
        ("1_234,5 2_345 ,5", [1234.5, 2345, 0.5]),
        ("1'234.5 1e3 5.", [1234.5, 1000, 5]),
        ("12,34,567 1,500 2", [1234567, 1500, 2]),
        ("1,234 2,345 3,456", [1.234, 2.345, 3.456]),
        ("$1.50 $- $2.25", [1.5, 0, 2.25]),
        ("1.200 0.125 3", [1.2, 0.125, 3]),
    ],
)
def test_the_number_grammar(read, cells, values):
    rows = [f"{cell};{n % 2}".replace("_", "\xa0") for n, cell in enumerate(cells.split())]
    assert read("\n".join(["\ufeffa;ok", *rows])).points[:, 0].tolist() == values


def test_only_the_chosen_columns_decide_the_decimal_mark(read):
    text = "rent;pay;rate;ok\n850;2.400;0.5;0\n1.200;3.900;1.25;1\n990;2.750;3.5;0\n"
    with pytest.raises(Question, match="decimal mark"):
        read(text, features=["rent", "pay"])
    assert read(text, features=["rent", "pay"], decimal=",").points[1].tolist() == [1200, 3900]
    assert read(text, features=["pay", "rate"]).points[1].tolist() == [3.9, 1.25]


@pytest.mark.parametrize(
    "zero, one",
    [
        *[("-1", "1"), ("9", "10"), ("FALSE", "TRUE"), ("no", "maybe"), ("-", "+"), ("否", "是")],
        *[("not_fraud", "fraud"), ("denied", "approved"), ("ineligible", "eligible")],
        *[("阴性", "阳性"), ("not rejected", "rejected"), ("benign", "malignant")],
    ],
)
def test_plain_pairs_need_no_positive(read, zero, one):
    for first, second in [(zero, one), (one, zero)]:
        assert read(f"\ufeffa,b,c\n1,2,{first}\n3,4,{second}\n5,7,{first}").class_names == (
            zero,
            one,
        )


def test_one_class_against_the_rest_names_the_rest(read):
    data = read("a,b,c\n1,2,x\n3,4,é\n5,7,z\n8,1,E\u0301\n", label=-1, positive="É")
    assert (data.labels.tolist(), data.class_names) == ([0, 1, 0, 1], ("not é", "é"))
    assert "'c' holds 'x', 'é', 'z'" in data.origin


def test_a_total_is_not_put_in_class_0(read):
    text = "name,a,b,ok\nA,1,2,0\nB,2,3,1\nC,3,5,0\nD,4,6,1\nTotal,10,16,2\nMean,2.5,4,0.5"
    data = read(text, label="ok", positive=1)
    assert (len(data), data.class_names) == (4, ("0", "1"))


@pytest.mark.parametrize("stray", ["l", "0.5", "unknown"])
def test_a_stray_label_beside_two_classes_is_not_put_in_class_0(read, stray):
    data = read(f"a,b,c\n{BODY}8,8,{stray}\n", label="c", positive=1)
    assert (data.points.tolist(), data.class_names) == (POINTS, ("0", "1"))
    assert "a label that no other row has (line 6)" in data.origin
    assert read(f"a,b,c\n{BODY}8,8,{stray}\n", label="c", positive=stray).labels.sum() == 1


@pytest.mark.parametrize(
    "foot, rows",
    [("1,2,0,Min\n6,9,1,Max", 2), ("3.75,5.5,1,Class average", 1), ("15,22,1,Total\n2,3,,SD", 2)],
)
def test_a_summary_at_the_foot_that_has_a_class_is_a_question(read, foot, rows):
    text = "a,b,c,who\n" + with_note(*"ABCD") + foot
    with pytest.raises(Question, match="Line 6, .* may be a summary") as raised:
        read(text)
    assert (raised.value.argument, raised.value.choices) == ("footer", [rows, 0])
    assert read(text, footer=rows).points.tolist() == POINTS
    assert len(read(text, footer=0)) > 4


def test_ordinary_rows_are_never_totals(read):
    rng = np.random.default_rng(0)
    counts, words = rng.poisson(0.2, (2000, 2)), rng.choice(["poor", "average", "good"], 2000)
    rows = (
        f"{a},{b},{word},{n % 2}\n"
        for n, ((a, b), word) in enumerate(zip(counts, words, strict=True))
    )
    assert len(read("a,b,grade,ok\n" + "".join(rows), label="ok")) == 2000


@pytest.mark.parametrize("name", ["", "RowNumber", "customerid", "S.No", "Kunde"])
@pytest.mark.parametrize("order", [np.arange(30), np.random.default_rng(0).permutation(30) + 1])
def test_a_column_that_numbers_the_rows_is_known_by_its_values(read, name, order):
    text = f"{name},x,ok\n" + "".join(f"{n},{n * 7 % 11},{int(n > 15)}\n" for n in order)
    data = read(text, features="all" if name else None)
    assert data.feature_names == ("x",) and "only numbers the rows" in data.origin
    assert len(read(text, features=[0, 1]).feature_names) == 2


def test_every_column_is_used_with_its_range_or_passed_over_with_the_reason(read):
    data = read(
        "User ID,CO,NO,NO2,member,booking,shift,lab,weight,ok\n"
        "70,1,5,2,True,40112,day,4.1,71,0\n"
        "12,4,3,4,FALSE,KX 208,night,6.3,-999,1\n"
        "55,3,8,1,true,51920,day,,64,0\n"
        "31,9,,9,False,40558,day,,80,1\n",
        features="all",
        label="ok",
    )
    assert data.feature_names == ("CO", "NO", "NO2", "member", "lab", "weight")
    assert data.points[:, 3].tolist() == [1, 0]
    for line in [
        "weight: from -999 to 71",
        "User ID: its name says that it is an ID",
        "booking: it mixes numbers and text (Line 3: 'KX 208')",
        "shift: it holds words",
        "2 left out for lacking 'lab' (lines 4, 5)",
    ]:
        assert line in data.origin


def test_the_whole_table_as_a_frame(tmp_path):
    (tmp_path / "t.csv").write_text(
        "Survey\nname;age;paid;town;town;ok\n"
        "Ann;31;1,5 €;Bonn;a;True\nBo;;2 €;NA;b;False\nCy;absent;;Bonn;;\nDi;40;3,25 €;Köln;c;True",
        "utf-8",
    )
    frame, nan = read_frame(tmp_path / "t.csv"), np.nan
    expected = {
        "name": ["Ann", "Bo", "Cy", "Di"],
        "age": [31, nan, nan, 40],
        "paid": [1.5, 2, nan, 3.25],
        "town": ["Bonn", nan, "Bonn", "Köln"],
        "town (2)": ["a", "b", nan, "c"],
        "ok": [1, 0, nan, 1],
    }
    pd.testing.assert_frame_equal(frame, pd.DataFrame(expected), check_dtype=False)
    assert "age: from 31 to 40; 2 gaps (Line 5: 'absent' counts as one)" in frame.attrs["origin"]


def test_a_table_of_words_alone(tmp_path):
    (tmp_path / "t.csv").write_text("A title\ncap;smell;safe\nflat;none;yes\nbell;?;no\n")
    assert read_frame(tmp_path / "t.csv").fillna("").to_numpy().tolist() == [
        ["flat", "none", "yes"],
        ["bell", "", "no"],
    ]


@pytest.mark.parametrize("name", ["titanic_train.csv", "titanic_test.csv"])
def test_a_real_table_is_read_as_pandas_reads_it(shared, name):
    theirs = pd.read_csv(shared / "tables" / name)
    theirs["Name"] = theirs["Name"].str.split().str.join(" ")
    ours = read_frame(shared / "tables" / name)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, check_column_type=False)


@pytest.mark.parametrize(
    "declarations, rows",
    [
        ("a real [0.5, 9.0]|b integer [1, 9]|c {0, 1}\n@inputs a, b", BODY.replace(",", ", ")),
        ("a\tnumeric|b\tnumeric|c\t{0,1}", BODY.replace(",", "\t")),
        ('"a" real|\'b\' real|c{0,1}|day date "yyyy-MM-dd"', with_note(*['"2024-03-01"'] * 4)),
        ("a real|b real|c {0,1}|note string", with_note("'x, y'", "?", "'z'", "w") + "% end"),
    ],
)
def test_arff_as_it_is_really_written(read, declarations, rows):
    attributes = "".join(f"@attribute {one}\n" for one in declarations.split("|"))
    data = read(f"@relation kites\n{attributes}@DATA\n{rows}", label="c")
    assert (data.feature_names, data.points.tolist()) == (("a", "b"), POINTS)


def test_summaries_beside_the_table_are_passed_over(read):
    book = workbook(Data=[*SHEET, *SHEET[1:]])
    for cell, value in {"I2": "mean", "J2": 3.75, "I3": "count", "J3": 8}.items():
        book["Data"][cell] = value
    for features in (None, "all"):
        assert read(book, features=features).points.tolist() == POINTS * 2


def test_a_far_cell_is_never_stored(read):
    book = workbook(Notes=[["About"]], Data=SHEET)
    book["Notes"]["CQ1048576"] = "stray"
    assert read(book).points.tolist() == POINTS
    with pytest.raises(ValueError, match="'Notes' has a stray cell as far as CQ1048576"):
        read(book, sheet="Notes")


def test_any_number_of_features(read):
    text = "id,a,b,c,flat,name,ok\n1,1,2,3,7,x,0\n2,4,5,6,7,y,1\n3,7,8,2,7,z,0\n"
    assert read(text, features="all").feature_names == ("a", "b", "c", "flat")
    assert read(text, features=["C", 1, "b"]).points[0].tolist() == [3, 1, 2]
    assert read(text, features=np.array([2])).points.tolist() == [[2], [5], [8]]


TYPO = "s,a,b,c\n" + "m,1,2,no\nf,3,4,ok\nf,5,6,no\nm,7,8,ok\n" * 3 + "m,9,9,ko"


@pytest.mark.parametrize(
    "content, options, argument, choices",
    [
        ("n,a,b,c\n11,2,45%,0\n17,5,80%,1\n13,3,55%,0\n", {}, "features", ["n", "a", "b"]),
        ("id,b,c\n1,2,0\n2,4,1\n3,7,1\n", {}, "features", ["id", "b"]),
        (f"a,a,c\n{BODY}", {"features": ["a", 1]}, "features", [0, 1]),
        ("a,b,c,d\n1,2,x,0\n4,5,y,1\n7,8,x,1\n", {}, "label", ["c", "d"]),
        (TYPO, {}, "label", ["s", "c"]),
        (f"a,b,c\n{BODY}", {"label": "z"}, "label", ["a", "b", "c"]),
        ("a,b,c\n1,2,cat\n3,4,dog\n5,7,cat\n", {}, "positive", ["cat", "dog"]),
        ("a,b,c\n1,2,x\n3,4,y\n5,7,z\n", {"label": "c"}, "positive", ["x", "y", "z"]),
        (f"a,b,c\n{BODY}", {"positive": "yes"}, "positive", ["0", "1"]),
        ("a,b,c\n850,2,0\n1.200,4,1\n990,7,1\n", {}, "decimal", [".", ","]),
        ("a\tb\tc\n1.850\t2\t0\n1.200\t4\t1\n2.990\t7\t1\n", {}, "decimal", [".", ","]),
        ("a;b;c\n$39,000;2;0\n$51,000;4;1\n$27,500;7;1\n", {}, "decimal", [".", ","]),
        ('a,b,c\n"1,500",2,0\n3,4,1\n5,7,1\n', {}, "decimal", [".", ","]),
        (f"é,b,c\n{BODY}".encode("cp1252"), {"encoding": "utf-8"}, "encoding", ENCODINGS),
        (workbook(Old=SHEET, New=SHEET), {}, "sheet", ["Old", "New"]),
        (workbook(Only=SHEET), {"sheet": "Other"}, "sheet", ["Only"]),
    ],
)
def test_questions_carry_their_argument_and_choices(read, content, options, argument, choices):
    with pytest.raises(Question, match=f"Pass {argument}=") as raised:
        read(content, **options)
    assert (raised.value.argument, raised.value.choices) == (argument, choices)


@pytest.mark.parametrize(
    "content, options, cause",
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        ("a,b,c\n", {}, "no rows"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj\n", {}, "neither a table in text nor a workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe", {}, "neither a table"),
        (b"\xd0\xcf\x11\xe0 cut off", {}, "damaged"),
        (saved(workbook(Data=SHEET))[:3000], {}, "damaged"),
        (ARFF + "{0 1, 2 1}\n", {}, "Line 6 is in ARFF's sparse form"),
        (f"{BODY}\nSouth\na,b,c\n{BODY}", {}, "Line 7 looks like a header, but has rows"),
        ("a,b,c\n1,day,0\n4,night,1\n", {"features": ["a", "b"]}, "'b' holds words.*lesson 10"),
        ("a,b,c\n1,2,1\n3,4,1\n5,7,1\n", {"label": "c"}, "needs two classes"),
        ("a,b,c\n1,2,0\n1,4,1\n1,7,1\n", {}, "'a' is constant"),
        (f"Title\n\na,b,c\n{BODY}\n8,1x,0\n", {}, "Line 9: '1x' in 'b' is not a number"),
        (f"a,b,c\n{BODY}8 kg,2 cm,0\n", {}, "Line 6: '8 kg'"),
        (f"1x,2,0\n{BODY}", {}, "Line 1: '1x'"),
        (f'a,b,c\n{BODY}"1,2,0\n', {}, "Line 6: '\"1'"),
        ("a;b;c\n1.5;2.5;0\n3,5;4;1\n5;7;1\n", {}, "Line 3: '3,5'"),
        (f"a,b,c\n{BODY}1,5,2,0\n", {}, "Line 6 has 4 cells"),
        (f"a,b,c\n{BODY}b,a,c\n{BODY}", {}, "Line 6 is a second header"),
        ("a,b,c\n5%,2,0\n60,4,1\n7%,7,1\n", {}, "'a' mixes the units"),
        ("a,b,c\n$5,2,0\n£6,4,1\n$7,7,1\n", {}, "'a' mixes the units"),
        (f"a,b,c\n{BODY}", {"features": "ab"}, "list of columns"),
        (f"a,b,c\n{BODY}", {"features": 1.5}, "list of columns"),
        (f"a,b,c\n{BODY}", {"features": [0, 2], "label": 2}, "different columns"),
        (f"a,b,c\n{BODY}", {"decimal": ";"}, "not a decimal mark"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_bad_files_name_the_cause(read, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, **options)


HEADERS = {
    "密度,含糖率,好瓜": "gbk",
    "年齡,收入,購買": "big5",
    "나이,소득,구매": "cp949",
    "возраст,доход,класс": "cp1251",
    "długość,szerokość,wynik": "cp1250",
    "yaş,gelir,satın aldı": "cp1254",
    "Größe,Gewicht,ok": "utf-16-le",
}
FAINT = {
    "Höhe,Länge,ok": "cp1252",
    "température,durée,état": "cp1252",
    "勉強時間,点数,合否": "cp932",
}


@pytest.mark.parametrize("header, encoding", HEADERS.items())
def test_the_encoding_is_found_and_named(read, encoding, header):
    content = f"{header}\n{BODY}".encode(encoding)
    data = read(content)
    assert list(data.feature_names) == header.split(",")[:2]
    assert content.decode(re.search(r"encoding ([\w-]+)", data.origin)[1]).startswith(header)


@pytest.mark.parametrize("repeats", [1, 5, 25, 1000])
@pytest.mark.parametrize("header, encoding", (HEADERS | FAINT).items())
def test_where_digits_drown_the_letters_it_asks_and_does_not_garble(
    read, encoding, header, repeats
):
    content = f"{header}\n{BODY * repeats}".encode(encoding)
    try:
        data = read(content)
    except Question as question:
        assert question.argument == "encoding" and encoding in question.choices
        data = read(content, encoding=encoding)
    assert list(data.feature_names) == header.split(",")[:2]


def test_an_accent_far_down_the_file(read):
    assert len(read(f"a,b,c,name\n{BODY * 10_000}8,8,1,Zoé Lefèvre\n")) == 40_001


def test_an_encoding_can_be_named(read):
    data = read(f"возраст,доход,класс\n{BODY}".encode("cp1251"), encoding="cp1251")
    assert data.feature_names == ("возраст", "доход")


def test_a_workbook_keeps_its_cells_typed(read):
    rows = [[1.234, 2.345, False, "2,5", date(2024, 3, 1)], [3.456, 1 / 3, True], [5, "#N/A", True]]
    data = read(workbook(Data=[[], ["x", "y", "ok", "note", "day"], *rows]), features=["x", "y"])
    np.testing.assert_allclose(data.points, [[1.234, 2.345], [3.456, 1 / 3]], rtol=1e-15)
    assert data.labels.tolist() == [0, 1] and "lacking 'y' (line 5)" in data.origin


def test_a_number_typed_as_text_may_be_padded(read):
    assert read(workbook(Data=[*SHEET, [" 2.5", "3 ", 1]])).points[-1].tolist() == [2.5, 3]


@pytest.mark.parametrize("top, left", [(1, 1), (3, 2)])
def test_a_cell_merged_downwards_holds_for_each_of_its_rows(read, top, left):
    book = workbook(
        Data=[["Kites"], SHEET[0], *([*point, n // 2] for n, point in enumerate(POINTS))]
    )
    book["Data"].move_range("A1:C6", top - 1, left - 1)
    for row, column, down, across in [(0, 0, 0, 2), (2, 2, 1, 0), (4, 2, 1, 0)]:
        corners = top + row, left + column, top + row + down, left + column + across
        book["Data"].merge_cells(None, *corners)
    data = read(book)
    assert (data.points.tolist(), data.labels.tolist()) == (POINTS, [0, 0, 1, 1])


def test_notes_hidden_sheets_and_far_formatting_are_passed_over(read):
    book = workbook(Notes=[["version", "date", "state"], [2, "March"]], Old=SHEET[:4], Data=SHEET)
    book["Old"].sheet_state = "hidden"
    book["Data"]["XFD1048576"].font = Font(bold=True)
    data = read(book)
    assert data.points.tolist() == POINTS and "sheet 'Data'" in data.origin
    assert len(read(book, sheet="Old")) == 3


def test_an_old_excel_workbook():
    data = read_table(Path(__file__).with_name("synthetic.xls"))  # SHEET, saved by LibreOffice
    assert (data.feature_names, data.points.tolist()) == (("a", "b"), POINTS)


def test_an_open_document_sheet(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = (
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in SHEET[1:]
    )
    with ZipFile(content := BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<table:table table:name="A">{"".join(rows)}</table:table>')
    assert read(content.getvalue()).points.tolist() == POINTS


@pytest.mark.parametrize(
    "name, options, rows, ones",
    [
        ("testSet.txt", {}, 100, 53),
        ("ds1_b.csv", {}, 100, 55),
        ("watermelon3_0_Ch.csv", {"label": "好瓜"}, 17, 8),
        ("Social_Network_Ads.csv", {"label": "Purchased"}, 400, 143),
        ("crabs.csv", {"features": ["FL", "RW"], "label": "sex", "positive": "M"}, 200, 100),
    ],
)
def test_real_files(shared, name, options, rows, ones):
    data = read_table(shared / "tables" / name, **options)
    assert (len(data), data.labels.sum()) == (rows, ones)
    assert name != "crabs.csv" or list(data.points[0]) == [8.1, 6.7]


def test_points_drawn_in_the_first_release_open_whole(read):
    data = read("\ufeffx₁,x₂,label\r\n1.004,-1.025,0\r\n-0.0,1.0,1\r\n0.25,1.125,1\r\n")
    assert data.points.tolist() == [[1.004, -1.025], [0, 1], [0.25, 1.125]]


def test_limits(read, tmp_path):
    assert len(read(BODY * 250_000)) == 1_000_000
    for repeats in (250_001, 600_000):
        with pytest.raises(ValueError, match="limit.* 1,000,000"):
            read(BODY * repeats)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_table(tmp_path / "huge.csv")


def test_a_workbook_is_measured_unpacked(read, monkeypatch):
    monkeypatch.setattr(questions, "MAX_FILE_BYTES", 10_000)
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as book:
        book.writestr("sheet.xml", "0" * 20_000)
    with pytest.raises(ValueError, match="limit"):
        read(content.getvalue())
