"""Save pictures, points and predictions. A name that is taken gets a number."""

from pathlib import Path

from numpy.typing import ArrayLike

from coursekit.picture import Picture
from coursekit.saving import write_csv, write_new
from helpers.classifier import Classifier
from helpers.datasets import Dataset, as_dataset
from helpers.inputs import as_kind


def save_figure(picture: Picture, path: str | Path) -> Path:
    """Save as .png, .pdf or .svg, and return the path used."""
    as_kind(picture, Picture, "picture", "a plot_ function")
    path = Path(path) if Path(path).suffix else Path(f"{path}.png")
    return write_new(path, picture.render(path.suffix[1:].lower(), dpi=200))


def save_points(dataset: Dataset, path: str | Path) -> Path:
    """Save a CSV file that `read_table` reads back, and return the path used."""
    rows = zip(*as_dataset(dataset).points.T.tolist(), dataset.labels.tolist(), strict=True)
    return write_csv(path, [*dataset.feature_names, "label"], rows)


def save_predictions(
    model: Classifier, dataset: Dataset, points: ArrayLike, path: str | Path, threshold: float = 0.5
) -> Path:
    """Save each point's probability and class, under the names in `dataset`."""
    dataset = as_kind(model, Classifier, "model", "fit").aligned(dataset)
    points = model.scaling.in_order(points)
    classes = [dataset.class_names[label] for label in model.predict(points, threshold)]
    rows = zip(*points.T.tolist(), model.probability(points).tolist(), classes, strict=True)
    header = [*dataset.feature_names, f"probability of {dataset.class_names[1]}", "predicted"]
    return write_csv(path, header, rows)
