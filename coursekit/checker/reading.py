"""What can be told from an answer's code, without running it."""

import ast
import inspect
from textwrap import dedent
from types import CodeType

from coursekit.checker.declaration import Function


def callees(function: Function) -> dict[str, Function]:
    """The other functions of its notebook that it calls, directly or not, the deepest first."""
    if not inspect.isfunction(function):
        return {}
    notebook = function.__globals__
    found: dict[str, Function] = {}
    unread = [function.__code__]
    while unread:
        code = unread.pop(0)
        unread += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for name in code.co_names:
            value = notebook.get(name)
            is_new = name not in found and value is not function
            if is_new and inspect.isfunction(value) and value.__globals__ is notebook:
                found[name] = value
                unread.append(value.__code__)
    return dict(reversed(found.items()))


def takes(function: Function, arguments: list[str]) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # compiled functions may not declare theirs
        pass
    return True


def takes_in_another_order(function: Function, arguments: list[str]) -> bool:
    """Whether it has one of these names in the place of another. Its own names are fine."""
    if not inspect.isfunction(function):
        return False
    its_names = inspect.signature(function).parameters
    pairs = zip(its_names, arguments, strict=False)
    return any(its != wanted and its in arguments for its, wanted in pairs)


def returns_inside_loop(function: Function) -> bool:
    """Whether a loop always ends in a return, and so never starts a second round."""
    try:
        tree = ast.parse(dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):  # it has no source of its own
        return False
    return any(
        isinstance(loop.body[-1], ast.Return)
        and not any(isinstance(step, ast.Continue) for step in ast.walk(loop))
        for loop in ast.walk(tree)
        if isinstance(loop, ast.For | ast.While)
    )
