"""Export the course as a website with live sliders, which needs neither Python nor a network."""

import argparse
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.site.pages import write_pages

OPENING_DETAIL = 4  # the first lesson's explorer opens the whole site
FILM = "__import__('coursekit.site.filming').site.filming.film_widgets{!r}"


class Lesson:
    """A notebook to run on this Python. As it runs, its explorers write their frames in `site`."""

    def __init__(self, path: Path, site: Path, detail: float) -> None:
        self.path, self.site, self.detail = path, site, detail
        self.client = NotebookClient(new_notebook(), kernel_name="python3", coalesce_streams=True)
        self.client.extra_arguments = ["--log-level=ERROR"]
        self.kernel = self.client.create_kernel_manager()
        self.kernel.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])

    def run(self) -> Self:
        try:
            cells = self.cells = nbformat.read(self.path, 4).cells
            for n, cell in enumerate(cells):
                near = cells[max(n - 2, 0) : n + 3]
                prose = "\n".join(one.source for one in near if one.cell_type == "markdown")
                if cell.cell_type == "code":
                    film = new_code_cell(FILM.format((str(self.site), prose, self.detail)))
                    self.client.nb.cells += [film, cell]
            self.client.execute(cwd=self.path.parent, cleanup_kc=True)
            for cell in self.client.nb.cells:  # a fault while displaying does not stop a notebook
                faults = [f"{one.ename}: {one.evalue}" for one in cell.outputs if "ename" in one]
                if faults and "raises-exception" not in cell.metadata.get("tags", []):
                    raise ValueError(faults[0])
        except (CellExecutionError, DeadKernelError, ValueError) as error:
            sys.exit(f"{error}\nNothing was written, because {self.path.name} does not run.")
        return self

    def stop(self) -> None:
        if process := getattr(self.kernel.provisioner, "process", None):
            process.kill()


def _run_all(lessons: list[Lesson]) -> None:
    print(f"Running {len(lessons)} lessons, and drawing their sliders' pictures.", flush=True)
    with ThreadPoolExecutor(2) as pool:
        try:
            runs = as_completed(pool.submit(lesson.run) for lesson in lessons)
            for n, run in enumerate(runs, 1):
                print(f"{n:3} of {len(lessons)}  {run.result().path.name}", flush=True)
        finally:  # after a fault or Ctrl-C, do not wait for the others
            pool.shutdown(wait=False, cancel_futures=True)
            for lesson in lessons:
                lesson.stop()


def export(course: Path, folder: Path, detail: float = 1) -> None:
    if folder.exists():
        sys.exit(f"{folder} already exists. Delete it, or name another folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder.parent.resolve()) as scratch:
        copy, site = Path(scratch, "course"), Path(scratch, "site")  # lessons may write files
        unneeded = shutil.ignore_patterns(".*", "venv", "env", "frames")
        shutil.copytree(course, copy, ignore=unneeded, ignore_dangling_symlinks=True)
        lessons = [Lesson(p, site, detail) for p in sorted(copy.glob("notebooks/[0-9]*.ipynb"))]
        lessons[0].detail *= OPENING_DETAIL
        _run_all(lessons)
        write_pages(copy, {one.path.relative_to(copy): one.cells for one in lessons}, site)
        site.rename(folder)


def main(installed: Path) -> None:
    parser = argparse.ArgumentParser("python -m helpers.handouts", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("handouts"))
    parser.add_argument("--detail", type=float, default=1, help="2 for twice as many pictures")
    options = parser.parse_args()
    try:  # in a lecturer's own copy of the course, export that copy
        own = any(Path().glob("notebooks/[0-9]*.ipynb"))
        export(Path.cwd() if own else installed, options.folder, options.detail)
    except OSError as error:
        sys.exit(f"Cannot export to {options.folder}. {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was written.")
    print(f"Open {(options.folder / 'index.html').resolve()}")
