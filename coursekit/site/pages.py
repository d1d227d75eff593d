"""Turn the lessons that have run, and the documents, into linked pages."""

import re
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from fontTools import subset
from jinja2 import Environment, FileSystemLoader
from math_core import LatexToMathML
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat.v4 import new_markdown_cell

HERE = Path(__file__).parent
_MATHML = LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True)


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _MATHML.convert_with_local_state(body, displaystyle=False)

    def block_math(self, body: str) -> str:
        return _MATHML.convert_with_local_state(body, displaystyle=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def _markdown(text: str, attachments: Any = None) -> str:
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    html = MarkdownWithMath(renderer).render(text)
    return re.sub(r"\(?<math>.*?</math>[.,:;?)]*", r'<span class="unbroken">\g<0></span>', html)


def _slug(heading: str) -> str:
    """Jupyter and GitHub spell a link to a section differently. Both come to this."""
    return "-".join(re.findall(r"\w+", re.sub(r"[^\w\s-]", "", unquote(heading).lower())))


def _finish(html: str, source: Path, course: Path, site: Path, pages: set[Path]) -> Any:
    """Name the sections, sort the folds, and point each link at a page or at a copied file."""
    soup: Any = BeautifulSoup(html, "html.parser")
    for part in soup.select(".notebook-only"):
        part.decompose()
    for heading in soup.select("h1, h2, h3, h4, a[id]"):
        slug = _slug(heading.get("id") or heading.text)
        heading["id"] = slug
        earlier = len(heading.find_all_previous(id=re.compile(rf"^{slug}(--\d+)?$")))
        heading["id"] += f"--{earlier}" if earlier else ""
    for corner in soup.select("th:empty"):
        corner.name = "td"
    for verdict in soup.select("summary + p > strong:first-child, summary + strong"):
        if kind := {"Right.": "right", "No.": "wrong"}.get(verdict.text):
            verdict.find_parent("details")["class"] = f"option {kind}"
    for tag in soup.select("a[href], img[src]:not(.still)"):
        key = "href" if tag.name == "a" else "src"
        url = urlsplit(tag[key])
        if url.scheme or url.netloc:
            continue
        target = (course / source.parent / unquote(url.path)).resolve()
        path = url.path
        if target.is_file() and target.is_relative_to(course):
            name = target.relative_to(course)
            if name in pages:
                path = path.removesuffix(name.suffix) + ".html"
            else:
                _copy(target, site / name)
        tag[key] = path + (f"#{_slug(url.fragment)}" if url.fragment else "")
    return soup


def _copy(source: Any, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def write_pages(course: Path, lessons: dict[Path, Any], site: Path) -> None:
    """`lessons` holds the cells of each notebook, by its path in the course."""
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True)
    templates.filters |= {"markdown": _markdown, "strip_ansi": strip_ansi}
    sources = lessons | {
        path.relative_to(course): [new_markdown_cell(path.read_text("utf-8-sig"))]
        for path in [*sorted(course.glob("docs/*.md")), *course.glob("data/*.md")]
    }
    pages = []
    for source, cells in sources.items():
        html = templates.get_template("cells.html").render(cells=cells)
        body = _finish(html, source, course, site, set(sources))
        title = body.h1.text if body.h1 else source.stem
        url = source.with_suffix(".html").as_posix()
        pages.append({"url": url, "title": title, "body": body, "source": source})
    for path in lessons:
        _copy(course / path, site / path)
    for asset in [HERE / "site.css", HERE / "site.js", HERE.parent / "explorers" / "viewer.js"]:
        _copy(asset, site / asset.name)
    contents = {"lessons": pages[: len(lessons)], "documents": pages[len(lessons) :]}
    for page in [*pages, {"url": "index.html", "title": pages[0]["title"]}]:
        (site / page["url"]).parent.mkdir(exist_ok=True)
        html = templates.get_template("page.html").render(page=page, **contents)
        (site / page["url"]).write_text(html, "utf-8")

    # Few phones have a font that can stretch a bracket. The ranges are the italic letters.
    signs = "".join(math.text for page in pages for math in page["body"].select("math"))
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    wanted = [f"--text={signs}√", "--unicodes=210e,1d434-1d467,1d6e2-1d71b", "--name-IDs=*"]
    wanted += ["--no-hinting", "--flavor=woff"]
    subset.main([str(font), *wanted, f"--output-file={site / 'math.woff'}"])
