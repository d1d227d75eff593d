"""A form that takes an upload or a path. Its menus answer the reader's questions."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import pandas as pd

from coursekit.explorers.controls import as_html, row
from coursekit.explorers.screen import Live
from coursekit.tables.files import open_table, read_file
from coursekit.tables.layout import Table
from coursekit.tables.questions import Question
from coursekit.tables.text import ENCODINGS

MINE = "my file"
UNANSWERED = "(work it out)"


class NotChosen(ValueError):
    """A cell needs a form's result, and there is none. The fault is in the form, not the code."""

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return [str(self)]


class Chooser[Result](Live):
    """A choice between some offers and a file. A subclass says what to make of each."""

    def __init__(self, menus: Mapping[str, Any]) -> None:
        self.choice = widgets.ToggleButtons(options=[MINE])
        self.button = widgets.FileUpload()
        self.path = widgets.Text(description="or a path", continuous_update=False)
        self.menus = dict(menus)
        for name in ("decimal", "sheet", "encoding"):
            self.menus[name] = widgets.Dropdown(description=name)
        self.status, self.preview = widgets.HTML(), widgets.HTML()
        self.preview.add_class("jp-RenderedHTMLCommon")
        self.form = row(*self.menus.values())
        super().__init__(
            [row(self.choice, self.button, self.path), self.form, self.status, self.preview]
        )
        self.offers: Mapping[str, Any] = {}
        self._busy = False
        self._uploaded: tuple[str, bytes] | None = None
        self._opened: tuple[object, Table] | None = None
        for control in [self.choice, self.button, self.path, *self.menus.values()]:
            control.observe(self._answer, "value")
        self.path.on_msg(lambda *_: self.refresh())  # Enter on an unchanged path reads it again

    def from_offer(self, offer: Any) -> Result:
        raise NotImplementedError

    def from_table(self, table: Table, decimal: str | None) -> Result:
        raise NotImplementedError

    def offer(self, offers: Mapping[str, Any]) -> None:
        self.offers = offers
        if self.choice.options != (*offers, MINE):
            self.choice.options = (*offers, MINE)
            self.choice.index = 0
        self.refresh()

    @property
    def result(self) -> Result:
        """What the choice gives now. A file is read again, in case it has been corrected."""
        self.refresh()
        if isinstance(self._result, Exception):
            raise NotChosen(str(self._result))
        return self._result

    def _answer(self, change: Any) -> None:
        if self._busy:  # filling a menu changes its value
            return
        if change.owner in (self.button, self.path):
            self._start_a_new_file(change.owner)
        self.refresh()

    def _start_a_new_file(self, source: widgets.Widget) -> None:
        self._busy = True
        self.choice.value = MINE
        if source is self.button:
            [file] = self.button.value
            self._uploaded, self.path.value = (file["name"], bytes(file["content"])), ""
        for menu in self.menus.values():
            menu.options = []
        self._busy = False

    def refresh(self) -> None:
        self._busy, self.preview.value, asked = True, "", None
        if self.choice.value != MINE or self.path.value:
            self.button.value = ()  # or else uploading the same file again would be no change
        try:
            self._result: Result | Exception = self._read()
        except Question as question:
            self._result, asked = self._ask(question), question.argument
        except Exception as error:  # a widget's callback would otherwise fail in silence
            self._result = error
        finally:
            self._busy = False
        for name, menu in self.menus.items():
            menu.layout.border_left = f"3px solid {'orange' if name == asked else 'transparent'}"
            menu.layout.display = None if len(menu.options) > 1 else "none"
        self.form.layout.display = None if self.choice.value == MINE else "none"
        self.status.value = as_html(str(self._result))

    def refresh_if(self, offer: str) -> None:
        """Call this when that offer has changed."""
        if self.choice.value == offer:
            self.refresh()

    def _ask(self, question: Question) -> Exception:
        name = question.argument
        if name not in self.menus:
            return ValueError(question.cause)
        if len(self.menus[name].options) < 2:
            self.fill(name, {str(choice): choice for choice in question.choices})
        several = isinstance(self.menus[name], widgets.SelectMultiple)
        hint = ", with Ctrl or ⌘ to choose several" if several else ""
        return ValueError(f"{question.cause} Use the {name} menu{hint}.")

    def _read(self) -> Result:
        if self.choice.value != MINE:
            return self.from_offer(self.offers[self.choice.value])
        table = self._open()
        self.show(
            pd.DataFrame([one.cells(slice(4)) for one in table.columns]).T,
            [one.name for one in table.columns],
        )
        return self.from_table(table, self.fill("decimal", {"point: 1.5": ".", "comma: 1,5": ","}))

    def _open(self) -> Table:
        wanted = *self._file(), self.fill("encoding"), self.fill("sheet")
        if self._opened is None or self._opened[0] != wanted:  # a menu need not wait for this
            self._opened = wanted, open_table(*wanted)
        table = self._opened[1]
        self.fill("encoding", {} if table.sheets else {name: name for name in ENCODINGS})
        if not self.menus["sheet"].options:
            self.fill("sheet", {sheet: sheet for sheet in table.sheets})
        return table

    def _file(self) -> tuple[str, bytes]:
        if path := self.path.value.strip(" \"'"):  # Windows copies a path with quotes
            return read_file(path)
        if self._uploaded:
            return self._uploaded
        raise ValueError("No file has been chosen yet. Press Upload, or type a path.")

    def fill(
        self, name: str, options: Mapping[str, object] | None = None, first: str = UNANSWERED
    ) -> Any:
        """The menu's choice, or None. New options clear it."""
        menu = self.menus[name]
        if options is not None and menu.options != ((first, ...), *options.items()):
            menu.options = (first, ...), *options.items()
            menu.index = () if isinstance(menu, widgets.SelectMultiple) else 0
        return None if menu.value is ... else menu.value

    def show(self, rows: pd.DataFrame, names: Sequence[str] | None = None) -> None:
        top = rows.head(4).set_axis(names or rows.columns, axis=1)
        self.preview.value = top.to_html(index=False, na_rep="", border=0, max_cols=10)  # escaped
