"""Slips of Python that can be seen in the code. They are looked for only in a wrong answer."""

import ast

# These leave their arguments as they are.
_MAKE_A_NEW_ARRAY = {"permutation", "astype", "reshape", "clip", "copy", "flatten", "ravel"}
_METHODS = {"max", "min", "sum", "mean", "std", "copy"}
_COUNTS = {"len", "int", "round", "range", "shape", "size"}


def returns_inside_loop(tree: ast.AST) -> str:
    """A loop that always ends in a return never starts a second round."""
    for loop in _loops(tree):
        may_go_on = any(isinstance(step, ast.Continue) for step in ast.walk(loop))
        if isinstance(loop.body[-1], ast.Return) and not may_go_on:
            return "The `return` is inside the loop, so the loop runs only once. Indent it less."
    return ""


def keeps_only_the_last_round(tree: ast.AST) -> str:
    """A loop sets a name afresh in every round, and its value is wanted only after the loop."""
    for loop in _loops(tree):
        below = _below(loop, tree)
        later = _names_read(below)
        for step in loop.body:
            match step:
                case ast.Assign([ast.Name(name)], ast.List([])) if name in later - _names_set(
                    below
                ):
                    return (
                        f"`{name}` is emptied in every round, so only the last round is kept. "
                        "Start it once, before the loop."
                    )
                case ast.Assign([ast.Name(name)]) if name in later - _names_read(loop):
                    return (
                        f"Each round replaces `{name}`, and only the last value is ever used. "
                        "Use it inside the loop, or build on it there."
                    )
    return ""


def sets_the_loop_variable(tree: ast.AST) -> str:
    """`for p in h: p = 1` leaves `h` as it was."""
    for loop in _loops(tree):
        match loop:
            case ast.For(ast.Name(name), ast.Name(values), body):
                if _ends_by_setting(body, name):
                    return (
                        f"Setting `{name}` does not change `{values}`. "
                        "Collect the new values in a list, and return those."
                    )
    return ""


def _ends_by_setting(steps: list[ast.stmt], name: str) -> bool:
    match steps:
        case [*_, ast.If(_, then, otherwise)]:
            return _ends_by_setting(then, name) or _ends_by_setting(otherwise, name)
        case [*_, ast.Assign([ast.Name(target)])]:
            return target == name
    return False


def sets_where_it_should_add(tree: ast.AST) -> str:
    for node in ast.walk(tree):
        match node:
            case ast.Assign(_, ast.UnaryOp(ast.UAdd())):
                return "`=+` replaces the value. To add to it, write `+=`."
    return ""


def drops_a_result(tree: ast.AST) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and _only_makes_a_value(node.value):
            return (
                f"`{ast.unparse(node)}` makes a new value, which is thrown away. "
                "Keep it with `=`, or `return` it."
            )
    return ""


def _only_makes_a_value(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Attribute(owner, name), _, keywords):
            writes = any(keyword.arg == "out" for keyword in keywords)
            appends = (ast.unparse(owner), name) == ("np", "append")
            return not writes and (appends or name in _MAKE_A_NEW_ARRAY)
    return isinstance(node, ast.BinOp | ast.Compare)


def never_calls(tree: ast.AST) -> str:
    """`a == b.max` raises no error: it is just false."""
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(owner, name) if name in _METHODS and node not in called:
                if ast.unparse(owner) != "np":
                    return f"`{ast.unparse(node)}` is a method, and not its result. Add `()`."
    return ""


def repeats_a_list(tree: ast.AST) -> str:
    """`[[0] * 3] * 2` is harmless until an entry is set."""
    written = {
        ast.unparse(node.value.value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and isinstance(node.value, ast.Subscript)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.List([_]), ast.Mult()) as table):
                if name in written and ast.unparse(table).startswith("[["):
                    return (
                        f"`{ast.unparse(table)}` repeats one list, so a change to one row "
                        "changes them all. Make the table with `np.zeros`."
                    )
    return ""


def reuses_a_list(tree: ast.AST) -> str:
    """A loop fills a list and adds it to another, but never starts a new one."""
    for loop in _loops(tree):
        filled = {owner for owner, _ in _appends(list(ast.walk(loop)))}
        steps = [step.value for step in loop.body if isinstance(step, ast.Expr)]
        for owner, added in _appends(list(steps)):
            if added in filled - {owner} - _names_set(loop):
                return (
                    f"`{added}` is the same list in every round, so it keeps growing. "
                    f"Start it afresh inside the loop, with `{added} = []`."
                )
    return ""


def loops_over_characters(tree: ast.AST) -> str:
    for node in ast.walk(tree):
        match getattr(node, "iter", None):
            case ast.Call(ast.Attribute(_, "read" | "read_text")) as text:
                return (
                    f"A loop over `{ast.unparse(text)}` takes one character at a time. "
                    "Add `.splitlines()`, to take one line at a time."
                )
    return ""


def rounds_down(tree: ast.AST, measurements: set[str]) -> str:
    """`//` is right for counts, so it is named only where it works on these arguments' values."""
    derived = set(measurements)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and _uses(node.value, derived):
            derived |= _names_set(node)
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.FloorDiv()) if _uses(node, derived):
                return "`//` rounds down to a whole number. To keep the decimals, divide with `/`."
    return ""


def makes_integers(tree: ast.AST) -> str:
    """The first piece of code that drops decimals, if there is one."""
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.FloorDiv()):
                return "//"
            case ast.keyword("dtype", ast.Name("int")):
                return "dtype=int"
            case ast.Call(ast.Attribute(_, "astype"), [ast.Name("int")]):
                return "astype(int)"
            case ast.Call(ast.Name("int" | "round" as name) | ast.Attribute(_, "round" as name)):
                return name
    return ""


def _uses(node: ast.AST, names: set[str]) -> bool:
    """Whether it uses the values of these names, and not just their sizes."""
    match node:
        case ast.Call(ast.Name(name)) | ast.Attribute(_, name) if name in _COUNTS:
            return False
        case ast.Name(name):
            return name in names
    return any(_uses(child, names) for child in ast.iter_child_nodes(node))


def _loops(tree: ast.AST) -> list[ast.For | ast.While]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]


def _names_set(tree: ast.AST) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _below(loop: ast.stmt, tree: ast.AST) -> ast.Module:
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    return ast.Module([one for one in statements if one.lineno > (loop.end_lineno or 0)], [])


def _names_read(tree: ast.AST) -> set[str]:
    """`total += 1` reads `total` too."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.add(name)
    return names


def _appends(nodes: list[ast.AST]) -> list[tuple[str, str]]:
    """The list, and what is added to it, for each `append` among these."""
    found = []
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), "append"), [added]):
                found.append((owner, ast.unparse(added)))
    return found
