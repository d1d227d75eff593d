"""The checker's answer, in words and symbols that need no colour."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal

from IPython.core.getipython import get_ipython
from IPython.display import display

Status = Literal["Correct", "Not attempted", "Fragile", "Not yet"]

_LOOKS = {
    "Correct": ("✓", "#009E73"),
    "Not attempted": ("○", "#888"),
    "Fragile": ("△", "#E69F00"),
    "Not yet": ("✗", "#D55E00"),
}


@dataclass(repr=False)
class Feedback:
    name: str
    status: Status
    diagnosis: str
    evidence: str = ""
    _shown_in_cell: int | None = field(default=None, init=False)

    @property
    def passed(self) -> bool:
        return self.status == "Correct"

    @property
    def message(self) -> str:
        return f"{self.status}: {self.name}. {self.diagnosis}\n{self.evidence}".strip()

    def __repr__(self) -> str:
        return self.message

    def html(self) -> str:
        symbol, colour = _LOOKS[self.status]
        sentences, _, line = self.diagnosis.partition("\n")
        evidence = "".join(f"<pre>{escape(text)}</pre>" for text in (line, self.evidence) if text)
        return (
            f'<div style="border-left:4px solid {colour};padding:2px 10px">'
            f"<b>{symbol} {self.status}: {escape(self.name)}.</b> "
            f"{escape(sentences)}{evidence}</div>"
        )

    def show(self) -> None:
        shell = get_ipython()
        if shell is None:
            print(self.message)
            return
        display({"text/html": self.html(), "text/plain": self.message}, raw=True)
        self._shown_in_cell = shell.execution_count

    def _ipython_display_(self) -> None:
        """As a cell's last expression, do not appear a second time."""
        if self._shown_in_cell != getattr(get_ipython(), "execution_count", -1):
            self.show()
