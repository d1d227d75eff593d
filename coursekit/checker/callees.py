"""What an answer's code refers to, so that a slip is blamed where it was made."""

import ast
from dis import get_instructions
from inspect import getsource, isfunction
from textwrap import dedent
from types import CodeType, FunctionType

from coursekit.checker.declaration import Function


def learners_functions(function: Function) -> dict[str, Function]:
    """Those of its notebook's functions that it calls, directly or not, the deepest first."""
    found: dict[str, Function] = {}
    codes = [function.__code__] if isfunction(function) else []
    for code in codes:
        codes.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))
        for name in code.co_names:
            value = function.__globals__.get(name)
            if name not in found and getattr(value, "__globals__", None) is function.__globals__:
                found[name] = function.__globals__[name]
                codes.append(found[name].__code__)
    return dict(reversed(found.items()))


def unread(function: Function) -> set[int]:
    """The positions of the parameters that its code never reads."""
    if not isfunction(function) or {"locals", "eval"} & set((code := function.__code__).co_names):
        return set()
    loads = [step.argval for step in get_instructions(code) if "LOAD_FAST" in step.opname]
    read = set(code.co_cellvars).union(*([x] if isinstance(x, str) else x for x in loads))
    return {n for n, name in enumerate(code.co_varnames[: code.co_argcount]) if name not in read}


def returns_inside_loop(function: Function) -> bool:
    """Whether a loop always ends in a return, and so never starts a second round."""
    try:
        tree = ast.parse(dedent(getsource(function)))
    except (OSError, TypeError, SyntaxError):  # it has no source of its own
        return False
    return any(
        isinstance(loop.body[-1], ast.Return)
        and not any(isinstance(step, ast.Continue) for step in ast.walk(loop))
        for loop in ast.walk(tree)
        if isinstance(loop, ast.For | ast.While)
    )


def replacing(function: Function, stand_ins: dict[Function, Function]) -> Function:
    """A copy of `function` that calls the stand-ins instead. The notebook is left as it is."""
    if not (callees := learners_functions(function)):
        return function
    scope = dict(function.__globals__)

    def copy(f: Function) -> Function:
        twin = FunctionType(f.__code__, scope, f.__name__, f.__defaults__, f.__closure__)
        twin.__kwdefaults__ = f.__kwdefaults__
        return twin

    scope |= {name: stand_ins.get(callee) or copy(callee) for name, callee in callees.items()}
    return copy(function)
