"""Call a learner's function once, and record all that happens."""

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
from coursekit.checker.places import Place, places_of, quote
from coursekit.checker.results import Result, agree, plain

SECONDS = 2  # that a host allows for one call, which needs about a thousandth of that
MOST_PRINTED = 600  # characters kept from one call


@dataclass(eq=False)
class Attempt:
    case: Case
    value: Any = None  # just as it was returned
    result: Result = "It does not return."
    error: str = ""
    warning: str = ""
    warning_line: str = ""
    places: list[Place] = field(default_factory=list)  # where an error arose, the outermost first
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
            one.places = places_of(stop)
            stop.attempt = one
            raise
        except (Exception, SystemExit) as error:
            one.error = type(error).__name__
            with suppress(Exception):  # even an error's own message can raise one
                one.error += f": {error!s:.300}"
            one.places = places_of(error)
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
        one.warning_line = quote(caught[0].filename, caught[0].lineno)


def _changes(case: Case, lent: Case) -> Case:
    arrays = [name for name, value in case.items() if isinstance(value, np.ndarray)]
    touched = [name for name in arrays if not np.array_equal(lent[name], case[name])]
    # Moving an entry and moving it back can leave a rounding error, which does no harm.
    return {
        name: lent[name]
        for name in touched
        if not agree(plain(lent[name]), plain(case[name]), 1e-12)
    }
