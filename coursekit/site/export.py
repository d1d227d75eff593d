"""The steps of an export, from a course's folder to a finished site."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from coursekit.site import runtime
from coursekit.site.course import LESSON_RULE, Course, lessons_in, notebooks_in
from coursekit.site.download import write_download
from coursekit.site.pages import Pages
from coursekit.site.running import run_lessons
from coursekit.site.writing import write_site

SCRATCH = "coursekit-export-"


def export(course: Course, folder: Path, detail: float = 1) -> None:
    """Write the site into a new folder, and list what it publishes."""
    if folder.exists():
        sys.exit(f"{folder} already exists. Delete it, or name another folder.")
    if not lessons_in(course.folder):
        sys.exit(f"There are no lessons in {course.folder / 'notebooks'}. {LESSON_RULE}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=SCRATCH, ignore_cleanup_errors=True) as scratch:
        copy, site = Path(scratch, "course"), Path(scratch, "site")
        site.mkdir()
        _copy_course(course.folder, copy)  # lessons may write files
        pages = Pages(course, run_lessons(copy, site, detail), live=_add_runtime(site))
        write_download(course, pages.published, site)
        write_site(course, pages, site)
        _deliver(site, folder)
    _report(course, pages)


def _copy_course(folder: Path, copy: Path) -> None:
    unneeded = shutil.ignore_patterns(".*", "venv", "env", "frames", f"{SCRATCH}*")
    shutil.copytree(folder, copy, ignore=unneeded, ignore_dangling_symlinks=True)


def _add_runtime(site: Path) -> bool:
    try:
        shutil.copytree(runtime.fetched(), site / runtime.FOLDER)
    except runtime.Missing as error:
        print(f"The exercises will not run on this site: {error}", flush=True)
        return False
    return True


def _deliver(site: Path, folder: Path) -> None:
    folder.mkdir()  # fails if someone has made it meanwhile
    try:
        shutil.copytree(site, folder, dirs_exist_ok=True)
    except BaseException:
        shutil.rmtree(folder)
        raise


def _report(course: Course, pages: Pages) -> None:
    print("\nPublished: the lessons, without their saved outputs, and what they link to.")
    for path in pages.published:
        print(f"  {path.as_posix()}")
    print(
        f"{course.name}.zip holds those, and the code, data and manual that came with the course."
    )
    if others := [path.name for path in notebooks_in(course.folder) if path not in pages.published]:
        print(f"Left out: {', '.join(others)}. {LESSON_RULE}")
    for fault in pages.faults:
        print(fault)
