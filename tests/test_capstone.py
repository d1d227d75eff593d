"""The capstone, which joins seven of a learner's functions."""

import re
from types import SimpleNamespace

import pytest

from helpers import model, solvers
from helpers.exercises import capstone
from helpers.exercises.final import PARTS
from tests.answers import define

PROGRAM = """
def standardise(train, points): return (points - train.mean(0)) / train.std(0)
def map_features(p, d):
    return [[a ** (n - j) * b**j for n in range(d + 1) for j in range(n + 1)] for a, b in p]
def sigmoid(z): return (1 + np.tanh(z / 2)) / 2
def loss(t, X, y, k):
    return np.mean(np.logaddexp(0, X @ t) - y * (X @ t)) + k * t[1:] @ t[1:] / 2 / len(y)
def gradient(t, X, y, k): return (X.T @ (sigmoid(X @ t) - y) + k * np.r_[0, t[1:]]) / len(y)
def gradient_descent(X, y, k, rate, steps):
    t = np.zeros(X.shape[1])
    for _ in range(steps): t = t - rate * gradient(t, X, y, k)
    return t
def predict(t, X, cut): return sigmoid(X @ t) >= cut
"""


def functions(*edits):
    source = PROGRAM
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    scope = define(source, model=model, solvers=solvers, Box=SimpleNamespace).__globals__
    return [scope[name] for name in PARTS]


@pytest.fixture
def verdicts(capsys):
    def run(*edits, **settings):
        capstone(*functions(*edits), **settings)
        starts = r"(?m)^(?=Correct: |Not yet: |Not attempted: |Fragile: )"
        return [said.strip() for said in re.split(starts, capsys.readouterr().out)[1:]]

    return run


def test_the_capstone_blames_only_the_functions_with_slips(verdicts):
    def blamed(*edits):
        return [line.split(".")[0] for line in verdicts(*edits)]

    assert blamed() == ["Correct: capstone"]
    assert blamed(("1 + np.tanh", "1 - np.tanh")) == ["Not yet: sigmoid"]
    both = ("train.std", "train.var"), (">= cut", "> cut")
    assert blamed(*both) == ["Not yet: standardise", "Not yet: predict"]
    [line] = verdicts(("return (1 + np.tanh(z / 2)) / 2", "..."))
    assert line == "Not attempted: capstone. Still to write: sigmoid."


@pytest.mark.parametrize(
    "borrowing",
    [
        "from helpers.model import sigmoid",
        "def sigmoid(z): return model.sigmoid(z)",
        "def sigmoid(z):\n    from helpers.model import sigmoid as s\n    return s(z)",
    ],
)
def test_the_capstone_refuses_the_courses_functions(borrowing, verdicts):
    [line] = verdicts(("def sigmoid(z): return (1 + np.tanh(z / 2)) / 2", borrowing))
    assert line.startswith("Not yet: sigmoid. It uses the course's code")


def test_the_capstone_takes_a_run_but_not_the_courses_own(verdicts):
    [line] = verdicts(("return t\n", "return Box(theta=t)\n"))
    assert line.startswith("Correct: capstone")
    [line] = verdicts(("return t\n", "return Box(theta=-t)\n"))
    assert line.startswith("Not yet: gradient_descent") and "wrong sign" in line
    [line] = verdicts(("def predict", "gradient_descent = solvers.gradient_descent\ndef predict"))
    assert line.startswith("Not yet: gradient_descent. It uses the course's code")


@pytest.mark.parametrize(
    "settings, advice, followed",
    [
        ({"degree": 6, "lam": 0.1}, "more steps", {"steps": 20_000}),
        ({"learning_rate": 0.01}, "more steps", {"steps": 20_000}),
        ({"learning_rate": 30}, "lower `learning_rate`", {"learning_rate": 3}),
    ],
)
def test_the_capstones_advice_helps(settings, advice, followed, verdicts):
    [before], [after] = verdicts(**settings), verdicts(**settings | followed)
    assert advice in before
    was, now = (float(re.search(r"loss: +yours ([\d.]+)", said)[1]) for said in (before, after))
    assert now < was


def test_arguments_in_another_order_are_blamed_once(verdicts):
    [said] = verdicts(
        ("def gradient(t, X, y, k)", "def gradient(X, y, t, k)"),
        ("* gradient(t, X, y, k)", "* gradient(X, y, t, k)"),
    )
    assert said.startswith("Not yet: gradient. Its arguments are in the wrong order.")


def test_a_run_that_diverges_is_called_that_and_is_not_drawn(capsys):
    def curves(**settings):
        [plane] = capstone(*functions(), **settings).figure.axes
        return {line.get_label() for line in plane.lines}

    assert "yours" in curves()
    assert "yours" not in curves(learning_rate=1000)
    said = capsys.readouterr().out
    assert "The run diverged" in said and "nan" not in said
