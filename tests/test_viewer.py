"""The SVG that learners see, in the real viewer, held to the figure that the other tests read."""

from io import BytesIO

import numpy as np
import pytest
from matplotlib import rc_context
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter

from coursekit.explorers.screen import VIEWER
from helpers.explorers import Explorer, slider
from tests.gallery import EXPLORERS, IN_LESSONS

ZOOM = 2
BLUR = 3  # pixels: the two programs smooth edges and space letters differently
MOST_DIFFERENCE = 45  # of 255, at any pixel


def with_a_second_axis_and_a_colour_bar():
    def stage(left, right):
        twin = left.twinx()
        twin.set(ylim=(0, 50), ylabel="twin")
        image = right.imshow(np.eye(4), vmin=0, vmax=3)
        right.figure.colorbar(image, label="heat")
        left.set_facecolor("#ddd")

        def draw(n):
            left.bar([0, 1], [1, n], hatch="/", label=f"bars to {n:g}")
            twin.plot(np.linspace(0, 1, 9), 6 * n * np.arange(9), "s-", color="red")
            image.set_data(n * np.eye(4))
            right.set_title(f"$n = {n:g}$")
            right.figure.text(0.02, 0.02, f"note {n:g}")

        return draw

    return Explorer("A test.", stage, {"n": slider("n", 1, 0, 3, 1)})


EVERY_EXPLORER = EXPLORERS | IN_LESSONS | {"a lecturer's own": with_a_second_axis_and_a_colour_bar}


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": 1700, "height": 800})
    page.add_script_tag(content=VIEWER)
    return page


@pytest.fixture(autouse=True)
def unhinted():
    """Or else matplotlib would move letters and lines to whole pixels."""
    with rc_context({"text.hinting": "no_hinting", "path.snap": False}):
        yield


def shown_by_browser(page, frame, width):
    page.evaluate(
        """([frame, width]) => {
            document.body.innerHTML = `<div style="width:${width}px"></div>`;
            const viewer = new Viewer(document.body.firstChild, {counts: [], request() {}});
            viewer.picture.style.maxWidth = "none";
            viewer.add(frame);
            viewer.show(frame.position);
        }""",
        [frame, width],
    )
    return Image.open(BytesIO(page.locator(".picture").screenshot()))


def difference(page, frame, figure):
    stream = BytesIO()
    figure.savefig(stream, format="png", dpi=ZOOM * figure.dpi)
    expected = Image.open(stream)
    shown = shown_by_browser(page, frame, ZOOM * figure.bbox.width)
    assert np.abs(np.subtract(shown.size, expected.size)).max() <= 1
    ours, theirs = (np.asarray(one.convert("RGB"), float) for one in (shown, expected))
    gaps = ours[: expected.height, : expected.width] - theirs
    return np.abs(gaussian_filter(gaps, (BLUR, BLUR, 0))).max()


@pytest.mark.parametrize("name", EVERY_EXPLORER)
def test_the_browser_shows_what_matplotlib_drew(page, name):
    explorer = EVERY_EXPLORER[name]()
    moved = {key: stops.values[2 * len(stops.values) // 3] for key, stops in explorer.stops.items()}
    for values in (explorer.opening, moved):
        frame = explorer.set(**values).frame(explorer.position)
        assert difference(page, frame, explorer.figure) < MOST_DIFFERENCE, values


def test_the_comparison_sees_one_step_of_a_slider(page):
    explorer = EXPLORERS["line"]()
    stale = explorer.frame(explorer.position)
    assert difference(page, stale, explorer.set(angle=50).figure) > MOST_DIFFERENCE


def test_a_lost_answer_is_asked_for_again_and_the_wait_is_explained(page):
    page.evaluate(
        """() => {
            document.body.innerHTML = "<div></div>";
            const blank = {panels: [], svg: {}, scores: {}};
            const frame = (position) => ({...blank, position, caption: `At ${position}.`});
            const request = ([position]) => window.online && viewer.add(frame(position));
            const options = {counts: [9], request, late: "Wait."};
            const viewer = new Viewer(document.body.firstChild, options);
            viewer.show([1]);
            viewer.show([2]);
        }"""
    )
    expect(page.get_by_text("Wait.")).to_be_visible(timeout=40_000)
    page.evaluate("window.online = true")
    expect(page.get_by_text("At 2.")).to_be_visible(timeout=40_000)
    expect(page.get_by_text("Wait.")).to_be_hidden()


def test_behind_a_fast_hand_each_late_frame_that_is_nearer_is_shown(page):
    captions = page.evaluate(
        """() => {
            document.body.innerHTML = "<div></div>";
            const viewer = new Viewer(document.body.firstChild, {counts: [99], request() {}});
            const arrive = (stop) => {
                viewer.add({panels: [], svg: {}, scores: {}, position: [stop], caption: stop});
                return viewer.caption.textContent;
            };
            viewer.show([0]);
            arrive(0);
            viewer.show([1]);
            viewer.show([20]);
            const captions = [1, 2, 3, 2, 20, 21].map(arrive);
            viewer.close();
            return captions;
        }"""
    )
    assert captions == ["1", "2", "3", "3", "20", "20"]
