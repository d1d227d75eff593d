"""The still pictures of lessons 01 to 08."""

from collections.abc import Callable, Mapping

import numpy as np

from coursekit.lettering import label_axes, write
from coursekit.picture import Picture
from helpers.classifier import Classifier
from helpers.datasets import Dataset
from helpers.features import powers, term_names
from helpers.inputs import Matrix, Vector, as_kind
from helpers.plots.plane import Plane, Surface, draw_strips, need_two_features, pointwise, surface
from helpers.plots.style import GREEN, GREY, INK, PURPLE
from helpers.solvers.verdicts import Run

LINE_STYLES = [{"color": GREEN}, {"color": PURPLE, "ls": "-."}, {"color": GREY, "ls": ":"}]


def plane_row(
    alt: str, datasets: Mapping[str, Dataset], held_out: Dataset | None = None, empty: bool = False
) -> tuple[Picture, list[Plane]]:
    """One titled plane for each data set, side by side."""
    picture = Picture(alt, {1: (6.4, 4.4), 2: (8.8, 4.0)}.get(len(datasets), (9.4, 3.2)))
    planes = []
    for number, (title, dataset) in enumerate(datasets.items(), 1):
        ax = picture.figure.add_subplot(1, len(datasets), number)
        planes.append(Plane(ax, dataset, held_out, empty))
        if title:
            write(ax.title, title, width=26 if len(datasets) > 2 else 40)
    return picture, planes


def plot_points(dataset: Dataset, truth: Callable[[Matrix], Vector] | None = None) -> Picture:
    """The points by class. `truth`, a function from points to scores, adds its boundary."""
    picture, [plane] = plane_row("", {"": dataset})
    alt = "Scatter plot of {} against {}, with {} as blue triangles and {} as orange circles."
    picture.alt = alt.format(*dataset.feature_names[::-1], *dataset.class_names)
    if truth:
        plane.add_curve(pointwise(truth), label="true boundary")
    return picture


def plot_boundary(
    dataset: Dataset, theta: Vector, features: int | Callable[[Matrix], Matrix]
) -> Picture:
    """The probability map and boundary of θ. `features` is a degree, or a feature map."""
    return _probability_picture(dataset, surface(theta, features))


def plot_model(model: Classifier, dataset: Dataset, held_out: Dataset | None = None) -> Picture:
    """The probability map and boundary of a fitted classifier, in the data's own units."""
    dataset = as_kind(model, Classifier, "model", "fit").aligned(dataset)
    held_out = model.aligned(held_out) if held_out else None
    scores = surface(model.theta, model.degree, model.scaling)
    return _probability_picture(dataset, scores, held_out)


def _probability_picture(data: Dataset, scores: Surface, held: Dataset | None = None) -> Picture:
    alt = f"The points over a map of the probability of {data.class_names[1]}, with its boundary."
    picture, [plane] = plane_row(alt, {"": data}, held)
    plane.show(scores)
    plane.add_colour_bar(data.class_names[1])
    return picture


def plot_boundaries(dataset: Dataset, surfaces: Mapping[str, Surface]) -> Picture:
    """Several titled boundaries over the same points."""
    alt = f"The same points under {len(surfaces)} boundaries: {'; '.join(surfaces)}."
    picture, planes = plane_row(alt, dict.fromkeys(surfaces, dataset))
    for plane, scores in zip(planes, surfaces.values(), strict=True):
        plane.show(scores)
    return picture


def plot_curves(x: Vector, curves: Mapping[str, Vector], across: str, up: str) -> Picture:
    """Up to three named curves over the same x."""
    picture = Picture(f"Graph of {up} against {across}: {'; '.join(curves)}.", (6.8, 3.4))
    ax = label_axes(picture.figure.add_subplot(), across, up)
    for (name, heights), style in zip(curves.items(), LINE_STYLES[: len(curves)], strict=True):
        ax.plot(x[: len(heights)], heights, lw=2.2, label=name, **style)  # type: ignore[arg-type]
    ax.grid(color="#e6e6e6")
    return picture


def plot_loss_curve(runs: Run | Mapping[str, Run], optimum: bool = False) -> Picture:
    """The loss after each step, of one run or of a few named ones."""
    if not isinstance(runs, Mapping):
        runs = {"gradient descent": as_kind(runs, Run, "runs", "gradient_descent or model.run")}
    steps = np.arange(max(run.steps for run in runs.values()) + 1.0)
    picture = plot_curves(steps, {name: run.losses for name, run in runs.items()}, "step", "loss J")
    best = next(iter(runs.values())).optimum
    if optimum and best and best.converged:
        picture.figure.axes[0].axhline(best.losses[-1], color=INK, ls="--", label="optimum")
    return picture


def plot_each_feature(dataset: Dataset) -> Picture:
    """Each feature alone, with one row of points for each class."""
    picture = Picture("Each feature on its own axis, with one row of points per class.", (8.0, 2.4))
    need_two_features(dataset)
    axes = picture.figure.subplots(1, 2, sharey=True)
    for ax, name, values in zip(axes, dataset.feature_names, dataset.points.T, strict=True):
        draw_strips(label_axes(ax, name, ""), values, dataset)
    return picture


def plot_terms(degree: int) -> Picture:
    """Each monomial's value over the square from −1 to 1."""
    alt = (
        f"One tile per monomial up to degree {degree}: green where positive, purple where negative."
    )
    count = len(powers(degree))
    picture = Picture(alt, (8.8, 1.8))
    for column, ax in enumerate(picture.figure.subplots(1, count)):
        edge = np.linspace(-1, 1, 80)
        values = surface(np.eye(count)[column], degree)(edge, edge)
        ax.imshow(values, cmap="PRGn", vmin=-1.2, vmax=1.2, origin="lower")
        ax.set(xticks=[], yticks=[])
        ax.set_title(term_names(degree)[column], fontsize=15)
    return picture
