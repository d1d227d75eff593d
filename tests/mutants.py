"""Slips made mechanically in right answers, and judged both with the checker and without it.

`python -m tests.mutants` tries them all. `--read N` also prints N of the messages.
"""

import argparse
import ast
import copy
import random
import time
from collections import Counter
from dataclasses import dataclass

from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from helpers.exercises import EXERCISES
from tests.answers import define, other_styles, worked_solutions
from tests.oracle import is_right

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


def changed(node, **changes):
    return type(node)(**dict(ast.iter_fields(node)) | changes)


def slips(node, parameters):
    """What could stand by mistake in the place of this node."""
    return [*slips_of_arithmetic(node), *slips_of_value(node, parameters), *slips_of_order(node)]


def slips_of_arithmetic(node):
    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, right)  # a dropped term or factor
            if not isinstance(op, ast.Add | ast.Mult):
                yield changed(node, left=right, right=left)
            if isinstance(left, ast.BinOp):  # brackets in the wrong place
                yield ast.BinOp(left.left, left.op, changed(node, left=left.right))
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(changed(node, right=right.left), right.op, right.right)
        case ast.AugAssign(target, op, value):
            yield from (changed(node, op=other()) for other in OPERATORS[type(op)][:1])
            yield ast.Assign([target], value, lineno=0)
        case ast.Compare(_, [op]):
            yield from (changed(node, ops=[other()]) for other in OPERATORS.get(type(op), []))


def slips_of_value(node, parameters):
    match node:
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "T"):
            yield inner
        case ast.Constant(value) if type(value) in (int, float):
            others = (value + 1, value - 1) if isinstance(value, int) else (value * 2, value / 2)
            yield from (ast.parse(str(other), mode="eval").body for other in others)
        case ast.Slice(lower, upper) if lower or upper:
            yield from (ast.Slice(), changed(node, lower=upper, upper=lower))
        case ast.Attribute(_, name) if name in NAMES:
            yield changed(node, attr=NAMES[name])
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Name(name, ast.Load()) if name in parameters and len(parameters) > 1:
            yield changed(node, id=parameters[parameters.index(name) - 1])


def slips_of_order(node):
    """Swapped or dropped arguments and calls."""
    match node:
        case ast.Call(function, given, keywords):
            if keywords:
                yield changed(node, keywords=[])
            if len(given) > 1:
                yield changed(node, args=[given[1], given[0], *given[2:]])
            if isinstance(function, ast.Attribute) and ast.unparse(function.value) != "np":
                yield function.value  # a dropped copy, sum or reshape
            elif given:
                yield given[0]
        case ast.Tuple([first, second], ast.Load()):
            yield changed(node, elts=[second, first])
        case ast.arguments(args=[first, second, *rest]):
            yield changed(node, args=[second, first, *rest])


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


def mutants(slips):
    """The exercise, the right answer and the mutant, for each with this many slips."""
    for name, source in worked_solutions() + other_styles():
        for mutant in singles(source) if slips == 1 else pairs(source, 40):
            yield name, source, mutant


@dataclass
class Outcome:
    name: str
    original: str
    mutant: str

    def __post_init__(self):
        self.function = define(self.mutant)
        self.right = is_right(self.name, self.function, define(self.original))
        start = time.process_time()
        with current_host().watch():
            self.feedback = judge(self.name, EXERCISES[self.name], self.function)
        self.seconds = time.process_time() - start

    @property
    def kind(self):
        if self.right:
            return "right, and passed" if self.feedback.passed else "RIGHT, BUT REFUSED"
        return "WRONG, BUT PASSED" if self.feedback.passed else "wrong, and refused"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--read", type=int, default=0)
    options = parser.parse_args()
    outcomes = [Outcome(*one) for slips in (1, 2) for one in mutants(slips)]
    faults = [one for one in outcomes if one.kind.isupper()]
    for one in faults + random.Random(0).sample(outcomes, options.read):
        print(f"{one.mutant}\n{one.kind}: {one.feedback.message}\n")
    print(dict(Counter(one.kind for one in outcomes)))
    slowest = max(outcomes, key=lambda one: one.seconds)
    longest = max(len(one.feedback.diagnosis.split()) for one in outcomes)
    print(f"The slowest check, of {slowest.name}, took {slowest.seconds:.2f} s of CPU time.")
    print(f"The longest message has {longest} words.")


if __name__ == "__main__":
    main()
