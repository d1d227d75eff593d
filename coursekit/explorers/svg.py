"""Have matplotlib draw some artists as a short piece of SVG, through its public interface."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha1
from io import StringIO
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

MANY_MARKERS = 5
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
TRANSPARENT = (0, 0, 0, 0)
RANDOM_ID = re.compile(r' id="(\w*[0-9a-f]{10})"')
_measure = lru_cache(4096)(text_to_path.get_text_width_height_descent)


class Layer(NamedTuple):
    name: str  # a digest of the SVG, so that equal layers are sent and stored once
    svg: str


class _Renderer(RendererSVG):
    """Shorter SVG, with real text."""

    get_text_width_height_descent = staticmethod(_measure)

    def open_group(self, *_: Any, **__: Any) -> None:
        """Groups only name the artists."""

    close_group = open_group

    def draw_text(self, *arguments: Any, **options: Any) -> None:
        # rc_context would put back every setting, even one that a cell has changed meanwhile.
        before, rcParams["svg.fonttype"] = rcParams["svg.fonttype"], "none"
        try:
            super().draw_text(*arguments, **options)
        finally:
            rcParams["svg.fonttype"] = before

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        path = path.cleaned(transform, remove_nans=True, simplify=path.should_simplify, curves=True)
        short = Path(path.vertices[:-1].round(1), path.codes[:-1])  # the last code is STOP
        super().draw_path(gc, short, IdentityTransform(), rgbFace)

    def draw_markers(
        self, gc: Any, shape: Any, sizing: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        """Many points as one element, which a browser lays out far faster than one for each."""
        places = transform.transform(path.vertices)
        places = places[np.isfinite(places).all(axis=1)]
        if len(places) < MANY_MARKERS:
            return super().draw_markers(gc, shape, sizing, path, transform, rgbFace)
        name = self._define_marker(gc, shape, sizing, rgbFace)
        unseen = self.new_gc()  # a line through the points, of which only the markers show
        unseen.set_linewidth(0)
        unseen.set_clip_rectangle(gc.get_clip_rectangle())
        self.writer.start("g", style=f"marker: url(#{name})")
        super().draw_path(unseen, Path(places.round(1)), IdentityTransform(), TRANSPARENT)
        self.writer.end("g")

    def _define_marker(
        self, gc: GraphicsContextBase, shape: Path, sizing: Transform, face: Any
    ) -> str:
        unclipped = self.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        unclipped.set_clip_path(None)
        to_origin = Affine2D().translate(0, self.height)  # SVG's origin is at the top
        name = uuid4().hex
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        super().draw_path(unclipped, shape, sizing + to_origin, face)
        self.writer.end("marker")
        return name


def render(figure: Figure, artists: Iterable[Artist]) -> Layer:
    stream = StringIO()
    width, height = figure.bbox.size
    renderer = _Renderer(width, height, stream, metadata=NO_METADATA)
    start = stream.tell()  # past the prologue, whose style would apply to the whole page
    for artist in artists:
        artist.draw(renderer)
        artist.stale = False
    renderer.finalize()
    return _named(stream.getvalue()[start:].rstrip().removesuffix("</svg>"))


def _named(svg: str) -> Layer:
    """Swap matplotlib's random ids for ones that repeat, and that no other layer has."""
    for number, random_id in enumerate(RANDOM_ID.findall(svg)):
        svg = svg.replace(random_id, f"i{number}-\0")
    name = sha1(svg.encode()).hexdigest()[:12]
    return Layer(name, svg.replace("\0", name))
