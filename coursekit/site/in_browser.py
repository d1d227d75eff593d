"""Runs in the reader's browser, on Pyodide: an exercise, after the cells that it builds on."""

import ast
import json
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import (
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from io import TextIOBase
from typing import Any, NoReturn

from coursekit.checker.feedback import Feedback, endless
from coursekit.checker.hosts import use_host

SECONDS = 10
SECONDS_AFTER_JUDGING = 30  # a cell may go on to train with an answer that is right, but slow
MOST_LETTERS = 10_000
Names = dict[str, Any]


class Transcript(TextIOBase):
    """The checker's host. It keeps what a cell prints, and its verdicts, in order."""

    draws = False

    def __init__(self, after_judging: Callable[[], object] = lambda: None) -> None:
        self.after_judging = after_judging
        self.outputs: list[dict[str, str]] = []
        self.verdicts: list[Feedback] = []
        self.room = MOST_LETTERS

    @contextmanager
    def watch(self) -> Iterator[None]:
        yield  # the page stops a loop, by ending the worker
        self.after_judging()

    def show(self, feedback: Feedback) -> None:
        self.verdicts.append(feedback)
        self.outputs.append({"html": feedback.html()})

    def write(self, text: str) -> int:
        if self.room > 0:
            if not self.outputs or "text" not in self.outputs[-1]:
                self.outputs.append({"text": ""})
            kept, self.room = text[: self.room], self.room - len(text)
            self.outputs[-1]["text"] += kept if self.room > 0 else f"{kept}\n… and more."
        return len(text)

    def complain(self, message: str) -> None:
        self.outputs.append({"error": message[:MOST_LETTERS]})

    @contextmanager
    def listening(self) -> Iterator[None]:
        use_host(self)
        with redirect_stdout(self), redirect_stderr(self):
            yield


class _NotNow(BaseException):
    """Ends a check before it starts."""


class _Unjudged(Transcript):
    """For an earlier exercise. Its functions are wanted, but judging them would only take time."""

    def watch(self) -> NoReturn:
        raise _NotNow


def run(cells: str, set_limit: Callable[[float, str], object]) -> str:
    """Run the last of `cells`. Each run has new names, so none depends on the one before.

    The cells and the result are JSON. `set_limit` tells the page how many more seconds to wait,
    and the verdict to show if it has to stop us.
    """

    def allow(seconds: float, cell: dict[str, Any]) -> None:
        set_limit(seconds, endless(cell["title"], seconds).html())

    *earlier, last = json.loads(cells)
    names: Names = {"__name__": "__main__"}
    transcript = Transcript(after_judging=lambda: allow(SECONDS_AFTER_JUDGING, last))
    for cell in earlier:
        if cell["given"]:
            _run_given(cell["source"], names)
            continue
        allow(SECONDS, cell)
        if error := _run_earlier(cell["source"], names):
            transcript.complain(f"Your earlier code, under “{cell['title']}”, raises {error}")
    allow(SECONDS, last)
    error = _run_last(last["source"], names, transcript)
    if error:
        transcript.complain(error)
    verdicts = [verdict.passed for verdict in transcript.verdicts]
    passed = bool(verdicts) and all(verdicts) and not error
    return json.dumps({"outputs": transcript.outputs, "passed": passed})


def _run_given(source: str, names: Names) -> None:
    """It ran in the export, so what fails here needs a library or a file that the browser lacks."""
    with Transcript().listening():
        for statement in _statements(source):
            with suppress(ImportError, NameError, FileNotFoundError):
                _execute(statement, source, names)


def _run_earlier(source: str, names: Names) -> str:
    """Returns its error, if it has one."""
    try:
        with _Unjudged().listening():
            for statement in _statements(source):
                with suppress(_NotNow):
                    _execute(statement, source, names)
    except BaseException as error:
        return _describe(error, source)
    return ""


def _run_last(source: str, names: Names, transcript: Transcript) -> str:
    """Show the value of its last line, as a notebook does. Returns its error, if it has one."""
    value = None
    try:
        with transcript.listening():
            for statement in _statements(source):
                value = _execute(statement, source, names)
            if value is not None and not isinstance(value, Feedback):
                print(repr(value))
    except BaseException as error:
        return _describe(error, source)
    return ""


def _file(source: str) -> str:
    """A name for this text. The checker quotes a learner's lines, and finds them in `linecache`."""
    file = f"cell-{hash(source):x}"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return file


def _statements(source: str) -> list[ast.stmt]:
    return ast.parse(source, _file(source)).body


def _execute(statement: ast.stmt, source: str, names: Names) -> object:
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), _file(source), "eval"), names)
    exec(compile(ast.Module([statement], []), _file(source), "exec"), names)
    return None


def _describe(error: BaseException, source: str) -> str:
    """Its kind, its message, and the innermost line of this cell."""
    file = _file(source)
    lines = [
        one.lineno for one in traceback.extract_tb(error.__traceback__) if one.filename == file
    ]
    message = str(error)
    if isinstance(error, SyntaxError):
        lines, message = [error.lineno], error.msg
    if isinstance(error, ModuleNotFoundError):
        message = f"This page has only NumPy. To use {error.name}, download the course."
    where = [f"Line {n}:  {linecache.getline(file, n).strip()}" for n in lines[-1:] if n]
    return "\n".join([f"{type(error).__name__}: {message}", *where])
