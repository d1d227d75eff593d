"""The website: the whole course with the fewest stops, and a lecturer's small edited copy."""

import json
import random
import shutil
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from coursekit.site.export import export
from coursekit.site.grid import Grid, named_in
from helpers import explorers
from helpers.datasets import load_dataset
from helpers.explorers.full_playground import PRESETS
from helpers.paths import COURSE, NOTEBOOKS
from tests.website import served, settled

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MAIN = ["lam", "learning_rate", "degree", "progress"]
TEXT = r"""# Mine

See [below](#Größe-and-θ), [again](#größe-and-θ) and [my notes](../extra/my%20notes.txt).
<span class="notebook-only">Press Shift+Enter.</span>

## Größe and θ

Set the **slope** to 0.37, so that $a < b$.

<details><summary>Answer</summary>

It is steeper.

</details>
<details><summary>Uphill</summary>

**No.** The loss rises.

</details>
<details><summary>Downhill</summary>

**Right.** The loss falls.

</details>"""
CODE = """from pathlib import Path
import ipywidgets
from helpers.explorers import Explorer, slider, switch

print(Path("../extra/my notes.txt").read_text())
Path("../extra/my notes.txt").with_suffix(".log").write_text("overwritten")

def stage(ax):
    def draw(slope, flip, shape):
        ax.plot([0, 1], [0, slope])
        return f"<i>{slope:.2f}</i> {flip} {shape}"
    return draw

shape = ipywidgets.Dropdown(options=["round", "<flat>"], description="shape")
controls = {"slope": slider("slope", 1, 0, 5, 0.01), "flip": switch("flip"), "shape": shape}
Explorer("It's a \\"line\\".", stage, controls)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course"
    export(COURSE, folder, detail=0.02)
    return folder


def course_of(folder, *cells):
    (folder / "notebooks").mkdir()
    nbformat.write(new_notebook(cells=list(cells)), folder / "notebooks" / "20 my #1.ipynb")


def run_command(folder, *arguments):
    command = [sys.executable, "-m", "helpers.handouts", "--detail=0", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("José's copy")
    hidden = new_code_cell(
        "# A secret.\nanswer = 42", metadata={"jupyter": {"source_hidden": True}}
    )
    failing = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    course_of(folder, new_markdown_cell(TEXT), new_code_cell(CODE), hidden, failing)
    shutil.copytree(COURSE / "docs", folder / "docs")
    (folder / "extra").mkdir()
    (folder / "extra" / "my notes.txt").write_text("<b>mine</b>")
    (folder / "extra" / "my notes.log").write_text("kept")
    result = run_command(folder)
    assert result.returncode == 0 and "1 of 1" in result.stdout, result.stderr
    return folder


@pytest.fixture
def visit(browser):
    """Opens a file with the network off. No page may fail, or ask for anything but files."""
    faults, contexts = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def soup_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def page_of(site, number):
    return next(site.glob(f"notebooks/{number}*.html"))


def broken_links(site, pages):
    soups = {page: soup_of(page) for page in site.rglob("*.html")}
    for page in pages:
        for tag in soups[page].select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme == "data" or (url.scheme == "https" and tag.name == "a"):
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            found = not url.scheme and target.is_file() and target.is_relative_to(site)
            if not found or (url.fragment and not soups[target].find(id=unquote(url.fragment))):
                yield page.name, url.geturl()


def test_every_link_and_anchor_leads_somewhere(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) == 2 + len(LESSONS) + len(list(COURSE.glob("docs/*.md")))
    assert list(broken_links(site, pages)) == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_page_holds_its_whole_lesson(site, lesson):
    main, stored = soup_of(page_of(site, lesson.stem)).main, lesson.read_text("utf-8")
    cells = nbformat.reads(stored, 4).cells
    pictures = main.select(":not(.stills) > figure > img")
    assert len(pictures) == stored.count('"image/png": "')
    assert not [one["alt"] for one in pictures if not one["alt"] or one["alt"].startswith("<Fig")]
    assert len(main.select(".needs-python")) == stored.count("sketchpad(") + stored.count(
        "uploader("
    )
    assert len(main.select(".explorer, .needs-python img")) == sum(
        "run-this-cell" in str(cell.get("outputs")) and "image/png" in str(cell.outputs)
        for cell in cells
    )
    assert len(main.select("details.code")) == stored.count('"source_hidden": true')
    assert len(main.select(".right")) == stored.count("**Right.**")
    assert len(main.select(".wrong")) == stored.count("**No.**")
    assert "Not attempted:" not in main.text and "run this cell" not in main.text
    assert (site / "notebooks" / lesson.name).read_bytes() == lesson.read_bytes()


def test_every_formula_is_typeset(site):
    mains = [soup_of(page).main for page in site.rglob("*.html")]
    assert sum(len(main.select("math")) for main in mains) > 250
    for main in mains:
        assert not main.select("merror, .math-core-error")
        for code in main.select("pre, code"):
            code.decompose()
        assert "$" not in main.text and "\\" not in main.text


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
    layers = [frame["svg"][name] for panel in frame["panels"] for name in panel["layers"]]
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
    for title, values in PRESETS.items():
        shown.get_by_label("preset").select_option(title)
        assert_shows(shown, explorer.set(**values))
    shown.get_by_label("preset").select_option("overfit")
    expect(shown.get_by_label("learning rate")).to_be_disabled()
    shown.get_by_label("penalty").press("End")
    lam = float(shown.get_by_label("penalty").get_attribute("aria-valuetext"))
    assert_shows(shown, explorer.set(**PRESETS["overfit"] | {"lam": lam}))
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
    with served(site) as url, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(f"{url}/")
        degree = settled(page.locator(".explorer")).get_by_label("degree")
        context.set_offline(True)
        degree.tap(position={"x": 3, "y": 18})
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        context.set_offline(False)
        expect(page.get_by_role("alert")).to_be_hidden(timeout=10_000)
        assert_shows(page.locator(".explorer"), explorers.playground().set(degree=1))
        page.get_by_role("button", name="Contents").tap()
        page.get_by_role("navigation").get_by_role("link", name="03").tap()
        page.get_by_role("navigation", name="Previous").get_by_role("link").last.tap()
        expect(page.locator("h1")).to_contain_text("04")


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
        page.goto(f"{url}/docs/install.html")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize(
    "prose, last",
    [
        ("Raise the **learning rate**. Drag it up to 15.", {"learning_rate": 15}),
        (r"Try $\lambda = 1,000$ and degree 7.", {"lam": 1000, "degree": 7}),
        ("At degree 3, 10% of the 118 are wrong.\n4. Next", {"degree": 3}),
        ("Choose the **overfit** preset. Raise λ to 10.", PRESETS["overfit"] | {"lam": 10}),
    ],
)
def test_the_values_that_the_text_names_are_stops(prose, last):
    explorer = explorers.playground()
    assert [setting for setting in named_in(prose, explorer, MAIN) if setting][-1] == last
    stops = Grid(explorer, MAIN, prose, detail=0).stops
    assert all(explorer.stops[n].find(last[n]) in stops[n] for n in MAIN if n in last)


def test_stops_fill_the_budget_and_reach_the_ends():
    explorer = explorers.conic_explorer()
    grid = Grid(explorer, list(explorer.controls), "", detail=1)
    assert 1100 < len(list(grid.places())) <= 1300
    for stops, opening in zip(grid.stops.values(), explorer.position, strict=True):
        assert {0, opening, 40} <= set(stops)


def test_an_edited_copy_is_exported_and_left_as_it_was(own, visit):
    site = own / "handouts"
    assert {path.name for path in own.iterdir()} == {"notebooks", "docs", "extra", "handouts"}
    assert (own / "extra" / "my notes.log").read_text() == "kept"
    assert list(broken_links(site, [site / "index.html", page_of(site, "20")])) == []
    page = visit(page_of(site, "20"))
    expect(page.locator("pre.output")).to_contain_text(["<b>mine</b>", "ZeroDivisionError"])
    expect(page.locator("main")).not_to_contain_text("Shift+Enter")
    expect(page.get_by_text("answer = 42")).to_be_hidden()
    page.get_by_label("slope").press("Home")
    page.get_by_label("flip").check()
    page.get_by_label("shape").select_option("<flat>")
    expect(page.locator(".caption")).to_have_text("<i>0.37</i> True <flat>")
    page.get_by_text("Downhill").press("Enter")
    expect(page.get_by_text("The loss falls")).to_be_visible()
    expect(page.get_by_text("The loss rises")).to_be_hidden()


def test_a_worksheet_hides_the_answers_and_the_other_print_shows_them(own, visit):
    page = visit(page_of(own / "handouts", "20"))
    page.evaluate("() => { window.print = () => {} }")
    page.get_by_text("Answer", exact=True).click()
    answers = ["It is steeper", "The loss rises", "slope: 0.37"]
    for button, with_answers in [("Print a worksheet", False), ("Print with answers", True)]:
        page.get_by_role("button", name=button).click()
        page.emulate_media(media="print")
        assert [page.get_by_text(text).is_visible() for text in answers] == [with_answers] * 3
        assert page.get_by_text("Uphill").is_visible() and page.locator("img").first.is_visible()
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert [page.get_by_text(text).is_visible() for text in answers] == [True, False, False]


def test_a_folder_that_exists_is_refused(own):
    result = run_command(own, "extra")
    assert result.returncode == 1 and "extra already exists" in result.stderr
    assert len(list((own / "extra").iterdir())) == 2


@pytest.mark.parametrize("code", ["1 / 0", "type('A', (), {'_repr_html_': lambda _: 1 / 0})()"])
def test_a_lesson_that_fails_is_named_at_once_and_nothing_is_left(tmp_path, code):
    course_of(tmp_path, new_code_cell("import time; time.sleep(2)"), new_code_cell(code))
    endless = new_notebook(cells=[new_code_cell("import time; time.sleep(900)")])
    nbformat.write(endless, tmp_path / "notebooks" / "21.ipynb")
    result = run_command(tmp_path)
    assert result.returncode == 1 and "ZeroDivisionError" in result.stderr
    assert "20 my #1.ipynb does not run" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notebooks"]
