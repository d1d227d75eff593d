"""`read_table`, told nothing, beside `pandas.read_csv`, told the format."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from helpers import synthetic
from helpers.tables import read_table
from tests.benchmarks.timing import report, side_by_side

FORMATS = {
    "plain CSV": ([0, 1], {}),
    "semicolons, decimal commas, GBK": (
        ["否", "是"],
        {"sep": ";", "decimal": ",", "encoding": "gbk"},
    ),
    "tabs, UTF-16": (["no", "yes"], {"sep": "\t", "encoding": "utf-16"}),
}


def compare(path, rows, name):
    words, options = FORMATS[name]
    points, labels = synthetic.chips(rows)
    table = pd.DataFrame(points.round(6), columns=["a", "b"]).assign(c=np.array(words)[labels])
    table.to_csv(path, index=False, **options)
    assert np.array_equal(read_table(path).labels, labels)
    times = side_by_side(partial(read_table, path), partial(pd.read_csv, path, **options))
    report(f"`read_table`, {rows:,} rows, {name}", *times, within=2)


def main():
    with TemporaryDirectory() as folder:
        for name in FORMATS:
            compare(Path(folder, "table.csv"), 100_000, name)
        compare(Path(folder, "table.csv"), 1_000_000, "plain CSV")
