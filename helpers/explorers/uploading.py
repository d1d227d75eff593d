"""Choose data: something on offer, an upload or a path. Menus answer the reader's questions."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
import pandas as pd

from coursekit.explorers.controls import as_html, row
from coursekit.explorers.screen import Live
from helpers.datasets import Dataset
from helpers.tables.cells import Question
from helpers.tables.columns import choose_columns, read_classes, to_dataset
from helpers.tables.files import ENCODINGS, open_table, read_file

Offers = Mapping[str, Dataset | Callable[[], Dataset]]
MINE = "my file"


class Uploader(Live):
    def __init__(self, offers: Offers) -> None:
        self.offers, self._busy = offers, False
        self.choice = widgets.ToggleButtons(options=[*offers, MINE])
        self.button = widgets.FileUpload()
        self.path = widgets.Text(description="or a path", continuous_update=False)
        names = ["label", "positive", "decimal", "sheet", "encoding"]
        self.menus = {"features": widgets.SelectMultiple(description="features", rows=7)}
        self.menus |= {name: widgets.Dropdown(description=name) for name in names}
        self.status, self.preview = widgets.HTML(), widgets.HTML()
        self.preview.add_class("jp-RenderedHTMLCommon")
        self.form = row(self.menus["features"], row(*(self.menus[name] for name in names)))
        self.form.layout.flex_flow, self.menus["features"].layout.flex = "row", "none"
        sources = row(self.choice, self.button, self.path)
        super().__init__([sources, self.form, self.status, self.preview])
        for control in [self.choice, self.button, self.path, *self.menus.values()]:
            control.observe(lambda change: self.refresh(change.owner), "value")

    @property
    def dataset(self) -> Dataset:
        if self.choice.value != MINE:
            return offer() if callable(offer := self.offers[self.choice.value]) else offer
        if isinstance(self._result, str):
            raise ValueError(self._result)
        return self._result

    def refresh(self, changed: object = None) -> None:
        if self._busy:  # filling a menu changes its value
            return
        self._busy, asked, self.preview.value = True, None, ""
        try:
            self._result: Dataset | str = self._read(changed)
        except Question as question:
            asked = question.argument
            hint = ", with Ctrl or ⌘ to choose several" if asked == "features" else ""
            self._result = f"{question.cause} Use the {asked} menu{hint}."
            if not self.menus[asked].options:
                self._fill(asked, {str(choice): choice for choice in question.choices})
        except Exception as error:  # a widget's callback would otherwise fail in silence
            self._result = str(error)
        finally:
            self._busy = False
        for name, menu in self.menus.items():
            menu.layout.border_left = f"3px solid {'orange' if name == asked else 'transparent'}"
            menu.layout.display = None if len(menu.options) > 1 else "none"
        mine = self.choice.value == MINE
        self.form.layout.display = self.preview.layout.display = None if mine else "none"
        self.status.value = as_html(str(self._result) if mine else f"Chosen: {self.choice.value}.")

    def _read(self, changed: object) -> Dataset:
        if changed in (self.button, self.path):
            self.choice.value = MINE
            self.path.value = "" if changed is self.button else self.path.value
            for menu in self.menus.values():
                menu.options = []
        if path := self.path.value.strip(" \"'"):  # Windows copies a path with quotes
            name, content = read_file(path)
        elif self.button.value:
            name, content = self.button.value[0]["name"], bytes(self.button.value[0]["content"])
        else:
            raise ValueError("No file has been chosen yet.")
        decimal = self._fill("decimal", {"point: 1.5": ".", "comma: 1,5": ","})
        encoding = self._fill("encoding", {name: name for name in ENCODINGS})
        table = open_table(name, content, decimal, encoding, self._fill("sheet"))
        if table.sheets:
            self._fill("encoding", {})
        if not self.menus["sheet"].options:
            self._fill("sheet", {sheet: sheet for sheet in table.sheets})
        self._show(table.cells.head(4).set_axis(table.names, axis=1))
        columns = {f"{c}: {name}": c for c, name in enumerate(table.names)}
        features, label = self._fill("features", columns), self._fill("label", columns)
        features = "all" if ... in features else features or None
        target = choose_columns(table, features, None, None)[1] if label is None else label
        classes = read_classes(table.cells[target])[1][:200]
        positive = self._fill("positive", {name: name for name in classes})
        data = to_dataset(table, features, target, positive, decimal)
        top = [[*data.points[n], data.class_names[y]] for n, y in enumerate(data.labels[:4])]
        self._show(pd.DataFrame(top, columns=[*data.feature_names, table.names[target]]))
        return data

    def _fill(self, name: str, options: Mapping[str, object] | None = None) -> Any:
        """The menu's choice, or None. New options clear it."""
        menu, first = self.menus[name], "(all numeric)" if name == "features" else "(work it out)"
        if options is not None and menu.options != (new := ((first, ...), *options.items())):
            menu.options, menu.index = new, () if name == "features" else 0
        return None if menu.value is ... else menu.value

    def _show(self, rows: pd.DataFrame) -> None:
        self.preview.value = rows.to_html(index=False, na_rep="", border=0, max_cols=10)  # escaped


def uploader(resume: object = None, offers: Offers | None = None) -> Uploader:
    """A choice between `offers` and a file. Given an earlier one, it keeps its file and choices."""
    form = resume if isinstance(resume, Uploader) else Uploader(offers or {})
    form.offers = offers or {}
    if form.choice.options != (options := (*form.offers, MINE)):
        form.choice.options = options
    form.refresh()
    return form
