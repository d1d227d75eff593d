"""Export the course as a website, with sliders that move and exercises that are checked."""

import argparse
import signal
import sys
from dataclasses import replace
from importlib.metadata import requires
from pathlib import Path

from coursekit.site.course import Course, lessons_in


def main(course: Course, command: str) -> None:
    parser = argparse.ArgumentParser(command, description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("handouts"))
    parser.add_argument("--detail", type=float, default=1, help="2 for twice as many pictures")
    options = parser.parse_args()
    try:
        from coursekit.site.export import export  # here, for a student's install lacks its needs
    except ModuleNotFoundError as error:
        sys.exit(f"The website needs {error.name}. Run: {_install_command(course.name)}")

    if lessons_in(Path.cwd()):  # a lecturer's own copy
        course = replace(course, folder=Path.cwd())
    _tidy_up_when_ended()
    try:
        export(course, options.folder, options.detail)
    except OSError as error:
        sys.exit(f"Cannot export to {options.folder}. {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was written.")
    print(f"Open {(options.folder / 'index.html').resolve()}")
    print(
        f'To try its exercises, serve it: python -m http.server -b 127.0.0.1 -d "{options.folder}"'
    )


def _install_command(distribution: str) -> str:
    """It names the libraries, since the course's own name is not on PyPI."""
    needs = (need.partition(";") for need in requires(distribution) or [])
    libraries = " ".join(f'"{library}"' for library, _, extra in needs if '"website"' in extra)
    return f"python -m pip install {libraries}"


def _tidy_up_when_ended() -> None:
    """Treat a closed terminal as Ctrl-C. Windows has no SIGHUP."""
    for number in signal.Signals:
        if number.name in ("SIGHUP", "SIGTERM"):
            signal.signal(number, signal.default_int_handler)
