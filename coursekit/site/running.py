"""Run the lessons afresh. As they run, their explorers write their frames into the site."""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any, Self

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.site.course import lessons_in

OPENING_DETAIL = 4  # the first lesson's explorer opens the whole site
FILM = "__import__('coursekit.site.filming').site.filming.film_widgets{!r}"


def without_outputs(path: Path) -> Any:
    """A notebook, less all that running it has left in the file."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


class Lesson:
    """A notebook to run on this Python."""

    def __init__(self, path: Path, site: Path, detail: float) -> None:
        self.path, self.site, self.detail = path, site, detail
        self.client = NotebookClient(new_notebook(), kernel_name="python3", coalesce_streams=True)
        self.client.extra_arguments = ["--log-level=ERROR"]
        self.kernel = self.client.create_kernel_manager()
        self.kernel.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])

    def run(self) -> Self:
        try:
            self.cells = without_outputs(self.path).cells
            code = [cell for cell in self.cells if cell.cell_type == "code"]
            for cell in code:
                self.client.nb.cells += [self._filming(cell), cell]
            self.client.execute(cwd=self.path.parent, cleanup_kc=True)
            for cell in code:
                _raise_display_fault(cell)
        except (CellExecutionError, DeadKernelError, ValueError) as error:
            sys.exit(f"{error}\nNothing was written, because {self.path.name} does not run.")
        return self

    def stop(self) -> None:
        if process := getattr(self.kernel.provisioner, "process", None):
            process.kill()

    def _filming(self, cell: Any) -> Any:
        settings = cell.metadata.get("settings", [])
        return new_code_cell(FILM.format((str(self.site), settings, self.detail)))


def _raise_display_fault(cell: Any) -> None:
    """A fault while displaying a result does not stop a notebook."""
    for output in cell.outputs:
        if "ename" in output and "raises-exception" not in cell.metadata.get("tags", []):
            raise ValueError(f"{output.ename}: {output.evalue}")


def run_lessons(folder: Path, site: Path, detail: float) -> dict[Path, Any]:
    """The cells of each lesson, with their new outputs, by the lesson's path from `folder`."""
    lessons = [Lesson(folder / path, site, detail) for path in lessons_in(folder)]
    lessons[0].detail *= OPENING_DETAIL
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
    places = _local_places(folder)
    for cell in (cell for lesson in lessons for cell in lesson.cells if "outputs" in cell):
        cell.outputs = _hide(places, cell.outputs)
    return {lesson.path.relative_to(folder): lesson.cells for lesson in lessons}


def _local_places(folder: Path) -> list[str]:
    """How a path on this computer may begin, in a warning or a printed line. Longest first."""
    code = Path(__file__).parents[2]
    roots = [folder, code, Path.home(), *map(Path, [sys.prefix, sys.base_prefix])]
    roots.append(Path(tempfile.gettempdir()))
    places = {f"{form}{os.sep}" for root in roots if root.name for form in (root, root.resolve())}
    places |= {place.replace("\\", slash) for place in places for slash in ("/", "\\\\")}
    return sorted(places, key=len, reverse=True)


def _hide(places: list[str], output: Any) -> Any:
    if isinstance(output, list):
        return [_hide(places, part) for part in output]
    if isinstance(output, dict):
        pixels = ("image/png", "image/jpeg")
        output.update({key: _hide(places, output[key]) for key in output if key not in pixels})
    if isinstance(output, str):
        for place in places:
            output = output.replace(place, "…/")
    return output
