"""From a slider's step to the decoded picture, in JupyterLab in Chromium."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from tests import lab
from tests.benchmarks.timing import report

SET_UP = f"""
import sys
sys.path.append({str(lab.ROOT)!r})
from helpers import synthetic
from helpers.datasets import Dataset, load_dataset
from helpers.explorers import playground
from tests.benchmarks.peers import ready_made, with_interact
from tests.gallery import EXPLORERS

def at(data, **values):
    explorer = playground(load_dataset(data) if isinstance(data, str) else data)
    explorer.set(**values)
    return explorer
"""

STEP = """async (cell, [name, key]) => {
    const sliders = [...cell.querySelectorAll('.widget-slider')];
    const slider = sliders.find(one => one.textContent.includes(name));
    const picture = () => cell.querySelector('.jp-OutputArea img');
    const before = picture().src;
    cell.querySelector('.jp-OutputArea').scrollIntoView();
    await new Promise(done => setTimeout(done, 150 + 17 * Math.random()));  // any phase of a frame
    const changed = new Promise((done, fail) => {
        setTimeout(() => fail(new Error('the picture did not change')), 20000);
        new MutationObserver((_, observer) => {
            if (picture() && picture().src !== before) { observer.disconnect(); done(); }
        }).observe(cell, {subtree: true, childList: true, attributeFilter: ['src']});
    });
    const start = performance.now();
    slider.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key}));
    await changed;
    await picture().decode();
    return (performance.now() - start) / 1000;
}"""

# The slider to step, and its direction. Every step reaches a position not visited before.
MOVES = {
    "playground": "λ",
    "line": "angle",
    "lift": "-height",
    "degree": "degree",
    "confidence": "factor",
    "penalty": "λ",
    "step": "-learning rate",
    "descent": "learning rate",
    "training": "training",
    "threshold": "threshold",
    "conic": "x·y",
    "tilt": "turn",
    "validation": "-λ",
    "sketchpad": "λ",
}
HARD = "degree=12, steps=2000, lam=0.001"
POSITIONS = {
    "10,000 points": "at(Dataset(*synthetic.chips(10_000)))",
    "chips, degree 12, 2,000 steps": f"at('chips', {HARD})",
    "the same, oscillating": f"at('chips', {HARD}, learning_rate=50)",
    "spiral, the same, standardised": f"at('spiral', {HARD}, standardise=True)",
    "cancer, the same, standardised": f"at('cancer', {HARD})",
    "cancer, the same, unscaled": f"at('cancer', {HARD}, standardise=False)",
}
# Here Newton's method cannot start from the last position's optimum.
COLD_STARTS = {
    "cancer, unscaled, degree 12 down to 2": (POSITIONS["cancer, the same, unscaled"], "-degree"),
    "cancer, unscaled, degree 12, showing the optimum": (
        f"at('cancer', {HARD}, standardise=False, solver='converged optimum')",
        "λ",
    ),
}


class Bench:
    def __init__(self, browser, server, folder):
        self.browser, self.server, self.path = browser, server, Path(folder, "bench.ipynb")

    def open(self, *sources):
        nbformat.write(lab.notebook_of(SET_UP, *sources), self.path)
        return lab.open_notebook(self.browser, self.server, self.path.name)

    def compare(self, *entries, steps=10):
        """Median times of (source, slider) entries, which take turns on one page."""
        with self.open(*(source for source, _ in entries)) as page:
            cells = [page.locator(".jp-CodeCell").nth(n + 1) for n in range(len(entries))]
            for cell in cells:
                cell.locator(".jp-OutputArea img").wait_for()
            time.sleep(1)
            times = [[] for _ in entries]
            for _ in range(steps):
                for cell, (_, move), taken in zip(cells, entries, times, strict=True):
                    key = "ArrowLeft" if move.startswith("-") else "ArrowRight"
                    taken.append(cell.evaluate(STEP, [move.lstrip("-"), key]))
        return [median(taken) for taken in times]

    def drag(self, source):
        """Seconds from the end of a fast drag to the last change of the picture."""
        with self.open(source) as page:
            image, track = page.locator("img.widget-image"), page.locator(".noUi-base").first
            image.scroll_into_view_if_needed()
            page.locator(".noUi-handle").first.hover()
            image.evaluate("""image => {
                new MutationObserver(() => window.drawn = performance.now())
                    .observe(image, {attributeFilter: ['src']});
                addEventListener('mouseup', () => window.released = performance.now(), true);
            }""")
            box = track.bounding_box()
            page.mouse.down()
            for share in (0, 1, 0, 0.9):
                page.mouse.move(box["x"] + share * box["width"], box["y"], steps=40)
            page.mouse.up()
            time.sleep(3)
            return max(0, page.evaluate("drawn - released")) / 1000


def main():
    with (
        TemporaryDirectory() as folder,
        lab.jupyter_server(folder) as server,
        lab.chromium() as web,
    ):
        bench = Bench(web, server, folder)
        floor = ("ready_made(playground())", "floor")
        for name in ("-λ", "-learning rate", "degree"):
            times = bench.compare(
                ("playground()", name), floor, steps=10 if name == "degree" else 18
            )
            report(f"playground, {name.lstrip('-')} slider / ready-made image", *times, within=1.5)
        for name, move in MOVES.items():
            make = f"EXPLORERS[{name!r}]()"
            ours, peer, least = bench.compare((make, move), (f"with_interact({make})", move), floor)
            note = f"the floor: {least * 1e3:.1f} ms, {peer / least:.1f}x"
            report(f"{name} explorer / `interact`", ours, peer, faster=5, note=note)
        positions = {name: (source, "λ") for name, source in POSITIONS.items()} | COLD_STARTS
        pairs = {}
        for name, entry in positions.items():  # a page each: a crowded one slows the defaults too
            pairs[name] = bench.compare(entry, ("playground()", "λ"))
            report(f"playground, {name} / at its defaults", *pairs[name], within=3)
        wait = bench.drag(POSITIONS["10,000 points"])
        note = "one step under way, and the last"
        step = pairs["10,000 points"][0]
        report("end of a drag, 10,000 points / one step", wait, step, within=2, note=note)
