"""The lessons' claims. Each is read from the prose, where # stands for a number, and recomputed.

To change a sentence that is quoted here, change it in both places.
"""

import re
from itertools import product

import numpy as np
import pytest
from pytest import approx

from coursekit.explorers.controls import log_stops
from helpers import synthetic
from helpers.classifier import fit
from helpers.conics import conic_descent, conic_features, describe_conic
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate
from helpers.features import map_features
from helpers.model import cross_entropy, gradient, sigmoid
from helpers.paths import COURSE
from helpers.solvers import gradient_descent, safe_learning_rate
from helpers.validation import cross_validate, split
from tests.lesson import NUMBER, cells_of, lesson_as_written, value_of


@pytest.fixture
def lesson(request):
    """The lesson whose number is in the test's name."""
    return lesson_as_written(request.node.name.split("_")[1])


def numbers(pattern, text):
    """What stands for each # in a caption or a printed line."""
    found = re.search(pattern.replace("#", f"({NUMBER})"), text, re.S).groups()
    return value_of(found[0]) if len(found) == 1 else [value_of(one) for one in found]


def shares(playground):
    return numbers("Training: #%.*Held out: #%", playground.text)


def test_00(lesson):
    playground = lesson.output("playground(")
    assert f"J is {np.log(2):.3f}" in playground.set(progress=0).text
    playground.reset()
    rate = lesson.reads("Drag it up to #.")
    assert lesson.reads("Not at #.") == rate
    assert "Oscillating" in playground.set(learning_rate=rate).text
    playground.preset.value = "overfit"
    lesson.says("gets #% of the training chips right, but only #%", shares(playground))
    lam = lesson.reads("**penalty λ** to #.")
    after = shares(playground.set(lam=lam))
    lesson.says(
        "At λ = # the training share falls to #%, and the held-out share rises to #%", lam, after
    )
    assert not lesson.unpinned()


def test_01(lesson):
    labels, rows = lesson.labels, len(lesson.table)
    lesson.says("(rows, columns): # chips", rows)
    lesson.says("predicts all # labels", rows)
    matches = 100 * np.mean(labels[:, None] == labels)
    lesson.says("it is #%. The comparison is broadcast to a # × # table", matches, rows, rows)
    assert lesson.reads("100%, about #%") == lesson.reads("About #%:") == 10 * (matches // 10)
    assert np.abs(lesson.data.points).max() == approx(lesson.reads("between −1 and #,"), abs=0.1)
    lesson.says("rejects every chip, and scores #%", 100 * np.mean(labels == 0))
    frauds, payments, right = lesson.reads("# in every # are fraud. A model is right #%")
    assert right == approx(100 * (1 - frauds / payments))
    for repeat in ("also right #%", "It finds #%", "The #% counts"):
        lesson.says(repeat, right)
    assert not lesson.unpinned()


def test_02(lesson):
    data = lesson.data
    lesson.says("the # rejected chips from the # accepted", np.bincount(data.labels))
    between_limits = [
        np.mean(((low <= test) & (test <= high)) == data.labels)
        for test in data.points.T
        for low, high in product(test, repeat=2)
    ]
    lesson.says("on one test get at most #% right", 100 * max(between_limits))
    theta = lesson.reads("The numbers #, # and # are")
    for verdict in ("accepted", "rejected"):
        x1, x2, z = lesson.reads(f"A chip at (#, #) gets #, and is {verdict}")
        assert np.dot(theta, [1, x1, x2]) == z and (z >= 0) == (verdict == "accepted")
    lesson.says("The baseline is #%", 100 * np.mean(data.labels == 0))
    limit, _ = lesson.reads("under #%, about #%, or 100%")
    line, moves = lesson.output("line_explorer("), product(range(0, 360, 45), (-0.8, -0.5, 0))
    steered = max(numbers("#%", line.set(angle=a, offset=o).text) for a, o in moves)
    assert steered <= 100 * lesson.best < limit == lesson.reads("Under #%.")
    lesson.says("reaches only #%", 100 * lesson.best)
    lesson.says("that figure, #%", 100 * lesson.correct.mean())
    factor = lesson.reads("three weights by #.")
    assert factor == lesson.reads("becomes # times") == lesson.reads("multiplied by #, so")
    assert not lesson.unpinned()


def test_03(lesson):
    data, lift = lesson.data, lesson.output("lift_explorer(")
    assert "circle" not in lift.text
    height = lesson.reads("At height # it")
    lesson.says("it gets # of the # points", numbers("# of #", lift.set(height=height).text))
    best_line = 100 * lesson_as_written("02").best
    circle = 100 * np.mean((lesson.z >= 0) == data.labels)
    lesson.says(
        "gets #% right. The best line that we found in the last lesson got #%", circle, best_line
    )
    explorer = lesson.output("degree_explorer(")

    def right_at(degree):
        assert explorer.set(degree=int(degree)).values["degree"] == degree  # the slider has it
        return numbers("# of #", explorer.text)

    lesson.says("Degree 2 gets # of the # chips", right_at(2))
    truth = np.sum((synthetic.chips_score(data.points) >= 0) == data.labels)
    highest = right_at(lesson.reads("How many will degree # get?"))[0]
    lesson.says("It gets #, far more than the # of the rule", highest, truth)
    lesson.says(
        "only # chips right, fewer than the baseline's #", right_at(1)[0], sum(1 - data.labels)
    )
    assert np.abs(fit(data, 1, 1e-4).probability(data.points) - 0.5).max() < 0.2  # "unsure"
    degree = int(lesson.reads("boundary at degree # is"))
    lesson.says("all # columns", map_features(data.points, degree).shape[1])
    assert not lesson.unpinned()


def test_04(lesson):
    curve, target = lesson.output("fit_by_hand()"), lesson.reads("bring it below #?")
    assert numbers("Loss #", curve.text) > 2 * target
    reached = numbers("Loss #", curve.set(middle=6.75, steepness=1.2).text)
    assert target - 0.02 < reached < target

    h = lesson.reads("A probability of # means")
    lesson.says(
        "means # malignant tumours for every benign one. We say that the **odds** are #",
        [h / (1 - h)] * 2,
    )
    h = np.array(lesson.reads("| probability $h$ | # | # | # | # | # |"))
    lesson.says("| odds | # | # | # | # | # |", h / (1 - h))
    lesson.says("| log of the odds | # | # | # | # | # |", np.log(h / (1 - h)))
    z = lesson.reads("A score of # gives")
    lesson.says("odds of $e^{#}$, which is about #.", z, np.exp(z))
    lesson.says("Score 0 gives probability #,", sigmoid(0))

    table = np.reshape(lesson.reads("--:|\n" + "| # | # | # | # |\n" * 3), (3, 4))
    y, h, given, cost = table.T
    assert given == approx(np.where(y, h, 1 - h)) and cost == approx(-np.log(given), abs=0.005)
    lesson.says("is the product, #.", given.prod())

    confidence, factors = lesson.output("confidence_explorer("), np.arange(1, 12, 0.4)
    costs = [numbers("entropy #", confidence.set(factor=factor).text) for factor in factors]
    assert lesson.reads("at a factor near #.") == approx(factors[np.argmin(costs)], abs=0.15)
    lesson.says("compromise, near #.", lesson.weights[np.argmin(lesson.misfit + lesson.charge)])
    assert (np.diff(lesson.misfit) < 0).all()
    lesson.says("every $h$ is #, so the loss is $-\\log 0.5$, which is #", sigmoid(0), np.log(2))

    penalty = lesson.output("penalty_explorer(")
    large = lesson.reads("weights larger than # bend")
    assert large < numbers("size #", penalty.set(lam=0).text) < 10 * large
    lam = lesson.reads("predict at λ = #?")
    assert numbers("size #", penalty.set(lam=lam).text) <= 0.01
    lesson.says("At λ = # every weight but the intercept", lam)
    lesson.says("the baseline of #%", numbers("#% right", penalty.text))

    lesson.says("It goes from # to #.", sigmoid(0), sigmoid(1))
    lesson.says("odds are multiplied by about #<", np.e)
    lesson.says("probability is multiplied by about #<", np.e)
    label, z = lesson.reads("a label of # and a score of #,")
    lesson.says("it gives #.", cross_entropy(z, label))
    lesson.says("loss returns #.", cross_entropy(z, label))
    lesson.supposes("finite at scores of ±1000")
    assert not lesson.unpinned()


def test_05(lesson):
    X, y = lesson.X, lesson.y
    lesson.says("each of # weights make $10^{#}$", [map_features(X[:, 1:3], 6).shape[1]] * 2)
    slopes = gradient(np.zeros(6), X, y, 1)
    lesson.says("$x_1^2$, by #.", lesson.nudged[3])
    lesson.says("The slope is #. It", lesson.rise / lesson.nudged[3])
    lesson.says("The formula gives # for", slopes[3])
    lesson.says("moves from 0 to #.", -slopes[3])
    assert set(np.argsort(slopes)[-2:]) == {3, 5}  # "the two squares have the largest slopes"
    lesson.says("has an error of #,", lesson.reads("chip with $h$ = # has") - 1)
    lesson.supposes("the errors 0.5 and −0.1")

    check = lesson.output("check_gradients()")
    assert numbers("by #.*by #", check.text) == [0, 0]
    ours, theirs = numbers(
        "by #.*by #", check.set(value=lesson.reads("every weight at #, that")).text
    )
    lesson.says("\\theta_0/m$, which is #.", theirs)
    assert ours == 0

    step, rates = lesson.output("step_explorer("), log_stops(0.1, 30)
    after = [numbers("to #", step.set(learning_rate=rate).text) for rate in rates]
    best_two = sorted(np.array(rates)[np.argsort(after)[:2]])
    lesson.says("α between # and #, and reaches #.", best_two, min(after))
    assert after[rates.index(lesson.reads("At α = # we land higher"))] > np.log(2)

    slope, rate = lesson.reads("$\\theta_2$ is #, and α = #.")
    lesson.says("It adds #<", -rate * slope)
    lesson.says("It subtracts #<", -rate * slope)
    lesson.says("sets it to #<", slope)
    for option, reply in [("", "No."), (", on the boundary", "No."), ("", "Right.")]:
        h, error = lesson.reads(f"h = #{option}</summary>\n\n**{reply}** Its error is #.")
        assert error == approx(h - 1)
    assert not lesson.unpinned()


def test_06(lesson):
    X, y, classic = lesson.X, lesson.y, lesson.classic
    lam, rate, steps = lesson.reads("degree 2, λ = #, α = #, and # steps")
    assert gradient_descent(X, y, lam, rate, int(steps)).theta == approx(classic.theta)
    lesson.says("smoothly from # to #,", classic.losses[[0, -1]])
    lesson.says("After # steps the loss is #. The", lesson.longer.steps, lesson.longer.losses[-1])
    fall, best = classic.losses[-1] - lesson.longer.losses[-1], classic.optimum.losses[-1]
    assert lesson.reads("By more than #.") == lesson.reads("or by more than #?") < fall
    assert (np.log(2) - classic.losses[-1]) / (np.log(2) - best) == approx(0.5, abs=0.05)
    lesson.supposes("by about 0.001, by about 0.01,")
    lesson.says("the optimum's, here #,", best)
    dips = [len(ax.lines[-1].get_xdata()) for ax in lesson.picture.figure.axes]
    assert dips == [1, 2]
    assert lesson.bolder.converged
    lesson.says("rate # times as large.\n", lesson.bolder.thetas[1, 0] / classic.thetas[1, 0])
    lesson.says("stopped after # step,", lesson.timid.steps)

    valley, rates = lesson.output("descent_explorer("), lesson.reads("α = #, at #, at # and at #?")
    verdicts = [valley.set(learning_rate=rate).text[:5] for rate in rates]
    assert verdicts == ["Still", "Conve", "Oscil", "Diver"]
    answers = ["the path is too slow", "it converges", "each step jumps", "the first jump leaves"]
    assert rates == [lesson.reads(f"At # {answer}") for answer in answers]
    rate = lesson.reads("set α = #, and tick")
    assert "Still" in valley.set(learning_rate=rate).text
    assert "Converged" in valley.set(standardise=True).text

    for rate, *path in np.reshape(lesson.reads("--:|\n" + "| # | # | # | # |\n" * 3), (3, 4)):
        assert path == approx((1 - 2 * rate) ** np.arange(1, 4))
    lesson.says("A little above # a run", safe_learning_rate(X, lam))
    assert (lesson.jumpy.status, lesson.runaway.status) == ("oscillating", "diverged")
    lesson.says("which here is #.", np.divide(*lesson.runaway.thetas[[-1, -2], 3]).round())

    area, smoothness = lesson.cancer.points.T
    lesson.says("about #, and the smoothness is about #", area.max().round(-2), smoothness.mean())
    crawl = lesson.output("learning_rate=0.9 * safe")
    lesson.says("After # steps the loss has only fallen to #", crawl.steps, crawl.losses[-1])
    lesson.says("mean of # and a standard deviation of #,", area.mean(), area.std())
    example, rescaled = lesson.reads("an area of # becomes #")
    assert example == round(area.mean()) + rescaled * round(area.std())
    rescued = lesson.output("scaled, cancer.labels")
    lesson.says("converges within # steps", rescued.steps * rescued.converged)
    lesson.supposes("1,000 times as large, so the curvature along its weight is a million")
    assert not lesson.unpinned()


def test_07(lesson):
    data, run = lesson.data, lesson.run
    step, low, high = lesson.reads("After step # it stays between #% and #%")
    scores = run.thetas[int(step) :] @ map_features(data.points, 2).T
    accuracy = 100 * ((scores >= 0) == data.labels).mean(axis=1)
    assert [np.floor(accuracy.min()), np.ceil(accuracy.max())] == [low, high]
    assert run.losses[int(step)] - run.losses[-1] > 0.05

    spots, labels = lesson.spots, lesson.lopsided.labels
    right, raised, transposed = (np.diag(f(*spots.T)) >= 0 for f in lesson.versions.values())
    assert (right == labels).all() and max(raised[right].mean(), transposed[right].mean()) < 0.7

    model = fit(data, degree=2, lam=0.1)
    thresholds = lesson.reads("At a threshold of #,"), lesson.reads("raise the threshold to #,")
    before, after = (evaluate(model, data, threshold).confusion for threshold in thresholds)
    lesson.says("finds # of the # good chips", before[1, 1], before[1].sum())
    lesson.says("accepts # chips, and # of those", before[:, 1].sum(), before[1, 1])
    lesson.says("positives fall from # to #,", before[0, 1], after[0, 1])
    lesson.says("negatives rise from # to #.", before[1, 0], after[1, 0])
    assert np.abs(lesson.slopes).max() < 1e-6
    assert lesson.learning_rate == approx(safe_learning_rate(lesson.X, lesson.lam) / 2)
    lesson.says("and #% of the rows", 100 * np.mean((lesson.X @ lesson.theta >= 0) == lesson.y))
    assert not lesson.unpinned()


def test_08(lesson):
    X, labels = conic_features(lesson.points), lesson.labels
    rate, steps = lesson.reads("with α = #, which"), int(lesson.reads("or after # steps"))
    theta = np.zeros(5)
    for _ in range(steps):
        theta -= rate * X.T @ (sigmoid(X @ theta) - labels)
    assert lesson.run.theta == approx(theta)
    easy, ring = describe_conic([3, 2, -1, 0, -4]), describe_conic(theta)
    lesson.says("**centre** (#, #)", easy.centre)
    lesson.says("distance of # along $x$, and at a distance of # along", easy.semi_axes)
    lesson.says("within about # of (#, #)", ring.semi_axes.mean(), ring.centre)

    conic, x = lesson.output("conic_explorer("), lesson.reads("weight on $x$ to #.")
    assert [conic.set(x=x, xx=xx).text[:4] for xx in (-0.3, 0, 0.3)] == ["Elli", "Para", "Hype"]
    xx = lesson.reads("back to #,")
    assert xx == conic.opening["xx"]
    assert [conic.set(xx=xx, xy=xy).text[:4] for xy in (0.5, 2)] == ["Elli", "Hype"]
    examples = {
        "$1 - x^2 - y^2$ | # |": ("circle", [1, 0, -1, 0, -1, 0]),
        "$1 + x - y^2$ | # |": ("parabola", [1, 1, 0, 0, -1, 0]),
        "$1 - x^2 - y^2 + 3xy$ | # |": ("hyperbola", [1, 0, -1, 0, -1, 3]),
        "The discriminant is #,": ("hyperbola", [1, 0, -1, 0, -1, lesson.reads("+ #xy$?")]),
    }
    for sentence, (kind, theta) in examples.items():
        lesson.says(sentence, theta[5] ** 2 - 4 * theta[2] * theta[4])
        assert describe_conic(theta, conic_features).kind == kind

    tilt = lesson.output("tilt_explorer(")
    lesson.says("It gets # of the # points", numbers("# of #", tilt.text))
    lesson.says("ways to reach #%", numbers("#%", tilt.set(xy=True).text))
    turn = lesson.reads("turn the data by #°")
    assert "100.0%" in tilt.set(xy=False, turn=turn).text
    lesson.says("tilt of #°, and the weights find #°", -turn, lesson.beta)
    for theta in (lesson.theta, -lesson.theta):  # class 1 inside, and outside
        beta = np.degrees(np.arctan2(theta[5], theta[2] - theta[4])) / 2
        assert describe_conic(theta, conic_features).tilt % 90 == approx(beta % 90)
    assert lesson.tilted_run.status == "no finite optimum"

    oval = describe_conic(lesson.oval, map_features)
    sentence = "around (#, #), with semi-axes # and #, tilted by #°"
    lesson.says(sentence, oval.centre, oval.semi_axes, oval.tilt)
    points = lesson.data.points
    rule = np.linalg.lstsq(map_features(points, 2), synthetic.chips_score(points))[0]
    truth = describe_conic(rule, map_features)
    lesson.says("used the centre (#, #) and a tilt of #°", truth.centre, truth.tilt)
    conics, weights = lesson.output("conic_explorer("), lesson.reads("of # do? And one of #?")
    for x in (0, 0.5):
        small, large = (conics.set(x=x, xy=xy).text for xy in weights)
        assert small.startswith("Ellipse") and "tilt 0°" not in small and "Hyperbola" in large
    times = int(lesson.reads("of the ring # times"))
    lesson.says("The sum is # times", times)
    assert conic_descent(np.tile(X, (times, 1)), np.tile(labels, times)).status == "oscillating"
    assert not lesson.unpinned()


def test_09(lesson):
    train, test, result = lesson.train, lesson.test, lesson.result
    for degree in (6, 12):
        optimum = numbers(f"degree +{degree}: [^,]*, #%", lesson.printed)
        lesson.says("high degrees reach #%", optimum)
        lesson.says("both would reach #%", 100 * evaluate(fit(train, degree, 0), train).accuracy)
    lesson.says("one of the # penalised weights", len(fit(train, 6).theta) - 1)
    lesson.says("is # times as large, so its weight can be # times smaller", 2**6, 2**6)
    lesson.says("its penalty # times smaller", (2**6) ** 2)

    explorer = lesson.output("validation_explorer(")
    lesson.says("λ starts at #.", explorer.values["lam"])
    degree, lams = int(lesson.reads("The degree is #,")), log_stops(1e-3, 1000)
    inner, validation = split(train, held_out=1 / 3)
    models = [fit(inner, degree, lam) for lam in lams]
    seen, unseen = ([evaluate(m, part).loss for m in models] for part in (inner, validation))
    assert numbers("Validation.*entropy #", explorer.text) == approx(unseen[-1], abs=1e-3)
    assert (np.diff(seen) > 0).all()
    lesson.says("falls from # to # while", unseen[-1], min(unseen))
    lesson.says("near λ = #. Then it rises to #,", lams[np.argmin(unseen)], unseen[0])

    grid = result.fold_losses
    lesson.says("# degrees × # values of λ × # folds, or # fits", grid.shape, grid.size)
    assert result.simplest == result.best
    lesson.says("and chooses degree #.", lesson.degree)
    lesson.says("report is #%", 100 * lesson.score.accuracy)
    right = lesson.model.predict(test.points) == test.labels
    error = 100 * right.std() / np.sqrt(len(test))
    lesson.says("with only # rows, its standard error is about # percentage", len(test), error)
    lesson.says("the model gets #%", numbers("fresh chips[^(]*.#%", lesson.printed))
    theirs = np.append(lesson.pipeline[-1].intercept_, lesson.pipeline[-1].coef_)
    assert theirs == approx(lesson.model.theta, abs=1e-5)
    lesson.supposes("The training loss is 0.05, and the validation loss is 0.90")
    lesson.supposes("You try 200 settings")
    assert not lesson.unpinned()


def test_09_with_other_rows_the_star_moves_more_than_the_simplest_choice(lesson):
    results = [
        cross_validate(split(lesson.data, seed=seed)[0], range(1, 9), lesson.lams[::2])
        for seed in range(8)
    ]
    stars = sum(result.best.degree == 2 for result in results)
    assert stars < sum(result.simplest.degree == 2 for result in results)


def test_10(lesson):
    lesson.supposes("such as −999")
    lesson.supposes("numbers: 4, 17 and 52")
    lesson.supposes('Route 17 is not "between" routes 4 and 52')
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    drawn = Dataset([*0.2 * circle, *0.6 * circle, [0.9, 0.9]], [1] * 12 + [0] * 12 + [1])
    low, high = (fit(drawn, int(degree)) for degree in lesson.reads("point right: #, #, or both"))
    assert evaluate(low, drawn).accuracy < 1 == evaluate(high, drawn).accuracy
    lesson.says("only degree #,", high.degree)
    lesson.says("at least # rows", lesson.source.least)
    real, numbered, one_hot = lesson.shares.to_numpy().T
    assert list(lesson.shares.index[real > 0]) == [lesson.shares.index[1]] == ["Dream"]
    assert one_hot == approx(real, abs=0.005) and all(abs(numbered - real) > 0.1)
    assert (lesson.birds.dtypes == "object").sum() == lesson.birds.isna().any().sum() == 2
    lesson.says("The gap becomes #,", np.median([10, 20, 90]))
    assert "[20.]" in lesson.printed
    assert not lesson.unpinned()


def test_11(lesson):
    long, short = lesson.reads("`learning_rate` to #, or to #?")
    lesson.says("At # your steps are too long, and at # they are too short", long, short)
    train = split(load_dataset("penguins"))[0]
    X = fit(train, 2, 1).features(train.points)
    runs = [gradient_descent(X, train.labels, 1, rate, 3000) for rate in (1, long, short)]
    assert [run.status for run in runs] == ["converged", "oscillating", "still descending"]
    assert not lesson.unpinned()


def test_the_teaching_guide_quotes_only_figures_that_the_lessons_show():
    guide = (COURSE / "docs/teaching.md").read_text("utf-8")
    for number, said in re.findall(r"(?m)^\| \d+–\d+ \| (\d\d) \|(.*)", guide):
        for figure in re.findall(r"\d+\.\d+%?", said):
            assert figure in str(cells_of(number)), (number, figure)
    playground = lesson_as_written("00").output("playground(")
    for preset, *figures in re.findall(
        r"\| ([\w ]+) \| ([\d.]+)% in training \w+ ([\d.]+)%", guide
    ):
        playground.preset.value = preset
        assert shares(playground) == [float(figure) for figure in figures]
