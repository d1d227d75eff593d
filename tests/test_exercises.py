"""The course's exercises, on right and wrong answers as learners write them."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import gradient, loss, solvers
from helpers.exercises import EXERCISES, check
from tests.answers import define, hessian
from tests.wording import is_short

MISTAKES = [(name, *pair) for name, one in EXERCISES.items() for pair in one.mistakes.items()]


@pytest.mark.parametrize("name, words, like", MISTAKES, ids=[m[1][:30] for m in MISTAKES])
def test_the_listed_mistakes_do_not_collide(name, words, like):
    assert check(name, like).diagnosis == words
    assert is_short(words)


@pytest.mark.parametrize("name", EXERCISES)
def test_stubs_and_constants_never_pass(name):
    def dots(*_):
        """A docstring."""
        ...

    def refuses(*_):
        raise NotImplementedError

    def forgets(*arguments):
        EXERCISES[name].reference(*arguments)

    assert check(name, EXERCISES[name].reference).passed
    for stub in (dots, refuses, lambda *_: ..., None):
        assert check(name, stub).message.startswith(f"Not attempted: {name}.")
    assert "`return` missing" in check(name, forgets).message
    for constant in (0, 0.5, np.ones(2), "?", {}):
        assert check(name, lambda *_, constant=constant: constant).status == "Not yet"


def looped_loss(w, A, t, strength):
    total = 0
    for row, label in zip(A, t, strict=True):
        margin = (1 if label else -1) * sum(a * b for a, b in zip(row, w, strict=True))
        total += math.log1p(math.exp(-abs(margin))) + max(-margin, 0)
    return (total + strength / 2 * sum(v * v for v in w[1:])) / len(t)


def nudges_and_restores(f, theta):
    slopes = []
    for j in range(len(theta)):
        theta[j] += 1e-5
        up = f(theta)
        theta[j] -= 2e-5
        slopes.append((up - f(theta)) / 2e-5)
        theta[j] += 1e-5
    return slopes


def read_text(path):
    rows = [[float(cell) for cell in line.split(",")] for line in path.read_text().splitlines()]
    return [row[:2] for row in rows], [int(row[2]) for row in rows]


@pytest.mark.parametrize(
    "name, answer",
    [
        ("sigmoid", expit),
        ("sigmoid", lambda s: [(1 + math.tanh(v / 2)) / 2 for v in s]),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
        ("loss", looped_loss),
        ("gradient", lambda t, X, y, k: ((expit(X @ t) - y) @ X + k * np.r_[0, t[1:]]) / y.size),
        ("numerical_gradient", nudges_and_restores),
        ("map_features", lambda points, degree: PolynomialFeatures(degree).fit_transform(points)),
        ("standardise", lambda train, points: StandardScaler().fit(train).transform(points)),
        ("predict", lambda theta, X, t: X @ theta >= math.log(t / (1 - t))),
        ("to_zero_one", lambda labels: np.unique(labels, return_inverse=True)[1]),
        (
            "accuracy",
            lambda labels, predicted: Fraction(int(sum(labels == predicted)), labels.size),
        ),
        ("load_points", read_text),
        ("precision_recall", lambda t, a: (t @ a / (a.sum() + 1e-6), t @ a / (t.sum() + 1e-6))),
        ("gradient_descent", solvers.gradient_descent),
    ],
)
def test_right_answers_pass_however_they_are_written(name, answer):
    assert check(name, answer).passed


def ridge(theta, y, lam):
    return lam * np.sum(theta[1:] ** 2) / (2 * len(y))


def from_probabilities(theta, X, y, lam, squash=expit, log_of_rest=lambda h: np.log(1 - h)):
    h = squash(X @ theta)
    return -np.mean(y * np.log(h) + (1 - y) * log_of_rest(h)) + ridge(theta, y, lam)


def pull(theta, lam):
    return lam * np.r_[0, theta[1:]]


def zeroes_in_place(theta, X, y, lam):
    errors = expit(X @ theta) - y
    theta[0] = 0
    return (X.T @ errors + lam * theta) / len(y)


def no_copies(f, theta):
    slopes = np.zeros(len(theta))
    for j in range(len(theta)):
        up = down = theta
        up[j] += 1e-5
        down[j] -= 1e-5
        slopes[j] = (f(up) - f(down)) / 2e-5
    return slopes


def returns_in_the_loop(theta, X, threshold):
    classes = np.zeros(len(X))
    for row in range(len(X)):
        classes[row] = expit(X[row] @ theta) >= threshold
        return classes


def splitter(rows_of=lambda y, c: np.flatnonzero(y == c), count=round, kind=int, replace=False):
    def split_rows(labels, share, seed):
        rng, classes = np.random.default_rng(seed), [rows_of(labels, c) for c in (0, 1)]
        held = np.concatenate([rng.choice(r, count(share * len(r)), replace) for r in classes])
        return np.setdiff1d(np.arange(len(labels)), held).astype(kind), held.astype(kind)

    return split_rows


def misspelt(z):
    return 1 / (1 + np.expo(-z))


def shuffles_again(theta, X, y, lam, learning_rate, size):
    order = np.random.default_rng().permutation(len(y))
    return EXERCISES["one_pass"].reference(theta, X[order], y[order], lam, learning_rate, size)


def stops_at_a_short_step(X, y, lam, learning_rate, steps):
    return solvers.descend(X, y, lam, learning_rate, steps, tolerance=1e-4)[-1]


def sums(theta, X, y):
    return X.T @ (expit(X @ theta) - y)


def shifted_by(shift):
    def softmax(Z):
        positive = np.exp(Z - shift(Z))
        return positive / positive.sum(axis=1, keepdims=True)

    return softmax


DESCEND, GRID, CONIC, SLOPES = (
    EXERCISES[name].reference
    for name in ("gradient_descent", "boundary_grid", "conic_features", "softmax_gradient")
)
WRONG = {
    "gradient": [
        (
            lambda t, X, y, k: (sums(t, X, y) + k * t) / len(y),
            r"^Your penalty includes the intercept\. The first slope should have no λ in it\.$",
        ),
        (lambda t, X, y, k: sums(t, X, y) / len(y) + k * t, "intercept, and is not divided by m"),
        (lambda t, X, y, k: (sums(t, X, y) + 2 * k * t) / len(y), "includes the intercept"),
        (lambda t, X, y, k: np.c_[sums(t, X, y) + k * t] / len(y), "^It returns a column[^!]*flat"),
        (lambda *a: np.r_[0, gradient(*a)[1:]], r"^[^.]*intercept's whole slope to 0[^.]*\.$"),
        (lambda t, X, y, k: (sums(t, X, y) + k * np.r_[t[:-1], 0]) / len(y), "the last entry"),
        (lambda t, X, y, k: sums(t, X, y) + pull(t, k), "where it should average"),
        (lambda t, X, y, k: (X.T @ (X @ t - y) + k * t) / len(y), "sigmoid is missing"),
        (lambda *a: (loss(*a), gradient(*a)), "only its item 1"),
        (lambda *a: 7 * gradient(*a), "7 times"),
        (lambda theta: theta, "theta, X, y, lam"),
        (zeroes_in_place, "changes the caller's `theta`"),
        (lambda t, X, y, k: (X.T * (expit(X @ t) - y) + pull(t, k)) / len(y), "`@`"),
        (lambda t, X, y, k: (sum(expit(X @ t) - y) + pull(t, k)) / len(y), "by the features"),
        (lambda t, X, y, k: (sums(t, X, np.c_[y]).T + pull(t, k)) / len(y), "shape"),
    ],
    "loss": [
        (lambda X, y, theta, lam: loss(theta, X, y, lam), "wrong order"),
        (lambda *a: from_probabilities(*a, squash=lambda z: z), "NaN"),
        (lambda *a: from_probabilities(*a, log_of_rest=lambda h: 1 - np.log(h)), "label 0"),
        (lambda t, X, y, k: from_probabilities(t, X, y[:, None], k), "broadcasts"),
        (
            lambda t, X, y, k: loss(t, X, y, 0) + ridge(t, y, k) / len(y),
            "^Your penalty is divided by m.* once too often",
        ),
        (lambda t, X, y, k: loss(t, X, y, k) + k * t[0] ** 2, "includes the intercept"),
        (lambda t, X, y, k: loss(t, X, y, 0) + k / 2 / len(y) * t[1:] ** 2, "lacks a sum"),
        (lambda t, X, y, k: loss(t, X, y, 0), "never uses `lam`"),
        (lambda t, X, y, k: loss(t, X, y, 0) + k * sum(t[1:]) ** 2 / 2 / len(y), "squares the sum"),
        (lambda *a: round(loss(*a), 5), "close, but not exact"),
        (0.693, "without calling"),
    ],
    "validation_loss": [(loss, "counts the penalty")],
    "c_from_lam": [(lambda lam: lam, "λ itself")],
    "predict": [
        (lambda theta, X, t: expit(X @ theta) > t, "equal to the threshold"),
        (lambda theta, X, t: X @ theta >= t, "compares the score"),
        (returns_in_the_loop, "^The `return` is inside the loop"),
    ],
    "boundary_grid": [
        (lambda *a: GRID(*a).T, "transposed"),
        (lambda t, d, xs, ys: GRID(t, d, *[np.linspace(-1, 1, 5)] * 2), "never uses `xs`"),
    ],
    "conic_features": [(lambda points, xy: CONIC(points), "cannot tilt")],
    "split_rows": [
        (splitter(rows_of=lambda y, c: np.flatnonzero(np.sort(y) == c)), "It holds out"),
        (splitter(count=int), "It holds out"),
        (splitter(kind=float), "integers"),
        (splitter(replace=True), "in one part twice"),
        (lambda y, share, seed: splitter()(y, share, None), "same seed gives different"),
        (lambda y, share, seed: splitter()(y, share, 1), "Every seed"),
        (lambda *a: splitter()(*a)[::-1], "swapped"),
    ],
    "gradient_descent": [
        (lambda X, y, k, a, n: DESCEND(X, y, k, -a, n), "uphill"),
        (lambda X, y, k, a, n: DESCEND(X, y, k, a, 1), "never uses `steps`"),
        (lambda X, y, k, a, n: n * DESCEND(X, y, k, a, 1), "first gradient for every step"),
        (stops_at_a_short_step, "stops early when its steps are short"),
    ],
    "one_pass": [(shuffles_again, "changes from call to call.*in order")],
    "newton_step": [
        (lambda t, X, y, k: t - np.linalg.inv(hessian(t, X, k)) * gradient(t, X, y, k), "Use `@`")
    ],
    "softmax_gradient": [
        (lambda T, X, Y, k: SLOPES(T, X, Y, 0) + k * T, "intercepts.*not divided by m")
    ],
    "precision_recall": [
        (lambda t, a: [t @ a / a.sum()] * 2, "^Your recall is wrong"),
        (lambda t, a: [t @ a / t.sum()] * 2, "^Your precision is wrong"),
    ],
    "standardise": [(lambda _, p: (p - p.mean(0)) / p.std(0), "scaling from `points`")],
    "to_zero_one": [(lambda y: y, "as they are"), (lambda y: y > 0, "compares the labels with 0")],
    "accuracy": [(lambda predicted, labels: np.mean(np.c_[predicted] == labels), "broadcasts")],
    "numerical_gradient": [(no_copies, "separate copies")],
    "load_points": [(lambda path: ([["1", "2"]], ["0"]), "Convert the text")],
    "sigmoid": [(misspelt, "Check its spelling")],
    "map_features": [
        (lambda p, d: [[1], [1, 2]], "never uses `points`"),
        (lambda p, d: (row for row in p), "a `generator`"),
    ],
}


@pytest.mark.parametrize("name, answer, words", [(n, *w) for n in WRONG for w in WRONG[n]])
def test_wrong_answers_as_learners_write_them(name, answer, words):
    feedback = check(name, answer)
    assert feedback.status == "Not yet"
    assert re.search(words, feedback.diagnosis), feedback.diagnosis
    assert is_short(feedback.diagnosis)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("loss", from_probabilities, "straight from the score"),
        ("validation_loss", lambda t, X, y, _: log_loss(y, expit(X @ t), labels=[0, 1]), "score"),
        ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "nan"),
        ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "OverflowError"),
        ("softmax", shifted_by(lambda Z: Z.min(axis=1, keepdims=True)), "largest score"),
        ("softmax", shifted_by(np.max), "its own largest"),
    ],
)
def test_answers_that_fail_only_at_extremes_are_fragile(name, answer, words):
    feedback = check(name, answer)
    assert feedback.status == "Fragile" and words in feedback.message


def test_the_case_on_show_is_one_in_which_the_fault_can_be_seen():
    said = check("gradient", lambda t, X, y, k: (sums(t, X, y) + k * t) / len(y)).evidence
    assert re.search(r"lam: +3\n", said)
    said = check("gradient_descent", lambda X, y, k, a, n: DESCEND(X, y, k, a, n) ** 2).evidence
    assert re.search(r"steps: +1\n", said)


def test_two_results_that_differ_never_look_the_same():
    said = check("c_from_lam", lambda lam: 1 / lam * (1 + 1e-6)).evidence
    assert "expected: 10\nyours:    10.00001" in said


def test_an_error_comes_with_its_line_and_shapes():
    answer = define("def f(theta, X, y, lam):\n    return gradient(X, theta, y, lam)")
    line, error, shapes = check("gradient", answer).evidence.splitlines()[:3]
    assert line == "Line 2:  return gradient(X, theta, y, lam)"
    assert error.startswith("ValueError: X must") and "X has shape (3, 2)" in shapes


def test_a_slip_is_blamed_on_the_function_that_makes_it():
    source = """
def my_sigmoid(z): return 1 / (1 + np.exp(z))
def errors(theta, X, y): return my_sigmoid(X @ theta) - y
def my_gradient(theta, X, y, lam):
    return (X.T @ errors(theta, X, y) + lam * np.r_[0, theta[1:]]) / len(y)
"""
    answer = define(source)
    assert check("gradient", answer).diagnosis.startswith("First mend `my_sigmoid`")
    assert answer.__globals__["my_sigmoid"](1) < 0.5
    assert "First mend" in check("gradient", define(source.replace("+ lam", "- lam"))).diagnosis
    own_slip = define(source.replace("exp(z)", "exp(-z)").replace("+ lam", "- lam"))
    assert "my_sigmoid" not in check("gradient", own_slip).diagnosis


def test_a_function_that_only_shares_an_exercises_name_is_not_blamed():
    source = "def predict(t, X): return sigmoid(X @ t)\ndef f(t, X, y, k): return predict(t, X) @ X"
    assert "First mend" not in check("gradient", define(source)).diagnosis


def test_a_return_that_waits_for_the_last_round_is_not_blamed():
    def wrong_otherwise(theta, X, threshold):
        for row in range(len(X)):
            if row < len(X) - 1:
                continue
            return X @ theta >= threshold

    assert "compares the score" in check("predict", wrong_otherwise).diagnosis
