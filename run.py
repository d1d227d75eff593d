"""Set up the course and open it. Or: python run.py test | bench | refresh | handouts."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "test": ["-m", "pytest"],
    "bench": ["-m", "tests.benchmarks"],
    "refresh": ["-m", "tests.refresh"],
    "handouts": ["-m", "helpers.handouts"],
}


def install() -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ["requirements.txt", "pyproject.toml"])
    wanted += bytes(ROOT)  # a moved checkout needs installing again
    stamp = VENV / "installed"  # written last, so an interrupted install starts over
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    venv.create(VENV, with_pip=True, clear=not stamp.exists(), symlinks=os.name != "nt")
    stamp.unlink(missing_ok=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"], cwd=ROOT):
        sys.exit("The install failed, for the reason above. Run this again to retry.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This course needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    install()
    arguments = sys.argv[1:]
    is_task = arguments and arguments[0] in TASKS
    task = TASKS[arguments.pop(0)] if is_task else ["-m", "helpers.launch", "."]
    child = subprocess.Popen([str(PYTHON)] + task + arguments, cwd=ROOT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to answer
    sys.exit(child.wait())
