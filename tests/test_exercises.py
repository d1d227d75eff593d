import math
import re
import sys
import threading
import time
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from nbclient import NotebookClient
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from coursekit.checker import running
from helpers import model, solvers
from helpers.exercises import EXERCISES, case, check, declare
from helpers.exercises.final import PARTS, capstone
from helpers.model import gradient, loss
from helpers.paths import COURSE
from tests.lab import notebook_of
from tests.mutants import define

MISTAKES = [(name, *pair) for name, one in EXERCISES.items() for pair in one.mistakes.items()]


@pytest.mark.parametrize("name, words, like", MISTAKES, ids=[m[1][:30] for m in MISTAKES])
def test_the_listed_mistakes_do_not_collide(name, words, like):
    assert check(name, like).diagnosis.endswith(words)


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
    assert "return missing" in check(name, forgets).message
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


DESCEND = EXERCISES["gradient_descent"].reference
WRONG = {
    "gradient": [
        (lambda *a: (loss(*a), gradient(*a)), "Number 2 is right: return only that"),
        (lambda *a: gradient(*a)[:, None], "The numbers in it are right"),
        (lambda *a: 7 * gradient(*a), "7 times"),
        (lambda theta: theta, "theta, X, y, lam"),
        (zeroes_in_place, "changes its argument theta"),
        (lambda t, X, y, k: (X.T * (expit(X @ t) - y) + pull(t, k)) / len(y), "`@`"),
        (lambda t, X, y, k: (sum(expit(X @ t) - y) + pull(t, k)) / len(y), "by the features"),
        (lambda t, X, y, k: X.T @ (expit(X @ t) - y) + k * t, "1/m.*first entry should be 0"),
        (
            lambda t, X, y, k: (
                (X.T @ (expit(X @ t)[:, None] - y) + pull(t, k)[:, None]).ravel() / len(y)
            ),
            "broadcast",
        ),
    ],
    "loss": [
        (lambda X, y, theta, lam: loss(theta, X, y, lam), "wrong order"),
        (lambda *a: from_probabilities(*a, squash=lambda z: z), "NaN.*invalid value.* in log"),
        (
            lambda *a: from_probabilities(*a, log_of_rest=lambda h: 1 - np.log(h)),
            "label 1 is right.*label 0 is wrong",
        ),
        (lambda t, X, y, k: from_probabilities(t, X, y[:, None], k), "broadcast"),
        (
            lambda t, X, y, k: loss(t, X, y, 0) + ridge(t, y, k) / len(y),
            r"λ = 0\) is right. The penalty .* divided by m",
        ),
        (lambda t, X, y, k: loss(t, X, y, k) + k * t[0] ** 2, "intercept should be 0"),
        (lambda t, X, y, k: loss(t, X, y, 0), "never uses lam"),
        (lambda t, X, y, k: loss(t, X, y, 0) + k * sum(t[1:]) ** 2 / 2 / len(y), "squares the sum"),
        (lambda *a: 0.693, "always 0.693"),
        (0.693, "without calling"),
    ],
    "predict": [
        (lambda theta, X, t: expit(X @ theta) > t, "equal to the threshold"),
        (returns_in_the_loop, "^The return is inside the loop"),
    ],
    "split_rows": [
        (splitter(rows_of=lambda y, c: np.flatnonzero(np.sort(y) == c)), "It holds out"),
        (splitter(count=int), "It holds out"),
        (splitter(kind=float), "integers"),
        (splitter(replace=True), "used once"),
        (lambda y, share, seed: splitter()(y, share, None), "same seed gives a different"),
        (lambda y, share, seed: splitter()(y, share, 1), "Every seed"),
        (lambda *a: splitter()(*a)[::-1], "swapped"),
    ],
    "gradient_descent": [
        (lambda X, y, k, a, n: DESCEND(X, y, k, -a, n), "−learning_rate in place of"),
        (lambda X, y, k, a, n: DESCEND(X, y, k, a, 1), "never uses steps.* 1 in place of steps"),
        (lambda X, y, k, a, n: n * DESCEND(X, y, k, a, 1), "1 step is right.*more steps is wrong"),
    ],
    "standardise": [(lambda _, p: (p - p.mean(0)) / p.std(0), "points in place of train")],
    "to_zero_one": [
        (lambda y: y > 0, "−1 and 1 is right.*1 and 2 is always 1"),
        (lambda y: np.c_[y == y.max()], "The numbers in it are right"),
    ],
    "accuracy": [(lambda predicted, labels: predicted, "a single number is expected")],
    "numerical_gradient": [(no_copies, r"copy\(\)")],
    "load_points": [(lambda path: ([["1", "2"]], ["0"]), "Convert that with float")],
    "sigmoid": [(misspelt, r"AttributeError.*\n.*return 1 / \(1 \+ np.expo.*\nShapes:  z \(1,\)")],
    "map_features": [
        (lambda p, d: PolynomialFeatures(d).fit_transform(p)[:, ::-1], "wrong order"),
        (lambda p, d: [[1], [1, 2]], "shape"),
        (lambda p, d: (row for row in p), "a generator"),
    ],
}


@pytest.mark.parametrize("name, answer, words", [(n, *w) for n in WRONG for w in WRONG[n]])
def test_wrong_answers_as_learners_write_them(name, answer, words):
    feedback = check(name, answer)
    assert feedback.status == "Not yet"
    assert re.search(words, feedback.diagnosis), feedback.diagnosis


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("loss", from_probabilities, "NaN"),
        (
            "validation_loss",
            lambda t, X, y, _: log_loss(y, expit(X @ t), labels=[0, 1]),
            "finite, but wrong",
        ),
        ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "NaN"),
        ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "OverflowError"),
    ],
)
def test_answers_that_fail_only_at_extremes_are_fragile(name, answer, words):
    feedback = check(name, answer)
    assert feedback.status == "Fragile" and words in feedback.diagnosis


class Awkward(Exception):
    def refuse(self, *_, **__):
        raise RuntimeError

    __repr__ = __str__ = __array__ = __eq__ = __len__ = refuse


def raises(error):
    raise error


def holds_itself():
    (items := [1]).append(items)
    return items


ODD_RESULTS = [
    *([], [[]], [[], [1]], [None], [1, [2, [3]]], ([1, 2], "a"), {1}, {"a": 1}, b"1", 1j, 10**400),
    *(
        np.nan,
        np.zeros((0, 2)),
        np.zeros((2, 0)),
        np.ones((2, 2, 2)),
        np.array(None),
        np.broadcast_to(0, 10**12),
    ),
    *(np.ma.masked, np.zeros(2, "i4,f4"), np.datetime64(0, "s"), print, Awkward(), holds_itself()),
]


@pytest.mark.parametrize("name", ["sigmoid", "loss", "load_points", "split_rows", "map_features"])
def test_no_result_or_error_crashes_the_checker(name):
    for result in ODD_RESULTS:
        assert "Not yet" in check(name, lambda *_, result=result: result).html()
    for error in (SystemExit(), MemoryError(), Awkward()):
        assert "It raises" in check(name, lambda *_, error=error: raises(error)).diagnosis


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while steps: print(steps)",
        "while True:\n        try: steps += 1\n        except: pass",
        "while True: time.sleep(0.01)",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.2)
    before = threading.active_count(), sys.stdout
    answer = define(f"def descend(X, y, lam, rate, steps):\n    {body}", time=time)
    feedback = check("gradient_descent", answer)
    assert re.search(r"does not finish.*\nLine [234]", feedback.diagnosis)
    assert (threading.active_count(), sys.stdout) == before


def test_a_slow_import_is_not_taken_for_an_endless_loop(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.3)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.8)\nONE = 1")
    assert check("c_from_lam", lambda lam: __import__("slow_to_load").ONE / lam).passed


def test_a_kernel_survives_an_endless_loop_and_exit():
    notebook = notebook_of(
        "from helpers.exercises import check\nkept = 7",
        "def f(lam):\n    while True: pass\ncheck('c_from_lam', f)",
        "check('c_from_lam', lambda lam: exit())",
        "import time\ntime.sleep(0.3)\nkept",
    )
    cells = NotebookClient(notebook).execute().cells
    said = [output.data["text/plain"] for cell in cells for output in cell.outputs]
    assert "does not finish" in said[0] and "SystemExit" in said[1] and said[2:] == ["7"]


def test_only_the_case_on_show_prints(capsys):
    check("c_from_lam", lambda lam: print("trying", lam) or lam)
    assert re.findall("trying.*", capsys.readouterr().out) == ["trying 0.1"]


def test_feedback_keeps_text_as_text():
    html = check("sigmoid", lambda z: print("<script>") or raises(ValueError("<script>"))).html()
    assert "<script>" not in html and html.count("&lt;script&gt;") >= 2


def test_a_slip_is_blamed_on_the_function_that_makes_it():
    source = """
def my_sigmoid(z): return 1 / (1 + np.exp(z))
def errors(theta, X, y): return my_sigmoid(X @ theta) - y
def my_gradient(theta, X, y, lam):
    return (X.T @ errors(theta, X, y) + lam * np.r_[0, theta[1:]]) / len(y)
"""
    answer = define(source)
    assert check("gradient", answer).diagnosis.startswith("First mend my_sigmoid")
    assert answer.__globals__["my_sigmoid"](1) < 0.5
    assert "First mend" in check("gradient", define(source.replace("+ lam", "- lam"))).diagnosis
    own_slip = define(source.replace("exp(z)", "exp(-z)").replace("+ lam", "- lam"))
    assert "my_sigmoid" not in check("gradient", own_slip).diagnosis


def test_an_exercise_declared_in_a_notebook():
    with pytest.raises(ValueError, match="run that cell first.*gradient_descent"):
        check("spread", print)
    for _ in range(2):
        declare(
            "spread",
            lambda x, ddof: (x.mean(), x.std(ddof=ddof)),
            [case(x=[1.0, 3], ddof=0)],
            random=lambda rng: case(x=rng.normal(size=5), ddof=int(rng.integers(2))),
        )
    assert "spread" not in EXERCISES
    assert check("spread", lambda x, k: [sum(x) / len(x), np.std(x, ddof=k)]).passed
    assert "only in entry 1" in check("spread", lambda x, k: (x.mean(), x.var())).message
    assert "never uses ddof" in check("spread", lambda x, k: (x.mean(), x.std())).message


def decay(x, rate, steps):
    return 3 + x * np.exp(-rate * steps) + rate * x**2


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda x, r, n: decay(x, r, n - 1), "would give with steps − 1 in place of steps."),
        (lambda x, r, n: decay(x, n, r), "would give with rate and steps swapped."),
        (lambda x, r, n: decay(x, r, r), "^It never uses steps. .* rate in place of steps."),
        (lambda x, r, n: x[9] * r, "^It never uses steps. It raises IndexError"),
        (lambda x, r, n: [decay(v, r, n) + v for v in x], "^The result is what .*, plus x.$"),
        (lambda x, r, n: decay(x, r, n) - 2 * r, "minus 2·rate.$"),
        (lambda x, r, n: decay(x, r, n) / sum(x), r"is 1/sum\(x\) times"),
        (lambda x, r, n: decay(x, r, n) * (1 - x), r"is \(1 − x\) times"),
        (lambda x, r, n: decay(x, r, n) // 1, "the whole part of"),
        (lambda x, r, n: expit(decay(x, r, n)), "the sigmoid of"),
        (
            lambda x, r, n: decay(x, r, n) + r * np.sin(x),
            "^The result is wrong, .* right when rate is 0.$",
        ),
        (lambda x, r, n: decay(x, r, n) + np.cos(x), "^The result is wrong. Work"),
    ],
)
def test_narrowing_needs_no_help_from_the_author(answer, words):
    def random(rng):
        return case(x=rng.uniform(0.1, 2, 4), rate=rng.random(), steps=int(rng.integers(2, 9)))

    declare("decay", decay, [case(x=[0.5, 2], rate=0.3, steps=2)], random=random)
    assert re.search(words, check("decay", answer).diagnosis)


def test_the_documented_declaration():
    page = (COURSE / "docs" / "exercises.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert check("odds", lambda h: 1 / (1 - h) - 1).passed
    assert "against" in check("odds", lambda h: 1 / h - 1).diagnosis
    assert "0.5 should be 1, but is 0.25" in check("odds", lambda h: h / (1.5 + h)).diagnosis


def test_a_declared_exercise_whose_results_differ_in_shape():
    def cut(x, k):
        return x[:k], x[k:]

    def random(rng):
        return case(x=rng.normal(size=4), k=int(rng.integers(1, 4)))

    declare("cut", cut, [case(x=[1.0, 2], k=1)], random=random)
    assert check("cut", cut).passed
    said = check("cut", lambda x, k: (x[:k], -x[k:])).diagnosis
    assert said == "Result 1 is right. Result 2 has the wrong sign."
    assert not check("cut", lambda x, k: (np.exp(x[:k]), np.exp(x[k:]))).passed


@pytest.mark.parametrize(
    "name, reference, cases, words",
    [
        ("size", abs, [], "at least one case"),
        ("size", abs, [[1]], "at least one case"),
        ("size", str, [case(x=1)], "text, not numbers"),
        ("size", lambda x: 1 / x, [case(x=0)], "ZeroDivisionError"),
    ],
)
def test_a_bad_declaration_says_why(name, reference, cases, words):
    with pytest.raises(ValueError, match=words):
        declare(name, reference, cases, random=lambda rng: case(x=2))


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


@pytest.fixture
def verdicts(capsys):
    def run(*edits, **settings):
        source = PROGRAM
        for old, new in edits:
            source = source.replace(old, new)
        scope = define(source, model=model, solvers=solvers, Box=SimpleNamespace).__globals__
        capstone(*(scope[name] for name in PARTS.split(", ")), **settings)
        return re.findall(
            r"(?m)^(?:Correct|Not yet|Not attempted|Fragile): .*", capsys.readouterr().out
        )

    return run


def test_the_capstone_blames_only_the_functions_with_slips(verdicts):
    def blamed(*edits):
        return [line.split(".")[0] for line in verdicts(*edits)]

    assert blamed() == ["Correct: capstone"]
    assert blamed(("1 + np.tanh", "1 - np.tanh")) == ["Not yet: sigmoid"]
    both = ("1 + np.tanh", "1 - np.tanh"), (">= cut", "> cut")
    assert blamed(*both) == ["Not yet: sigmoid", "Not yet: predict"]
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
        ({"learning_rate": 30}, "lower learning_rate", {"learning_rate": 3}),
    ],
)
def test_the_capstones_advice_helps(settings, advice, followed, verdicts):
    [before], [after] = verdicts(**settings), verdicts(**settings | followed)
    assert advice in before
    was, now = (float(re.search(r"Your loss is ([\d.]+)", said)[1]) for said in (before, after))
    assert now < was


def test_a_return_that_waits_for_the_last_round_is_not_blamed():
    def wrong_otherwise(theta, X, threshold):
        for row in range(len(X)):
            if row < len(X) - 1:
                continue
            return X @ theta >= threshold

    assert "compares the score" in check("predict", wrong_otherwise).diagnosis
