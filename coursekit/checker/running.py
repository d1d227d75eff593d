"""Call a learner's function once, and record all that happens."""

import linecache
import re
import sysconfig
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from coursekit.checker.declaration import Case, Function, TextFile
from coursekit.checker.results import Result, agree, plain

SECONDS = 2  # that a host allows for one call, which needs about a thousandth of that
MOST_PRINTED = 600  # characters kept from one call
_INSTALLED = (str(Path(__file__).parents[1]), *map(sysconfig.get_path, ["stdlib", "platlib"]))


@dataclass(eq=False)
class Attempt:
    case: Case
    value: Any = None  # just as it was returned
    result: Result = "It does not return."
    error: str = ""
    warning: str = ""
    line: str = ""  # the learner's, where the error or the warning arose
    variables: Case = field(default_factory=dict)  # those that the error's line names
    printed: str = ""
    changed: Case = field(default_factory=dict)  # the arguments that it wrote to, as it left them

    @property
    def has_numbers(self) -> bool:
        return not isinstance(self.result, str)


class Endless(BaseException):
    """A host raises this in a call that does not finish. `except Exception` lets it through."""

    attempt: Attempt | None = None


class Untouchable:
    """An argument that raises an error at any use."""

    __eq__ = __bool__ = __array__ = None  # type: ignore[assignment]


class _Printed(StringIO):
    """Keeps only the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def call_answer(function: Function, arguments: Iterable[object]) -> object:
    """Every call goes through here, which is how a host knows that an answer is running."""
    return function(*arguments)


def attempt(function: Function, case: Case) -> Attempt:
    one = Attempt(case)
    with _lend(case) as lent, _listen(one):
        try:
            one.value = call_answer(function, lent.values())
            one.result = plain(one.value)
            one.changed = _changes(case, lent)
        except Endless as stop:
            _locate(one, stop)
            stop.attempt = one
            raise
        except (Exception, SystemExit) as error:
            one.error = type(error).__name__
            with suppress(Exception):  # even an error's own message can raise one
                one.error += f": {error!s:.300}"
            _locate(one, error)
    return one


@contextmanager
def _lend(case: Case) -> Iterator[Case]:
    """Copies of the arguments, with a real file in place of each `TextFile`."""
    with ExitStack() as folders:
        lent = deepcopy(case)
        for name, value in case.items():
            if isinstance(value, TextFile):
                folder = folders.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
                lent[name] = Path(folder, "table.txt")
                lent[name].write_text(value, "utf-8")
        yield lent


@contextmanager
def _listen(one: Attempt) -> Iterator[None]:
    """Record what is printed, and NumPy's first warning."""
    printed = _Printed()
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        warnings.catch_warnings(record=True, action="ignore") as caught,
        np.errstate(all="warn", under="ignore"),
    ):
        warnings.simplefilter("default", RuntimeWarning)  # once for each line, even in a loop
        yield
    one.printed = printed.getvalue()
    if caught and not one.error:
        one.warning = str(caught[0].message)
        one.line = _quote(caught[0].filename, caught[0].lineno)


def _changes(case: Case, lent: Case) -> Case:
    arrays = [name for name, value in case.items() if isinstance(value, np.ndarray)]
    touched = [name for name in arrays if not np.array_equal(lent[name], case[name])]
    # Moving an entry and moving it back can leave a rounding error, which does no harm.
    return {
        name: lent[name]
        for name in touched
        if not agree(plain(lent[name]), plain(case[name]), 1e-12)
    }


def _quote(file: str, number: int) -> str:
    """The line, unless it is a library's."""
    line = "" if file.startswith(_INSTALLED) else linecache.getline(file, number or 0).strip()
    return f"Line {number}:  {line}" if line else ""


def _locate(one: Attempt, error: BaseException) -> None:
    """Find the innermost line of the learner's own code, and the variables that it names."""
    steps = [
        (frame, line)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if (line := _quote(frame.f_code.co_filename, number))
    ]
    for frame, line in steps:
        if frame.f_globals is steps[0][0].f_globals:  # and not a function of the course's
            names = re.findall(r"\w+", line)
            one.line = line
            one.variables = {name: frame.f_locals[name] for name in names if name in frame.f_locals}
