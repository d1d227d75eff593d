import math

import numpy as np
import pytest
from scipy.special import expit

from helpers import conics, features, model, solvers
from helpers.exercises import EXERCISES, check

MISTAKES = [
    (name, mistake) for name, exercise in EXERCISES.items() for mistake in exercise.mistakes
]


@pytest.mark.parametrize(
    "name, mistake", MISTAKES, ids=[f"{n}: {m.diagnosis[:30]}" for n, m in MISTAKES]
)
def test_each_known_mistake_gets_its_own_diagnosis(name, mistake):
    feedback = check(name, mistake.like)
    assert not feedback.passed
    assert feedback.diagnosis == mistake.diagnosis
    assert "expected" in feedback.evidence and "yours" in feedback.evidence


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
    assert {check(name, stub).status for stub in (dots, refuses, None)} == {"Not attempted"}
    assert "return missing" in check(name, forgets).message
    for constant in (
        lambda *_: 0,
        lambda *_: 0.5,
        lambda *_: np.ones(2),
        lambda *_: "?",
        lambda *_: {},
    ):
        assert check(name, constant).status == "Not yet"


def looped_loss(w, A, t, strength):
    total = 0
    for row, label in zip(A, t, strict=True):
        margin = (1 if label else -1) * sum(a * b for a, b in zip(row, w, strict=True))
        total += math.log1p(math.exp(-abs(margin))) + max(-margin, 0)
    return (total + strength / 2 * sum(v * v for v in w[1:])) / len(t)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("sigmoid", expit),
        ("sigmoid", lambda s: [(1 + math.tanh(v / 2)) / 2 for v in s]),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
        ("loss", looped_loss),
        ("loss", model.loss),
        ("gradient", lambda t, X, y, k: ((expit(X @ t) - y) @ X + k * np.r_[0, t[1:]]) / y.size),
        ("gradient_descent", solvers.gradient_descent),
        ("conic_features", conics.conic_features),
        (
            "map_features",
            lambda p, d: [
                [a ** (n - j) * b**j for n in range(d + 1) for j in range(n + 1)] for a, b in p
            ],
        ),
        ("predict", lambda theta, X, cut: expit(X @ theta) > cut),
        ("to_zero_one", lambda labels: np.unique(labels, return_inverse=True)[1]),
        (
            "load_points",
            lambda path: [(t := np.genfromtxt(path, delimiter=","))[:, :2], t[:, 2].astype(int)],
        ),
    ],
)
def test_differently_written_correct_answers_pass(name, answer):
    assert check(name, answer).passed


def two_step_loss(theta, X, y, lam, floor=0):
    h = np.clip(expit(X @ theta), floor, 1 - floor)
    return np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h)) + lam * sum(theta[1:] ** 2) / 2 / len(
        y
    )


def zeroes_in_place(theta, X, y, lam):
    errors = expit(X @ theta) - y
    theta[0] = 0
    return (X.T @ errors + lam * theta) / len(y)


def picks_with_replacement(labels, share, seed):
    rng, classes = np.random.default_rng(seed), [np.flatnonzero(labels == c) for c in (0, 1)]
    held = np.concatenate([rng.choice(rows, round(share * len(rows))) for rows in classes])
    return np.setdiff1d(np.arange(len(labels)), held), held


def misspelt(z):
    return 1 / (1 + np.expo(-z))


@pytest.mark.parametrize(
    "name, answer, status, words",
    [
        ("loss", two_step_loss, "Fragile", "NaN"),
        ("loss", lambda *given: two_step_loss(*given, floor=1e-15), "Fragile", "finite but wrong"),
        ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "Fragile", "mathematics is right"),
        ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "Fragile", "OverflowError"),
        ("gradient", zeroes_in_place, "Not yet", "changes its argument theta"),
        (
            "gradient",
            lambda t, X, y, k: (X.T @ (expit(X @ t) - y) + k * t) / len(y),
            "Not yet",
            "intercept",
        ),
        (
            "gradient",
            lambda *given: model.gradient(*given)[:, None],
            "Not yet",
            "wrong shape: (2, 1)",
        ),
        ("gradient", lambda *given: 7 * model.gradient(*given), "Not yet", "does not know"),
        ("gradient", lambda theta: theta, "Not yet", "theta, X, y, lam"),
        ("loss", lambda t, X, y, k: two_step_loss(t, X, y[:, None], k), "Not yet", "broadcast"),
        ("loss", lambda *given: 0.693, "Not yet", "same value"),
        ("split_rows", picks_with_replacement, "Not yet", "used once"),
        ("load_points", lambda path: ([["1", "2"]], ["0"]), "Not yet", "convert that with float"),
        ("loss", 0.693, "Not yet", "without calling"),
        ("sigmoid", misspelt, "Not yet", "return 1 / (1 + np.expo(-z))"),
        (
            "map_features",
            lambda p, d: features.map_features(p, d)[:, ::-1],
            "Not yet",
            "wrong order",
        ),
    ],
)
def test_wrong_answers_as_learners_write_them(name, answer, status, words):
    feedback = check(name, answer)
    assert feedback.status == status
    assert words in feedback.message


def test_feedback_keeps_text_as_text():
    assert "<script>" not in check("sigmoid", lambda z: "<script>").html()


def test_an_unknown_name_lists_the_exercises():
    with pytest.raises(ValueError, match="gradient_descent"):
        check("descent", print)
