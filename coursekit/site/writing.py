"""Put the menu around each page, and write it, with the scripts and styles that pages share."""

import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from coursekit.site import runtime
from coursekit.site.course import Course
from coursekit.site.pages import TEMPLATES, Pages
from coursekit.site.typesetting import write_font

HERE = Path(__file__).parent


def write_site(course: Course, pages: Pages, site: Path) -> None:
    made = pages.lessons + pages.documents
    glossary = [page for page in made if page.source.as_posix() == course.glossary]
    shared = {
        "course": course,
        "lessons": pages.lessons,
        "menu": pages.lessons + glossary,
        "download": f"{course.name}.zip",
        "workbook": _workbook(course, pages, site) if pages.live else None,
    }
    for page in pages.lessons:
        # In the link itself, for a page opened from a file would show the notebook's JSON.
        notebook = b64encode((site / page.source).read_bytes()).decode()
        _write(site, page.url, "lesson.html", page=page, notebook=notebook, **shared)
    for page in pages.documents:
        _write(site, page.url, "page.html", page=page, **shared)
    for name in ("index.html", "download.html"):
        _write(site, name, name, **shared)

    static = shutil.copytree(HERE / "static", site / "static", copy_function=shutil.copyfile)
    shutil.copyfile(HERE.parent / "explorers" / "viewer.js", static / "viewer.js")
    signs = "".join(math.text for page in made for math in page.body.select("math"))
    write_font(signs, static / "math.woff")


def _write(site: Path, url: str, template: str, **values: Any) -> None:
    html = TEMPLATES.get_template(template).render(root="../" * url.count("/"), **values)
    (site / url).write_text(html, "utf-8")


def _workbook(course: Course, pages: Pages, site: Path) -> dict[str, Any]:
    """What the scripts for answers and exercises are told."""
    download = site / f"{course.name}.zip"
    version = sha256(download.read_bytes()).hexdigest()[:12]  # so that no browser runs old checks
    files = {name: f"{runtime.FOLDER}/{name}" for name in runtime.PYTHON}
    size = sum((site / file).stat().st_size for file in [*files.values(), download.name])
    return {
        "course": course.name,
        "files": files | {"course.zip": f"{download.name}?{version}"},
        "bytes": size,
        "lessons": [{"title": one.title, "exercises": one.exercises} for one in pages.lessons],
    }
