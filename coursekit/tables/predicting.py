"""A form that predicts the rows of a file, and saves the results beside its other columns."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import ipywidgets as widgets
import pandas as pd

from coursekit.explorers.controls import as_html, button, row
from coursekit.saving import write_csv
from coursekit.tables.chooser import Chooser
from coursekit.tables.files import open_table, read_file
from coursekit.tables.frames import distinct_names, frame_like
from coursekit.tables.layout import Table
from coursekit.tables.questions import counted

Predict = Callable[[pd.DataFrame], pd.DataFrame]


class Predictions(NamedTuple):
    file: str
    rows: pd.DataFrame  # the file's own cells, as they were written, and then the results
    about: str

    def __str__(self) -> str:
        return self.about


class Predictor(Chooser[Predictions]):
    predict: Predict
    like: pd.DataFrame

    def __init__(self) -> None:
        super().__init__({})
        self.saved = widgets.HTML()
        self.children = [*self.children, row(button("Save predictions", self.save), self.saved)]

    def refresh(self) -> None:
        self.saved.value = ""
        super().refresh()

    def from_offer(self, offer: Path) -> Predictions:
        return self.from_table(open_table(*read_file(offer), None, None), None)

    def from_table(self, table: Table, decimal: str | None) -> Predictions:
        features = frame_like(table, self.like, decimal)
        results = self.predict(features).reset_index(drop=True)
        cells = pd.DataFrame({n: column.cells() for n, column in enumerate(table.columns)})
        names = distinct_names([*(column.name for column in table.columns), *map(str, results)])
        rows = pd.concat([cells, results], axis=1).set_axis(names, axis=1)
        self.show(rows)
        lines = [f"Predicted {counted(len(rows), 'row')} of {table.source}.", table.account()]
        return Predictions(table.file, rows, "\n".join(lines + surprises(features, self.like)))

    def save(self) -> None:
        try:
            file, rows, _ = self.result
            target = Path("results", f"{Path(file).stem}-predictions.csv")
            path = write_csv(target, rows.columns, rows.itertuples(index=False))
        except (OSError, ValueError) as error:
            self.saved.value = as_html(f"Not saved. {error}")
        else:
            self.saved.value = as_html(f"Saved as {path}.")


def surprises(new: pd.DataFrame, known: pd.DataFrame) -> list[str]:
    """A sentence for each column that has gaps, or words or numbers unlike those of `known`."""
    lines = []
    for name, values in new.items():
        if gaps := int(values.isna().sum()):
            lines.append(f"{name} has {counted(gaps, 'gap')}.")
        find = _numbers_out_of_range if values.dtype.kind == "f" else _unseen_words
        if found := find(values.dropna(), known[name]):
            lines.append(f"{name} has {found}.")
    return lines


def _unseen_words(words: pd.Series, known: pd.Series) -> str:
    unseen = words[~words.isin(known)]
    if unseen.empty:
        return ""
    example = unseen.iloc[0][:30]
    return f"{counted(len(unseen), 'word')} that training did not see, such as {example!r}"


def _numbers_out_of_range(numbers: pd.Series, known: pd.Series) -> str:
    low, high = known.min(), known.max()
    outside = numbers[(numbers < low) | (numbers > high)]
    if outside.empty:
        return ""
    farthest = outside.iloc[(outside - outside.clip(low, high)).abs().argmax()]
    return (
        f"{counted(len(outside), 'number')} outside the training range of "
        f"{low:,.10g} to {high:,.10g}, as far as {farthest:,.10g}"
    )


def predictor(
    predict: Predict,
    like: pd.DataFrame,
    resume: object = None,
    offers: Mapping[str, Path] | None = None,
) -> Predictor:
    """Choose a file that has the columns of `like`. `predict` gives a row of results for each row.

    Given an earlier predictor as `resume`, it keeps that one's file.
    """
    form = resume if isinstance(resume, Predictor) else Predictor()
    form.predict, form.like = predict, like
    form.offer(offers or {})
    return form
