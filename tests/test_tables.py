import csv
from io import StringIO

import numpy as np
import pytest
from openpyxl import Workbook

from helpers.inputs import MAX_FILE_BYTES
from helpers.tables import read_table

SPELLINGS = [
    *[("0", "1"), ("-1", "1"), ("1", "2"), ("0.0", "1.0")],
    *[("false", "true"), ("no", "yes"), ("cat", "dog"), ("rejected", "accepted")],
]


@pytest.fixture
def read(tmp_path):
    def read_text(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_text


@pytest.mark.parametrize("seed", range(400))
def test_a_table_in_any_dialect_reads_back(read, tmp_path, seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    count = pick(8, 30, 400)
    points = (rng.normal(size=(count, 2)) * pick(1, 100, 1e5)).round(pick(1, 2, 4))
    labels = pick(np.sort, rng.permutation)(np.arange(count) % 2)
    delimiter, encoding = (
        pick(",", ";", "\t", " ", "xlsx"),
        pick("utf-8", "utf-8-sig", "utf-16", "gbk", "cp1252"),
    )
    names = {"gbk": ["密度", "含糖率", "好瓜"], "cp1252": ["température", "durée", "état"]}.get(
        encoding, ["a", "b", "c"]
    )
    words, comma, header, at = pick(*SPELLINGS), pick(False, True), pick(False, True), pick(0, 1, 2)
    rows = [names] * header + [
        [
            *(repr(x).replace(".", "," if comma else ".") for x in point),
            pick(str.lower, str.upper, str.title)(words[label]),
        ]
        for point, label in zip(points.tolist(), labels, strict=True)
    ]
    rows = [[*row[:at], row[2], *row[at:2]] for row in rows]
    if row_name := pick(None, None, "{}", "row{}"):
        rows = [[row_name.format(number + 1 - header), *row] for number, row in enumerate(rows)]
        rows[0][0] = "ID" if header else rows[0][0]
    rows.insert(rng.integers(2, count), pick([], [""] * len(rows[0]) * (delimiter != " ")))
    above = pick([], ["Results of the survey of spring 2024", ""], ["# exported, by hand", "# v2"])

    if delimiter == "xlsx":
        book = Workbook()
        for row in [[line] for line in above] + rows:
            book.active.append(row)
        book.save(tmp_path / "table.xlsx")
        data = read_table(tmp_path / "table.xlsx")
    else:
        text, end = StringIO(), pick("\n", "\r\n", "\r")
        text.writelines(line + end for line in above)
        quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
        csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
        content = text.getvalue()
        if '"' not in content:
            content = content.replace(delimiter, pick(delimiter, f"{delimiter} ", f" {delimiter} "))
        data = read(content.encode(encoding))
    np.testing.assert_allclose(data.points, points, rtol=1e-15)
    assert np.array_equal(data.labels, labels)
    assert data.origin.endswith("missing values: 0.")
    if header:
        assert list(data.feature_names) == names[:2]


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


@pytest.mark.parametrize(
    "text, options, first",
    [
        ('"a" "b" "c"\n"1" 1.5 2 no\n"2" 3 4 yes\n"3" 5 7 yes\n', {}, [1.5, 2]),
        (",a,b,c\n7,1.5,2,0\n3,3,4,1\n9,5,7,1\n", {}, [1.5, 2]),
        ("0,1,2\n1.5,2,0\n3,4,1\n5,7,1\n", {}, [1.5, 2]),
        ("2019,2020,c\n" + "1.5,2,no\n3,4,yes\n5,7,yes\n" * 2, {}, [1.5, 2]),
        ("# a b c\n1.5 2 0\n# halfway\n3 4 1\n5 7 1\n", {}, [1.5, 2]),
        ("a,b,c,\n1.5,2,0,\n3,4,1,\n5,7,1,\n", {}, [1.5, 2]),
        ("a,b,c\n1.5,2,0,\n3,4,1,\n5,7,1,\n", {}, [1.5, 2]),
        ("a,b,c,note\n1.5,2,0\n3,4,1,odd\n5,7,1\n", {}, [1.5, 2]),
        ('sep=;\nA 5" title;;\na;b;c\n1,500;2;0\n3;4;1\n5;7;1\n', {}, [1.5, 2]),
        ('a,b,c\n"19,000",2.5,0\n"1,200,000",4,1\n5,7,1\n', {}, [19000, 2.5]),
        ("a;b;c\n19.000;−2,5;0\n3.000;4;1\n5;7;1\n", {}, [19000, -2.5]),
        ('a,b,c\n"1,500",2,0\n3,4,1\n5,7,1\n', {"decimal": ","}, [1.5, 2]),
        ("year,b,c\n2001,2,0\n2002,4,1\n2003,7,1\n", {}, [2001, 2]),
        ("a,b,c\n1.5,2,a\n3,4,\u00e9\n5,7,e\u0301\n", {}, [1.5, 2]),
        ("a,b,c\n1.5,2,None\n3,4,some\n5,7,some\n", {}, [1.5, 2]),
        ("a,b,c\n1.5,2,-\n3,4,+\n5,7,+\n", {}, [1.5, 2]),
        ("a,b,c\n1.5,2,x\n3,4,Y\n5,7,z\n", {"label": -1, "positive": "y"}, [1.5, 2]),
        ("a,b,c,d\n9,1.5,2,0\n8,3,4,1\n7,5,7,1\n", {"features": ["C", 1]}, [2, 1.5]),
    ],
)
def test_awkward_but_clear_files(read, text, options, first):
    data = read(text, **options)
    assert list(data.points[0]) == first
    assert list(data.labels[:2]) == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c\nNA,1,0\n1,2,0\n\n,,\n3,4,1\n5,-,1\n6,7,\n8,9,0\n",
        "a,b,c\n,,1\n1,2,0\n3,4,1\n5,?,1\n6,7,NA\n8,9,0\n",
        ",1,0\n1,2,0\n3,4,1\n5,?,1\n6,7,NA\n8,9,0\n",
        "a b c\n1 0\n1 2 0\n\n3 4 1\n5 NA 1\n6 7\n8 9 0\n",
    ],
)
def test_incomplete_rows_are_counted_and_empty_ones_are_not(read, text):
    data = read(text)
    assert data.points.tolist() == [[1, 2], [3, 4], [8, 9]]
    assert "missing values: 3." in repr(data)


BODY = "1,2,0\n3,4,1\n5,7,1\n6,9,0\n"


@pytest.mark.parametrize(
    "text, options, cause",
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        ("a,b,c\n", {}, "No row holds two numbers"),
        (b"PK\x03\x04 broken", {}, "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe", {}, "neither text"),
        ("a;b;c\n51;36.828;0\n30;41.000;1\n", {}, "decimal="),
        (f"a,b,c\n#DIV/0!,5,1\n{BODY}", {}, "Row 2, column 'a': '#DIV/0!'"),
        (f"a,b,c\n{BODY}#DIV/0!,5,1\n", {}, "Row 6, column 'a'"),
        ("a,b,c\n5%,$2,0\n6%,$3,1\n", {}, "plain numbers"),
        (
            "s,a,b,c\n" + "m,1,2,no\nf,3,4,ok\nf,5,6,no\nm,7,8,ok\n" * 3 + "m,9,9,ko",
            {},
            "could each",
        ),
        ("a,b,c\n1,2,1\n3,4,1\n5,7,1\n", {}, "only one class"),
        ("a,b,c\n1,2,0\n1,4,1\n1,7,1\n", {}, "'a' is constant"),
        (f"a,b,c\n{BODY}inf,1,0\n", {}, "Row 6, column 'a'.*infinite"),
        (f"Title\n\na,b,c\n{BODY}\n8,1x,0\n", {}, "Row 9, column 'b': '1x' is not a number"),
        (f"1x,2,0\n{BODY}", {}, "Row 1, column 'column 0'"),
        (f"a,b,c\n{BODY}1,2,0,9\n", {}, "Row 6 has 4 cells"),
        (f'a,b,c\n{BODY}"1,2,0\n', {}, "row 6 is never closed"),
        ("a,b,c,d\n1,2,3,0\n4,5,6,1\n7,8,9,1\n", {}, "Pass features=.*0: 'a', 1: 'b'"),
        ("a,b,c,d\n1,2,x,0\n4,5,y,1\n7,8,x,1\n", {}, "'c', 'd' could each be it. Pass label="),
        ("id,b,c\n1,2,0\n2,4,1\n3,7,1\n", {}, "Pass features="),
        ("a,b,c\n1,2,x\n3,4,y\n5,7,z\n", {"label": "c"}, "3 classes.*positive="),
        ('a,b,c\n"1,500",2,0\n3,4,1\n5,7,1\n', {}, "decimal="),
        (f"a,b,c\n{BODY}", {"positive": "yes"}, "is not in 'c'"),
        (f"a,b,c\n{BODY}", {"label": "z"}, "no column 'z'"),
        (f"a,a,c\n{BODY}", {"features": ["a", 1]}, "Several columns"),
        (f"a,b,c\n{BODY}", {"features": "ab"}, "two columns"),
        (f"a,b,c\n{BODY}", {"features": [0, 2], "label": 2}, "three different"),
    ],
)
def test_bad_or_ambiguous_files_name_the_cause(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)


def test_an_encoding_can_be_named_where_the_bytes_fit_two(read):
    content = f"Größe,Länge,c\n{BODY}".encode("cp1252")  # also valid GBK
    assert read(content, encoding="cp1252").feature_names == ("Größe", "Länge")
    assert read(content, encoding="gbk").feature_names != ("Größe", "Länge")


def test_a_row_of_units_does_not_replace_the_header(read):
    assert read(f"age,pay,c\nyears,USD,\n{BODY}").feature_names == ("age", "pay")


def test_limits(read, tmp_path):
    assert len(read(BODY * 250_000)) == 1_000_000
    for repeats in (250_001, 600_000):
        with pytest.raises(ValueError, match="limit of 1,000,000"):
            read(BODY * repeats)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_table(tmp_path / "huge.csv")
