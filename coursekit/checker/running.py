"""Call a learner's function so that nothing it does can crash or hang the caller."""

import linecache
import re
import sysconfig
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

import numpy as np

from coursekit.checker.declaration import Case, Function, TextFile
from coursekit.checker.results import Result, agree, plain

SECONDS = 2  # for one call, which needs about a thousandth of that
_OURS = (str(Path(__file__).parents[2] / name) for name in ("coursekit", "helpers"))
_LIBRARIES = (*_OURS, *map(sysconfig.get_path, ["stdlib", "platlib"]))


class Endless(BaseException):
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


def call_answer(function: Function, arguments: Iterable[object]) -> object:
    """Every call goes through here, which is how a host knows that an answer is running."""
    return function(*arguments)


def attempts(function: Function, cases: Sequence[Case], keep: Function = plain) -> list[Attempt]:
    done = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for case in cases:
            with (
                redirect_stdout(StringIO()) as output,
                warnings.catch_warnings(record=True, action="ignore") as caught,
            ):
                warnings.simplefilter("always", RuntimeWarning)
                with np.errstate(all="warn", under="ignore"):
                    one = _attempt(function, case, keep, Path(folder, "points.txt"))
            one.printed = output.getvalue()
            for warning in caught[:1]:
                one.warning = f"{warning.message}{_quote(warning.filename, warning.lineno)}"
            done.append(one)
    return done


def _attempt(function: Function, case: Case, keep: Function, file: Path) -> Attempt:
    one = Attempt(case)
    try:
        given = deepcopy(case)
        for name in (name for name in case if isinstance(case[name], TextFile)):
            file.write_text(case[name], "utf-8")
            given[name] = file
        one.result = keep(call_answer(function, given.values()))
        for name in (name for name in case if isinstance(case[name], np.ndarray)):
            if not agree(left := plain(given[name]), plain(case[name]), 1e-12):
                one.changed[name] = left
    except Endless as stop:
        raise Endless(case, _where(traceback.walk_tb(stop.__traceback__))) from None
    except (Exception, SystemExit) as error:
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
