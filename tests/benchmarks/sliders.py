"""Every control of every explorer, from a real key or click to the painted screen, worst first.

It runs in JupyterLab, at twice the pixel density.
"""

import asyncio
import os
import random
import time
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import ipywidgets as widgets
import nbformat
import numpy as np
import psutil

from helpers import synthetic
from helpers.datasets import BUILT_IN
from helpers.explorers import playground
from helpers.explorers.experiment import DESCENT, OPTIMUM
from helpers.explorers.full_playground import POINTS, PRESETS, STEPS
from helpers.inputs import MAX_DEGREE
from tests import lab
from tests.benchmarks.delay import delayed
from tests.benchmarks.timing import report
from tests.gallery import EXPLORERS, IN_LESSONS

SET_UP = f"""
import os, sys
import scipy.optimize  # 35 MB, which the first separable fit would otherwise add
sys.path.append({str(lab.ROOT)!r})
from helpers.explorers import playground
from tests.benchmarks.peers import ready_made, with_interact
from tests.gallery import EXPLORERS, IN_LESSONS
EVERY = EXPLORERS | IN_LESSONS
print(os.getpid())
"""
TWO_SCREEN_FRAMES = 2 / 60
BACK = {"ArrowRight": "ArrowLeft", "ArrowLeft": "ArrowRight"}
MOST_STEPS = 10
DRAG_END = 0.3  # seconds


class Row(NamedTuple):
    """A time in seconds, and the limit that it is held to."""

    work: str
    time: float
    limit: float
    note: str


class Subject:
    """One cell's widget, under a stopwatch."""

    def __init__(self, page, number):
        self.page, self.cell = page, page.locator(".jp-CodeCell").nth(number)
        self.cell.locator(".picture svg, .jupyter-widgets img").first.wait_for()
        self.cell.evaluate("cell => stopwatch(cell)")

    def reach_for(self, control):
        """As a hand does: the pointer arrives a moment before the first move."""
        self.cell.locator(".jp-OutputArea").first.evaluate("area => area.scrollIntoView()")
        control.hover()
        time.sleep(0.4)
        self.cell.evaluate("cell => cell.log.clear()")

    def moves(self, count=1):
        """Seconds for each move, and whether its frame was ready."""
        arguments = [self.cell.element_handle(), count]
        wanted = "([cell, count]) => cell.log.moves.length >= count"
        self.page.wait_for_function(wanted, arg=arguments, polling=100)
        return np.array(self.cell.evaluate("cell => cell.log.moves"), float) / [1000, 1]

    def steps(self, name, count, key="ArrowRight", pause=0.15):
        handle = lab.slider(self.cell, name)
        self.reach_for(handle)
        handle.focus()
        for _ in range(count):
            self.page.keyboard.press(key)
            time.sleep(pause + random.uniform(0, 0.017))  # any phase of a screen frame
        return self.moves(count)

    def unprepared(self, act):
        """Seconds for one action, which no pointer has announced."""
        self.page.mouse.move(0, 0)
        time.sleep(0.3)  # for any look-ahead to end
        self.cell.evaluate("cell => { cell.log.clear(); cell.log.clicks = true; }")
        act()
        seconds = self.moves()[:, 0].max()
        self.cell.evaluate("cell => cell.log.clicks = false")
        return seconds

    def choose(self, name, labels):
        menu = self.cell.get_by_label(name, exact=True)
        return [self.unprepared(lambda one=one: menu.select_option(one)) for one in labels]

    def press(self, role, name):
        control = self.cell.get_by_role(role, name=name)
        return self.unprepared(lambda: control.evaluate("control => control.click()"))

    def frames_a_second(self):
        painted = np.unique(self.cell.evaluate("cell => cell.log.painted"))
        return (len(painted) - 1) / np.ptp(painted) * 1000

    def drag(self, name, to, seconds=0.8):
        """Drag to a share of the track, at a steady pace."""
        handle = lab.slider(self.cell, name)
        self.reach_for(handle)
        box, track = handle.bounding_box(), handle.locator("../..").bounding_box()
        start, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.down()

        async def sweep(mouse):
            """A hand does not wait for each move to be handled, as Playwright's calls do."""
            moves, end = [], track["x"] + to * track["width"]
            for x in np.linspace(start, end, round(seconds * 60)).tolist():
                moves.append(asyncio.ensure_future(mouse.move(x, y, steps=1)))
                await asyncio.sleep(1 / 60)
            await asyncio.gather(*moves)

        self.page._sync(sweep(self.page.mouse._impl_obj))
        self.page.mouse.up()
        time.sleep(0.3)
        self.cell.locator('.all[aria-busy="false"]').wait_for()
        time.sleep(0.3)  # for the last paint to be reported
        return self.moves()


class Bench:
    """A notebook in which one cell at a time is put under the stopwatch."""

    def __init__(self, page):
        self.page = page
        page.add_script_tag(path=Path(__file__).with_name("stopwatch.js"))
        self.kernel = psutil.Process(int(page.locator(".jp-OutputArea pre").first.inner_text()))

    def show(self, source):
        self.page.evaluate(
            """source => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.widgets[1].model.sharedModel.setSource(source);
                notebook.widgets[1].model.outputs.clear();
                notebook.activeCellIndex = 1;
            }""",
            source,
        )
        lab.command(self.page, "notebook:run-cell")
        return Subject(self.page, 1)


@contextmanager
def open_bench(browser, server, folder):
    nbformat.write(lab.notebook_of(SET_UP, ""), Path(folder, "bench.ipynb"))
    with lab.open_notebook(browser, server, "bench.ipynb", density=2, size=(1366, 900)) as page:
        yield Bench(page)


def longer_way(explorer, name):
    """How many steps to take along a slider, and the key that takes them."""
    stops = explorer.stops[name]
    left = stops.find(explorer.opening[name])
    right = len(stops.values) - 1 - left
    return min(max(left, right), MOST_STEPS), "ArrowRight" if right >= left else "ArrowLeft"


def step_row(work, moves):
    note = f"p95 of {len(moves)}; median {np.median(moves[:, 0]) * 1e3:.0f} ms"
    note += f"; {moves[:, 1].mean():.0%} ready"
    return Row(work, np.percentile(moves[:, 0], 95), TWO_SCREEN_FRAMES, note)


def choice_row(work, times, trip):
    slowest = max(times)
    return Row(work, slowest, 2 * trip, f"slowest of {len(times)}; {slowest / trip:.1f}x the trip")


def time_explorer(bench, title, explorer, trip):
    """A row for each control, and the first slider's steps beside those of `interact`."""
    ours, rows, sliders = bench.show(f"EVERY[{title!r}]()"), [], {}
    for name, control in explorer.controls.items():
        label = control.description
        if not label:  # a button moves it
            continue
        if not ours.cell.get_by_text(label, exact=True).first.is_visible():
            ours.cell.get_by_text("More:").click()
        if isinstance(control, widgets.Dropdown):
            others = [one for one in explorer.stops[name].labels if one != control.label]
            rows.append(choice_row(f"{title}: {label}", ours.choose(label, others), trip))
            ours.choose(label, [control.label])
        elif isinstance(control, widgets.Checkbox):
            rows.append(choice_row(f"{title}: {label}", [ours.press("checkbox", label)], trip))
        else:
            count, key = longer_way(explorer, name)
            sliders[name] = ours.steps(label, count, key)
            for _ in range(count):  # so that every control is timed from the opening picture
                bench.page.keyboard.press(BACK[key])
            rows.append(step_row(f"{title}: {label}", sliders[name]))
    name, moves = next(iter(sliders.items()))
    count, key = longer_way(explorer, name)
    peer = bench.show(f"with_interact(EVERY[{title!r}]())")
    theirs = peer.steps(explorer.controls[name].description, min(count, 4), key, pause=0.45)
    return rows, (np.median(moves[:, 0]), np.median(theirs[:, 0]))


def time_tools(bench, trip):
    """What changes a picture, but is not among its explorer's `controls`."""
    ours = bench.show("playground()")
    yield choice_row("playground: preset", ours.choose("preset (chips)", PRESETS), trip)
    yield choice_row("playground: Reset", [ours.press("button", "Reset")], trip)
    ours.cell.get_by_text("More:").click()
    for name in ("Fresh sample", "Pin this boundary"):
        yield choice_row(f"playground: {name}", [ours.press("button", name) for _ in "123"], trip)
    pad = bench.show("EVERY['sketchpad']()")
    panel = pad.cell.locator(".panel").first
    places = [{"x": x, "y": y} for x, y in np.random.default_rng(0).uniform(130, 270, (6, 2))]
    clicks = [pad.unprepared(lambda at=at: panel.click(position=at)) for at in places]
    yield choice_row("sketchpad: a click", clicks, trip)
    for name in ("Undo", "Clear"):
        yield choice_row(f"sketchpad: {name}", [pad.press("button", name)], trip)


def hardest_positions():
    """Search the costly corner of the playground's controls, at the usual and the most points.

    The work grows with the degree and the steps, and as λ nears 0. Unscaled data is the harder.
    """
    explorer = playground()
    corner = {"degree": MAX_DEGREE, "steps": STEPS[-1], "standardise": False}

    def seconds(values):
        start = time.process_time()
        with redirect_stdout(StringIO()):  # a slow fit reports its progress
            explorer.frame(explorer.set(**values).position)
        return time.process_time() - start

    for points, names in [(0, BUILT_IN), (POINTS[-1][1], synthetic.SEEDS)]:
        settings = [
            corner | {"dataset": name, "points": points, "solver": solver, "lam": lam}
            for name, solver, lam in product(names, (DESCENT, OPTIMUM), (0, 0.0001))
        ]
        yield max(settings, key=seconds)


def time_hardest(bench, trip):
    for values in hardest_positions():
        work = "hardest: {dataset}, {size} points, {solver}, λ = {lam}"
        work = work.format(size=values["points"] or "usual", **values)
        beside = values | {"lam": 0.00015 if values["lam"] else 0.0001}
        handle = lab.slider((ours := bench.show(f"playground().set(**{beside})")).cell, "λ")
        seconds = ours.unprepared(lambda handle=handle: handle.press("ArrowLeft"))
        yield Row(work, seconds, 5 * trip, f"{seconds / trip:.1f}x the trip")
        ours = bench.show(f"playground().set(**{values | {'lam': 0.1}})")
        last = ours.drag("λ", 0, seconds=0.3)[-1, 0]
        yield Row(f"{work}: the end of a drag", last, DRAG_END, "from λ = 0.1 to 0, in 0.3 s")


def print_worst_first(rows):
    print("\n| Control | Time (ms) | Limit (ms) | Target | Note |\n|---|--:|--:|---|---|")
    for work, seconds, limit, note in sorted(rows, key=lambda row: -row.time / row.limit):
        verdict = "met" if seconds <= limit else "MISSED"
        print(f"| {work} | {seconds * 1e3:,.0f} | {limit * 1e3:.0f} | {verdict} | {note} |")


def two_drags(bench):
    ours = bench.show("playground()")
    return np.vstack([ours.drag("λ", 0), ours.drag("learning rate", 1)])


def playing_and_scrubbing(bench):
    ours = bench.show("playground()")
    ours.reach_for(play := ours.cell.get_by_role("button", name="▶"))
    play.click()
    time.sleep(5)
    print(f"\nPlaying: {ours.frames_a_second():.0f} distinct frames a second (target 50).")
    ours = bench.show("playground()")
    ours.drag("training", 0, seconds=3)
    print(f"Scrubbing: {ours.frames_a_second():.0f} distinct frames a second (target 50).")


def memory(bench):
    ours, rng = bench.show("playground()"), random.Random(0)
    before = bench.kernel.memory_info().rss
    for _ in range(100):
        lab.slider(ours.cell, rng.choice(["λ", "learning rate", "degree"])).focus()
        key = rng.choice(["ArrowLeft", "ArrowRight"])
        for _ in range(10):
            bench.page.keyboard.press(key)
    moved = bench.kernel.memory_info().rss
    for _ in range(20):
        lab.command(bench.page, "notebook:run-cell")
    rerun = bench.kernel.memory_info().rss
    return (
        f"1,000 moves add {(moved - before) / 1e6:.1f} MB to the kernel, and 20 reruns add "
        f"{(rerun - moved) / 1e6:.1f} MB (targets under 20)."
    )


def main():
    with (
        TemporaryDirectory() as folder,
        lab.jupyter_server(folder) as server,
        lab.chromium() as browser,
    ):
        with delayed(server[0], 0.1) as url, open_bench(browser, (url, server[1]), folder) as far:
            from_afar = two_drags(far)
        with open_bench(browser, server, folder) as bench:
            growth = memory(bench)  # first, since large fits leave room that would hide a leak
            nearby = two_drags(bench)
            medians = np.median(from_afar[:, 0]), np.median(nearby[:, 0])
            report("a drag, 100 ms away / nearby", *medians, within=1.5)
            trip = np.median(bench.show("ready_made(playground())").steps("round trip", 30)[:, 0])
            rows = [*time_tools(bench, trip), *time_hardest(bench, trip)]
            for title, make in (EXPLORERS | IN_LESSONS).items():
                own_rows, medians = time_explorer(bench, title, make(), trip)
                report(f"{title}, a step / `interact`", *medians, faster=7)
                rows += own_rows
            print_worst_first(rows)
            playing_and_scrubbing(bench)
    print(growth)
    print(f"The bare round trip takes {trip * 1e3:.0f} ms.")
    print(f"The load average was {psutil.getloadavg()[1]:.1f}, on {os.cpu_count()} cores.")
