"""What the lessons and the teaching guide say will happen when a slider moves."""

import re
from itertools import product

import numpy as np
from pytest import approx

from helpers.classifier import fit
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate
from helpers.explorers import playground
from helpers.explorers.controls import log_stops
from helpers.features import map_features
from helpers.model import cross_entropy
from helpers.solvers import gradient_descent
from helpers.validation import split
from tests.gallery import EXPLORERS


def says(explorer, **values):
    explorer.set(**values)
    return explorer.text


def number(pattern, text):
    return float(re.search(pattern.replace("#", r"([\d.,]*\d)"), text)[1].replace(",", ""))


def test_00_the_four_things_to_try():
    explorer = playground()
    assert "Oscillating" in says(explorer, learning_rate=15)
    explorer.preset.value = "overfit"
    assert "98.9% in training, 62.1% held out" in explorer.text
    assert "87.6% in training, 75.9% held out" in says(explorer, lam=10)
    explorer.preset.value = "good fit"
    assert "85.4% in training, 82.8% held out" in explorer.text


def test_02_no_line_reaches_65_percent():
    explorer = EXPLORERS["line"]()
    moves = product(range(0, 360, 30), (-0.8, -0.5, 0, 0.5))
    best = max(number("#%", says(explorer, angle=a, offset=o)) for a, o in moves)
    assert 56 < best < 65


def test_03_the_cut_and_the_degree():
    assert "115 of 120" in says(EXPLORERS["lift"](), height=2)
    explorer = EXPLORERS["degree"]()
    assert "100 of 118" in says(explorer, degree=2)
    assert "117 of 118" in says(explorer, degree=12)


def test_04_confidence_and_the_penalty():
    assert cross_entropy(-4.0, 1) / cross_entropy(-2.0, 1) == approx(2, abs=0.15)
    explorer = EXPLORERS["confidence"]()
    costs = {f: number("entropy #", says(explorer, factor=f)) for f in (1, 2, 2.4, 2.6, 3, 12)}
    assert min(costs, key=costs.get) in (2.4, 2.6)
    explorer = EXPLORERS["penalty"]()
    assert number("size #", says(explorer, lam=0)) > 1000
    assert "55.1% right" in says(explorer, lam=1000) and number("size #", explorer.text) <= 0.01


def test_05_the_best_single_step():
    explorer = EXPLORERS["step"]()
    rates, heights = explorer.figure.axes[1].lines[0].get_data()
    assert 5 < rates[heights.argmin()] < 7 and heights.min() == approx(0.66, abs=0.005)
    assert number("to #", says(explorer, learning_rate=15)) > 0.693


def test_06_the_four_kinds_of_run():
    explorer = EXPLORERS["descent"]()
    verdicts = [says(explorer, learning_rate=rate)[:5] for rate in (0.1, 1, 5, 15, 300)]
    assert verdicts == ["Still", "Still", "Conve", "Oscil", "Diver"]
    assert "Converged" in says(explorer, learning_rate=1, standardise=True)
    area, smoothness = load_dataset("cancer").points.T
    assert area.max() > 2000 and smoothness.mean() == approx(0.1, abs=0.01)


def test_07_accuracy_settles_first_and_the_threshold_trades_mistakes(chips):
    X = map_features(chips.points, 2)
    run = gradient_descent(X, chips.labels, 0.1, 1, 2000)
    shares = ((run.thetas[100:] @ X.T >= 0) == chips.labels).mean(axis=1)
    assert np.ptp(shares) < 0.04 and run.losses[100] - run.losses[-1] > 0.05
    mistakes = [evaluate(fit(chips), chips, t).confusion[[0, 1], [1, 0]] for t in (0.5, 0.9)]
    assert np.array_equal(mistakes, [[8, 10], [2, 32]])


def test_08_the_kinds_of_conic_and_the_tilt():
    explorer = EXPLORERS["conic"]()
    kinds = [says(explorer, x=0.5, xx=weight)[:4] for weight in (-0.3, 0, 0.3)]
    assert kinds == ["Elli", "Para", "Hype"]
    explorer = EXPLORERS["tilt"]()
    assert "133 of 160" in explorer.text
    assert "160 of 160" in says(explorer, xy=True)
    assert "160 of 160" in says(explorer, xy=False, turn=-40)


def test_09_validation_turns_up_below_lambda_one():
    explorer = EXPLORERS["validation"]()
    texts = {lam: says(explorer, lam=lam).split("\n")[1] for lam in log_stops(1e-3, 1000)}
    costs = {lam: number("entropy #", text) for lam, text in texts.items()}
    best = min(costs, key=costs.get)
    assert 0.7 <= best <= 1.5 and costs[0.001] > 5 * costs[best]
    assert number("#%", texts[0.001]) >= number("#%", texts[best])


def test_10_a_stray_point_a_straight_line_and_the_smallest_class():
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    drawn = Dataset([*0.2 * circle, *0.6 * circle, [0.9, 0.9]], [1] * 12 + [0] * 12 + [1])
    assert evaluate(fit(drawn, 2), drawn).accuracy < 1 == evaluate(fit(drawn, 8), drawn).accuracy
    penguins = playground(split(load_dataset("penguins"))[0], degree=1)
    assert 80 < number("#% held", penguins.text) < 85
    kept = [split(Dataset(np.zeros((2 * n, 2)), [0, 1] * n))[0].labels.sum() for n in (6, 7)]
    assert kept == [4, 5]  # five folds need five rows
