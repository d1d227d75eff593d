"""`read_table`, told only the encoding, beside pandas, told the format."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from helpers import synthetic
from helpers.tables import read_table
from tests.benchmarks.timing import report, side_by_side


def table_of(rows, classes=(0, 1), names=("a", "b", "c")):
    points, labels = synthetic.chips(rows)
    columns = [*points.round(6).T, np.array(classes)[labels]]
    return pd.DataFrame(dict(zip(names, columns, strict=True)))


def compare(path, table, lineterminator="\n", footer="", **options):
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
        peer = partial(pd.read_excel, path, engine="calamine")
    else:
        text = table.to_csv(index=False, lineterminator=lineterminator, **options) + footer
        path.write_bytes(text.encode(options.get("encoding", "utf-8")))
        peer = partial(pd.read_csv, path, **options)
    ours = partial(read_table, path, encoding=options.get("encoding"))
    assert len(ours()) == len(table.dropna())
    return side_by_side(ours, peer, seconds=2)


def alone(path):
    """Seconds and peak gigabytes of reading it in a new process."""
    code = f"""import pathlib, re, time
from helpers.tables import read_table
start, status = time.perf_counter(), pathlib.Path('/proc/self/status')
read_table({str(path)!r}, features="all", label=-1)
kilobytes = int(re.search('VmHWM:.*?([0-9]+)', status.read_text())[1])
print(time.perf_counter() - start, kilobytes / 1e6)"""
    seconds, gigabytes = map(float, subprocess.check_output([sys.executable, "-c", code]).split())
    return f"{seconds * 1e3:,.0f} | | {gigabytes:.2f} GB"


def memory(folder):
    rng, path = np.random.default_rng(0), folder / "wide.csv"
    with path.open("w") as file:
        for _ in range(10):
            block = np.c_[
                rng.integers(10_000, 99_999, (100_000, 30)), rng.integers(2, size=100_000)
            ]
            pd.DataFrame(block).iloc[1:].to_csv(file, header=False, index=False)
        file.write("-," + "12345," * 29 + "1\n")
    print(f"| A million rows of 30 columns, with one `-` | {alone(path)} | 3 GB | |", flush=True)
    with pd.ExcelWriter(path := folder / "stray.xlsx") as writer:
        table_of(20).to_excel(writer, index=False)
        writer.book.create_sheet("Notes")["CQ1048576"] = "stray"
    print(f"| A workbook with a stray cell at CQ1048576 | {alone(path)} | | |", flush=True)


def main(rows=100_000):
    plain, chinese = table_of(rows), table_of(rows, ["否", "是"], ["密度", "含糖率", "好瓜"])
    named = plain.assign(a=plain.a.mask(plain.index % 50 == 9), name=plain.index.map("P{}".format))
    with TemporaryDirectory() as folder:
        text, workbook = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        times = {
            "plain CSV": compare(text, plain),
            "semicolons, decimal commas, GBK": compare(
                text, chinese, sep=";", decimal=",", encoding="gbk"
            ),
            "tabs, UTF-16": compare(text, chinese, sep="\t", encoding="utf-16"),
            "Windows line ends": compare(text, plain, lineterminator="\r\n"),
            "with names and gaps": compare(text, named),
            "with a note below": compare(text, plain, footer="\nSource: synthetic\n"),
            "percentages": compare(text, plain.assign(a=plain.a.map("{:.2%}".format))),
            ".xlsx": compare(workbook, plain),
        }
        for name, pair in times.items():
            report(f"`read_table`, {rows:,} rows, {name}", *pair, within=10)
        memory(Path(folder))
