"""The export command, on a lecturer's small edited copy: what goes out, and what is said."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect

from coursekit.site.grid import FRAMES_FOR_MORE, Grid
from helpers import explorers
from helpers.handouts import DESCRIPTION
from helpers.paths import COURSE
from tests.lab import OTHER_DATA, shows_a_notice
from tests.lesson import cells_of
from tests.website import broken_links, soup_of, watched, write_lesson

COMMAND = [sys.executable, "-m", "helpers.handouts", "--detail=0"]
LESSON = "20_my #1"
SECRET = "swordfish"
PRIVATE = [
    "docs/exam_notes.md",
    "docs/linked_from_a_document.md",
    "data/grades.csv",
    "results/marks.csv",
    "notebooks/homework/source/tests.py",
]
PRIVATE_NOTEBOOKS = ["2027 grades.ipynb", f"{LESSON}-Copy1.ipynb"]
TEXT = r"""# Mine

See [below](#Größe-and-θ), [again](#größe-and-θ) and [my notes](../extra/my%20notes.txt).
Read [the guide](../docs/guide.md), [this](nowhere.md) and [that](../../outside.txt).
<span class="notebook-only">Press Shift+Enter.</span>

## Größe and θ

Set the **slope** to 0.37, so that $a < b$ and $\nonsense{c}$.

<details><summary>Why</summary>

For a reason.

</details>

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

WARNING = """import os, warnings, helpers
warnings.warn("mind the gap")
print(os.getcwd(), helpers.DATA, os.__file__)"""


def run_command(folder, *arguments, **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
    )


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The folder, and what the command said. It has neither npm nor a cache."""
    folder = tmp_path_factory.mktemp("home") / "José's copy"
    folder.mkdir()
    old = [new_output("stream", text=SECRET)]
    write_lesson(
        folder / "notebooks" / f"{LESSON}.ipynb",
        new_markdown_cell(TEXT),
        new_code_cell(CODE, metadata={"settings": [{"slope": 0.37}]}),
        new_code_cell("# Closed.\nanswer = 42", metadata={"jupyter": {"source_hidden": True}}),
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_code_cell(WARNING, outputs=old),
        new_code_cell("pass", outputs=old, metadata={"tags": ["skip-execution"]}),
        new_code_cell("def mine(): ...", metadata={"tags": ["exercise"]}),
        new_code_cell(OTHER_DATA),
    )
    for name in PRIVATE_NOTEBOOKS:
        write_lesson(folder / "notebooks" / name, new_markdown_cell(SECRET))
    for name in [*PRIVATE, "../outside.txt"]:
        write(folder, name, SECRET)
    write(folder, "docs/guide.md", "# Guide\n\nSee [more](linked_from_a_document.md).")
    write(folder, "extra/my notes.txt", "<b>mine</b>")
    write(folder, "extra/my notes.log", "kept")
    empty = str(tmp_path_factory.mktemp("empty"))
    result = run_command(folder, PATH=empty, XDG_CACHE_HOME=empty)
    assert result.returncode == 0 and "1 of 1" in result.stdout, result.stderr
    return folder, result.stdout


@pytest.fixture
def site(exported):
    return exported[0] / "handouts"


@pytest.fixture
def said(exported):
    return exported[1]


@pytest.fixture
def page(site, browser):
    with watched(browser, "file:", offline=True) as page:
        page.goto((site / "notebooks" / f"{LESSON}.html").as_uri())
        yield page


def everything_in(site):
    """The name and the content of each file, those of the download included."""
    files = {str(path): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    with ZipFile(site / "curved-boundaries.zip") as download:
        return files | {name: download.read(name) for name in download.namelist()}


def test_the_notice_of_other_data_is_in_view_all_down_the_page(page):
    expect(page.locator(".notice")).not_to_be_in_viewport()
    assert shows_a_notice(page)


def test_private_files_and_old_outputs_stay_at_home(site):
    files = everything_in(site)
    assert [name for name, content in files.items() if SECRET.encode() in content] == []
    assert "curved-boundaries/extra/my notes.txt" in files
    assert list(broken_links(site)) == []


def test_it_lists_what_it_publishes_and_the_notebooks_that_it_leaves_out(said):
    listed = [
        line.strip() for line in said.partition("Published")[2].splitlines() if line[0] == " "
    ]
    assert listed == [f"notebooks/{LESSON}.ipynb", "docs/guide.md", "extra/my notes.txt"]
    assert f"Left out: {', '.join(PRIVATE_NOTEBOOKS)}." in said


def test_a_warning_is_shown_without_local_paths(site):
    page = soup_of(site / "notebooks" / f"{LESSON}.html")
    printed = "".join(one.text for one in page.select("pre.output"))
    assert "UserWarning: mind the gap" in printed and "…/notebooks …/data …/" in printed
    places = [site.parent, COURSE, sys.prefix, sys.base_prefix]
    for name, content in everything_in(site).items():
        assert not [place for place in places if f"{place}/".encode() in content], name


def test_it_names_bad_formulas_and_broken_links(said):
    assert f"{LESSON}.ipynb has a formula that cannot be typeset: \\nonsense{{c}}" in said
    assert "links to nowhere.md" in said and "links to ../../outside.txt" in said


def test_without_npm_it_says_so_and_writes_the_rest(said, site, page):
    [line] = [line for line in said.splitlines() if "will not run" in line]
    assert "npm" in line and not (site / "runtime").exists()
    expect(page.locator(".writable")).to_have_text("def mine(): ...")
    expect(page.get_by_role("button", name="Check")).to_have_count(0)


def test_an_edited_copy_is_exported_and_left_as_it_was(site, page):
    ours = {"notebooks", "docs", "data", "results", "extra", "handouts"}
    assert {path.name for path in site.parent.iterdir()} == ours
    assert (site.parent / "extra" / "my notes.log").read_text() == "kept"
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


def test_the_notebook_downloads_from_a_file_too(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == f"{LESSON}.ipynb"
    assert nbformat.read(download.value.path(), 4).cells[1].source == CODE


def test_a_worksheet_hides_the_answers_and_the_other_print_shows_them(page):
    page.evaluate("() => { window.print = () => {} }")
    page.get_by_text("Answer", exact=True).click()
    answers = ["It is steeper", "The loss rises", "slope: 0.37", "Why"]
    for button, with_answers in [("Print a worksheet", False), ("Print with answers", True)]:
        page.get_by_role("button", name=button).click()
        page.locator("[data-printing]").wait_for()
        assert page.locator(".stills img").evaluate("still => still.naturalWidth")
        page.emulate_media(media="print")
        assert [page.get_by_text(text).is_visible() for text in answers] == [with_answers] * 4
        assert page.get_by_text("Uphill").is_visible() and page.locator("img").first.is_visible()
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert [text for text in answers if page.get_by_text(text).is_visible()] == answers[::3]


def test_a_folder_that_exists_is_refused(site):
    result = run_command(site.parent, "extra")
    assert result.returncode == 1 and "extra already exists" in result.stderr
    assert len(list((site.parent / "extra").iterdir())) == 2


@pytest.mark.parametrize(
    "code, settings, cause",
    [
        ("1 / 0", [], "ZeroDivisionError"),
        ("type('A', (), {'_repr_html_': lambda _: 1 / 0})()", [], "ZeroDivisionError"),
        ("from helpers.explorers import *; conic_explorer()", [{"xz": 1}], "name 'xz'"),
    ],
)
def test_a_lesson_that_fails_is_named_at_once_and_nothing_is_left(tmp_path, code, settings, cause):
    failing = new_code_cell(code, metadata={"settings": settings})
    write_lesson(tmp_path / "notebooks/20_bad.ipynb", new_code_cell("import time"), failing)
    write_lesson(
        tmp_path / "notebooks/21_slow.ipynb", new_code_cell("import time; time.sleep(900)")
    )
    result = run_command(tmp_path)
    assert result.returncode == 1 and cause in result.stderr
    assert "20_bad.ipynb does not run" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notebooks"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_closing_the_terminal_leaves_nothing(tmp_path):
    course, scratch, started = tmp_path / "course", tmp_path / "scratch", tmp_path / "started"
    course.mkdir()
    scratch.mkdir()
    code = f"import os, time\nprint(os.getpid(), file=open({str(started)!r}, 'w'), flush=True)"
    write_lesson(course / "notebooks/20_slow.ipynb", new_code_cell(f"{code}\ntime.sleep(900)"))
    with subprocess.Popen(COMMAND, cwd=course, env=os.environ | {"TMPDIR": str(scratch)}) as export:
        while not (started.exists() and started.read_text()):
            assert export.poll() is None
            time.sleep(0.1)
        export.send_signal(signal.SIGHUP)
    assert [path.name for path in course.iterdir()] == ["notebooks"]
    assert list(scratch.iterdir()) == []
    assert not psutil.pid_exists(int(started.read_text()))


def test_without_the_websites_libraries_it_says_what_to_install(tmp_path):
    write(tmp_path, "math_core.py", "raise ModuleNotFoundError(name='math_core')")
    result = run_command(tmp_path)
    [line] = result.stderr.splitlines()
    assert "needs math_core" in line and "pip install" in line
    assert '"math-core>=' in line and "curved-boundaries" not in line and "pytest" not in line


def test_the_download_names_all_the_data_and_documents_that_we_ship():
    listing = subprocess.run(["git", "ls-files", "data", "docs"], cwd=COURSE, capture_output=True)
    if listing.returncode:
        pytest.skip("this is not a git checkout")
    shipped = set(listing.stdout.decode().splitlines()) - {"docs/playground.gif"}
    assert {
        name for name in DESCRIPTION.files if Path(name).parts[0] in ("data", "docs")
    } == shipped


def test_the_settings_are_stops_whatever_the_budget():
    explorer, names = explorers.playground(), ["lam", "learning_rate", "degree", "progress"]
    settings = [{"learning_rate": 15}, {"preset": "overfit", "lam": 300}]
    grid = Grid(explorer, names, settings, detail=0)
    for name, value in [("learning_rate", 15), ("lam", 300), ("degree", 8)]:
        assert explorer.stops[name].find(value) in grid.stops[name]
    assert "overfit" in dict(grid.presets)
    assert "overfit" not in dict(Grid(explorer, names, settings[:1], detail=0).presets)


def test_stops_fill_the_budget_and_are_finest_where_the_text_goes():
    [cell] = [cell for cell in cells_of("08") if cell.source == "conic_explorer()"]
    explorer = explorers.conic_explorer()
    grid = Grid(explorer, list(explorer.controls), cell.metadata.settings, detail=1)
    assert 0.8 * FRAMES_FOR_MORE < len(list(grid.places())) <= FRAMES_FOR_MORE
    for name, opening in zip(grid.stops, explorer.position, strict=True):
        assert {0, opening, len(explorer.stops[name].values) - 1} <= set(grid.stops[name])
    weights = [explorer.stops["xx"].values[stop] for stop in grid.stops["xx"]]
    assert {-1, -0.3, -0.2, -0.1, 0} <= set(weights)  # the ellipse can be seen to lengthen
