"""Write results to new files. Nothing here replaces a file that exists."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from itertools import count
from pathlib import Path

from numpy.typing import ArrayLike

from coursekit.picture import Picture
from helpers.classifier import Classifier
from helpers.datasets import Dataset, as_dataset
from helpers.inputs import as_kind, as_points


def save_figure(picture: Picture, path: str | Path) -> Path:
    """Save as .png, .pdf or .svg, and return the path used."""
    as_kind(picture, Picture, "picture", "a plot_ function")
    path = Path(path) if Path(path).suffix else Path(f"{path}.png")
    return _write_new(path, picture.render(path.suffix[1:].lower(), dpi=200))


def save_points(dataset: Dataset, path: str | Path) -> Path:
    """Save a CSV file that `read_table` reads back, and return the path used."""
    rows = zip(*as_dataset(dataset).points.T.tolist(), dataset.labels.tolist(), strict=True)
    return _write_csv(path, [*dataset.feature_names, "label"], rows)


def save_predictions(
    model: Classifier, dataset: Dataset, points: ArrayLike, path: str | Path, threshold: float = 0.5
) -> Path:
    """Save each point's probability and class, under the names in `dataset`."""
    as_kind(model, Classifier, "model", "fit")
    points = as_points(points, len(as_dataset(dataset).feature_names))
    names = [_as_text(name) for name in dataset.class_names]
    classes = [names[label] for label in model.predict(points, threshold)]
    rows = zip(*points.T.tolist(), model.probability(points).tolist(), classes, strict=True)
    header = [*dataset.feature_names, f"probability of {dataset.class_names[1]}", "predicted"]
    return _write_csv(path, header, rows)


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula."""
    return "'" + name if re.match(r"\s*(?![-+][\d.]+$)[-+=@]|[\t\r]", name) else name


def _write_csv(path: str | Path, header: list[str], rows: Iterable[Iterable[object]]) -> Path:
    path = Path(path) if Path(path).suffix else Path(f"{path}.csv")
    if path.suffix.lower() not in (".csv", ".txt"):
        raise ValueError(f"Tables are saved as CSV. End the name with .csv, not {path.suffix}.")
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, header))
    writer.writerows(rows)
    return _write_new(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def _write_new(path: Path, content: bytes) -> Path:
    """Write to `path` or, if that is taken, to name-2, name-3, and so on."""
    path = path.expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers, target = count(2), path
    while True:
        try:
            with target.open("xb") as file:
                file.write(content)
            return target
        except FileExistsError:
            target = path.with_stem(f"{path.stem}-{next(numbers)}")
