"""Messages name the slip that was made, and no cause that the checker cannot know."""

import inspect
import re
from pathlib import Path

import pytest

from coursekit.checker import errors
from helpers.exercises import check
from tests.answers import answers_in, define, hessian, worked_solutions
from tests.wording import is_short

MISLEADING = re.findall(
    r"(?s)# says: (.*?)\n(?:# not: (.*?)\n)?(def .*?)(?:\n\n|\Z)",
    Path(__file__).with_name("misleading.txt").read_text("utf-8"),
)


@pytest.mark.parametrize("words, never, source", MISLEADING, ids=[one[0] for one in MISLEADING])
def test_answers_whose_messages_could_mislead(words, never, source):
    ((name, _),) = answers_in(source)
    said = check(name, define(source)).diagnosis
    assert words in said and is_short(said)
    assert not never or never not in said


@pytest.mark.parametrize(
    "name, right, wrong, words",
    [
        ("apply_odds_ratio", "odds / (1 + odds)", "odds", "returns odds"),
        ("precision_recall", "found / np.sum(truth)", "found / len(truth)", "Your recall"),
        ("best_threshold", "(false_alarm_cost + miss_cost)", "miss_cost", "the odds"),
        ("one_hot", "count))", "codes.max() + 1))", "never uses `count`"),
        ("softmax", "Z - Z.max(axis=1, keepdims=True)", "Z - Z.max()", "only on extreme"),
        ("softmax", "sum(axis=1, keepdims=True)", "sum()", "each row's total"),
        ("softmax_gradient", "[1:]", "", "includes the intercepts"),
        ("one_pass", "lam * share", "lam", "whole penalty"),
        ("one_pass", "len(y_batch) /", "size /", "last batch"),
        ("momentum", "beta * velocity", "0", "`beta`"),
        ("newton_step", "np.linalg.solve(h", "np.matmul(h", "multiplies by H"),
    ],
)
def test_likely_slips_in_the_worked_solutions_are_named(name, right, wrong, words):
    solution = dict(worked_solutions())[name]
    assert right in solution
    feedback = check(name, define(solution.replace(right, wrong)))
    assert not feedback.passed and words in feedback.diagnosis


def test_an_error_inside_a_function_of_the_lesson_shows_the_call_first():
    answer = "def f(theta, X, y, lam):\n    return theta - hessian(X, theta, lam) @ y"
    feedback = check("newton_step", define(f"{inspect.getsource(hessian)}{answer}"))
    call, inside = feedback.evidence.splitlines()[:2]
    assert "right form is `hessian(theta, X, lam)`" in feedback.diagnosis
    assert "hessian(X, theta, lam)" in call and "sigmoid(X @ theta)" in inside


def test_an_error_shows_what_each_name_on_its_line_holds():
    answer = "def f(z):\n    a, b, c = None, z.tolist, z.astype(int)\n    return a + b + c"
    holds = "a is None, b is a function, c has shape (1,) and holds whole numbers"
    assert holds in check("sigmoid", define(answer)).evidence


@pytest.mark.parametrize("head", ["for i in 3:", "if points:"])
def test_a_loop_or_test_that_fails_is_not_blamed_on_one_word(head):
    answer = f"def f(points, degree):\n    {head}\n        points = points**2\n    return points"
    assert check("map_features", define(answer)).diagnosis.startswith(f"`{head}` stops")


def test_an_error_comes_with_the_expected_result():
    assert "expected: 10" in check("c_from_lam", define("def f(lam): return m / lam")).evidence


def test_the_words_for_every_error_are_short():
    meanings = [*errors._OF_WRITING, *errors._OF_VALUES]
    assert [one.words for one in meanings if not is_short(one.words)] == []
