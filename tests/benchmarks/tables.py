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
    return times


def main():
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        times = {name: compare(path, 100_000, name) for name in FORMATS}
        for name, pair in times.items():
            report(f"`read_table`, 100,000 rows, {name}", *pair, within=2)
        large, peer = compare(path, 1_000_000, "plain CSV")
        note = f"pandas, on two threads: {peer * 1e3:.0f} ms"
        work = "`read_table`, 1,000,000 rows / 10 × 100,000"
        report(work, large, 10 * times["plain CSV"][0], within=1.2, note=note)
