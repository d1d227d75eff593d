"""The checker's answer, in words and symbols that need no colour."""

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
    diagnosis: str
    evidence: str = ""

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

    def _ipython_display_(self) -> None:
        """As a cell's last expression, do not appear a second time."""
        from coursekit.checker.notebook import NOTEBOOK  # here, for it needs IPython

        NOTEBOOK.show_unless_just_shown(self)


def endless(name: str, seconds: float) -> Feedback:
    """For an answer that its host had to stop."""
    why = f"It does not finish in {seconds:g} seconds. Can every loop reach its end?"
    return Feedback(name, "Not yet", why)
