"""A seeded part of `python -m tests.mutants`, and what must be true of every message."""

import copy
import random
import re
import warnings

import numpy as np
import pytest

from helpers.exercises import EXERCISES, check
from tests.answers import define, other_styles, worked_solutions
from tests.mutants import Outcome, mutants
from tests.oracle import inputs
from tests.wording import is_short


@pytest.fixture(scope="module")
def outcomes():
    rng = random.Random(0)
    return [Outcome(*one) for slips in (1, 2) for one in rng.sample(list(mutants(slips)), 200)]


def test_the_unchanged_answers_pass():
    assert {name for name, _ in other_styles()} == set(EXERCISES)
    assert {name for name, _ in worked_solutions()} == set(EXERCISES)
    for name, source in worked_solutions() + other_styles():
        assert check(name, define(source)).passed, source


def test_no_wrong_answer_passes_and_no_right_one_fails(outcomes):
    assert [(one.kind, one.mutant) for one in outcomes if one.kind.isupper()] == []


def test_every_message_is_short(outcomes):
    assert [
        one.feedback.diagnosis for one in outcomes if not is_short(one.feedback.diagnosis)
    ] == []


def test_the_case_on_show_has_a_difference_to_see(outcomes):
    pairs = [
        re.search(r"(?s)^expected: +(.*?)\nyours: +(.*)", one.feedback.evidence + "\n", re.M)
        for one in outcomes
    ]
    shown = [(pair[1].split(), pair[2].split()) for pair in pairs if pair]
    assert len(shown) > 150
    assert [expected for expected, yours in shown if expected == yours] == []


def same(one, other):
    return np.shape(one) == np.shape(other) and np.allclose(one, other, 1e-4, 1e-7)


def unpenalised(f, given):
    return np.asarray(f(*given[:-1], 0.0))


def in_proportion(yours, right):
    return same(yours * np.linalg.norm(right), -right * np.linalg.norm(yours))


def one_row(f, given, label):
    theta, X, _, _ = given
    return f(theta, X[:1], np.array([label]), 0.0)


# What a message says or implies is right, as a test of the answer f and the right one g.
CLAIMS = {
    "^It fails only on extreme": lambda f, g, given: same(f(*given), g(*given)),
    "^Your table is transposed": lambda f, g, given: same(np.transpose(f(*given)), g(*given)),
    "^A sum is missing": lambda f, g, given: any(
        same(np.sum(f(*given), axis), g(*given)) for axis in (0, -1)
    ),
    "^Your result has the wrong sign": lambda f, g, given: in_proportion(
        np.array(f(*given), float), np.array(g(*given), float)
    ),
    "^Your result is twice": lambda f, g, given: same(np.divide(f(*given), 2), g(*given)),
    "^Your result is half": lambda f, g, given: same(np.multiply(f(*given), 2), g(*given)),
    "^Your penalty (?!lacks a sum)": lambda f, g, given: same(
        unpenalised(f, given), unpenalised(g, given)
    ),
    "^For one row with label 1": lambda f, g, given: same(
        one_row(f, given, 0.0), one_row(g, given, 0.0)
    ),
    "^Your recall": lambda f, g, given: same(f(*given)[0], g(*given)[0]),
    "^Your centre's y": lambda f, g, given: same(f(*given)[0], g(*given)[0]),
}


def false_claims(one, folder):
    """Tried on the oracle's inputs, which the checker has never seen."""
    rng, original = np.random.default_rng(2), define(one.original)
    cases = [inputs(one.name, rng, folder, scales=[1]) for _ in range(10)]

    def lending(function):
        return lambda *given: function(*copy.deepcopy(given))

    with warnings.catch_warnings(action="ignore"):
        return [
            words
            for words, holds in CLAIMS.items()
            if re.search(words, one.feedback.diagnosis)
            and not all(holds(lending(one.function), lending(original), given) for given in cases)
        ]


def test_whatever_a_message_takes_to_be_right_is_right_on_other_inputs(outcomes, tmp_path):
    refused = [one for one in outcomes if not one.feedback.passed]
    assert sum(bool(re.search("|".join(CLAIMS), one.feedback.diagnosis)) for one in refused) > 15
    assert [one.mutant for one in refused if false_claims(one, tmp_path)] == []
    # No other message may praise a part, for nothing here would test it.
    assert not any(re.search(r"(is|are) right\b", one.feedback.diagnosis) for one in refused)
