"""Turn a figure into layers of SVG, drawing again only what has changed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha1
from io import StringIO
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform

MOST_LAYERS_KEPT = 300
MANY_MARKERS = 5
_measure = lru_cache(4096)(text_to_path.get_text_width_height_descent)


class Layer(NamedTuple):
    name: str  # a digest of the SVG, so that equal layers are sent and stored once
    svg: str


class _Renderer(RendererSVG):
    """Shorter SVG, with real text. rcParams would do some of this, but all threads share them."""

    get_text_width_height_descent = staticmethod(_measure)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
        self.numbers = count()

    def _make_id(self, kind: str, _content: object) -> str:
        return f"{kind}{next(self.numbers)}\0"  # the layer's name takes the place of the \0

    def open_group(self, *_: Any, **__: Any) -> None:
        """Groups only name the artists."""

    close_group = open_group

    def draw_text(self, *arguments: Any, **options: Any) -> None:
        self._draw_text_as_text(*arguments, **{"ismath": False} | options)

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        path = path.cleaned(transform, remove_nans=True, simplify=path.should_simplify, curves=True)
        short = Path(path.vertices[:-1].round(1), path.codes[:-1])  # the last code is STOP
        super().draw_path(gc, short, IdentityTransform(), rgbFace)

    def draw_markers(
        self: Any, gc: Any, shape: Any, sizing: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        """Many points as one element, which a browser lays out far faster than one for each."""
        places = self._make_flip_transform(transform).transform(path.vertices)
        if len(places := places[np.isfinite(places).all(axis=1)]) < MANY_MARKERS:
            return RendererSVG.draw_markers(self, gc, shape, sizing, path, transform, rgbFace)
        name, outline = self._make_id("m", None), sizing + Affine2D().scale(1, -1)
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        style = self._get_style(gc, rgbFace)
        self.writer.element("path", d=self._convert_path(shape, outline), style=style)
        self.writer.end("marker")
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places.tolist())
        look = f"fill: none; marker: url(#{name})"
        self.writer.element("polyline", points=points, style=look, **self._get_clip_attrs(gc))


def render(figure: Figure, artists: Iterable[Artist]) -> Layer:
    stream = StringIO()
    renderer = _Renderer(*figure.bbox.size, stream)
    start = stream.tell()  # past the prologue, whose style would apply to the whole page
    for artist in artists:
        artist.draw(renderer)
        artist.stale = False
    renderer.finalize()
    svg = stream.getvalue()[start:].rstrip().removesuffix("</svg>")
    name = sha1(svg.encode()).hexdigest()[:12]
    return Layer(name, svg.replace("\0", name))


def _look_of(axis: Any) -> tuple[object, ...]:
    ticks = axis.major.formatter.format_ticks(places := axis.get_majorticklocs())
    return *axis.get_view_interval(), axis.get_scale(), axis.label.get_text(), *places, *ticks


class Sheet:
    """A figure whose present artists stay. Those added later are rubbed out by `wipe`."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.lasting = {artist for ax in figure.axes for artist in ax.get_children()}
        self.home: dict[Axes, Any] = {}
        self.kept: dict[tuple[Artist, ...], dict[object, Layer]] = {}

    def settle(self) -> None:
        """Fix the layout, the legends and the home range of each axes from what is drawn now."""
        self.figure.set_layout_engine(
            "constrained", w_pad=0.16, h_pad=0.09
        )  # room for later numbers
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self.home = {ax: ax.dataLim.frozen() for ax in self.figure.axes}

    def wipe(self) -> None:
        for ax, home in self.home.items():
            for artist in [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images]:
                if artist not in self.lasting:
                    artist.remove()
            ax.containers.clear()
            ax.dataLim.set(home.frozen())
            ax.set_prop_cycle(None)

    def panels(self) -> Iterator[tuple[list[float], list[Layer]]]:
        """Each column's view box, and its layers from back to front."""
        for column in self.figure.subfigs:
            layers = [layer for ax in column.axes for layer in self._layers(ax)]
            layers.append(self._keep(tuple(column.legends), None))
            yield [round(n, 1) for n in column.bbox.bounds], layers

    def _layers(self, ax: Axes) -> Iterator[Layer]:
        ax.autoscale_view()
        ax.apply_aspect()
        view: object = ax.viewLim.bounds, ax.bbox.bounds, ax.get_xscale(), ax.get_yscale()
        unseen = {ax.patch} if ax.axison else {ax.patch, ax.xaxis, ax.yaxis, *ax.spines.values()}
        artists = sorted((a for a in ax.get_children() if a not in unseen), key=Artist.get_zorder)
        for (axis, lasts), group in groupby(
            artists, lambda a: (isinstance(a, Axis) and a, a in self.lasting)
        ):
            run, look = tuple(group), view
            if axis:  # slow to draw, and often stale though nothing about it has changed
                axis.stale, look = False, (ax.bbox.bounds, *_look_of(axis))
            yield self._keep(run, look) if lasts else render(self.figure, run)

    def _keep(self, artists: tuple[Artist, ...], look: object) -> Layer:
        if sum(map(len, self.kept.values())) > MOST_LAYERS_KEPT:
            self.kept.clear()
        if any(artist.stale for artist in artists):
            self.kept = {run: kept for run, kept in self.kept.items() if not set(run) & {*artists}}
        kept = self.kept.setdefault(artists, {})
        if look not in kept:
            kept[look] = render(self.figure, artists)
        return kept[look]
