"""Slips made mechanically in right answers, and judged without the checker.

`python -m tests.mutants` prints the rates in docs/exercises.md. `--read N` also prints N messages.
"""

import argparse
import ast
import copy
import linecache
import random
import re
import warnings
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np

from coursekit.checker.declaration import Exercise
from coursekit.checker.judging import UNLOCATED, judge
from helpers import features, model
from helpers.exercises import EXERCISES
from helpers.paths import NOTEBOOKS

SOLUTION = re.compile(r"Worked solution</summary>\s*```python\n(.*?)```", re.S)
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef
KNOWN, SCOPES = dict(EXERCISES), {}  # declared_solutions adds to both
GIVEN = {"np": np, "map_features": features.map_features} | {
    name: getattr(model, name) for name in ("sigmoid", "loss", "gradient")
}


def answers_in(code, names=EXERCISES):
    """Each function in the code that answers one of the course's exercises."""
    for node in ast.parse(code).body:
        name = getattr(node, "name", "").removeprefix("my_").removeprefix("repaired_")
        if name in names:
            yield name, ast.unparse(node)


def lessons():
    return [nbformat.read(path, 4).cells for path in sorted(NOTEBOOKS.glob("*.ipynb"))]


def worked_solutions(names=EXERCISES):
    blocks = SOLUTION.findall("\n".join(cell.source for cells in lessons() for cell in cells))
    return sorted({answer for block in blocks for answer in answers_in(block, names)})


def declared_solutions():
    """Those of the exercises that lessons declare. Of each lesson, only the definitions are run."""

    def declare(name, *given, **options):
        KNOWN[name], SCOPES[name] = Exercise(*given, **options), scope

    for cells in lessons():
        code, scope = [cell.source for cell in cells if cell.cell_type == "code"], {}
        for source in code if any("declare(" in source for source in code) else []:
            for node in ast.parse(source).body:
                if "declare(" in source or isinstance(node, DEFINITIONS):
                    exec(ast.unparse(node), scope)
                    scope["declare"] = declare
    return [(name, source) for name, source in worked_solutions(KNOWN) if name in SCOPES]


def other_styles(names=EXERCISES):
    return list(answers_in(Path(__file__).with_name("other_answers.py").read_text("utf-8"), names))


def define(source, /, **scope):
    """The function, with lines that a traceback can quote, as in a notebook."""
    file, scope = f"cell-{zlib.crc32(source.encode())}", GIVEN | scope
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, file, "exec"), scope)
    return scope[ast.parse(source).body[-1].name]


OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Eq: [ast.NotEq, ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
}
NAMES = {"sum": "mean", "mean": "sum", "max": "min", "std": "var", "zeros": "ones", "ones": "zeros"}
NAMES |= {"column_stack": "vstack", "extend": "append", "round": "int", "exp": "log"}


def slips(node, parameters):
    """What could stand by mistake in the place of this node."""

    def but(**changes):
        return type(node)(**dict(ast.iter_fields(node)) | changes)

    match node:
        case ast.BinOp(left, op, right):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, right)  # a dropped term or factor
            if not isinstance(op, ast.Add | ast.Mult):
                yield but(left=right, right=left)
            if isinstance(left, ast.BinOp):  # brackets in the wrong place
                yield ast.BinOp(left.left, left.op, but(left=left.right))
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(but(right=right.left), right.op, right.right)
        case ast.AugAssign(target, op, value):
            yield from (but(op=other()) for other in OPERATORS[type(op)][:1])
            yield ast.Assign([target], value, lineno=0)
        case ast.Compare(_, [op]):
            yield from (but(ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "T"):
            yield inner
        case ast.Constant(value) if type(value) in (int, float):
            others = (value + 1, value - 1) if isinstance(value, int) else (value * 2, value / 2)
            yield from (ast.parse(str(other), mode="eval").body for other in others)
        case ast.Slice(lower, upper) if lower or upper:
            yield from (ast.Slice(), but(lower=upper, upper=lower))
        case ast.Attribute(_, name) if name in NAMES:
            yield but(attr=NAMES[name])
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield but(id=NAMES[name])
        case ast.Name(name, ast.Load()) if name in parameters and len(parameters) > 1:
            yield but(id=parameters[parameters.index(name) - 1])
        case ast.Call(function, given, keywords):
            if keywords:
                yield but(keywords=[])
            if len(given) > 1:
                yield but(args=[given[1], given[0], *given[2:]])
            if isinstance(function, ast.Attribute) and ast.unparse(function.value) != "np":
                yield function.value  # a dropped copy, sum or reshape
            elif given:
                yield given[0]
        case ast.Tuple([first, second], ast.Load()):
            yield but(elts=[second, first])
        case ast.arguments(args=[first, second, *rest]):
            yield but(args=[second, first, *rest])


def edits(source):
    tree = ast.parse(source)
    parameters = [argument.arg for argument in tree.body[0].args.args]
    return [(n, new) for n, old in enumerate(ast.walk(tree)) for new in slips(old, parameters)]


def edited(source, number, new):
    tree = ast.parse(source)
    old = list(ast.walk(tree))[number]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return copy.deepcopy(new) if node is old else self.generic_visit(node)

    return ast.unparse(Swap().visit(tree))


def singles(source):
    return sorted({edited(source, *edit) for edit in edits(source)} - {source})


def pairs(source, count):
    rng, first = random.Random(source), singles(source)
    once = (rng.choice(first) for _ in range(count))
    twice = {edited(one, *rng.choice(edits(one))) for one in once if edits(one)}
    return sorted(twice - {source, *first})


def inputs(name, rng, folder):
    """Arguments that share nothing with the checker's: more rows, any digits, and the extremes."""
    if name in SCOPES:  # but a declared exercise has only its author's generator, seeded anew
        return list(rng.choice([KNOWN[name].random(rng), *KNOWN[name].extreme]).values())
    m, n, degree = (int(rng.integers(low, high)) for low, high in [(2, 30), (2, 7), (1, 7)])
    X = np.column_stack([np.ones(m), rng.normal(size=(m, n - 1))])
    theta, points, y = rng.normal(size=n), rng.normal(size=(m, 2)), rng.permutation(m) % 2
    lam, scale = rng.exponential(), rng.choice([1, 1, 1, 5, 900])
    if name == "load_points":
        np.savetxt(folder / "table.txt", np.column_stack([points, y]), delimiter=",")
    weights = rng.normal(size=(degree + 1) * (degree + 2) // 2)
    return {
        "load_points": [folder / "table.txt"],
        "to_zero_one": [rng.normal(0, 5, 2)[y]],
        "accuracy": [rng.integers(2, size=m), y],
        "line_scores": [rng.normal(size=3), points],
        "count_columns": [degree * n],
        "map_features": [points, degree],
        "sigmoid": [scale * theta],
        "numerical_gradient": [
            lambda t: np.sin(t) @ np.cos(t[::-1]) + np.exp(9 * np.sin(t[0])),
            theta,
        ],
        "gradient_descent": [X[: m - 1], y[1:] * 1.0, lam, rng.uniform(0, 1), m],
        "standardise": [rng.lognormal(size=(m + n, 2)), points],
        "boundary_grid": [weights, degree, points[:, 0], theta],
        "predict": [theta * (m % 3 > 0), X, rng.choice([0.5, rng.random()])],
        "conic_features": [points, bool(m % 2)],
        "conic_centre": [rng.normal(size=5)],
        "split_rows": [rng.permutation(np.arange(m + 40) < 20) * 1, rng.uniform(0.2, 0.8), n],
        "c_from_lam": [lam],
    }.get(name, [scale * theta, X, y * 1.0, lam])


def is_a_split(function, labels, share, seed):
    train, held = map(np.asarray, function(labels, share, seed))
    again, *others = (sorted(function(labels, share, seed + k)[1]) for k in range(4))
    return (
        sorted([*train, *held]) == list(range(len(labels)))
        and all(sum(labels[held] == c) == round(share * sum(labels == c)) for c in (0, 1))
        and again == sorted(held)
        and any(other != again for other in others)
    )


def is_right(name, function, original):
    """Whether it behaves as the unchanged answer does, and leaves its arguments alone."""
    rng, tolerance = np.random.default_rng(1), 1e-4 if name == "numerical_gradient" else 1e-7
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for _ in range(60):
            given = inputs(name, rng, Path(folder))
            lent = copy.deepcopy(given)
            try:
                if name == "split_rows":
                    assert is_a_split(function, *lent)
                    continue
                got, wanted = function(*lent), original(*copy.deepcopy(given))
                both = zip(got, wanted, strict=True) if name == "load_points" else [(got, wanted)]
                for a, b in both:
                    assert np.shape(a) == np.shape(b) and np.allclose(a, b, tolerance, 1e-8)
                for a, b in zip(lent, given, strict=True):
                    assert not isinstance(a, np.ndarray) or np.allclose(a, b, 1e-12)
            except Exception:
                return False
    return True


@dataclass
class Outcome:
    name: str
    original: str
    mutant: str

    def __post_init__(self):
        scope = SCOPES.get(self.name, {})
        function = define(self.mutant, **scope)
        self.right = is_right(self.name, function, define(self.original, **scope))
        self.feedback = judge(self.name, KNOWN[self.name], function)

    @property
    def kind(self):
        said = self.feedback.diagnosis
        if self.right or self.feedback.passed:
            return {(1, 1): "still right", (1, 0): "REFUSED", (0, 1): "PASSED"}[
                self.right, self.feedback.passed
            ]
        if said.startswith(("It raises", "It gives NaN")):  # located only by a line with a slip
            line = re.search(r"Line \d+:  (.*)", said)
            unchanged = map(str.strip, self.original.splitlines())
            return "error at the slip" if line and line[1] not in unchanged else "error elsewhere"
        bare_shape = re.fullmatch(r"The result (has|is a single)[^.]* is expected\.", said)
        return "vague" if said == UNLOCATED or bare_shape else "narrowed"


def mutants(answers, slips, keep=lambda mutant: True):
    for name, source in answers:
        for mutant in singles(source) if slips == 1 else pairs(source, 40):
            if keep(mutant):
                yield name, source, mutant


def is_for_tuning(mutant):
    """The half of the worked solutions' mutants that is read while improving the checker."""
    return zlib.crc32(mutant.encode()) % 2 == 0


def located(kinds):
    wrong = kinds.total() - kinds["still right"] - kinds["REFUSED"]
    return (kinds["narrowed"] + kinds["error at the slip"]) / wrong


def main():
    groups = {
        "tuning": (worked_solutions(), is_for_tuning),
        "held-out": (worked_solutions(), lambda mutant: not is_for_tuning(mutant)),
        "other-styles": (other_styles(), lambda mutant: True),
        "declared-tuning": (declared_solutions(), is_for_tuning),
        "declared-held-out": (declared_solutions(), lambda mutant: not is_for_tuning(mutant)),
        "declared-other-styles": (other_styles(SCOPES), lambda mutant: True),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=groups)
    parser.add_argument("--read", type=int, default=0)
    options = parser.parse_args()
    for group in [options.only] if options.only else groups:
        for count in (1, 2):
            answers, keep = groups[group]
            outcomes = [Outcome(*one) for one in mutants(answers, count, keep)]
            kinds = Counter(outcome.kind for outcome in outcomes)
            print(
                f"{group}, {count} slips: {located(kinds):.1%} located. {dict(kinds)}", flush=True
            )
            narrowed = [outcome for outcome in outcomes if outcome.kind == "narrowed"]
            faults = [outcome for outcome in outcomes if outcome.kind.isupper()]
            for one in faults + random.Random(0).sample(narrowed, min(options.read, len(narrowed))):
                print(f"\n{one.mutant}\n{one.kind}: {one.feedback.diagnosis}\n")


if __name__ == "__main__":
    main()
