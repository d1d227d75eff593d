"""Right answers in other styles than the worked solutions': loops, np.dot, named steps."""

import numpy as np

from helpers.features import map_features
from helpers.model import gradient, sigmoid


def my_load_points(path):
    rows = [line.split(",") for line in path.read_text().splitlines()]
    points = np.array([[float(row[0]), float(row[1])] for row in rows])
    labels = np.array([float(row[2]) for row in rows])
    return points, labels


def my_to_zero_one(labels):
    low = np.min(labels)
    return (labels - low) / (np.max(labels) - low)


def my_accuracy(predicted, labels):
    right = 0
    for i in range(len(labels)):
        if predicted[i] == labels[i]:
            right += 1
    return right / len(labels)


def my_line_scores(theta, points):
    X = np.column_stack([np.ones(len(points)), points])
    return np.dot(X, theta)


def my_count_columns(degree):
    return (degree + 1) * (degree + 2) // 2


def my_map_features(points, degree):
    columns = [np.ones(points.shape[0])]
    for i in range(1, degree + 1):
        for j in range(i + 1):
            columns.append(np.power(points[:, 0], i - j) * np.power(points[:, 1], j))
    return np.array(columns).T


def my_sigmoid(z):
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def my_loss(theta, X, y, lam):
    m = X.shape[0]
    z = np.dot(X, theta)
    cost = np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))
    regulariser = lam / (2 * m) * np.dot(theta[1:], theta[1:])
    return cost + regulariser


def my_gradient(theta, X, y, lam):
    m, n = X.shape
    h = sigmoid(np.dot(X, theta))
    grad = np.zeros(n)
    for j in range(n):
        grad[j] = np.sum((h - y) * X[:, j]) / m
        if j >= 1:
            grad[j] += lam / m * theta[j]
    return grad


def my_numerical_gradient(f, theta):
    slopes = np.zeros(len(theta))
    for j in range(len(theta)):
        up = theta.copy()
        down = theta.copy()
        up[j] += 1e-5
        down[j] -= 1e-5
        slopes[j] = (f(up) - f(down)) / (2 * 1e-5)
    return slopes


def my_gradient_descent(X, y, lam, learning_rate, steps):
    path = [np.zeros(len(X[0]))]
    for step in range(steps):
        slope = gradient(path[step], X, y, lam)
        path.append(path[step] - slope * learning_rate)
    return path[-1]


def my_standardise(train, points):
    mu = np.sum(train, axis=0) / len(train)
    sigma = np.sqrt(np.mean((train - mu) ** 2, axis=0))
    return (points - mu) / sigma


def my_boundary_grid(theta, degree, xs, ys):
    scores = np.zeros((len(ys), len(xs)))
    for i in range(len(ys)):
        row = np.column_stack([xs, np.full(len(xs), ys[i])])
        scores[i] = map_features(row, degree) @ theta
    return scores


def my_predict(theta, X, threshold):
    h = 1 / (1 + np.exp(-X.dot(theta)))
    return np.where(h < threshold, 0, 1)


def my_conic_features(points, xy):
    x, y = points[:, 0], points[:, 1]
    X = np.column_stack([x**0, x, x * x, y, y * y, x * y])
    return X if xy else X[:, :5]


def my_conic_centre(theta):
    linear, square = theta[1::2], theta[2::2]
    return -0.5 * linear / square


def my_split_rows(labels, share, seed):
    order = np.random.default_rng(seed).permutation(len(labels))
    is_held = np.zeros(len(labels), dtype=bool)
    for label in range(2):
        members = order[labels[order] == label]
        is_held[members[: round(len(members) * share)]] = True
    return np.flatnonzero(~is_held), np.flatnonzero(is_held)


def my_validation_loss(theta, X, y, lam):
    margins = (2 * y - 1) * (X @ theta)
    return np.sum(np.logaddexp(0, -margins)) / len(y)


def my_c_from_lam(lam):
    return lam**-1


def my_apply_odds_ratio(h, ratio):
    yes = h * ratio
    no = 1 - h
    return yes / (yes + no)


def my_precision_recall(truth, alarm):
    hits = np.sum((truth == 1) & (alarm == 1))
    false_alarms = np.sum(alarm) - hits
    misses = np.sum(truth) - hits
    return hits / (hits + false_alarms), hits / (hits + misses)


def my_best_threshold(false_alarm_cost, miss_cost):
    odds = false_alarm_cost / miss_cost
    return odds / (1 + odds)


def my_one_hot(codes, count):
    columns = [codes == k for k in range(count)]
    return np.column_stack(columns).astype(float)


def my_softmax(Z):
    rows = []
    for scores in Z:
        powers = np.exp(scores - np.max(scores))
        rows.append(powers / np.sum(powers))
    return np.array(rows)


def my_softmax_gradient(Theta, X, Y, lam):
    m = X.shape[0]
    powers = np.exp(X @ Theta)
    errors = powers / powers.sum(axis=1, keepdims=True) - Y
    weights = Theta.copy()
    weights[0] = 0
    return X.T @ errors / m + lam / m * weights


def my_one_pass(theta, X, y, lam, learning_rate, size):
    m = len(y)
    for batch in range(int(np.ceil(m / size))):
        rows = np.arange(m)[batch * size : (batch + 1) * size]
        slope = gradient(theta, X[rows], y[rows], lam * len(rows) / m)
        theta = theta - learning_rate * slope
    return theta


def my_momentum(theta, X, y, lam, learning_rate, beta, steps):
    theta = theta.copy()
    total = np.zeros(len(theta))
    for _ in range(steps):
        total = gradient(theta, X, y, lam) + beta * total
        theta -= learning_rate * total
    return theta


def my_newton_step(theta, X, y, lam):
    inverse = np.linalg.inv(hessian(theta, X, lam))  # noqa: F821 (lesson 14 defines it)
    step = inverse @ gradient(theta, X, y, lam)
    return theta - step
