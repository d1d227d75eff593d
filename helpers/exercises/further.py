"""Exercises of lessons 12 to 14."""

# mypy: ignore-errors
import numpy as np

from coursekit.checker.declaration import Exercise, case
from helpers.features import map_features
from helpers.model import gradient, sigmoid


def logsumexp(Z, axis=None, keepdims=True):
    return np.logaddexp.reduce(Z.ravel() if axis is None else Z, axis or 0, keepdims=keepdims)


def _softmax(Z, axis):
    return np.exp(Z - logsumexp(Z, axis))


def hessian(theta, X, lam):
    h = sigmoid(X @ theta)
    penalty = np.diag([0] + [lam] * (len(theta) - 1))
    return ((X.T * h * (1 - h)) @ X + penalty) / len(X)


APPLY_ODDS_RATIO = Exercise(
    lambda h, ratio: ratio * h / (1 - h + ratio * h),
    [case(h=[0.5], ratio=4), case(h=[0.1, 0.8], ratio=2)],
    random=lambda rng: case(h=rng.uniform(0.01, 0.99, 4), ratio=rng.uniform(0.1, 9)),
    mistakes={
        "It multiplies the probability. Multiply the odds.": lambda h, ratio: ratio * h,
        "It returns odds. Turn them into a probability.": lambda h, ratio: ratio * h / (1 - h),
        "Brackets are missing: a / 1 + a is (a / 1) + a.": lambda h, ratio: 2 * ratio * h / (1 - h),
    },
    parts={
        "The result, turned back into odds,": lambda f, *given: f(*given) / (1 - f(*given)),
        "The result for h = 0.5, where the odds are 1,": lambda f, h, ratio: f(0 * h + 0.5, ratio),
        "The result for a ratio of 1": lambda f, h, ratio: f(h, 1),
    },
)

PRECISION_RECALL = Exercise(
    lambda truth, alarm: (truth @ alarm / alarm.sum(), truth @ alarm / truth.sum()),
    [case(truth=[1, 1, 1, 0, 0], alarm=[1, 0, 0, 1, 0])],
    random=lambda rng: case(
        truth=rng.permutation(12) // rng.integers(6, 12), alarm=[1, *rng.integers(2, size=11)]
    ),
    mistakes={
        "It also counts the rows where both are 0. Count only those where both are 1.": (
            lambda truth, alarm: np.sum(truth == alarm) / np.array([alarm.sum(), truth.sum()])
        ),
    },
    parts={
        "The precision": lambda f, *given: f(*given)[0],
        "The recall": lambda f, *given: f(*given)[1],
    },
)

BEST_THRESHOLD = Exercise(
    lambda alarm, miss: alarm / (alarm + miss),
    [case(false_alarm_cost=1, miss_cost=9), case(false_alarm_cost=3, miss_cost=2)],
    random=lambda rng: case(false_alarm_cost=rng.uniform(1, 9), miss_cost=rng.uniform(1, 50)),
    mistakes={
        "It returns the odds at the threshold, not the probability.": lambda a, b: a / b,
        "Brackets are missing: a / a + b is (a / a) + b.": lambda a, b: 1 + b,
    },
    parts={
        "The threshold for equal costs": lambda f, a, b: f(a, a),
        "The threshold when a miss costs nothing": lambda f, a, b: f(a, 0),
    },
)

ONE_HOT = Exercise(
    lambda codes, count: np.eye(count)[codes],
    [case(codes=[2, 0], count=3), case(codes=[1, 0, 1], count=4)],
    random=lambda rng: case(codes=rng.integers(4, size=7), count=int(rng.integers(4, 7))),
    mistakes={
        "It sets whole columns. Set one entry in each row.": (
            lambda codes, count: [np.isin(range(count), codes)] * len(codes)
        ),
    },
)

SOFTMAX = Exercise(
    lambda Z: np.exp(Z - logsumexp(Z, axis=1, keepdims=True)),
    [case(Z=[[2.0, 1, 0]]), case(Z=[[0.0, 0, 0], [1, 2, 3]])],
    random=lambda rng: case(Z=rng.normal(0, 3, rng.integers(2, 6, size=2))),
    mistakes={
        "It divides by the total of the whole table. Each row needs its own total.": (
            lambda Z: np.exp(Z - logsumexp(Z))
        ),
        "It makes each column add up to 1. Each row should: use axis=1.": (
            lambda Z: np.exp(Z - logsumexp(Z, axis=0))
        ),
    },
    extreme=[case(Z=[[1000.0, 999], [-1000, -999]])],
    parts={
        "The total of each row": lambda f, Z: np.sum(f(Z), axis=1),
        "The result for equal scores": lambda f, Z: f(0 * Z),
    },
)


def _slopes(Theta, X, Y, lam, first=0):
    penalised = np.vstack([first * Theta[0], Theta[1:]])
    return (X.T @ (_softmax(X @ Theta, axis=1) - Y) + lam * penalised) / len(Y)


SOFTMAX_GRADIENT = Exercise(
    _slopes,
    [case(Theta=[[1.0, 0, 0], [0, 1, -1]], X=[[1.0, 2]], Y=[[0.0, 1, 0]], lam=1)],
    random=lambda rng: case(
        Theta=rng.normal(size=(4, 3)),
        X=map_features(rng.normal(size=(6, 3)), 1),
        Y=np.eye(3)[rng.integers(3, size=6)],
        lam=rng.uniform(0.5, 3),
    ),
    mistakes={"It penalises the intercepts too.": lambda *given: _slopes(*given, first=1)},
    parts={
        "The result at λ = 0": lambda f, T, X, Y, lam: f(T, X, Y, 0),
        "What λ adds": lambda f, T, X, Y, lam: f(T, X, Y, lam) - f(T, X, Y, 0),
    },
)


def _problem(rng):
    rows = rng.integers(7, 13)
    X, y = map_features(rng.normal(size=(rows, 2)), 1), rng.permutation(rows) % 2
    return case(theta=rng.normal(0, 0.5, 3), X=X, y=y, lam=rng.uniform(0.5, 2))


def _one_pass(theta, X, y, lam, learning_rate, size, share=lambda b, m: b / m):
    for rows in np.split(np.arange(len(y)), range(size, len(y), size)):
        slope = gradient(theta, X[rows], y[rows], lam * share(len(rows), len(y)))
        theta = theta - learning_rate * slope
    return theta


def _full_batches_only(theta, X, y, lam, learning_rate, size):
    end = len(y) // size * size
    return _one_pass(theta, X[:end], y[:end], lam * end / len(y), learning_rate, size)


_small = case(theta=[0.0, 1], X=[[1.0, 2], [1, -1], [1, 0]], y=[1, 0, 1], lam=1)
ONE_PASS = Exercise(
    _one_pass,
    [_small | case(learning_rate=1, size=2)],
    random=lambda rng: _problem(rng) | case(learning_rate=0.5, size=int(rng.integers(2, 6))),
    mistakes={
        "It gives every batch the whole penalty. Use lam * b / m.": (
            lambda *given: _one_pass(*given, share=lambda b, m: 1)
        ),
        "It treats the last batch as full. Count that batch's own rows for its penalty.": (
            lambda *given: _one_pass(*given, share=lambda b, m: given[-1] / m)
        ),
        "It skips the last batch when that is smaller than the others.": _full_batches_only,
    },
    parts={
        "The step for one batch of all the rows": lambda f, t, X, y, lam, a, _: (
            f(t, X, y, lam, a, len(y)) - t
        ),
        "A pass in small batches at λ = 0": lambda f, t, X, y, lam, a, size: f(t, X, y, 0, a, size),
        "A pass in small batches with λ": lambda f, *given: f(*given),
    },
)


def _momentum(theta, X, y, lam, learning_rate, beta, steps):
    before = theta
    for _ in range(steps):
        push = -learning_rate * gradient(theta, X, y, lam)
        before, theta = theta, theta + beta * (theta - before) + push
    return theta


MOMENTUM = Exercise(
    _momentum,
    [_small | case(learning_rate=1, beta=0.9, steps=steps) for steps in (1, 2)],
    random=lambda rng: _problem(rng) | case(learning_rate=0.5, beta=rng.uniform(0.3, 0.9), steps=6),
    parts={
        "The first step": lambda f, theta, *rest: f(theta, *rest[:-1], 1) - theta,
        "The result at β = 0, which is plain descent,": lambda f, *given: f(
            *given[:-2], 0, given[-1]
        ),
        "The result with momentum": lambda f, *given: f(*given),
    },
)


def _newton_step(theta, X, y, lam, divide=np.linalg.solve):
    return theta - divide(hessian(theta, X, lam), gradient(theta, X, y, lam))


NEWTON_STEP = Exercise(
    _newton_step,
    [_small],
    random=_problem,
    mistakes={
        "It multiplies by H. Solve the equations instead.": (
            lambda *given: _newton_step(*given, divide=np.matmul)
        ),
        "`/` divides entry by entry. Use np.linalg.solve.": (
            lambda *given: _newton_step(*given, divide=lambda H, slope: slope / H)
        ),
        "It returns d. Return theta - d.": lambda theta, *rest: theta - _newton_step(theta, *rest),
    },
    parts={"The step from theta": lambda f, theta, *rest: f(theta, *rest) - theta},
)
