"""A figure that shows itself in a notebook, with alternative text, and leaves pyplot alone."""

from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from helpers.plots.style import add_legend, quiet_fonts


class Picture:
    """Draw on `.figure`, then leave the picture as the last expression of a cell."""

    def __init__(self, alt: str, size: tuple[float, float] = (6.0, 4.4)) -> None:
        self.alt = alt
        self.figure = Figure(size, layout="constrained")

    def render(self, kind: str = "png", dpi: int = 150) -> bytes:
        if not self.figure.legends:
            add_legend(self.figure)
        stream = BytesIO()
        with quiet_fonts():
            self.figure.savefig(stream, format=kind, dpi=dpi)
        return stream.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return still(self.render(), self.alt, width=round(100 * self.figure.get_figwidth()))


def still(png: bytes, alt: str, width: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture and its description, in the form that notebooks store."""
    return {"image/png": png, "text/plain": alt}, {"image/png": {"alt": alt, "width": width}}
