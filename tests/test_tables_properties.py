"""Seeded tables, saved in many ways. Each gives the clean result, or a question with an answer."""

import csv
import re
from io import StringIO

import numpy as np
import pytest
from openpyxl import Workbook

from coursekit.tables import grid
from helpers.tables import Question, read_table

CLASSES = [("0", "1"), ("-1", "1"), ("1", "2"), ("0.0", "1.0"), ("false", "true"), ("no", "yes")]
CLASSES += [("dog", "cat"), ("rejected", "accepted"), ("not_fraud", "fraud")]
NAMES = {
    "utf-8": ["span", "tail", "größe", "ok"],
    "utf-8-sig": ["密度", "tail", "mass", "ok"],
    "utf-16": ["возраст", "доход", "вес", "класс"],
    "cp1252": ["Höhe", "durée", "größe", "ok"],
    "gbk": ["密度", "含糖率", "重量", "好瓜"],
    "cp932": ["勉強時間", "点数", "年齢", "合否"],
}
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def save_untidily(path, seed):
    """Returns the points, labels and names, the count of lines, and the answer to any question."""
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    def sometimes():
        return rng.random() < 0.15

    count, width, places = pick(8, 30, 520), pick(2, 2, 3), pick(0, 1, 2, 3, 4)
    points = pick(rng.normal, rng.lognormal)(size=(count, width)) * pick(30, 900, 1e5)
    points, labels = points.round(places), pick(np.sort, rng.permutation)(np.arange(count) % 2)
    delimiter, encoding, mark = pick(",", ";", "\t", "|", " ", "xlsx"), pick(*NAMES), pick(".", ",")
    classes, header, spaced = pick(*CLASSES), rng.random() < 0.7, delimiter == " "
    names = [*NAMES[encoding][:width], NAMES[encoding][-1]]
    group, form = pick("", "", ","), pick(*["{}"] * 5, "${}", "{}%")
    digits = FULL_WIDTH if sometimes() and encoding != "cp1252" else {}
    if not places and (delimiter, mark) in [(",", ","), (" ", ","), (";", ".")]:
        group = ""  # or nothing would tell thousands from three decimal places
    typed = delimiter == "xlsx" and not sometimes()

    def write(number):
        text = form.format(f"{number:{group}.{places}f}").translate(digits)
        return number if typed else text.translate(str.maketrans(".,", ",.") if mark == "," else {})

    rows = [
        [*map(write, point), pick(str.lower, str.upper)(classes[label])]
        for point, label in zip(points.tolist(), labels, strict=True)
    ]
    if sometimes():
        rows.insert(
            rng.integers(count),
            [pick("NA", "?", "#NV", "#DIV/0!"), *[write(0)] * (width - 1), classes[0]],
        )
    if sometimes():
        rows.append([*map(write, points.sum(axis=0).tolist()), "NA"])
    rows, at = [names] * header + rows, rng.integers(width + 1)
    rows = [[*row[:at], row[-1], *row[at:-1]] for row in rows]
    if header and (unused := pick(None, None, "{}", "row{}", "{:02}.03.2024", "lot {} of 9")):
        rows = [[unused.format(n) if n else "ID", *row] for n, row in enumerate(rows)]
    if header and sometimes():
        rows.insert(rng.integers(2, count), rows[0])
    if header and sometimes():
        rows.insert(1, ["(cm)"] * len(rows[0]))
    if sometimes() and not spaced:
        rows[header:] = [[*row, ""] for row in rows[header:]]
    if sometimes() and not spaced:
        rows[-2] = [*rows[-2], pick("", "retake")]
    above = pick([], [], ["Results of the survey of spring 2024", ""], ["# by hand, v2"])
    below = ["", "Source: own survey"] if sometimes() else []
    lines = len(rows) + len(list(filter(None, above + below)))
    if sometimes():
        rows.insert(rng.integers(3, count), pick([], [""] * len(rows[0]) * (not spaced)))

    if delimiter == "xlsx":
        book = Workbook()
        for row in [[line] for line in above] + rows + [[line] for line in below]:
            book.active.append(row)
        book.save(path)
    else:
        text, end = StringIO(), pick("\n", "\r\n", "\r")
        quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
        csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
        body = text.getvalue()
        if '"' not in body:
            body = body.replace(delimiter, pick(delimiter, f"{delimiter} ", f" {delimiter} "))
        path.write_bytes((end.join([*above, body]) + end.join(below)).encode(encoding))
    answers = {"decimal": mark} if places == 3 or (group and not places) else {}
    answers |= {"positive": "cat"} if "cat" in classes else {}
    answers |= {"features": "all"} if width > 2 else {}
    answers |= {} if encoding.startswith("utf") else {"encoding": encoding}
    scale = 100 if "%" in form and not typed else 1
    return points / scale, labels, names[:-1] if header else None, lines, answers


def read_answering(path, answers):
    options = {"encoding": answers.get("encoding")}
    while True:
        try:
            return read_table(path, **options)
        except Question as question:
            assert question.argument in answers.keys() - options.keys(), question
            options[question.argument] = answers[question.argument]


@pytest.mark.parametrize("seed", range(400))
def test_an_untidy_table_reads_back_and_every_line_is_counted(tmp_path, seed):
    points, labels, names, lines, answers = save_untidily(tmp_path / "table", seed)
    data = read_answering(tmp_path / "table", answers)
    np.testing.assert_allclose(data.points, points, rtol=1e-14)
    assert np.array_equal(data.labels, labels)
    assert names in (None, list(data.feature_names))
    total, *parts = map(int, re.findall(r"(?:Of|[:;]) (\d+) ", data.origin.splitlines()[-1]))
    assert total == sum(parts) == lines and parts[0] == len(points)


ODD_LINES = ["", ",,", "NA,1,no", "1,2,", "1,2", "1,2,no,", "1,2,no,why", "1,5,2,no", "# note"]
ODD_LINES += ["1.200,2,no", "1,2,no\r1,3,no", ",,\n" * 30, "A note\n" * 30]
ODD_LINES += [
    "1.200,2.5,no",
    "1x,2,no",
    "a,b,c",
    "b,a,c",
    '1,2,"n\no"',
    '1,2,"',
    "inf,2,no",
    "1,2,NO",
]


def outcome(path, rows, delimiter):
    """The distinct rows that are read, and the reasons for leaving lines out. Or the error."""
    path.write_text("\n".join(["Title", "a,b,c", *rows]).replace(",", delimiter))
    try:
        data = read_table(path, label="c", positive="yes")
    except ValueError as error:
        return re.sub(r"[Ll]ine \d+", "", str(error))
    examples = {
        (*point, label) for point, label in zip(data.points.tolist(), data.labels, strict=True)
    }
    return examples, data.feature_names, set(re.findall(r"left out ([^(]*)", data.origin))


@pytest.mark.parametrize("delimiter", ",; ")
@pytest.mark.parametrize("odd", ODD_LINES)
def test_neither_the_length_nor_the_place_of_an_odd_line_matters(
    tmp_path, monkeypatch, odd, delimiter
):
    monkeypatch.setattr(grid, "CELLS_AT_ONCE", 500)  # so that long files take several batches
    usual = [f"{n % 7},{n % 5},{['no', 'yes'][n % 2]}" for n in range(70)]
    outcomes = [
        outcome(tmp_path / "table", [*rows[:at], odd, *rows[at:]], delimiter)
        for rows in (usual, usual * 7, usual * 9)
        for at in (1, 20, len(rows) // 2, len(rows) - 1)
    ]
    assert outcomes == outcomes[:1] * len(outcomes)


@pytest.mark.parametrize("rows", [60, 499, 500, 2000])
def test_a_column_that_is_blank_at_both_ends_is_kept_at_every_length(tmp_path, rows):
    cells = [""] * 15 + [str(n % 9) for n in range(rows - 23)] + [""] * 8
    lines = (f"{n % 7},{cell},{n % 2}\n" for n, cell in enumerate(cells))
    (tmp_path / "table").write_text("a,b,ok\n" + "".join(lines))
    data = read_table(tmp_path / "table", features="all")
    assert (data.feature_names, len(data)) == (("a", "b"), rows - 23)


@pytest.mark.parametrize("rows", [400, 600])
def test_thousands_in_the_middle_rows_are_a_question_at_every_length(tmp_path, rows):
    cells = [str(100 + n % 800) for n in range(rows)]
    cells[200:202] = "1.000", "2.000"
    (tmp_path / "table").write_text("".join(f"{c};{n % 7};{n % 2}\n" for n, c in enumerate(cells)))
    with pytest.raises(Question, match="decimal mark"):
        read_table(tmp_path / "table")
