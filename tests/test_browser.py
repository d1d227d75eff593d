"""The lessons in real JupyterLab, in real Chromium."""

import shutil
from importlib.util import find_spec
from io import BytesIO

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.paths import DATA, NOTEBOOKS
from helpers.tables import read_table
from tests import lab

expect.set_options(timeout=60_000)
LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course") / "notebooks")


@pytest.fixture(scope="module")
def server(browser, folder):
    with lab.jupyter_server(folder) as address:
        yield address


def slider(page, name):
    return page.locator(".widget-slider", has_text=name).first.locator(".noUi-handle")


def lowering_the_degree_changes_the_picture(page, move):
    image = page.locator("img.widget-image")
    before, source = image.screenshot(), image.get_attribute("src")
    move(slider(page, "degree"))
    expect(image).not_to_have_attribute("src", source)
    expect(page.get_by_text("Right: 49.4% in training")).to_be_visible()
    pictures = [np.asarray(Image.open(BytesIO(png)), int) for png in (before, image.screenshot())]
    assert np.abs(pictures[0] - pictures[1]).mean() > 3


def test_the_playground(browser, server):
    with lab.open_notebook(browser, server, LESSONS[0], run=False) as page:
        expect(page.locator(".jp-OutputArea img")).to_have_js_property("naturalWidth", 880)
        lab.command(page, "notebook:run-all-cells")
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.press("ArrowLeft"))
        whole = page.locator(".jp-OutputArea .widget-vbox").first.bounding_box()
        assert whole["height"] < 560  # a 1366 × 768 laptop, less the browser's and Jupyter's bars

        page.get_by_role("button", name="Reset").click()
        expect(page.get_by_text("Right: 85.4% in training")).to_be_visible()
        slider(page, "learning rate").hover()
        page.mouse.down()
        page.mouse.move(1360, 400, steps=30)
        expect(page.get_by_text("Oscillating after")).to_be_visible()  # with the button still down
        page.mouse.up()

        page.get_by_label("preset").select_option("good fit")
        expect(page.get_by_text("Converged: after")).to_be_visible()
        page.locator(".widget-play button").first.click()
        expect(page.get_by_text("Step 400.")).to_be_hidden()
        expect(page.get_by_text("Step 400.")).to_be_visible()


@pytest.mark.skipif(not find_spec("notebook"), reason="Notebook 7 is not installed")
def test_notebook_7(browser, folder):
    with (
        lab.jupyter_server(folder, "notebook") as server,
        lab.open_notebook(browser, server, LESSONS[0], route="notebooks") as page,
    ):
        # Notebook 7 keeps the arrow keys for itself.
        left = page.locator(".widget-label", has_text="degree")
        lowering_the_degree_changes_the_picture(page, lambda handle: handle.drag_to(left))


def test_uploading_and_drawing(browser, server, folder):
    with lab.open_notebook(browser, server, LESSONS[10]) as page:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload (0)").click()
        chooser.value.set_files(DATA / "penguins_table.csv")
        expect(page.get_by_text("Use the menus to set label")).to_be_visible()
        page.get_by_label("label", exact=True).select_option("0: species")
        page.get_by_label("positive").select_option("Gentoo")
        expect(page.get_by_text("'Gentoo', 123 rows")).to_be_visible()

        canvas = page.locator("img.widget-image").first
        scale = canvas.bounding_box()["width"] / 880
        clicks = [("▲", 233, 197), ("▲", 150, 197), ("●", 233, 100), ("●", 300, 100)]
        for count, (pen, across, down) in enumerate(clicks, 1):
            page.get_by_role("button", name=pen).click()
            canvas.click(position={"x": across * scale, "y": down * scale})
            expect(page.get_by_text(f"Points: {count}.")).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        slider(page, "degree").press("ArrowRight")
        expect(page.get_by_text("Points: 3. 3 of 3 right")).to_be_visible()
        page.get_by_role("button", name="Save CSV").click()
        expect(page.get_by_text("Saved as")).to_be_visible()
    drawn = read_table(folder / "results" / "drawn_points.csv", label="label")
    np.testing.assert_allclose(drawn.points, [[0, 0], [-0.64, 0], [0, 0.75]], atol=0.02)
    assert list(drawn.labels) == [0, 0, 1]


@pytest.mark.parametrize("name", LESSONS)
def test_no_slide_overflows(browser, server, name):
    cells = nbformat.read(NOTEBOOKS / name, 4).cells
    with lab.open_notebook(browser, server, name, size=(1280, 720)) as page:
        overflows = {
            cells[index].source[:40]: excess
            for index, excess in lab.present(page, cells)
            if excess > 0
        }
        assert not page.locator(".jupyter-widgets-error-widget, mjx-merror").count()
    assert not overflows
