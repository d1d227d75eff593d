"""A figure that shows itself in a notebook, with alternative text, and leaves pyplot alone."""

from io import BytesIO
from typing import Any
from warnings import filterwarnings

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from coursekit.lettering import add_legend

# A letter that no font has shows as a box. That needs no warning as well.
filterwarnings("ignore", "Glyph .* missing", module="coursekit")


class KeyedFigure(Figure):
    """A figure that has its legend however it is shown or saved."""

    def draw(self, renderer: RendererBase) -> None:
        for part in self.subfigs or [self]:  # type: ignore[list-item]
            add_legend(part)
        super().draw(renderer)


class Picture:
    """Draw on `.figure`, then leave the picture as the last expression of a cell."""

    def __init__(self, alt: str, size: tuple[float, float] = (6.0, 4.4)) -> None:
        self.alt = alt
        self.figure = KeyedFigure(size, layout="constrained")

    def render(self, kind: str = "png", dpi: int = 200) -> bytes:
        stream = BytesIO()
        self.figure.savefig(stream, format=kind, dpi=dpi)
        return stream.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        about = {"alt": self.alt, "width": round(100 * self.figure.get_figwidth())}
        return {"image/png": self.render(), "text/plain": self.alt}, {"image/png": about}
