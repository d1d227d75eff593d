"""An exported site in a browser, for its tests and its benchmark."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from selenium import webdriver

PHONE = {"viewport": {"width": 360, "height": 630}, "has_touch": True, "is_mobile": True}
MINIBROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
HAS_WEBKIT = MINIBROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, output):
        with suppress(ConnectionError):  # the page has moved on
            while chunk := source.read(65_536):
                with self.server.line:
                    time.sleep(len(chunk) / self.server.bytes_a_second)
                output.write(chunk)


@contextmanager
def served(site, bytes_a_second=float("inf")):
    """Serve a site on loopback, under a sub-path. Yields its address.

    All its requests share one line of the given speed.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=site.parent)) as server:
        server.line, server.bytes_a_second = Lock(), bytes_a_second
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        finally:
            server.shutdown()


@contextmanager
def watched(browser, allowed, **options):
    """A page that may not fail, nor ask for an address that does not begin with `allowed`."""
    faults = []

    def asked(request):
        if not request.url.startswith((allowed, "data:", "blob:")):
            faults.append(request.url)

    with browser.new_context(**options) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", asked)
        yield context.new_page()
    assert not faults


@contextmanager
def webkit():
    """Safari's engine, on a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(MINIBROWSER)
            options.add_argument("--automation")
            program = shutil.which("WebKitWebDriver")
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


def settled(explorer):
    """Wait until the picture is the controls' own."""
    expect(explorer.locator(".all")).to_have_attribute("aria-busy", "false", timeout=30_000)
    return explorer


def answer(exercise, source=None):
    """Write in an exercise, and press its button. Gives the result, once that is in."""
    if source is not None:
        exercise.locator("textarea").fill(source)
    exercise.locator(".run").click()
    result = exercise.locator(".result[aria-busy=false]")
    result.wait_for(timeout=120_000)
    return result


def write_lesson(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)


def soup_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def broken_links(site):
    soups = {page: soup_of(page) for page in site.rglob("*.html")}
    for page, soup in soups.items():
        for tag in soup.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme == "data" or (url.scheme == "https" and tag.name == "a"):
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            found = not url.scheme and target.is_file() and target.is_relative_to(site)
            if not found or (url.fragment and not soups[target].find(id=unquote(url.fragment))):
                yield page.name, url.geturl()
