"""Lessons 12 to 14: their cells against scikit-learn and SciPy, and their prose against both."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.special import expit, log_softmax, logit, softmax
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, scale
from statsmodels.api import Logit, formula

from helpers.explorers import Explorer
from helpers.solvers import safe_learning_rate
from tests.lesson import NUMBER, lesson_as_written, value_of

each_lesson = pytest.mark.parametrize("number", [12, 13, 14])


def lesson(number):
    return lesson_as_written(str(number))


def explorers(number):
    return [shown for shown in lesson(number).shown.values() if isinstance(shown, Explorer)]


def find(text, template):
    """The numbers that a caption or an output has where the template has #."""
    assert (match := re.search(re.escape(template).replace(r"\#", f"({NUMBER})"), text)), text
    return match.groups()


def assert_reads(text, template, *values):
    for word, value in zip(find(text, template), values, strict=True):
        assert value_of(word) == approx(value, abs=0.5001 * 0.1 ** len(word.partition(".")[2]))


def reference(lam):
    return LogisticRegression(alpha=max(lam, 1e-12), solver="newton-cholesky", tol=1e-11)


def pipeline(degree, lam):
    columns = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), columns, reference(lam))


def weights(model):
    return np.vstack([model.intercept_, model.coef_.T]).squeeze()


def drawn(explorer, label):
    lines = (line for ax in explorer.figure.axes for line in ax.lines)
    return next(line.get_xydata() for line in lines if line.get_label() == label)


@each_lesson
def test_explorers_draw_at_their_corners_and_forget_where_they_have_been(number):
    for explorer in explorers(number):
        opening = explorer.frame(explorer.position)
        for corner in product(*[(0, len(stops.values) - 1) for stops in explorer.stops.values()]):
            frame = explorer.frame(corner)
            assert frame["panels"], frame["caption"]
            assert (frame["svg"] == opening["svg"]) == (corner == explorer.position)
            assert not re.search(r"\b(nan|inf)\b", f"{frame['scores']} {frame['caption']}")
        explorer.frame.cache_clear()
        assert explorer.frame(explorer.position) == opening


def test_12_odds_ratios():
    it = lesson(12)
    theta = weights(reference(0).fit(it.train.points, it.y))
    assert it.theta == approx(theta, rel=1e-5)
    it.says("real: # breast tumours", len(it.train) + len(it.validation))
    it.says("draw # rows from our #", len(it.train), len(it.train))
    it.says("values are near #", it.train.points[:, 1].mean())
    assert 100 < np.median(it.train.points[:, 0]) < 1000
    it.says("100 × # = #", theta[1], 100 * theta[1])
    it.says("$e^{#} = #$", 100 * theta[1], np.exp(100 * theta[1]))
    it.says("odds of #, which is a probability of #, not #", 4, expit(np.log(4)), 4 * 0.5)


def test_12_the_table_of_odds_ratios_is_that_of_statsmodels():
    it = lesson(12)
    bands = pd.qcut(it.smoothness, 3, labels=["low", "middle", "high"])
    rows = pd.DataFrame({"y": it.y, "area": it.area, "band": bands})
    design = formula.logit("y ~ I(area / 100) + band", rows).exog[:, [0, 3, 1, 2]]
    fitted = Logit(it.y, design).fit(disp=0)
    refits = [Logit(it.y[some], design[some]).fit(disp=0).params for some in it.samples]
    ends = np.exp(np.percentile(refits, [2.5, 97.5], axis=0))
    table = re.sub(" +", " ", it.printed)
    for j, name in enumerate(it.columns, 1):
        assert_reads(table, name + " # # to #", np.exp(fitted.params[j]), *ends[:, j])
    assert ends[0, 1:].min() > 1
    assert fitted.conf_int()[1:, 0].min() > 0  # the usual formula's intervals leave out 1 too
    it.says("about # times the odds", np.exp(fitted.params[3]))


def test_12_precision_recall_and_roc():
    it = lesson(12)
    (_, false_alarms), (misses, found) = metrics.confusion_matrix(it.truth, it.h >= 0.5)
    precision, recall = found / (found + false_alarms), found / (found + misses)
    it.says("the # alarms, # are right", found + false_alarms, found)
    it.says("**precision** is #%", 100 * precision)
    it.says("the # cancers, # are found", found + misses, found)
    it.says("**sensitivity**, is #%", 100 * recall)
    for h in it.h, it.h.round(1):  # rounding makes ties
        theirs = metrics.roc_curve(it.truth, h, drop_intermediate=False)[:2]
        assert np.array(it.roc_curve(h, it.truth)) == approx(np.array(theirs))
    assert_reads(it.printed, "AUC #", metrics.roc_auc_score(it.truth, it.h))
    it.says("#% of the time", 100 * np.mean(it.z[it.truth == 1, None] > it.z[it.truth == 0]))


@pytest.mark.parametrize(("threshold", "miss_cost"), [(0.01, 19), (0.3, 4), (0.99, 0.25)])
def test_12_one_threshold_moves_the_boundary_the_counts_and_the_dot(threshold, miss_cost):
    it, explorer = lesson(12), explorers(12)[0]
    alarm = it.h >= threshold
    plane, roc, table = explorer.set(threshold=threshold, miss_cost=miss_cost).figure.axes
    boundary = it.map_features(plane.lines[-1].get_xydata(), 1)
    assert boundary @ it.theta == approx(logit(threshold))
    counts = metrics.confusion_matrix(it.truth, alarm)
    assert [text.get_text() for text in table.texts[::2]] == [str(n) for n in counts.flat]
    rates = metrics.confusion_matrix(it.truth, alarm, normalize="true")[:, 1]
    assert roc.lines[-1].get_xydata()[0] == approx(rates)
    assert_reads(explorer.text, "Precision: #%", 100 * metrics.precision_score(it.truth, alarm))
    assert_reads(explorer.text, "Total cost: #", counts[0, 1] + miss_cost * counts[1, 0])
    # On calibrated probabilities, search for the threshold that costs least on average.
    h = np.arange(0.0005, 1, 0.001)
    best = h[np.argmin([np.where(h >= t, 1 - h, miss_cost * h).sum() for t in h])]
    assert_reads(explorer.text, "On average the best threshold is #.", best)
    star = metrics.confusion_matrix(it.truth, it.h >= best, normalize="true")[:, 1]
    assert drawn(explorer, "best threshold")[0] == approx(star)


def test_12_costs():
    it, explorer = lesson(12), explorers(12)[0]
    miss_cost = it.reads("**cost of a miss** is #")
    assert explorer.opening == {"threshold": 0.5, "miss_cost": 1}
    text = explorer.set(threshold=0.5, miss_cost=miss_cost).text
    before, best, after = map(
        float, find(text, "cost: #\nOn average the best threshold is #. It costs #.")
    )
    it.says("threshold to # cuts the total cost from # to #", best, before, after)
    it.says("$1 - h = #h$, so $h = #$", miss_cost, best)
    rows, h = it.reads("take # tumours that all have $h = #$")
    it.says("# false alarms | # × 1 = #", *[rows * (1 - h)] * 3)
    it.says("# misses | # × # = #", rows * h, rows * h, miss_cost, rows * h * miss_cost)
    assert float(*find(explorer.set(threshold=0.08).text, "Total cost: #")) < after  # by luck


def test_12_calibration():
    it, explorer = lesson(12), explorers(12)[1]
    happened, promised = calibration_curve(it.truth, it.h, n_bins=4, strategy="quantile")
    assert np.array(it.calibration_curve(it.h, it.truth, 4)) == approx(
        np.array([promised, happened])
    )
    assert explorer.opening == {"factor": 1}
    assert np.ptp(drawn(explorer.set(factor=1), "calibration curve"), axis=1).max() < 0.06
    factor = it.reads("**multiply** to #")
    dots = drawn(explorer.set(factor=factor), "calibration curve")
    it.says("gets $h = #$, yet #% of it", dots[np.ptp(dots, axis=1).argmax()] * [1, 100])
    auc = metrics.roc_auc_score(it.truth, it.z)
    it.says("AUC stays at #", auc)
    assert_reads(explorer.text, "AUC #", auc)


def test_12_learning_curves():
    it, explorer = lesson(12), explorers(12)[2]
    for degree in 1, 3:
        model = pipeline(degree, 0.1).fit(it.train.points, it.y)
        parts = it.train, it.validation
        theirs = [metrics.log_loss(part.labels, model.predict_proba(part.points)) for part in parts]
        text = explorer.set(size=len(it.train)).text
        assert_reads(text, f"Degree {degree}: training #, validation #", *theirs)
    sizes = it.reads("**rows** from # to #")
    assert drawn(explorer.set(**explorer.opening), "validation")[-1, 0] == sizes[0]
    straight, curved = ([it.curves[d][it.sizes.index(s)] for s in sizes] for d in (1, 3))
    for training, validation in straight:
        it.says("it stays at #", validation)
        assert 0 < validation - training < 0.02
    assert curved[0][1] - curved[1][1] > straight[0][1] - straight[1][1]
    assert curved[1][0] < straight[1][1] < curved[1][1]


def test_13_measurements_beat_curvature():
    it, errors = lesson(13), []
    for data, degree in [(it.two, 1), (it.two, 2), (it.two, 6), (it.thirty, 1)]:
        columns = data.points.shape[1]
        ours = PredefinedSplit(it.assign_folds(data, 5))
        other = StratifiedKFold(10, shuffle=True, random_state=1)
        right, on_other_folds = (
            np.mean(
                cross_val_predict(pipeline(degree, 1), data.points, data.labels, cv=cv)
                == data.labels
            )
            for cv in (ours, other)
        )
        assert_reads(it.printed, f"{columns} columns, degree {degree}: #%", 100 * right)
        stated = it.reads("columns get about #%" if columns == 2 else "30 get about #%") / 100
        assert right == approx(stated, abs=0.006) and on_other_folds == approx(stated, abs=0.012)
        errors.append(1 - right)
    assert "less than a quarter as many mistakes" in it.prose and errors[3] < errors[2] / 4
    counts = len(it.fit(it.two, 6).theta), len(it.fit(it.thirty, 1).theta)
    it.says("with # weights, or all 30 columns at degree 1, with # weights", *counts)


def test_13_l1_drops_where_l2_shrinks():
    it, explorer = lesson(13), explorers(13)[0]
    X, y, kept = scale(it.thirty.points), it.thirty.labels, {}
    for lam in explorer.stops["lam"].values:
        lasso = LogisticRegression(alpha=lam, l1_ratio=1, tol=1e-9).fit(X, y)
        kept[lam] = [it.thirty.feature_names[j] for j in np.flatnonzero(lasso.coef_)]
        assert f"L1 keeps: {', '.join(kept[lam])}." in explorer.set(lam=lam).text
        for ax, model in zip(explorer.figure.axes, [reference(lam).fit(X, y), lasso], strict=True):
            bars = np.array(ax.collections[0].get_segments())[:, 1, 1]
            assert bars == approx(model.coef_[0], abs=2e-3)
            assert ax.get_ylim()[0] < bars.min() and bars.max() < ax.get_ylim()[1]
        it.says("but keeps all #", int(*find(explorer.text, "Kept by L2: #")))
    first, last = it.reads("At λ = #, L1 has"), it.reads("Raise **λ** to #")
    assert explorer.opening == {"lam": first}
    it.says("from # features to #", len(kept[first]), len(kept[last]))
    lasso, folds = lasso.set_params(alpha=first), PredefinedSplit(it.assign_folds(it.thirty, 5))
    guesses = cross_val_predict(make_pipeline(StandardScaler(), lasso), X, y, cv=folds)
    it.says("still gives #% right", 100 * np.mean(guesses == y))
    assert "worst radius" in kept[first] and "worst perimeter" not in kept[first]
    radius, perimeter = map(it.thirty.feature_names.index, ["worst radius", "worst perimeter"])
    assert np.corrcoef(X[:, radius], X[:, perimeter])[0, 1] > 0.99


def test_13_the_worked_bird():
    it = lesson(13)
    z = np.array(it.reads("| score $z$ | # | # | # |"))
    it.says("| $e^z$ | # | # | # | # |", *np.exp(z), np.exp(z).sum())
    it.says("| probability $p$ | # | # | # | 1 |", *softmax(z))
    it.says("three slopes are #, # and #", *approx_fprime(z, lambda z: -np.log(softmax(z)[1])))
    assert it.softmax(np.array([[0.7, 0], [1e3, 0]]))[:, 0] == approx(expit([0.7, 1e3]))


@pytest.mark.parametrize(("degree", "lam"), [(1, 0.001), (1, 1000), (2, 1), (3, 0.1), (5, 0.01)])
def test_13_penguin_borders(degree, lam):
    it, explorer = lesson(13), explorers(13)[1]
    model = pipeline(degree, lam).fit(it.bills[~it.held], it.species[~it.held])
    theirs, text = model.predict_proba(it.bills), explorer.set(degree=degree, lam=lam).text
    ours = it.softmax(it.map_features(it.scaling(it.bills), degree) @ it.fits[degree, lam])
    assert ours == approx(theirs, abs=2e-3)
    for name, rows in {"Training": ~it.held, "Validation": it.held}.items():
        truth = it.species[rows]
        right = sum(theirs[rows].argmax(axis=1) == truth)
        logs = log_softmax(model.decision_function(it.bills[rows]), axis=1)  # log_loss would clip
        cost = -np.choose(truth, logs.T).mean()
        assert_reads(text, name + ": # of # right, loss #", right, len(truth), cost)
    plane = explorer.figure.axes[0]
    regions = [region.get_paths()[0] for region in plane.collections]
    clear = theirs.max(axis=1) > np.median(theirs, axis=1) + 0.3
    for point, winner in zip(it.bills[clear], theirs[clear].argmax(axis=1), strict=True):
        assert regions[winner].contains_point(point)


def test_13_penguins_overfit():
    it, explorer = lesson(13), explorers(13)[1]

    def validation(degree, lam):
        found = find(explorer.set(degree=degree, lam=lam).text, "# of 114 right, loss #")
        return [float(word) for word in found]

    right_before, before = validation(**explorer.opening)
    right_after, after = validation(*it.reads("**degree** to #, and lower **λ** to #"))
    it.says("it was # at the starting settings, and is now about #", before, after)
    assert right_after > right_before
    longest = np.argmax(it.bills[:, 0] * (it.species == 1))
    z = it.map_features(it.scaling(it.bills), 5)[longest] @ it.fits[5, 0.001]
    assert it.held[longest] and -log_softmax(z)[it.species[longest]] > 0.9 * after * sum(it.held)
    it.says("loss of only #", validation(*it.reads("try degree # and λ = #"))[1])


def test_13_digits():
    it = lesson(13)
    X, y, unseen = it.digits.data / 16, it.digits.target, it.unseen
    model = reference(10).fit(X[~unseen], y[~unseen])
    assert it.digit_weights[1:] == approx(model.coef_.T, abs=1e-3)
    it.says("with # handwritten digits", len(y))
    assert_reads(it.printed, "#% of the held-out digits", 100 * model.score(X[unseen], y[unseen]))
    zero = it.axes[1, 0].images[0].get_array()
    assert (zero[3:5, 3:5] < 0).all() and np.mean(
        zero[it.digits.images[y == 0].mean(axis=0) > 8] > 0
    ) > 0.75


@pytest.mark.parametrize(("size", "beta"), [(30, 0), (120, 0.9), (120, 0)])
def test_14_descent_takes_the_same_steps_as_scikit_learn(size, beta):
    it, lam = lesson(14), 5
    X, y = it.X[:120], it.y[:120]
    # With no hidden layer, this network is logistic regression. It penalises batch by batch.
    options = {"solver": "sgd", "shuffle": False, "nesterovs_momentum": False, "random_state": 0}
    options |= {"batch_size": size, "momentum": beta, "alpha": lam * size / len(y)}
    frozen, moving = (MLPClassifier((), learning_rate_init=a, **options) for a in (1e-300, 0.3))

    def after_a_pass(network, rows):
        network.partial_fit(X[rows, 1:], y[rows], classes=[0, 1])
        return np.append(network.intercepts_[0], network.coefs_[0])

    start, rng = after_a_pass(frozen, np.arange(120)), np.random.default_rng(0)
    theirs = [start, *(after_a_pass(moving, rng.permutation(120)) for _ in range(5))]
    solver, last = (it.mini_batch, size) if size < 120 else (it.momentum, beta)
    assert np.array(solver(start, X, y, lam, 0.3, 5, last)) == approx(np.array(theirs))


def test_14_newton():
    it = lesson(14)
    theta = np.random.default_rng(0).normal(0, 0.2, 31)
    measured = approx_fprime(theta, lambda theta: it.gradient(theta, it.X, it.y, 7))
    assert it.hessian(theta, it.X, 7) == approx(measured, abs=1e-6)
    ninth = it.newtons_method(np.zeros(31), it.X, it.y, 1)[9]
    assert ninth == approx(weights(reference(1).fit(it.X[:, 1:], it.y)), abs=1e-6)
    valley, bad = (it.valley, it.chips.labels, 0), np.array([4.0, 0])
    assert it.loss(it.newtons_method(bad, *valley, 1)[1], *valley) > it.loss(bad, *valley)


def test_14_worked_numbers():
    it = lesson(14)
    beta = it.reads("keep #% of the step before") / 100
    for pushes, sign, template in [("1, 1, 1, …", 1, "#"), ("1, −1, 1, …", -1, "±#")]:
        steps = np.convolve(sign ** np.arange(200), beta ** np.arange(200))
        it.says(f"| {pushes} | # | # | # | {template} |", *steps[:3], steps[198])
    rows, size = it.reads("With # rows and batches of #")
    it.says("a pass gives # steps", rows / size)
    slope, curvature = it.reads("its slope is #"), it.reads("**curvature** is #")
    it.says("# ÷ # = # units", slope, curvature, slope / curvature)
    it.says("which is # terabytes", 1e6**2 * np.dtype(float).itemsize / 1e12)


def test_14_the_race():
    it, [explorer] = lesson(14), explorers(14)
    assert explorer.opening["stretch"] == 1
    end = it.reads("not finished after #")

    def finish(stretch, name):
        text = explorer.set(work=end, stretch=stretch).text
        return float(re.search(rf"{name}: (.*)", text)[1].replace("not yet", "inf"))

    for stretch in it.stretches:
        it.says("takes # passes at every stretch", finish(stretch, "Newton"))
        optimum = reference(0).fit(it.valley[:, 1:] / stretch, it.chips.labels)
        assert explorer.figure.axes[0].lines[-1].get_xydata()[-1] == approx(weights(optimum)[::-1])
    it.says("# passes at stretch 1, and # at stretch 5", finish(1, "plain"), finish(5, "plain"))
    assert finish(10, "momentum") < finish(10, "mini-batch") < finish(10, "plain") == np.inf
    lucky = int(finish(5, "momentum"))
    assert lucky < finish(1, "momentum") and it.races[5, "momentum"][2][lucky:].max() > 0.02
    assert finish(1, "mini-batch") < finish(1, "plain") < finish(1, "momentum")
    assert np.median(drawn(explorer, "mini-batch")[-20:, 1]) > 1e-4  # it never settles
    assert drawn(explorer, "plain")[-1, 1] == 1e-6
    it.says("a Newton step costs only # passes", drawn(explorer, "Newton")[1, 0])


def test_14_a_stretch_of_ten_multiplies_the_condition_number_by_about_a_hundred():
    it = lesson(14)
    stretch, factor = it.reads("Stretching by # multiplies it by about #")
    before, after = (
        np.linalg.cond(it.hessian(it.bottom.theta * [1, s], it.valley / [1, s], 0))
        for s in (1, stretch)
    )
    assert after / before == approx(factor, rel=0.3)


def test_14_a_lower_rate_calms_mini_batches_and_smaller_batches_do_not():
    it = lesson(14)
    valley = it.valley, it.chips.labels, 0

    def noise(learning_rate, size):
        path = it.mini_batch(it.start, *valley, learning_rate, 200, size)
        return np.mean(it.losses(np.array(path[100:]), *valley)) - it.bottom.losses[-1]

    assert noise(1, 30) < noise(4, 30) < noise(4, 10)


def test_14_the_race_on_real_data():
    it = lesson(14)
    rows = re.findall(r"(?m)^([\w-]+) +([\d.]+) +([\d.]+|over \d+)$", it.printed)
    close = {name: float(work) for name, work, _ in rows}
    exact = {name: float(work) for name, _, work in rows if "over" not in work}
    assert len(close) == 4 and min(close, key=close.get) == "mini-batch"
    assert min(exact, key=exact.get) == "Newton"
    n, cost = it.reads("There are # weights, so a Newton step costs # passes")
    assert n == it.X.shape[1] and close["mini-batch"] < cost == 1 + n / 2
    assert exact["Newton"] % cost == 0
    rate, beta = it.reads("With α = # and β = #, momentum")
    theta = velocity = np.zeros(int(n))
    for _ in range(int(exact["Newton"]) - 1):
        velocity = beta * velocity - rate * it.gradient(theta, it.X, it.y, 1)
        theta = theta + velocity
    assert it.loss(theta, it.X, it.y, 1) - it.lowest < 1e-6
    assert 0.8 < it.reads("solvers use α = #") / safe_learning_rate(it.X, 1) < 1
    default, lbfgs = (LogisticRegression(**one) for one in ({}, {"solver": "lbfgs"}))
    assert np.array_equal(default.fit(it.X, it.y).coef_, lbfgs.fit(it.X, it.y).coef_)
