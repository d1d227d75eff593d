"""The course as a zip file. A reader can start it, and the page's own Python imports from it."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

from coursekit.site.course import Course, code_of
from coursekit.site.running import without_outputs


def write_download(course: Course, published: Iterable[Path], site: Path) -> None:
    """Offer each published file alone, and then the whole course."""
    files = code_of(Path(__file__).parents[1]) | dict(course.files)
    for path in published:
        target = files[path.as_posix()] = site / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".ipynb":
            nbformat.write(without_outputs(course.folder / path), target)
        else:
            target.write_bytes((course.folder / path).read_bytes())
    with ZipFile(site / f"{course.name}.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for name, source in sorted(files.items()):
            zipped.write(source, f"{course.name}/{name}")
