"""What the site builder is told about a course, and which of its notebooks are lessons."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

LESSON_RULE = "A lesson's name starts with two digits and _, and it is not a -Copy."
_LESSON = re.compile(r"\d\d_(?!.*-Copy\d).*\.ipynb")
_CODE = {".py", ".js", ".css", ".html"}


@dataclass(frozen=True)
class Course:
    name: str  # of its distribution. It also names the download, and the answers in a browser
    folder: Path  # holds `notebooks`, and whatever the lessons link to
    start: str  # Markdown: how to start the download, once it is unzipped
    files: Mapping[str, Path] = field(default_factory=dict)  # the rest of the download, by name
    glossary: str | None = None  # a Markdown file in `folder`, which the menu lists
    routine_headings: tuple[str, ...] = ()  # the front page leaves these out of its summaries


def lessons_in(folder: Path) -> list[Path]:
    """Their paths from `folder`, in order."""
    return [path for path in notebooks_in(folder) if _LESSON.fullmatch(path.name)]


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.glob("notebooks/*.ipynb"))


def code_of(package: Path) -> dict[str, Path]:
    """A package's source files, by their names in the download."""
    files = (path for path in sorted(package.rglob("*")) if path.suffix in _CODE)
    named = {path.relative_to(package.parent).as_posix(): path for path in files}
    return {name: path for name, path in named.items() if "/." not in name}
