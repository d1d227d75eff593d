"""Export the lessons, as they are stored, to linked HTML pages."""

import argparse
import re
import sys
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter

from helpers.paths import COURSE

_LINK = re.compile(r'href="(?!\w+:)([^"#]+)\.(?:ipynb|md)(?=["#])')
_WIDGET = "application/vnd.jupyter.widget-view+json"


def export(course: Path, folder: Path) -> list[Path]:
    """Write a page for each lesson and each document, in the course's own layout."""
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    sources = [*course.glob("notebooks/[0-9]*.ipynb"), *course.glob("docs/*.md")]
    pages = []
    for source in sorted([*sources, *course.glob("data/*.md")]):
        metadata = {"name": source.stem.replace("_", " ")}
        html = exporter.from_notebook_node(_as_notebook(source), {"metadata": metadata})[0]
        html = re.sub(r'<script src="[^"]*require[^"]*"></script>', "", html)  # only widgets use it
        page = (folder / source.relative_to(course)).with_suffix(".html")
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(_LINK.sub(r'href="\1.html', html), encoding="utf-8")
        pages.append(page)
    return pages


def _as_notebook(source: Path) -> Any:
    if source.suffix == ".md":
        text = source.read_text(encoding="utf-8")
        return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    notebook = nbformat.read(source, 4)
    keep_only_stills(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if about := output.get("metadata", {}).get("image/png"):  # nbconvert drops the alt text
            alt, *caption = escape(about.get("alt", "")).split("\n")  # an explorer has a caption
            look = f'alt="{alt}" width="{about.get("width", "")}"'
            image = f'<img {look} src="data:image/png;base64,{output.data["image/png"].strip()}">'
            output.data = {"text/html": "<br>".join([image, *caption])}
    return notebook


def keep_only_stills(notebook: Any) -> None:
    """Without its kernel a widget shows as an error or a gap, and hides its still."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_WIDGET, None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("handouts"))
    target = parser.parse_args().folder
    if target.exists():
        sys.exit(f"{target} already exists. Delete it, or name another folder.")
    # In a lecturer's own copy of the course, export that copy.
    export(Path.cwd() if Path("notebooks/00_start_here.ipynb").exists() else COURSE, target)
    print(f"Open {target / 'notebooks' / '00_start_here.html'}")
