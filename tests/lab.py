"""A real Jupyter server and a real Chromium, for the browser tests and the benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
NO_CHROMIUM = "no chromium, chromium-browser or google-chrome on PATH"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OTHER_DATA = "from helpers import load_example\ndata = load_example('moons')"


def notebook_of(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


@contextmanager
def jupyter_server(folder, app="jupyterlab", home=None):
    """Serve `folder` on loopback, apart from the user's own settings. Yields (url, token).

    Servers that share a `home` are the same user's, on different days.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = str(home or scratch)
        settings = Path(home, "lab/user-settings/@jupyterlab")
        for plugin, values in {
            "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
            "apputils-extension/themes": {"adaptive-theme": True},
        }.items():
            path = settings / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        Path(home, "labconfig").mkdir(exist_ok=True)
        as_students_see_it = {"disabledExtensions": {"@jupyter/nbgrader": True}}
        Path(home, "labconfig/page_config.json").write_text(json.dumps(as_students_see_it))
        private = dict.fromkeys(
            ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"], home
        )
        command = [sys.executable, "-m", app, "--no-browser", "--allow-root", "--ip=127.0.0.1"]
        command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        log = Path(home, "server.log")
        with log.open("w") as stream:
            server = subprocess.Popen(
                command, cwd=folder, env=os.environ | private, stdout=stream, stderr=stream
            )
        try:
            deadline = time.monotonic() + 90
            while "is running at" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            time.sleep(0.5)
            info = json.loads(next(Path(home).glob("jpserver-*.json")).read_text())
            yield info["url"], info["token"]
        finally:
            server.terminate()
            server.wait(30)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


def slider(within, name):
    return within.locator(".widget-slider", has_text=name).first.locator(".noUi-handle")


def shows_a_notice(page):
    """Whether its yellow is on the screen. No locator can find a style sheet's own words."""
    pixels = np.asarray(Image.open(BytesIO(page.screenshot())).convert("RGB"))
    return (pixels == (0xFF, 0xF3, 0xCD)).all(axis=2).sum() > 2000


def command(page, name):
    page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)


_AT_REST = """async () => {
    const area = jupyterapp.shell.currentWidget.node.querySelector('.jp-WindowedPanel-outer');
    const place = () => `${area.scrollTop} ${area.scrollHeight}`;
    for (let before; before !== place(); ) {
        before = place();
        await new Promise(done => setTimeout(() => requestAnimationFrame(done), 400));
    }
}"""


def run_all(page):
    """Outputs grow as they load, and Run All ends by scrolling. A hand waits for both."""
    command(page, "notebook:run-all-cells")
    page.evaluate(_AT_REST)


def open_page(browser, server, path, size=(1366, 768), theme="light", route="lab/tree", density=1):
    url, token = server
    window = {"width": size[0], "height": size[1]}
    page = browser.new_page(viewport=window, color_scheme=theme, device_scale_factor=density)
    page.set_default_timeout(90_000)
    page.goto(f"{url}{route}/{path}?token={token}&reset")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    return page


@contextmanager
def open_notebook(browser, server, path, *, run=True, **look):
    page = open_page(browser, server, path, **look)
    if run:
        run_all(page)
    try:
        yield page
    finally:
        page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()


_OVERFLOW = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell')].filter(cell => cell.offsetHeight);
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const height = Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top));
    const wide = cells.flatMap(c => [...c.querySelectorAll('.cm-scroller, .jp-RenderedMarkdown')]);
    const clipped = cells[0].closest('.jp-WindowedPanel-outer').scrollTop - 10;
    const tall = Math.max(height - innerHeight + 20, clipped);
    return Math.max(tall, ...wide.map(e => e.scrollWidth - e.clientWidth - 1));
}"""


def present(page, cells):
    """Step through a running lesson's slides. Yields each one's last cell and pixels of excess."""
    page.wait_for_function("!document.body.innerText.includes('[*]:')")
    page.locator(".jp-Cell").first.click(position={"x": 30, "y": 30})
    command(page, "deck:start")
    kinds = {n: cell.metadata.slideshow.slide_type for n, cell in enumerate(cells)}
    shown = [index for index, kind in kinds.items() if kind != "skip"]
    for index, following in zip(shown, [*shown[1:], 0], strict=True):
        page.locator(".jp-Cell").nth(index).wait_for()
        if kinds[following] == "slide":
            page.wait_for_timeout(250)
            yield index, page.evaluate(_OVERFLOW)
        page.keyboard.press("ArrowDown")
    command(page, "deck:stop")
