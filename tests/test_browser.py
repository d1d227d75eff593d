"""The lessons in real JupyterLab, in real Chromium, under a real mouse."""

import random
import shutil
from importlib.util import find_spec
from io import BytesIO

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.explorers import playground
from helpers.paths import DATA, NOTEBOOKS
from helpers.tables import read_table
from tests import lab
from tests.lab import OTHER_DATA, slider

expect.set_options(timeout=40_000)
LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    shutil.copytree(DATA, course / "data")
    return shutil.copytree(NOTEBOOKS, course / "notebooks")


@pytest.fixture(scope="module")
def server(browser, folder):
    with lab.jupyter_server(folder) as address:
        yield address


@pytest.fixture
def cells(browser, server, folder):
    """Open and run a notebook of these cells."""

    def opened(*sources, **options):
        nbformat.write(lab.notebook_of(*sources), folder / "cells.ipynb")
        return lab.open_notebook(browser, server, "cells.ipynb", **options)

    return opened


def sees(page, text):
    expect(page.get_by_text(text).filter(visible=True)).to_have_count(1)


def press(page, name):
    """A real click, once the button holds still. It fails if anything lies over the button."""
    page.get_by_role("button", name=name).click()


def lowering_the_degree_changes_the_picture(page, move):
    picture = page.locator(".picture")
    sees(page, "85.4% right")
    before = picture.screenshot()
    move(slider(page, "degree"))
    sees(page, "49.4% right")
    shots = [np.asarray(Image.open(BytesIO(png)), int) for png in (before, picture.screenshot())]
    assert np.abs(shots[0] - shots[1]).mean() > 3


def test_the_playground(browser, server):
    with lab.open_notebook(browser, server, LESSONS[0]) as page:
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))
        whole = page.locator(".live-controls").bounding_box()
        assert whole["height"] < 570  # a 1366 × 768 laptop, less the browser's and Jupyter's bars
        assert page.locator(".picture").bounding_box()["width"] > 0.98 * whole["width"] > 880
        expect(
            page.locator(".run-this-cell, .jp-OutputArea img").filter(visible=True)
        ).to_have_count(0)

        press(page, "Reset")
        sees(page, "85.4% right")
        slider(page, "learning rate").hover()
        page.mouse.down()
        page.mouse.move(1360, 400, steps=30)
        sees(page, "Oscillating after")  # with the button still down
        page.mouse.up()

        readout = page.locator(".widget-slider", has_text="λ").locator(".widget-readout")
        for typed, shown in [("15", "15"), ("much", "15"), ("0,29", "0.3"), ("0", "0")]:
            readout.click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.type(f"{typed}\n")
            expect(readout).to_have_text(shown)
            sees(page, playground(lam=float(shown), learning_rate=100).text.splitlines()[2])

        page.set_viewport_size({"width": 800, "height": 900})
        left, right = (panel.bounding_box() for panel in page.locator(".panel").all())
        assert right["y"] > left["y"] + 0.99 * left["height"]


def test_a_preset_or_reset_during_play_ends_on_its_own_last_step(browser, server):
    with lab.open_notebook(browser, server, LESSONS[0]) as page:
        preset = page.get_by_label("preset")
        endings = [("good fit", "Converged: after 400"), ("oscillating", "Oscillating after")]
        for name, verdict in [*endings, ("", "Still descending")] * 2:
            press(page, "▶")
            sees(page, " of 400: J is")
            preset.select_option(name) if name else press(page, "Reset")
            sees(page, verdict)
            page.wait_for_timeout(400)
            sees(page, verdict)
            expect(preset).to_have_value(name)
        press(page, "▶")
        sees(page, " of 400: J is")
        sees(page, "Still descending after 400")


def test_play_starts_even_if_pressed_before_the_picture_has_loaded(cells):
    source = """from helpers.explorers import Explorer, slider
def stage(ax):
    return lambda n: f"At {n:g}."
explorer = Explorer("Nothing.", stage, {"n": slider("n", 0, 0, 9, 1)})
explorer.play_button("n").value = True
explorer"""
    with cells(source) as page:
        sees(page, "At 9.")


def test_after_a_fast_hand_the_caption_is_that_of_the_readouts(browser, server):
    rng, names = (
        random.Random(0),
        {"lam": "λ", "learning_rate": "learning rate", "degree": "degree"},
    )
    with lab.open_notebook(browser, server, LESSONS[0]) as page:
        for _ in range(4):
            for name in names.values():
                slider(page, name).hover()
                box = slider(page, name).bounding_box()
                page.mouse.down()
                for _ in range(3):
                    page.mouse.move(box["x"] + rng.uniform(-120, 120), box["y"], steps=4)
                page.mouse.up()
            page.wait_for_timeout(500)  # for any stale message to do its worst
            readouts = page.locator(".widget-readout").all_inner_texts()
            values = dict(zip(names, map(eval, readouts[:3]), strict=True))
            *_, held_out, verdict = playground(**values).text.splitlines()
            sees(page, held_out.removeprefix("Held out: "))
            sees(page, verdict)
            expect(page.locator(".all")).to_have_attribute("aria-busy", "false")


def test_looking_ahead_is_bounded(cells):
    counting = """from helpers.explorers import Explorer, slider
drawn = set()
def stage(ax):
    return lambda n: str(drawn.add(n))
Explorer("Nothing.", stage, {"n": slider("n", 500, 0, 1000, 1)})"""
    with cells(counting, "print(len(drawn), 'drawn')") as page:
        sees(page, "1 drawn")
        slider(page, "n").hover()
        page.locator(".jp-CodeCell").nth(1).locator(".cm-content").click()
        counts = []
        while len(counts) < 30 and counts[-3:] != ["33 drawn"] * 3:  # a busy machine takes longer
            page.wait_for_timeout(1000)
            lab.command(page, "notebook:run-cell")
            counts.append(page.locator(".jp-OutputArea pre").last.inner_text().strip())
        assert counts[-3:] == ["33 drawn"] * 3


def test_running_a_cell_again_closes_what_it_made(cells):
    source = """import comm
from helpers.explorers import playground
display(playground())
print(len(comm.get_comm_manager().comms), "widgets")"""
    with cells(source) as page:
        first = page.get_by_text("widgets").filter(has_not_text="print").last
        sees(page, "85.4% right")
        expect(first).to_be_visible()
        count = first.inner_text().strip()
        page.locator(".cm-content").click()
        for _ in range(2):
            lab.command(page, "notebook:run-cell")
        sees(page, count)
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))


def shows_the_still(page):
    sees(page, "Run All Cells.")
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".jupyter-widgets").filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("trusted", [True, False])
def test_the_second_visit(browser, tmp_path, trusted):
    """Jupyter trusts a notebook's outputs, and their styles, only if this user made them."""
    (folder := tmp_path / "work").mkdir()
    shutil.copy(NOTEBOOKS / LESSONS[0], folder)
    with (
        lab.jupyter_server(folder, home=tmp_path / "home") as server,
        lab.open_notebook(browser, server, LESSONS[0], run=False) as page,
    ):
        shows_the_still(page)
        lab.run_all(page)
        sees(page, "85.4% right")
        lab.command(page, "docmanager:save")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        shows_the_still(page)
    assert "widget-view" in (folder / LESSONS[0]).read_text("utf-8")
    with (
        lab.jupyter_server(folder, home=tmp_path / ("home" if trusted else "other")) as server,
        lab.open_notebook(browser, server, LESSONS[0], run=False) as page,
    ):
        expect(page.get_by_text("model not found")).to_have_count(int(trusted))  # but hidden
        shows_the_still(page)
        lab.run_all(page)
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))


@pytest.mark.skipif(not find_spec("notebook"), reason="Notebook 7 is not installed")
def test_notebook_7(browser, folder):
    with (
        lab.jupyter_server(folder, "notebook") as server,
        lab.open_notebook(browser, server, LESSONS[0], route="notebooks") as page,
    ):
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))


def test_drawing_saving_and_going_on_after_a_restart(cells, folder):
    def middle(label, which):
        box = page.locator(".panel").first.get_by_text(label, exact=True).nth(which).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(x1, x2):
        """At a place read off the axis labels."""
        (left, _), (right, _) = middle("0.0", 0), middle("1.0", 0)
        (_, low), (_, high) = middle("0.0", 1), middle("1.0", 1)
        page.mouse.click(left + x1 * (right - left), low + x2 * (high - low))

    with cells("from helpers.explorers import sketchpad\nsketchpad()") as page:
        sees(page, "Points: 0.")
        click(0, 0)
        click(1.9, 0)  # outside the plane
        click(-0.6, 0.3)
        sees(page, "Points: 2.")
        press(page, "Save CSV")
        sees(page, "Saved as")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        shows_the_still(page)
        lab.run_all(page)
        page.get_by_label("open", exact=True).select_option(index=1)
        sees(page, "Points: 2.")
        press(page, "●")
        click(0.2, 0.8)
        click(0.5, 0.5)
        sees(page, "unsaved points")
        press(page, "Undo")
        slider(page, "degree").press("ArrowRight")
        sees(page, "Points: 3. 3 of 3 right")
        press(page, "Save CSV")
        sees(page, "drawn_points-2.csv.")
    drawn = read_table(folder / "results" / "drawn_points-2.csv", label="label")
    np.testing.assert_allclose(drawn.points, [[0, 0], [-0.6, 0.3], [0.2, 0.8]], atol=0.03)
    assert list(drawn.labels) == [0, 0, 1]


def test_dragging_the_lift_turns_it_even_after_a_reload(cells):
    source = "from helpers import datasets, explorers\n"
    with cells(source + "explorers.lift_explorer(datasets.load_dataset('ring'))") as page:
        slider(page, "plane height").press("ArrowRight")
        sees(page, "at height 0.1")
        lab.command(page, "docmanager:save")
        page.reload()
        sees(page, "at height 0.1")
        page.locator(".panel").first.hover(position={"x": 100, "y": 100})
        box = page.locator(".panel").first.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + 250, box["y"] + 100, steps=10)
        page.mouse.up()
        expect(page.locator(".widget-readout").last).to_have_text("305")
        expect(page.locator(".all")).to_have_attribute("data-position", "50,1,61")


PLAYGROUND = "from helpers.explorers import playground\nplayground()"
CHOOSER = """import ipywidgets
from coursekit.explorers.screen import Live
Live([ipywidgets.Dropdown(options=["one", "two", "three"], description="choice")])"""


def test_every_control_keeps_its_keys(cells):
    with cells(PLAYGROUND, CHOOSER) as page:
        sees(page, "85.4% right")
        for name, first, following in [
            ("preset", "underfit", "good fit"),
            ("choice", "two", "three"),
        ]:
            menu = page.get_by_label(name)
            menu.focus()
            menu.select_option(first)
            page.keyboard.press("ArrowDown")
            expect(menu).to_have_value(following)
            page.keyboard.type("dd")
        press(page, "Reset")
        page.keyboard.type("dd")
        sees(page, "85.4% right")
        expect(page.locator(".jp-CodeCell")).to_have_count(2)

        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        sees(page, "def repeat_playground")

        degree = page.locator(".widget-slider", has_text="degree")
        track = degree.locator(".noUi-base")
        track.click(position={"x": track.bounding_box()["width"] * 6 / 11, "y": 2})
        expect(degree.locator(".widget-readout")).to_have_text("7")
        page.keyboard.press("ArrowRight")
        expect(degree.locator(".widget-readout")).to_have_text("8")
        sees(page, "train.points), 8)")

        page.keyboard.press("Escape")  # gives the keys back
        page.keyboard.press("b")
        expect(page.locator(".jp-CodeCell")).to_have_count(3)


def test_the_controls_go_when_their_kernel_does_and_come_back_with_run_all(cells):
    def crash():
        page.evaluate(
            "void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".requestExecute({code: 'import os; os._exit(1)'})"
        )
        page.locator(".jp-Dialog .jp-mod-accept").click()  # "The kernel appears to have died"

    with cells(PLAYGROUND, CHOOSER) as page:
        for lose_the_kernel in (crash, lambda: lab.command(page, "kernelmenu:shutdown")):
            sees(page, "85.4% right")
            lose_the_kernel()
            expect(page.locator(".run-this-cell").filter(visible=True)).to_have_count(2)
            expect(page.locator(".jp-OutputArea img")).to_be_visible()
            expect(page.locator(".jupyter-widgets").filter(visible=True)).to_have_count(0)
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
            if lose_the_kernel is not crash:
                press(page, "Select")  # the kernel to start
        sees(page, "85.4% right")
        slider(page, "degree").press("ArrowLeft")
        sees(page, "49.4% right")


def test_the_controls_outlive_a_dropped_connection_but_not_the_server(browser, tmp_path):
    nbformat.write(lab.notebook_of(PLAYGROUND), tmp_path / "cells.ipynb")
    with lab.jupyter_server(tmp_path) as server:
        page = lab.open_page(browser, server, "cells.ipynb")
        lab.run_all(page)
        sees(page, "85.4% right")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.reconnect()")
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))
    shows_the_still(page)
    page.close()


def test_the_keys_step_the_slides_again_after_a_slider(browser, folder):
    with (
        lab.jupyter_server(folder) as server,
        lab.open_notebook(browser, server, LESSONS[0], size=(1280, 900)) as page,
    ):
        sees(page, "85.4% right")
        page.locator(".jp-Cell").first.click(position={"x": 30, "y": 30})
        lab.command(page, "deck:start")
        page.keyboard.press("ArrowDown")
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))
        slider(page, "degree").click()
        page.mouse.click(400, 890)
        page.keyboard.press("ArrowDown")
        expect(page.get_by_role("heading", name="What you are looking at")).to_be_visible()

        page.keyboard.press("ArrowUp")
        page.set_viewport_size({"width": 1280, "height": 720})
        reset = page.get_by_role("button", name="Reset")
        reset.click()
        arrows, button = page.locator(".jp-Deck-Remote").bounding_box(), reset.bounding_box()
        assert button["y"] + button["height"] < arrows["y"]
        page.keyboard.press("ArrowDown")
        expect(page.get_by_role("heading", name="What you are looking at")).to_be_visible()


def test_the_notice_of_other_data_stays_in_view_in_its_own_notebook_alone(cells):
    with cells(OTHER_DATA, "print(*range(200), sep='\\n')", "print('the', 'end')") as page:
        page.get_by_text("the end").scroll_into_view_if_needed()
        expect(page.locator(".notice")).not_to_be_in_viewport()
        assert lab.shows_a_notice(page)
        lab.command(page, "deck:start")
        expect(page.locator(".jp-Deck-Remote")).to_be_visible()
        assert lab.shows_a_notice(page)
        lab.command(page, "deck:stop")
        lab.command(page, "launcher:create")
        expect(page.locator(".jp-Launcher").last).to_be_visible()
        assert not lab.shows_a_notice(page)


def test_a_form_with_no_choice_stops_the_lesson_with_one_sentence(cells):
    form = "from helpers.explorers.uploading import uploader\nsource = uploader()"
    with cells(form, "source.examples", "print('went', 'on')", run=False) as page:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
        expect(page.locator(".jp-OutputArea-output")).to_have_text(
            "Go back to the form in which you choose the data. "
            "No file has been chosen yet. Press Upload, or type a path."
        )


def test_on_a_small_laptop_the_playground_is_in_view_once_its_cell_has_run(cells):
    inside_the_browser = 1366, 650
    with cells("# a line\n" * 12, PLAYGROUND, "", run=False, size=inside_the_browser) as page:
        page.locator(".cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        sees(page, "85.4% right")
        for part in (page.locator(".caption"), page.get_by_text("▶"), slider(page, "λ")):
            expect(part).to_be_in_viewport(ratio=0.95)


def test_sliders_with_many_stops_have_tracks_to_aim_at(cells):
    source = "from helpers.explorers import conic_explorer\nconic_explorer()"
    with cells(source, size=(1280, 720)) as page:
        tracks = page.locator(".noUi-base")
        expect(tracks).to_have_count(5)
        expect(page.locator(".picture svg").first).to_be_visible()
        assert all(track.bounding_box()["width"] > 3 * 41 for track in tracks.all())


@pytest.mark.sweep
@pytest.mark.parametrize("name", LESSONS)
def test_no_slide_overflows(browser, folder, name):
    cells, overflows = nbformat.read(NOTEBOOKS / name, 4).cells, {}
    with (
        lab.jupyter_server(folder) as server,  # its own: Jupyter remembers that it was presenting
        lab.open_notebook(browser, server, name, size=(1280, 720)) as page,
    ):
        for index, excess in lab.present(page, cells):
            if excess > 0:
                overflows[cells[index].source[:40]] = excess
            if cells[index].source.startswith("playground("):
                press(page, "▶")
                sees(page, " of 400: J is")
                page.locator(".caption").filter(visible=True).click()
        assert not page.locator(".jupyter-widgets-error-widget, mjx-merror").count()
    assert not overflows
