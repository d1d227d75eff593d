"""A notice for the reader: under its cell, and along the foot of that notebook, slide or page."""

import json
from html import escape

from IPython.display import display

_LOOK = "background: #fff3cd; color: #222; padding: 2px 10px; border-left: 4px solid #e69f00"
_HOLDER = ":is(.jp-NotebookPanel, #top-of-page):has(.notice)"  # in Jupyter, or on the website
_AT_THE_FOOT = "position: fixed; left: 0; bottom: 0; z-index: 9999; font: 15px system-ui"


class _Notice(str):
    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        words = json.dumps(self, ensure_ascii=False).replace("<", r"\3c ")
        rule = f"{_HOLDER}::after {{ content: {words}; {_LOOK}; {_AT_THE_FOOT} }}"
        style = f"<style>@media screen {{ {rule} }}</style>"
        return f'{style}<p class="notice" style="{_LOOK}">{escape(self)}</p>'


def show_notice(text: str) -> None:
    display(_Notice(text))
