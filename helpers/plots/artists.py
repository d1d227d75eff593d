"""Quick stand-ins for matplotlib's two slowest artists: images and text."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Transform

from helpers.inputs import Matrix, Vector
from helpers.model import sigmoid
from helpers.plots.style import INK

Surface = Callable[[Vector, Vector], Matrix]  # (xs, ys) -> scores, with one row for each y

PROBABILITY_COLOURS = LinearSegmentedColormap.from_list("classes", ["#9cc9e8", "white", "#f7bd90"])
_PALETTE = PROBABILITY_COLOURS(sigmoid(np.arange(-256, 256) / 32), bytes=True).view(np.uint32)[:, 0]


class ProbabilityMap(Artist):
    """Colours every pixel of an axes by its own probability, so nothing is resampled."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax = ax
        self.surface: Surface | None = None
        self.set(animated=True, zorder=0, in_layout=False)
        ax.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        if self.surface is None:
            return
        box = self.ax.bbox.padded(-1)
        width, height = (round(side * renderer.get_image_magnification()) for side in box.size)
        (left, bottom), (right, top) = self.ax.transData.inverted().transform(box.get_points())
        scores = self.surface(np.linspace(left, right, width), np.linspace(bottom, top, height))
        scores *= 32
        scores += 256
        pixels = _PALETTE.take(scores.clip(0, 511, out=scores).astype(np.intp))
        image = pixels.view(np.uint8).reshape(height, width, 4)
        renderer.draw_image(renderer.new_gc(), round(box.x0), round(box.y0), image)


class QuickLabels(Artist):
    """Short centred labels that change from frame to frame, drawn from remembered outlines."""

    def __init__(self, ax: Axes, transform: Transform, size: float) -> None:
        super().__init__()
        self.labels: Iterable[tuple[float, float, str]] = []
        self.ax, self.size = ax, size
        self.set(animated=True, zorder=5, in_layout=False, transform=transform)
        ax.add_artist(self)

    @staticmethod
    def prepare(labels: Iterable[str]) -> None:
        """Make outlines now, and not in the middle of a drag."""
        for words in labels:
            _outline(words)

    def draw(self, renderer: RendererBase) -> None:
        pen, scale = renderer.new_gc(), self.size * self.ax.figure.dpi / 72
        pen.set_linewidth(0)
        pen.set_snap(False)
        for x, y, words in self.labels:
            place = Affine2D().scale(scale).translate(*self.get_transform().transform((x, y)))
            renderer.draw_path(pen, _outline(words), place, to_rgba(INK))


@lru_cache(maxsize=512)
def _outline(words: str) -> Path:
    path = TextPath((0, 0), words, size=1)
    corners = np.asarray(path.vertices)
    return Path(corners - [corners[:, 0].max() / 2, 0.36], path.codes)
