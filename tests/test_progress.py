import itertools

import numpy as np
import pytest

from coursekit import progress
from helpers import synthetic
from helpers.classifier import fit
from helpers.features import map_features
from helpers.solvers import descend, gradient_descent
from helpers.validation import cross_validate

WORK = {
    "Fitting: step 2": fit,
    "Cross-validating: fold 5 of 5, degree 2": lambda data: cross_validate(data, [1, 2], [1]),
    "Descending: step 0 of 400": lambda d: gradient_descent(map_features(d.points, 2), d.labels),
}


@pytest.mark.parametrize("news", WORK)
def test_only_slow_work_shows_progress_and_it_leaves_no_trace(news, chips, capsys, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    WORK[news](chips)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=2).__next__)
    WORK[news](chips)
    shown = capsys.readouterr().out
    assert news in shown
    assert shown.endswith(" \r") and shown.split("\r")[-2].isspace()


def test_an_interrupt_passes_through(capsys, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=2).__next__)
    with pytest.raises(KeyboardInterrupt), progress.progress("Work") as report:
        report("begun")
        raise KeyboardInterrupt
    assert capsys.readouterr().out.split("\r")[-2].isspace()


@pytest.mark.parametrize("tolerance", [0, 2e-4])
def test_pausing_to_report_does_not_change_the_descent(tolerance):
    points, y = synthetic.chips(10_000)
    X = map_features(points, 6)  # a report every 31 steps
    run = gradient_descent(X, y, 10, 4, 1000, tolerance)
    assert np.array_equal(run.thetas, descend(X, y, 10, 4, 1000, tolerance))
    assert 31 < run.steps < 1000 if tolerance else run.steps == 1000
