"""Choose labelled data, or new rows to predict: something on offer, an upload or a path."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from coursekit.explorers.controls import row
from coursekit.tables import open_table, read_file
from coursekit.tables.chooser import Chooser, NotChosen
from coursekit.tables.layout import Table
from coursekit.tables.predicting import predictor as predictor
from coursekit.tables.predicting import surprises as surprises
from helpers.datasets import Dataset
from helpers.tables.choosing import choose_label, listed_features
from helpers.tables.classes import read_classes
from helpers.tables.examples import Choices, Examples, choose_examples

Offer = Dataset | Callable[[], Dataset] | tuple[Path, str, str]  # or a file, label and positive


class Uploader(Chooser[Examples]):
    words = False
    least = 0

    def __init__(self) -> None:
        menus = {"features": widgets.SelectMultiple(description="features", rows=7)}
        for name in ("label", "positive", "footer", "repeats"):
            menus[name] = widgets.Dropdown(description=name)
        super().__init__(menus)
        features, *others = self.menus.values()
        self.form.children = features, row(*others)
        self.form.layout.flex_flow, features.layout.flex = "row", "none"

    @property
    def examples(self) -> Examples:
        try:
            return self.result
        except NotChosen as error:
            raise NotChosen(f"Go back to the form in which you choose the data. {error}") from None

    @property
    def dataset(self) -> Dataset:
        return self.examples.dataset

    def from_offer(self, offer: Offer) -> Examples:
        if isinstance(offer, tuple):
            path, label, positive = offer
            table = open_table(*read_file(path), None, None)
            return self._accept(choose_examples(table, Choices("all", label, positive), self.words))
        data = offer() if callable(offer) else offer
        return self._accept(Examples.from_dataset(data, self.choice.value))

    def from_table(self, table: Table, decimal: str | None) -> Examples:
        columns = {f"{column.position}: {column.name}": column.position for column in table.columns}
        picked = self.fill("features", columns, "(all usable)" if self.words else "(all numeric)")
        features: Any = "all" if ... in picked else picked or None
        label = choose_label(
            table, self.fill("label", columns), listed_features(table, features), None
        )
        positive = self.fill("positive", {name: name for name in read_classes(label).names[:200]})
        answers = positive, decimal, self.fill("footer"), self.fill("repeats")
        return self._accept(
            choose_examples(table, Choices(features, label.position, *answers), self.words)
        )

    def _accept(self, examples: Examples) -> Examples:
        sizes = np.bincount(examples.labels, minlength=2)
        if sizes.min() < self.least:
            small = examples.class_names[sizes.argmin()]
            raise ValueError(
                f"Each class needs {self.least} rows, but {small!r} has {sizes.min()}."
            )
        top = examples.features.head(4).copy()
        classes = np.take(examples.class_names, examples.labels[:4])
        top.insert(top.shape[1], "class", classes, allow_duplicates=True)
        self.show(top)
        return examples


def uploader(
    resume: object = None,
    offers: Mapping[str, Offer] | None = None,
    words: bool = False,
    least: int = 0,
) -> Uploader:
    """A choice between `offers` and a file. Given an earlier one, it keeps its file and choices.

    With `words`, features may hold words and gaps. Each class must have `least` rows.
    """
    form = resume if isinstance(resume, Uploader) else Uploader()
    form.words, form.least = words, least
    form.offer(offers or {})
    return form
