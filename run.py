"""Set up the course and open it. Or: python run.py test | bench | refresh | handouts."""

import hashlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
NEEDED = (3, 15)
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
STAMP = "installed"  # marks an environment as ours, and records what it has been given
# The extra in pyproject.toml that each task needs, and the module that does it.
TASKS = {
    "test": ("test", ["pytest", "-n", "auto", "--dist", "loadfile", "-m", "not sweep"]),
    "bench": ("test", ["tests.benchmarks"]),
    "refresh": ("test", ["tests.refresh"]),
    "handouts": ("website", ["helpers.handouts"]),
}
LESSONS = ("", ["helpers.launch", "."])


def environment() -> Path:
    """Our .venv. If that is someone else's, too old or broken, we leave it and use .venv-2."""
    numbers, folder = itertools.count(2), ROOT / ".venv"
    while os.path.lexists(folder):
        if is_ours_and_usable(folder):
            return folder
        folder = ROOT / f".venv-{next(numbers)}"
    folder.mkdir()
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except BaseException:
        shutil.rmtree(folder)  # made just now, so it holds nothing of the user's
        raise
    (folder / STAMP).touch()
    return folder


def is_ours_and_usable(folder: Path) -> bool:
    if not ((folder / STAMP).exists() and (folder / PYTHON).exists()):
        return False
    trial = f"import sys; sys.exit(sys.version_info < {NEEDED})"
    return subprocess.run([folder / PYTHON, "-c", trial], capture_output=True).returncode == 0


def install(extra: str = "") -> Path:
    """Install what is missing, and return the Python that has it."""
    folder = environment()
    # A new pyproject.toml needs a new install, and so does a move.
    course = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    record = (folder / STAMP).read_text("latin-1").split()
    extras = record[1:] if record[:1] == [course] else None
    if extras is None or (extra and extra not in extras):
        print("Installing into " + folder.name + ". This takes a few minutes, once.", flush=True)
        (folder / STAMP).write_text("")  # so that an interrupted install is repeated
        package = f".[{extra}]" if extra else "."
        if subprocess.call([folder / PYTHON, "-m", "pip", "install", "-e", package], cwd=ROOT):
            sys.exit("The install failed, for the reason above. Run this again to retry.")
        (folder / STAMP).write_text(" ".join([course, *(extras or []), extra]))
    return folder / PYTHON


def main(arguments: "list[str]") -> int:
    extra, module = TASKS[arguments.pop(0)] if arguments and arguments[0] in TASKS else LESSONS
    try:
        python = install(extra)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish setting up.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot set up in {ROOT}: {error}")
    child = subprocess.Popen([str(python), "-m"] + module + arguments, cwd=ROOT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to answer
    return child.wait()


if __name__ == "__main__":
    if sys.version_info < NEEDED:
        needed, found = ".".join(map(str, NEEDED)), sys.version.split()[0]
        sys.exit(f"This course needs Python {needed} or later, from python.org. This is {found}.")
    sys.exit(main(sys.argv[1:]))
