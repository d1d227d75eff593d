"""The website: its export, its size, a cold visit, verdicts, and from input to the screen."""

import ast
import random
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from coursekit.site.export import export
from helpers.handouts import DESCRIPTION
from tests import lab
from tests.answers import SOLUTION, answers_in, lessons
from tests.mutants import singles
from tests.website import answer, served, settled

BYTES_A_SECOND = 10e6 / 8
SIGMOID = 'check("sigmoid", lambda z: np.exp(-np.logaddexp(0, -z)))'
LINE = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": -1,
}
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# SVG reports no times, so a dot of text is painted with each frame. Chromium times that.
STOPWATCH = """(all) => {
    const corner = document.body.appendChild(document.createElement("div"));
    corner.style.cssText = "position:fixed; top:0; right:0; z-index:9; width:9px; height:20px";
    let input;
    onkeydown = onmousemove = ({ timeStamp }) => (input = timeStamp);
    new MutationObserver(() => {
        const dot = `<p style="position:absolute; margin:0" elementtiming="${input}">.</p>`;
        corner.insertAdjacentHTML("beforeend", dot);
    }).observe(all, { attributeFilter: ["data-position"] });
    new PerformanceObserver((list) => {
        for (const one of list.getEntries()) {
            moves.push(one.renderTime - one.identifier);
            one.element?.remove();
        }
    }).observe({ type: "element" });
}"""


def row(work, value, target, unit, note=""):
    verdict = "met" if value <= target else "MISSED"
    print(f"| {work} | | | {value:.3g} {unit} | {target} {unit}, {verdict} | {note} |", flush=True)


def cold_visit(browser, url):
    """Seconds and megabytes until a slider has been moved and its picture is on show."""
    with browser.new_context() as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        page.goto(url, wait_until="commit")
        page.locator(".explorer.live").get_by_label("penalty").press("ArrowRight")
        page.locator(".all[aria-busy=false]").wait_for()
        seconds = page.evaluate("performance.now()") / 1000
        page.wait_for_timeout(2000)  # what is fetched ahead counts too
        return seconds, page.evaluate(BYTES) / 1e6


def moves(browser, url):
    """Milliseconds for each step, and for each change of stop in a drag."""
    page = browser.new_page(viewport={"width": 1366, "height": 768}, device_scale_factor=2)
    page.goto(url)
    page.evaluate("moves = []")
    explorer, steps, drags = settled(page.locator(".explorer")), [], []
    explorer.locator(".all").evaluate(STOPWATCH)
    for slider in explorer.locator("input").all()[:3]:
        slider.hover()
        slider.press("Home")
        time.sleep(1)
        page.evaluate("moves = []")
        last, box = int(slider.get_attribute("max")), slider.bounding_box()
        for key in ["ArrowRight"] * last + ["ArrowLeft"] * last:
            page.keyboard.press(key)
            time.sleep(0.15 + random.uniform(0, 0.017))  # any phase of a screen frame
        steps += page.evaluate("moves.splice(0)")
        page.mouse.move(box["x"] + 8, y := box["y"] + box["height"] / 2)
        page.mouse.down()
        for share in [*np.linspace(0, 1, 40), *np.linspace(1, 0, 40)]:
            page.mouse.move(box["x"] + 8 + share * box["width"], y)
            time.sleep(random.uniform(0, 0.017))  # or each move would come just after a frame began
        page.mouse.up()
        time.sleep(0.2)
        drags += page.evaluate("moves.splice(0)")
        explorer.get_by_role("button", name="Reset").click()
    return {"A step": steps, "A drag": drags}


def timed(exercise, source):
    """Seconds from entering the editor to the verdict, which must be there."""
    started = time.perf_counter()
    verdict = answer(exercise, source).locator(".verdict")
    seconds = time.perf_counter() - started
    assert verdict.count()
    return seconds


def first_verdicts(browser, site):
    """Seconds at 10 Mbit/s: on a first visit, and on the next."""
    with served(site, BYTES_A_SECOND) as root, browser.new_context() as context:
        page = context.new_page()
        for _ in range(2):
            page.goto(f"{root}/notebooks/04_loss.html")
            yield timed(page.locator(".exercise").first, SIGMOID)


def later_verdicts(browser, root):
    """Seconds for each worked solution but the capstone's, and for three slips in it."""
    with browser.new_context() as context:
        page = context.new_page()
        for stem, cells in lessons().items():
            solutions = SOLUTION.findall("\n".join(cell.source for cell in cells))
            if not solutions or "capstone" in stem:
                continue
            page.goto(f"{root}/notebooks/{stem}.html")
            exercises = page.locator(".exercise").all()
            answer(exercises[0])
            for exercise, solution in zip(exercises, solutions, strict=True):
                [(name, source)] = answers_in(solution)
                call = f"check({name!r}, {ast.parse(source).body[0].name})"
                for one in [*singles(source)[:3], source]:
                    yield timed(exercise, f"{one}\n{call}")


def measure(site):
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    row("The whole site", size / 1e6, 80, "MB")
    with served(site) as root, lab.chromium() as browser:
        url = f"{root}/notebooks/00_start_here.html"
        seconds, megabytes = np.median([cold_visit(browser, url) for _ in range(5)], axis=0)
        row("Lesson 00 to a working slider, cold, at 10 Mbit/s", seconds, 1.1, "s")
        row("The same, downloaded", megabytes, 1.5, "MB")
        cold, cached = np.median([list(first_verdicts(browser, site)) for _ in range(3)], axis=0)
        row("Starting an exercise to its first verdict, cold, at 10 Mbit/s", cold, 20, "s")
        row("The same, cached", cached, 4, "s")
        later = list(later_verdicts(browser, root))
        note = f"slowest {max(later):.2f} s, of {len(later)}"
        row("Each later verdict", np.median(later), 0.5, "s", note)
        for name, times in moves(browser, url).items():
            note = f"p95 {np.percentile(times, 95):.0f} ms, of {len(times)}"
            row(f"{name} to the painted screen", np.median(times), 17, "ms", note)


def main():
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        with redirect_stdout(sys.stderr):
            export(DESCRIPTION, Path(folder, "site"))
        row("The export", time.perf_counter() - started, 180, "s")
        measure(Path(folder, "site"))
