"""Whether an answer is right, decided apart from the checker."""

import copy
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np


def inputs(name, rng, folder, scales=(1, 1, 1, 5, 900)):
    """Arguments that share nothing with the checker's: more rows, any digits, and the extremes."""
    m, n, degree = (int(rng.integers(low, high)) for low, high in [(2, 30), (2, 7), (1, 7)])
    X = np.column_stack([np.ones(m), rng.normal(size=(m, n - 1))])
    theta, points, y = rng.normal(size=n), rng.normal(size=(m, 2)), rng.permutation(m) % 2
    lam, scale = rng.exponential(), rng.choice(scales)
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
        "apply_odds_ratio": [rng.random(m), 3 * lam],
        "precision_recall": [y, rng.permutation(np.arange(m) < n) * 1],
        "best_threshold": [lam, 9 * rng.random()],
        "one_hot": [rng.integers(n, size=m), n + m % 2],
        "softmax": [scale * rng.normal(size=(m, n))],
        "softmax_gradient": [rng.normal(size=(n, 4)), X, np.eye(4)[rng.integers(4, size=m)], lam],
        "one_pass": [theta, X, y * 1.0, lam, rng.random(), degree],
        "momentum": [theta, X, y * 1.0, lam, rng.random(), rng.random(), degree],
        "newton_step": [theta / 3, X, y * 1.0, lam + 0.1],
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
