"""Copy a course into a folder, keeping any file already there, and open it in JupyterLab."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from jupyterlab.labapp import LabApp

LARGEST_UPLOAD = 1_000_000_000  # Jupyter drops those above 10 MB in silence, before we can answer


def copy_course(course: Path, folder: Path) -> list[Path]:
    """Copy the files that `folder` lacks, and return them."""
    copied = []
    for part in ["notebooks", "data", "docs"]:
        for source in sorted((course / part).glob("*.*")):
            target = folder / part / source.name
            if source.is_file() and not target.exists():
                _copy_whole(source, target)
                copied.append(target)
    return copied


def _copy_whole(source: Path, target: Path) -> None:
    """A copy that is cut short must not get the name, or the next run would take it for work."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    try:
        shutil.copyfile(source, partial)
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def join_values(words: list[str], flags: set[str]) -> Iterator[str]:
    """Turn `--port 9000` into `--port=9000`, so that the value is not taken for the folder."""
    rest = iter(words)
    for word in rest:
        takes_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in flags
        yield "=".join([word, *islice(rest, 1)]) if takes_value else word


def launch(command: str, course: Path, first_lesson: str) -> None:
    parser = argparse.ArgumentParser(
        command, description=__doc__, epilog="Other options go to Jupyter."
    )
    parser.add_argument("folder", type=Path, help="where your copy of the course lives")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    flags = {*map(str, LabApp.flags), "copy-only", "help", "h"}
    options, for_jupyter = parser.parse_known_args(list(join_values(sys.argv[1:], flags)))
    try:
        copied = copy_course(course, options.folder)
    except OSError as error:
        sys.exit(f"Cannot copy the course into {options.folder}: {error.strerror}.")
    if copied:
        print(f"Copied {len(copied)} files into {options.folder}.", flush=True)
    if not options.copy_only:
        _open_jupyter(options.folder, first_lesson, for_jupyter)


def _open_jupyter(folder: Path, first_lesson: str, theirs: list[str]) -> None:
    settings = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/notebooks/{first_lesson}",
        f"--ServerApp.tornado_settings={ {'websocket_max_message_size': LARGEST_UPLOAD} }",
    ]
    # Jupyter refuses a setting given twice, so the user's own takes the place of ours.
    ours = [one for one in settings if one.split("=")[0] not in " ".join(theirs)]
    LabApp.launch_instance(argv=ours + theirs)
