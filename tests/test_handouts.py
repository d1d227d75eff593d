"""The website of the whole course, with the fewest stops."""

import ast
import json
import os
import random
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from itertools import pairwise, takewhile
from urllib.parse import unquote
from zipfile import ZipFile

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site import runtime
from coursekit.site.export import export
from helpers import explorers, load_dataset
from helpers.exercises import EXERCISES, check
from helpers.handouts import DESCRIPTION
from helpers.paths import NOTEBOOKS
from tests import website
from tests.answers import SOLUTION, answers_in, define
from tests.conftest import missing
from tests.lesson import cells_of
from tests.mutants import singles
from tests.website import PHONE, answer, broken_links, served, settled, soup_of, watched

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
NEEDS_NOTEBOOK = r"(sketchpad|uploader|predictor)\("


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course"
    export(DESCRIPTION, folder, detail=0.02)
    return folder


@pytest.fixture(scope="module")
def url(site):
    if not (site / runtime.FOLDER).exists():
        missing("the site's Python needs npm and a network")
    with served(site) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens a file with the network off."""
    with ExitStack() as pages:

        def open_page(path, **options):
            page = pages.enter_context(watched(browser, "file:", offline=True, **options))
            page.goto(path.as_uri())
            return page

        yield open_page


def page_of(site, number):
    return next(site.glob(f"notebooks/{number}*.html"))


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def test_every_link_and_anchor_leads_somewhere(site):
    assert list(broken_links(site)) == []


def test_the_menu_is_the_lessons_the_glossary_and_the_download(site):
    menu = [link["href"] for link in soup_of(site / "index.html").select("nav a")]
    lessons = [f"notebooks/{path.stem}.html" for path in LESSONS]
    assert menu == [*lessons, "docs/notation.html", "download.html"]
    assert not list(site.glob("docs/contributing.*"))


def test_each_term_of_the_glossary_links_to_a_section_that_uses_it(site):
    mains = {page.name: soup_of(page).main for page in site.glob("notebooks/*.html")}
    rows = soup_of(site / "docs/notation.html").select("#glossary ~ table tbody tr")
    assert len(rows) > 90
    for row in rows:
        page, _, section = row.a["href"].removeprefix("../notebooks/").partition("#")
        heading = mains[page].find(id=unquote(section)) if section else mains[page].h1
        parts = takewhile(lambda part: part.name != "h2", heading.next_siblings)
        text = heading.text + "".join(part.text for part in parts)
        term = row.a.text.partition(",")[0].removesuffix("ing")
        assert term.lower() in text.lower(), term
        assert row.select("td")[-1].text == f"lesson {page[:2]}"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_page_holds_its_whole_lesson(site, lesson):
    main, stored = soup_of(page_of(site, lesson.stem)).main, lesson.read_text("utf-8")
    cells = nbformat.reads(stored, 4).cells
    pictures = main.select(":not(.stills) > figure > img")
    assert len(pictures) == stored.count('"image/png": "') - stored.count("sketchpad(")
    assert not [one["alt"] for one in pictures if not one["alt"] or one["alt"].startswith("<Fig")]
    widgets = sum("run-this-cell" in str(cell.get("outputs")) for cell in cells)
    assert len(main.select(".explorer, .needs-notebook")) == widgets
    assert len(main.select(".needs-notebook")) == len(re.findall(NEEDS_NOTEBOOK, stored))
    assert not main.select(".needs-notebook button")
    assert len(main.select(".writable")) == sum(tagged(cell, "exercise") for cell in cells)
    assert len(main.select("details.code")) == stored.count('"source_hidden": true')
    assert len(main.select(".right")) == stored.count("**Right.**")
    assert len(main.select(".wrong")) == stored.count("**No.**")
    assert "Not attempted:" not in main.text and "run this cell" not in main.text
    for part in main.select("pre, code, math"):
        assert part.get("translate") == "no" or part.find_parent(translate="no")


def test_every_formula_is_typeset(site):
    mains = [soup_of(page).main for page in site.rglob("*.html")]
    assert sum(len(main.select("math")) for main in mains) > 250
    for main in mains:
        assert not main.select(".not-typeset")
        for code in main.select("pre, code, textarea"):
            code.decompose()
        assert "$" not in main.text and "\\" not in main.text


@pytest.mark.sweep
def test_every_page_comes_alive_fits_a_phone_and_passes_axe(site, visit):
    phone, faults = visit(site / "index.html", color_scheme="dark", **PHONE), []
    desk = visit(site / "index.html")
    for page, paths in [
        (phone, sorted(site.rglob("*.html"))),
        (desk, [site / "index.html", page_of(site, "04"), page_of(site, "10")]),
    ]:
        for path in paths:
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            page.wait_for_function("!document.querySelector('.explorer:not(.live)')")
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            if page.evaluate("document.body.scrollWidth") > page.viewport_size["width"]:
                faults.append((path.name, "too wide"))
            for fault in Axe().run(page).response["violations"]:
                faults += [(path.name, fault["id"], node["html"]) for node in fault["nodes"]]
    # axe cannot read MathML, so it takes a column that is headed by a formula for unnamed.
    assert [f for f in faults if not (f[1] == "empty-table-header" and "<math" in f[2])] == []


def assert_shows(shown, explorer):
    """The page has the notebook's own SVG and words."""
    frame = explorer.frame(explorer.position)
    names = [name for panel in frame["panels"] for name in dict.fromkeys(panel["layers"])]
    layers = [frame["svg"][name] for name in names]
    same = """(picture, layers) => {
        const drawn = [...picture.querySelectorAll(".panel > svg > g")];
        const parsed = layers.map((innerHTML) => Object.assign(drawn[0].cloneNode(), {innerHTML}));
        return drawn.length === layers.length && drawn.every((g, n) => g.isEqualNode(parsed[n]));
    }"""
    assert settled(shown).locator(".caption").text_content() == frame["caption"]
    assert shown.locator(".scores b").all_text_contents() == list(frame["scores"].values())
    assert layers and shown.locator(".picture[role=img]").evaluate(same, layers)


def the_lift():
    ring = load_dataset("ring")
    ring.feature_names = "x₁", "x₂"  # as the lesson names them
    return explorers.lift_explorer(ring)


@pytest.mark.parametrize(
    "number, make",
    [
        ("00", explorers.playground),
        ("02", lambda: explorers.line_explorer(load_dataset("chips"))),
        ("03", the_lift),
        ("08", explorers.conic_explorer),
    ],
)
def test_frames_equal_the_notebooks_at_the_numbers_on_show(site, visit, number, make):
    explorer, rng = make(), random.Random(0)
    shown = visit(page_of(site, number)).locator(".explorer")
    films = [json.loads(one.get_attribute("data-film")) for one in shown.all()]
    shown = shown.nth([film["alt"] for film in films].index(explorer.alt))
    assert_shows(shown, explorer)
    for _ in range(4):
        for slider in shown.locator("input").all():
            name, last, step = (slider.get_attribute(key) for key in ["name", "max", "step"])
            slider.fill(str(stop := rng.randrange(0, int(last) + 1, int(step or 1))))
            label = slider.get_attribute("aria-valuetext")
            explorer.set(**{name: float(label) if label else 100 * stop / int(last)})
        assert_shows(shown, explorer)


def test_presets_are_the_notebooks_and_the_sliders_go_on_from_them(site, visit):
    explorer, shown = explorers.playground(), visit(site / "index.html").locator(".explorer")
    for title, values in explorer.presets.items():
        shown.get_by_label("preset").select_option(title)
        assert_shows(shown, explorer.set(**values))
    shown.get_by_label("preset").select_option("overfit")
    expect(shown.get_by_label("learning rate")).to_be_disabled()
    shown.get_by_label("penalty").press("End")
    lam = float(shown.get_by_label("penalty").get_attribute("aria-valuetext"))
    assert_shows(shown, explorer.set(**explorer.presets["overfit"] | {"lam": lam}))
    expect(shown.get_by_label("preset")).to_have_value("preset…")
    shown.get_by_role("button", name="Reset").click()
    assert_shows(shown, explorer.set(**explorer.opening))
    expect(shown.get_by_label("learning rate")).to_be_enabled()


def test_play_runs_to_the_end_from_anywhere_and_reset_stops_it(site, visit):
    shown = settled(visit(site / "index.html").locator(".explorer"))
    play, caption = shown.get_by_role("button", name="Play"), shown.locator(".caption")
    for key in ["Shift", "End"]:  # from the opening, and from where there are fewer frames
        shown.get_by_label("degree").press(key)
        end = settled(shown).locator(".caption").text_content()
        play.click()
        expect(caption).to_contain_text("Step ")
        expect(play).to_have_attribute("aria-pressed", "false", timeout=30_000)
        expect(caption).to_have_text(end)
    play.click()
    shown.get_by_role("button", name="Reset").click()
    shown.page.wait_for_timeout(500)
    assert_shows(shown, explorers.playground())


def test_a_phone_works_by_touch_under_a_sub_path_and_survives_a_lost_connection(site, browser):
    with served(site) as url, watched(browser, url, **PHONE) as page:
        page.goto(f"{url}/")
        shown = settled(page.locator(".explorer"))
        page.context.set_offline(True)
        shown.get_by_label("degree").tap(position={"x": 3, "y": 16})
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        shown.get_by_label("penalty").press("End")  # a second move, while the first still waits
        page.context.set_offline(False)
        lam = float(shown.get_by_label("penalty").get_attribute("aria-valuetext"))
        assert_shows(shown, explorers.playground().set(degree=1, lam=lam))
        expect(page.get_by_role("alert")).to_be_hidden(timeout=30_000)
        page.get_by_role("button", name="Contents").tap()
        page.get_by_role("navigation").get_by_role("link", name="03").tap()
        page.get_by_role("navigation", name="Previous").get_by_role("link").last.tap()
        expect(page.locator("h1")).to_contain_text("04")


def swipe(page, x, y, right, down):
    device = page.context.new_cdp_session(page)
    for step in range(9):
        finger = {"x": x + right * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_scroll_that_starts_on_a_slider_only_scrolls(site, visit):
    page = visit(site / "index.html", **PHONE)
    degree = settled(page.locator(".explorer")).get_by_label("degree")
    box = degree.bounding_box()
    swipe(page, box["x"] + box["width"] - 8, box["y"] + 16, -box["width"], 0)
    expect(degree).to_have_attribute("aria-valuetext", "1")
    swipe(page, box["x"] + box["width"] - 8, box["y"] + 16, 2, -150)
    page.wait_for_function("scrollY > 50")
    assert (degree.get_attribute("aria-valuetext"), degree.input_value()) == ("1", "0")


def test_on_a_small_phone_the_controls_a_picture_and_the_numbers_are_in_view(site, visit):
    page = visit(site / "index.html", **PHONE)
    for path in sorted(site.glob("notebooks/*.html")):
        page.goto(path.as_uri())
        for shown in page.locator(".explorer").all():
            settled(shown).evaluate("one => scrollBy(0, one.getBoundingClientRect().top)")
            parts = [shown.locator(name).first for name in ("form", ".panel", ".words")]
            form, panel, words = (part.bounding_box() for part in parts)
            assert form["y"] > -1 and words["y"] + words["height"] < 631, path.name
            assert panel["y"] + panel["height"] < words["y"] + 1, path.name


def test_on_a_phone_what_is_too_wide_says_so_and_the_glossary_fits(site, visit):
    page = visit(page_of(site, "06"), **PHONE)
    for wide in [page.locator(".wide").first, page.locator("pre.columns").first]:
        expect(wide).to_have_class(re.compile("scrolls"))
        assert "sideways" in wide.evaluate("one => getComputedStyle(one, '::before').content")
    page.goto((site / "docs/notation.html").as_uri())
    assert page.locator("table").last.evaluate("one => one.scrollWidth <= one.clientWidth")


def test_a_worksheet_has_room_for_every_answer_and_shows_no_other_fold(site, visit):
    page = visit(site / "index.html")
    page.emulate_media(media="print")
    heights = "all => all.map(one => one.getBoundingClientRect().height)"
    for lesson in LESSONS:
        page.goto(page_of(site, lesson.stem).as_uri())
        rooms = [one for one in page.locator("details:not(.option)").evaluate_all(heights) if one]
        assert len(rooms) == lesson.read_text("utf-8").count("<summary>Answer<"), lesson.name
        assert all(height > 75 for height in rooms)


def test_the_print_with_answers_has_the_pictures_that_the_text_names(site):
    captions = [one.text for one in soup_of(page_of(site, "06")).select(".stills b")]
    assert "steps: 6000" in captions
    assert any(re.search("standardise.*: on", caption) for caption in captions)


def test_dragging_the_lifted_ring_turns_it(site, visit):
    shown = settled(visit(page_of(site, "03")).locator(".explorer").first)
    before, panel = shown.get_by_label("turn").input_value(), shown.locator(".panel").first
    ends = {"source_position": {"x": 20, "y": 99}, "target_position": {"x": 350, "y": 99}}
    panel.drag_to(panel, **ends)
    assert settled(shown).get_by_label("turn").input_value() != before


def test_the_chosen_theme_lasts_to_the_next_page(site, browser):
    with served(site) as url, browser.new_context(color_scheme="dark") as context:
        page = context.new_page()
        page.goto(f"{url}/")
        expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
        page.get_by_role("button", name="light and dark").click()
        page.goto(f"{url}/download.html")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_download_is_a_whole_course(site, tmp_path):
    ZipFile(site / "curved-boundaries.zip").extractall(tmp_path)
    course = tmp_path / "curved-boundaries"
    assert "python run.py" in soup_of(site / "download.html").pre.text
    assert {"run.py", "pyproject.toml", "README.md"} <= set(os.listdir(course))
    assert sorted(os.listdir(course / "notebooks")) == [path.name for path in LESSONS]
    code = "import helpers.explorers, helpers; helpers.explorers.playground(); print(helpers.DATA)"
    ran = subprocess.run([sys.executable, "-E", "-c", code], cwd=course, capture_output=True)
    assert ran.stdout.decode().strip() == str(course / "data"), ran.stderr


def solutions_in(number):
    """For each exercise's cell, the worked solution that follows it, if there is one."""
    cells = cells_of(number)
    for cell, following in pairwise(cells):
        if tagged(cell, "exercise"):
            yield next(iter(SOLUTION.findall(following.source)), None)


def words_of(html):
    return " ".join(BeautifulSoup(html, "html.parser").text.split())


def assert_judged_as_in_the_notebook(exercise, name, source):
    """Word for word, unless it quotes an error or a warning.

    Python words its errors by version, and in WebAssembly NumPy cannot warn of an overflow.
    """
    function = ast.parse(source).body[-1].name
    on_the_page = words_of(answer(exercise, f"{source}\ncheck({name!r}, {function})").inner_html())
    in_the_notebook = check(name, define(source))
    assert on_the_page[2:].startswith(f"{in_the_notebook.status}: {name}."), source
    if not re.search("Error:|encountered in|NumPy warns", in_the_notebook.message):
        assert on_the_page == words_of(in_the_notebook.html()), source
    return in_the_notebook.passed


def test_every_exercise_of_the_course_is_on_a_page():
    numbers = [path.name[:2] for path in LESSONS]
    solutions = [one for number in numbers for one in solutions_in(number) if one]
    assert {name for one in solutions for name, _ in answers_in(one)} == set(EXERCISES)


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(number, marks=[] if number in ("01", "13") else pytest.mark.sweep)
        for number in (path.name[:2] for path in LESSONS)
        if number not in ("00", "11")
    ],
)
def test_the_pages_verdicts_are_the_notebooks(site, url, browser, number):
    with watched(browser, url) as page:
        page.goto(f"{url}/notebooks/{page_of(site, number).name}")
        exercises = page.locator(".exercise").all()
        for exercise, solution in zip(exercises, solutions_in(number), strict=True):
            expect(answer(exercise)).to_contain_text("Not attempted")
            [(name, source)] = answers_in(solution)
            slips = singles(source)
            for slip in random.Random(0).sample(slips, min(len(slips), 4)):
                assert_judged_as_in_the_notebook(exercise, name, slip)
            assert assert_judged_as_in_the_notebook(exercise, name, source)
        expect(page.locator("nav .passed")).to_have_count(len(exercises))


def test_the_capstone_is_scored_as_in_the_notebook(site, url, browser, capsys):
    code = [cell.source for cell in cells_of("11") if cell.cell_type == "code"]
    solutions = list(filter(None, solutions_in("11")))
    exec("\n".join([code[0], *solutions, code[-1]]), {})
    in_the_notebook = capsys.readouterr().out
    with watched(browser, url) as page:
        page.goto(f"{url}/notebooks/{page_of(site, '11').name}")
        *parts, last = page.locator(".exercise").all()
        expect(answer(last)).to_contain_text("Still to write: standardise")
        for part, solution in zip(parts, solutions, strict=True):
            part.locator("textarea").fill(solution)
        assert answer(last).inner_text().split() == ["✓", *in_the_notebook.split()]


@pytest.mark.sweep
def test_sliders_and_exercises_work_in_webkit(site, url):
    if not website.HAS_WEBKIT:
        missing("WebKit needs Debian's webkit2gtk-driver and xvfb")
    with website.webkit() as driver:
        wait, find = WebDriverWait(driver, 120), partial(driver.find_element, "css selector")

        def verdict():
            wait.until(lambda _: find(".result").get_attribute("aria-busy") == "false")
            return find(".result").text

        driver.get(f"{url}/notebooks/{page_of(site, '04').name}")
        read = "return document.querySelector('.viewer').shadowRoot.textContent"
        before = wait.until(lambda _: find(".explorer.live") and driver.execute_script(read))
        find(".explorer input").send_keys(Keys.HOME)
        wait.until(lambda _: driver.execute_script(read) != before)

        def run(*keys):
            find("textarea").clear()
            find("textarea").send_keys(*keys, Keys.SHIFT, Keys.ENTER)
            return verdict()

        assert "does not finish" in run("while True:", Keys.ENTER, "pass")
        lines = "def mine(z):", "return np.exp(-np.logaddexp(0, -z))", "check('sigmoid', mine)"
        keys = lines[0], Keys.ENTER, lines[1], Keys.ENTER, Keys.BACKSPACE, lines[2]
        assert "Correct: sigmoid" in run(*keys)
        driver.refresh()
        assert find("textarea").get_property("value") == "{}\n    {}\n{}".format(*lines)
        assert find("nav .passed")
