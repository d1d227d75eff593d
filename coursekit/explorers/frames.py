"""Cut a figure into layers, so that only what has changed is drawn again."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend

from coursekit.explorers.svg import Layer, render
from coursekit.lettering import add_legend, legend_entries

MOST_LAYERS_KEPT = 300
LAYOUT = ConstrainedLayoutEngine(w_pad=0.2, h_pad=0.09)  # with room for later numbers
SHOWN_IN_A_LEGEND = "get_color", "get_facecolor", "get_linestyle", "get_marker"
NEW_AXES = (
    "`draw` made a new Axes, as colorbar and twinx do, and would make one more at every move. "
    "Make it once, in the stage, and let `draw` draw on it."
)


class Key:
    """A column's legend, which follows the labels. If it grows, the panels give way to it."""

    def __init__(self, column: SubFigure) -> None:
        self.column = column
        self.entries = self._entries()
        self.legend: Legend | None = add_legend(column)
        self.room = self._height()

    def settle(self) -> None:
        self.places = {ax: ax.get_position(original=True) for ax in self.column.axes}

    def update(self) -> None:
        entries = self._entries()
        if entries == self.entries:
            return
        if self.legend:
            self.legend.remove()
        self.entries, self.legend = entries, add_legend(self.column)
        shrink = min(1, (1 - self._height()) / (1 - self.room))
        for ax, place in self.places.items():
            ax.set_position((place.x0, place.y0, place.width, shrink * place.y1 - place.y0))

    def _entries(self) -> list[object]:
        entries = legend_entries(self.column)
        return [(label, _style_of(artist)) for label, artist in entries.items()]

    def _height(self) -> float:
        """As a share of the column's."""
        height = self.legend.get_window_extent().height if self.legend else 0
        return height / self.column.bbox.height


class Sheet:
    """A figure whose present artists stay. Those added later are rubbed out by `wipe`."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.axes = figure, _every_axes(figure)
        owners = [*figure.axes, *figure.subfigs]
        self.lasting = {*owner.get_children() for owner in owners}
        self.home: dict[Axes, Any] = {}
        self.keys: list[Key] = []
        self.kept: dict[tuple[Artist, ...], dict[object, Layer]] = {}

    def settle(self) -> None:
        """Fix the layout, and the home range of each axes, from what is drawn now."""
        self.finish()
        self.keys = [Key(column) for column in self.figure.subfigs]
        LAYOUT.execute(self.figure)
        self.figure.set_layout_engine("none")
        for key in self.keys:
            key.settle()
        self.home = {ax: ax.dataLim.frozen() for ax in self.figure.axes}

    def wipe(self) -> None:
        for ax, home in self.home.items():
            added = [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images]
            self._remove([*added, *ax.artists, *ax.tables, ax.get_legend()])
            ax.containers.clear()
            ax.dataLim.set(home.frozen())
            ax.set_prop_cycle(None)
        for key in self.keys:
            legends = [legend for legend in key.column.legends if legend is not key.legend]
            self._remove([*key.column.texts, *legends])

    def _remove(self, artists: list[Any]) -> None:
        for artist in artists:
            if artist is not None and artist not in self.lasting:
                artist.remove()

    def finish(self) -> None:
        """Call this after drawing."""
        if _every_axes(self.figure) != self.axes:
            raise ValueError(NEW_AXES)
        for key in self.keys:
            key.update()

    def panels(self) -> Iterator[tuple[list[float], list[Layer]]]:
        """Each column's view box, and its layers from back to front."""
        for column in self.figure.subfigs:
            layers = [*self._layers(ax) for ax in column.axes]
            layers.append(self._keep((*column.texts, *column.legends), None))
            yield [round(n, 1) for n in column.bbox.bounds], layers

    def _layers(self, ax: Axes) -> Iterator[Layer]:
        ax.autoscale_view()
        locator: Any = ax.get_axes_locator()  # a colour bar has one
        ax.apply_aspect(locator(ax, None) if locator else None)
        view = ax.viewLim.bounds, ax.bbox.bounds, ax.get_xscale(), ax.get_yscale()
        for (axis, lasts), group in groupby(_back_to_front(ax), self._kind):
            if not lasts:
                yield render(self.figure, group)
            elif axis:  # slow to draw, and often stale though nothing about it has changed
                axis.stale = False
                yield self._keep((axis,), (ax.bbox.bounds, *_look_of(axis)))
            else:
                yield self._keep(tuple(group), view)

    def _kind(self, artist: Artist) -> tuple[Axis | None, bool]:
        """Neighbours of one kind share a layer. Each axis is a kind of its own."""
        return artist if isinstance(artist, Axis) else None, artist in self.lasting

    def _keep(self, artists: tuple[Artist, ...], look: object) -> Layer:
        if sum(map(len, self.kept.values())) > MOST_LAYERS_KEPT:
            self.kept.clear()
        if any(artist.stale for artist in artists):
            self.kept = {run: kept for run, kept in self.kept.items() if not set(run) & {*artists}}
        kept = self.kept.setdefault(artists, {})
        if look not in kept:
            kept[look] = render(self.figure, artists)
        return kept[look]


def _style_of(artist: Artist) -> list[str]:
    return [str(getattr(artist, get)()) for get in SHOWN_IN_A_LEGEND if hasattr(artist, get)]


def _every_axes(figure: Figure) -> set[Axes]:
    insets = [child for ax in figure.axes for child in ax.get_children() if isinstance(child, Axes)]
    return {*figure.axes, *insets}


def _back_to_front(ax: Axes) -> list[Artist]:
    """What `ax.draw` would draw, in its order."""
    if not ax.get_visible():
        return []
    framed = ax.axison and ax.get_frame_on()
    apart: set[Artist] = {ax.patch}
    if not framed:
        apart.update(ax.spines.values())
    if not ax.axison:
        apart.update([ax.xaxis, ax.yaxis])
    artists = sorted((a for a in ax.get_children() if a not in apart), key=Artist.get_zorder)
    return [ax.patch, *artists] if framed else artists


def _look_of(axis: Any) -> tuple[object, ...]:
    places = axis.get_majorticklocs()
    ticks = axis.major.formatter.format_ticks(places)
    return *axis.get_view_interval(), axis.get_scale(), axis.label.get_text(), *places, *ticks
