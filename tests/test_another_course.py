"""A one-page course on another subject, which `coursekit` exports with no `helpers` to import.

It also stands for any lesson in the tests of the editor, the stored answers and the page's Python.
"""

import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from coursekit.site import runtime
from tests.conftest import missing
from tests.website import PHONE, answer, broken_links, served, settled, watched, write_lesson

WIDE = {"width": 1366, "height": 768}
THREE_FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
EXPORT = """from pathlib import Path
from coursekit.site.command import main
from coursekit.site.course import Course
main(Course("circles", Path.cwd(), start="Run `jupyter lab`."), "export")"""
GIVEN = """%config InlineBackend.figure_format = "retina"
import ipywidgets
import numpy as np
from coursekit.checker import Checker, case
from coursekit.explorers.controls import slider
from coursekit.explorers.explorer import Explorer

checker = Checker()
check, radius = checker.check, lambda rng: case(r=rng.uniform(1, 5))
checker.declare("area", lambda r: np.pi * r**2, [case(r=3.0)], random=radius)
checker.declare("volume", lambda r: np.pi * r**3, [case(r=3.0)], random=radius)"""
EXPLORER = """def stage(ax):
    def draw(r):
        ax.plot(r * np.cos(turn := np.linspace(0, 7)), r * np.sin(turn))
        return f"The area is {np.pi * r**2:.1f}."
    return draw

Explorer("A circle.", stage, {"r": slider("radius", 1, 1, 3, 1)})"""
BLANK = 'def area(r):\n    ...\ncheck("area", area)'
AREA = BLANK.replace("...", "return np.pi * r * r")
VOLUME = 'check("volume", lambda r: area(r) * r)'


def export(folder, name, *new_cells):
    write_lesson(
        folder / "notebooks/01_area.ipynb",
        new_markdown_cell("# Circles\n\nThe area is $\\pi r^2$."),
        new_code_cell(GIVEN, metadata={"tags": ["given"]}),
        *new_cells,
        new_markdown_cell("## A disc"),
        new_code_cell(BLANK, id="area", metadata={"tags": ["exercise"]}),
        new_markdown_cell("## A cylinder"),
        new_code_cell(
            'check("volume", lambda r: ...)', id="volume", metadata={"tags": ["exercise"]}
        ),
    )
    for place in (folder, folder / "notebooks"):  # where the command and the kernel look first
        (place / "helpers.py").write_text("raise SystemExit('helpers was imported')")
    subprocess.run([sys.executable, "-c", EXPORT, name], cwd=folder, check=True)
    return folder / name


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = export(tmp_path_factory.mktemp("circles"), "site", new_code_cell(EXPLORER))
    if not (site / runtime.FOLDER).exists():
        missing("the site's Python needs npm and a network")
    return site


@pytest.fixture(scope="module")
def url(site):
    with served(site) as address:
        yield f"{address}/notebooks/01_area.html"


@pytest.fixture
def page(browser, url):
    with watched(browser, url.rpartition("/site/")[0], viewport=WIDE) as page:
        page.goto(url)
        yield page


def test_its_explorer_moves_and_its_exercises_are_checked(site, page):
    assert list(broken_links(site)) == []
    settled(page.locator(".explorer")).get_by_label("radius").press("End")
    expect(page.locator(".caption")).to_have_text("The area is 28.3.")
    area, volume = page.locator(".exercise").all()
    expect(answer(area)).to_contain_text("Not attempted: area")
    expect(answer(area, AREA.replace("r * r", "r"))).to_contain_text("Not yet: area")
    area.locator("textarea").fill(f"{AREA}\nprint('unseen')")  # and not run
    assert answer(volume, VOLUME).inner_text().startswith("✓ Correct: volume.")
    marks = page.get_by_role("navigation").get_by_role("img")
    labels = [mark.get_attribute("aria-label") for mark in marks.all()]
    assert labels == ["A disc, not passed", "A cylinder, passed"]
    assert Axe().run(page).response["violations"] == []


def test_output_is_text_errors_name_their_line_and_a_loop_is_stopped(page):
    area, volume = page.locator(".exercise").all()
    expect(answer(area, "print('<b>x</b>')\n[1] * 2")).to_have_text("<b>x</b> [1, 1]")
    assert len(answer(area, "for _ in range(999): print('x' * 999)").inner_text()) < 11_000
    expect(answer(area, "x = 1\nimport scipy")).to_contain_text("only NumPy")
    expect(answer(area, "exit()")).to_contain_text("SystemExit")
    expect(answer(area, "x")).to_contain_text("NameError")  # nothing is left of an earlier run
    expect(answer(area, "\ndef area(r)")).to_contain_text("Line 2:  def area(r)")
    expect(answer(volume)).to_contain_text("Your earlier code, under “A disc”, raises SyntaxError")
    endless = BLANK.replace("...", "while True: print(r)")
    expect(answer(area, endless)).to_contain_text("does not finish")
    expect(answer(volume, "area.__name__")).to_have_text("'area'")  # its check is not run again
    expect(answer(area, AREA)).to_contain_text("Correct")


def test_python_loads_only_for_an_exercise_and_again_after_a_lost_connection(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    settled(page.locator(".explorer"))
    assert not [one for one in asked if "pyodide" in one or ".zip" in one] and not page.workers
    area = page.locator(".exercise").first
    page.context.set_offline(True)
    expect(answer(area, AREA)).to_contain_text("Try again")
    page.context.set_offline(False)
    area.locator("textarea").click()
    expect(area.get_by_role("progressbar")).to_be_visible()
    expect(answer(area)).to_contain_text("Correct")
    expect(area.get_by_role("progressbar")).to_be_hidden()


def test_answers_outlast_a_reload_and_a_new_export_and_can_be_downloaded(site, url, page):
    area = page.locator(".exercise").first
    answer(area, AREA)
    export(site.parent, "new", new_code_cell("x = 1", metadata={"tags": ["exercise"]}))
    page.goto(url.replace("/site/", "/new/"))
    expect(page.locator("textarea").nth(1)).to_have_value(AREA)
    page.goto(url)
    expect(area.locator("textarea")).to_have_value(AREA)
    expect(page.locator("nav .passed")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download your answers").click()
    assert download.value.path().read_text() == f"# %% Circles: A disc (passed)\n{AREA}\n"
    page.on("dialog", lambda dialog: dialog.accept())
    area.get_by_role("button", name="Start again").click()
    page.reload()
    expect(area.locator("textarea")).to_have_value(BLANK)
    expect(page.locator("nav .passed")).to_have_count(0)


def test_with_storage_blocked_a_phone_still_works_and_says_so(browser, url):
    with watched(browser, url.rpartition("/site/")[0], **PHONE) as page:
        page.add_init_script(
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No') } })"
        )
        page.goto(url)
        page.get_by_role("button", name="light and dark").tap()
        area = page.locator(".exercise").first
        expect(answer(area, AREA)).to_contain_text("Correct")
        expect(area).to_contain_text("will not keep your answers")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download your answers").tap()
        assert AREA in download.value.path().read_text()


def test_the_editor_indents_lets_the_keyboard_go_and_from_a_file_says_how_to_serve(browser, site):
    with watched(browser, "file:") as page:
        page.goto((site / "notebooks/01_area.html").as_uri())
        area = page.locator(".exercise").first
        tall = area.bounding_box()["height"]
        area.locator("textarea").fill("")
        page.evaluate(THREE_FRAMES)
        assert area.bounding_box()["height"] == tall - 2 * 24  # it shrinks at once, by two lines
        page.keyboard.type("if a:\nb\n")
        for key in ["Tab", "c", "Shift+Enter", "Escape", "Tab"]:
            page.keyboard.press(key)
        expect(area.locator("textarea")).to_have_value("if a:\n    b\n        c")
        expect(area.get_by_role("button", name="Check")).to_be_focused()
        expect(area.get_by_role("status")).to_contain_text("python -m http.server")
