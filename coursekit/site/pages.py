"""Turn the lessons into pages, and follow their links to find what else is published."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from IPython.core.inputtransformer2 import TransformerManager
from jinja2 import Environment, FileSystemLoader
from nbconvert.filters.ansi import strip_ansi
from nbformat.v4 import new_markdown_cell

from coursekit.site.course import Course
from coursekit.site.markup import finished, slug
from coursekit.site.typesetting import markdown

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "markdown": markdown,
    "finished": finished,
    "strip_ansi": strip_ansi,
    "without_magics": TransformerManager().transform_cell,
}
_LINKS, _IMAGES = "a[href]", "img[src]:not(.still)"


@dataclass(eq=False)
class Page:
    source: Path  # from the course's folder
    body: Any

    @property
    def url(self) -> str:
        return self.source.with_suffix(".html").as_posix()

    @property
    def title(self) -> str:
        return self.body.h1.text if self.body.h1 else self.source.stem

    @property
    def exercises(self) -> list[dict[str, Any]]:
        """Each editor's key in the reader's storage, its heading, and whether it is checked."""
        return [
            {
                "key": editor["data-key"],
                "title": editor["aria-label"],
                "checked": editor.has_attr("data-checked"),
            }
            for editor in self.body.select(".exercise")
        ]


class Pages:
    """The lessons, and the files that they link to. A document's own links publish nothing."""

    def __init__(self, course: Course, lessons: dict[Path, Any], live: bool) -> None:
        self.folder, self.live = course.folder, live
        self.faults: list[str] = []  # for the lecturer
        self.lessons = [self._page(source, cells) for source, cells in lessons.items()]
        linked = self._files_behind(self.lessons, f"{_LINKS}, {_IMAGES}")
        if course.glossary and (self.folder / course.glossary).is_file():
            linked.add(Path(course.glossary))
        self.documents = [self._document(path) for path in sorted(linked) if path.suffix == ".md"]
        linked |= self._files_behind(self.documents, _IMAGES)
        self.published = [*lessons, *sorted(linked - set(lessons))]
        for page in self.lessons + self.documents:
            self._point_links(page)

    def _page(self, source: Path, cells: list[Any]) -> Page:
        template = TEMPLATES.get_template("cells.html")
        body = finished(template.render(cells=cells, lesson=source.stem, live=self.live))
        for editor in body.select(".exercise"):
            heading = editor.find_previous(["h1", "h2", "h3", "h4"])
            editor["aria-label"] = heading.text if heading else "Exercise"
        for formula in body.select(".not-typeset"):
            self.faults.append(
                f"{source.name} has a formula that cannot be typeset: {formula.text}"
            )
        return Page(source, body)

    def _document(self, source: Path) -> Page:
        text = (self.folder / source).read_text("utf-8-sig")
        return self._page(source, [new_markdown_cell(text)])

    def _files_behind(self, pages: list[Page], selector: str) -> set[Path]:
        files = set()
        for page in pages:
            for _, url, target in _local_links(page, selector):
                inside = not target.anchor and ".." not in target.parts
                if inside and (self.folder / target).is_file():
                    files.add(target)
                else:
                    lack = f"{unquote(url.path)}, which is not a file in the course's folder"
                    self.faults.append(f"{page.source.name} links to {lack}.")
        return files

    def _point_links(self, page: Page) -> None:
        """At a page, or at a copied file. What is not published is left as plain text."""
        sources = {one.source for one in self.lessons + self.documents}
        for tag, url, target in _local_links(page, f"{_LINKS}, {_IMAGES}"):
            if target not in self.published:
                tag.unwrap()
            elif target in sources:
                path = url.path and url.path.removesuffix(target.suffix) + ".html"
                tag["href"] = path + (f"#{slug(url.fragment)}" if url.fragment else "")


def _local_links(page: Page, selector: str) -> Iterator[tuple[Any, SplitResult, Path]]:
    """Each tag, its address, and the path that it leads to from the course's folder."""
    for tag in page.body.select(selector):
        url = urlsplit(tag["href" if tag.name == "a" else "src"])
        if url.scheme or url.netloc or tag.has_attr("data-site"):
            continue
        target = page.source.parent / unquote(url.path) if url.path else page.source
        yield tag, url, Path(os.path.normpath(target))
