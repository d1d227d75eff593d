"""What can be told from an answer's code, without running it."""

import ast
import inspect
from annotationlib import Format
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


def signature_of(function: Function) -> inspect.Signature:
    """Its type hints are not looked up: one copied from a lesson may name nothing here."""
    return inspect.signature(function, annotation_format=Format.STRING)


def takes(function: Function, arguments: list[str]) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        signature_of(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # compiled functions may not declare theirs
        pass
    return True


def takes_in_another_order(function: Function, arguments: list[str]) -> bool:
    """Whether it has one of these names in the place of another. Its own names are fine."""
    if not inspect.isfunction(function):
        return False
    its_names = signature_of(function).parameters
    pairs = zip(its_names, arguments, strict=False)
    return any(its != wanted and its in arguments for its, wanted in pairs)


def tree_of(function: Function) -> ast.AST:
    """Its code, which is empty if it has no source of its own."""
    try:
        return ast.parse(dedent(inspect.getsource(function)))
    except OSError, TypeError, SyntaxError:
        return ast.parse("")


def never_named(function: Function, arguments: list[str]) -> list[str]:
    """Those of these arguments that it takes, and never mentions again."""
    nodes = list(ast.walk(tree_of(function)))
    taken = {node.arg for node in nodes if isinstance(node, ast.arg)}
    named = {node.id for node in nodes if isinstance(node, ast.Name)}
    return [name for name in arguments if name in taken - named]
