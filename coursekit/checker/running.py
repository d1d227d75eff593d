"""Call a learner's function so that nothing it does can crash or hang the caller."""

import ctypes
import linecache
import re
import sys
import sysconfig
import threading
import time
import traceback
import warnings
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from unittest.mock import Mock, patch

import numpy as np
from IPython.core.getipython import get_ipython

from coursekit.checker.declaration import Case, Function, TextFile
from coursekit.checker.results import Result, agree, plain

SECONDS = 2  # for one call, which needs about a thousandth of that
_OURS = (str(Path(__file__).parents[2] / name) for name in ("coursekit", "helpers"))
_LIBRARIES = (*_OURS, *map(sysconfig.get_path, ["stdlib", "platlib"]))


class Endless(Exception):
    """A call did not finish. The arguments are its case, and the line that it was on."""


@dataclass(eq=False)
class Attempt:
    case: Case
    result: Result = "nothing."
    expected: Result = None
    error: str = ""
    warning: str = ""
    printed: str = ""
    changed: Case = field(default_factory=dict)  # the arguments that it wrote to, as it left them

    @property
    def unusable(self) -> str:
        if self.error:
            return f"It raises {self.error}"
        return f"It returns {self.result}" if isinstance(self.result, str) else ""


def attempts(function: Function, cases: Sequence[Case], keep: Function = plain) -> list[Attempt]:
    """Try each case, in a thread that can be stopped. Windows has no alarm signal to do that."""
    done: list[Attempt] = []
    waiting, ended = list(cases), threading.Event()

    def work() -> None:
        with suppress(SystemExit):
            while waiting:
                start, warned = output.tell(), len(caught)
                one = _attempt(function, waiting.pop(0), keep, Path(folder, "points.txt"))
                one.printed = output.getvalue()[start:]
                for warning in caught[warned : warned + 1]:
                    one.warning = f"{warning.message}{_quote(warning.filename, warning.lineno)}"
                done.append(one)
        ended.set()

    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        patch.object(get_ipython() or Mock(), "ask_exit", sys.exit, create=True),  # for exit()
        redirect_stdout(StringIO()) as output,
        warnings.catch_warnings(record=True, action="ignore") as caught,
    ):
        warnings.simplefilter("always", RuntimeWarning)
        (worker := threading.Thread(target=work, daemon=True)).start()
        try:
            finished, since = 0, time.monotonic()
            while not ended.wait(0.05):
                stack = list(traceback.walk_stack(sys._current_frames().get(worker.ident or 0)))
                importing = any("importlib" in frame.f_code.co_filename for frame, _ in stack)
                if len(done) > finished or importing:  # a first import can take seconds
                    finished, since = len(done), time.monotonic()
                elif time.monotonic() - since > SECONDS:
                    raise Endless(cases[finished], _where(reversed(stack)))
        finally:  # also when the learner interrupts the kernel
            waiting.clear()
            thread, stop = ctypes.c_ulong(worker.ident or 0), ctypes.py_object(SystemExit)
            for _ in range(100):  # more than once, for a bare `except:` may swallow it
                if not ended.is_set() and worker.is_alive():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)
                    worker.join(0.005)
    return done


def _attempt(function: Function, case: Case, keep: Function, file: Path) -> Attempt:
    one = Attempt(case)
    try:
        given = deepcopy(case)
        for name in (name for name in case if isinstance(case[name], TextFile)):
            file.write_text(case[name], "utf-8")
            given[name] = file
        one.result = keep(function(*given.values()))
        for name in (name for name in case if isinstance(case[name], np.ndarray)):
            if not agree(left := plain(given[name]), plain(case[name]), 1e-12):
                one.changed[name] = left
    except BaseException as error:
        one.error = type(error).__name__
        with suppress(Exception):  # even an error's own message can raise one
            one.error += f": {error!s:.400}{_where(traceback.walk_tb(error.__traceback__))}"
    return one


def _quote(file: str, number: int) -> str:
    """The line, if it is the learner's own."""
    line = "" if file.startswith(_LIBRARIES) else linecache.getline(file, number or 0).strip()
    return line and f"\nLine {number}:  {line}"


def _where(stack: Iterable[tuple[FrameType, int]]) -> str:
    """The innermost of the learner's lines, and the shapes of the arrays that it names."""
    for frame, number in reversed(list(stack)):
        if line := _quote(frame.f_code.co_filename, number):
            named = {name: frame.f_locals.get(name) for name in re.findall(r"\w+", line)}
            arrays = [f"{n} {a.shape}" for n, a in named.items() if isinstance(a, np.ndarray)]
            return f"{line}\nShapes:  {', '.join(arrays)}" if arrays else line
    return ""
