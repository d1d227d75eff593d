"""Finish a page's HTML: the names and classes that its links, styles and scripts rely on."""

import re
from collections import Counter
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup

_OPTIONS = {"Right.": "option right", "No.": "option wrong"}
_GAP_BETWEEN_COLUMNS = re.compile(r"\S  +\S")


def finished(html: str) -> Any:
    body: Any = BeautifulSoup(html, "html.parser")
    for part in body.select(".notebook-only"):
        part.decompose()
    for corner in body.select("th:empty"):
        corner.name = "td"
    for part in body.select("pre, code, .formula, .unbroken"):
        part["translate"] = "no"
    _name_sections(body)
    _sort_folds(body)
    _mark_printed_tables(body)
    return body


def slug(heading: str) -> str:
    """Jupyter and GitHub spell a link to a section differently. Both come to this."""
    return "-".join(re.findall(r"\w+", re.sub(r"[^\w\s-]", "", unquote(heading).lower())))


def _name_sections(body: Any) -> None:
    earlier: Counter[str] = Counter()
    for heading in body.select("h1, h2, h3, h4, a[id]"):
        name = slug(heading.get("id") or heading.text)
        heading["id"] = f"{name}--{earlier[name]}" if earlier[name] else name
        earlier[name] += 1


def _sort_folds(body: Any) -> None:
    for verdict in body.select("summary + p > strong:first-child, summary + strong"):
        if verdict.text in _OPTIONS:
            verdict.find_parent("details")["class"] = _OPTIONS[verdict.text]
    for summary in body.select("details:not([class]) > summary"):
        if summary.text == "Answer":
            questions = len(summary.parent.select("ol > li")) or 1
            summary.parent.attrs |= {"class": "answer", "style": f"--questions: {questions}"}


def _mark_printed_tables(body: Any) -> None:
    """Their lines must not wrap, as sentences do."""
    for printed in body.select("pre.output"):
        if sum(bool(_GAP_BETWEEN_COLUMNS.search(line)) for line in printed.text.splitlines()) > 1:
            printed["class"].append("columns")
