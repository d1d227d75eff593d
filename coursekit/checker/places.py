"""Where in a learner's code an error arose."""

import ast
import inspect
import linecache
import re
import sysconfig
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import TracebackType

from coursekit.checker.declaration import Case
from coursekit.checker.reading import signature_of

_INSTALLED = (str(Path(__file__).parents[1]), *map(sysconfig.get_path, ["stdlib", "platlib"]))


@dataclass
class Place:
    line: str  # with its number
    code: str  # the piece of that line that failed
    variables: Case  # those that the line names
    callee: str  # such as "f(x, y)", if the error came from inside a function that `code` calls

    @property
    def operation(self) -> ast.AST | None:
        try:
            statement = ast.parse(self.code).body[0]
        except SyntaxError, IndexError:  # the head of a loop, say
            return None
        return statement.value if isinstance(statement, ast.Expr) else statement


def quote(file: str, number: int) -> str:
    """The line, unless it is a library's."""
    line = "" if file.startswith(_INSTALLED) else linecache.getline(file, number or 0).strip()
    return f"Line {number}:  {line}" if line else ""


def places_of(error: BaseException) -> list[Place]:
    """The lines of the learner's notebook that were running, the outermost first."""
    places, notebook = [], None
    step = error.__traceback__
    while step:
        frame = step.tb_frame
        line = quote(frame.f_code.co_filename, step.tb_lineno)
        if line and notebook is None:
            notebook = frame.f_globals
        if line and frame.f_globals is notebook:
            names = [name for name in re.findall(r"\w+", line) if name in frame.f_locals]
            code = _failing_code(step)
            variables = {name: frame.f_locals[name] for name in names}
            places.append(Place(line, code, variables, _callee(step, code)))
        step = step.tb_next
    return places


def _failing_code(step: TracebackType) -> str:
    """The piece that Python underlines in a traceback."""
    code = step.tb_frame.f_code
    first, last, start, end = next(islice(code.co_positions(), step.tb_lasti // 2, None))
    line = linecache.getline(code.co_filename, step.tb_lineno)
    piece = line.encode()[start:end].decode(errors="ignore") if first == last else line
    is_one_word = re.fullmatch(r"\w+", piece)  # in `for i in n`, it is not `n` that fails
    return (line if is_one_word else piece).strip()


def _callee(step: TracebackType, code: str) -> str:
    name = code.partition("(")[0]
    function = step.tb_frame.f_globals.get(name)
    if not inspect.isfunction(function) or not step.tb_next:
        return ""
    inner = step.tb_next.tb_frame.f_code
    if inner is not function.__code__:
        return ""
    return f"{name}({', '.join(signature_of(function).parameters)})"
