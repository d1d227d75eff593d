"""The checker's answer, in words and symbols that need no colour."""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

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
    diagnosis: str  # at most two short sentences, with code between backticks
    evidence: str = ""  # a small case in which the fault can be seen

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
        sentences = re.sub(r"`(.+?)`", r"<code>\1</code>", escape(self.diagnosis))
        evidence = f"<pre>{escape(self.evidence)}</pre>" if self.evidence else ""
        return (
            f'<div style="border-left:4px solid {colour};padding:2px 10px">'
            f"<b>{symbol} {self.status}: {escape(self.name)}.</b> {sentences}{evidence}</div>"
        )

    def _ipython_display_(self) -> None:
        """As a cell's last expression, do not appear a second time."""
        from coursekit.checker.notebook import NOTEBOOK  # here, for it needs IPython

        NOTEBOOK.show_unless_just_shown(self)


def endless(name: str, seconds: float, evidence: str = "") -> Feedback:
    """For an answer that its host had to stop."""
    why = f"It does not finish in {seconds:g} seconds. Can every loop reach its end?"
    return Feedback(name, "Not yet", why, evidence)
