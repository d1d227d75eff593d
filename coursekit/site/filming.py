"""In a lesson's kernel: save each explorer's frames, and describe its controls for the page."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from coursekit.explorers.explorer import Explorer
from coursekit.site.grid import Grid, Place, Values, values_of


def film_widgets(site: str, settings: list[Values], detail: float) -> None:
    """Have the next cell's widgets display themselves as data for explorer.html."""
    shell: Any = get_ipython()
    show = partial(_show, site=Path(site), settings=settings, detail=detail)
    shell.display_formatter.ipython_display_formatter.for_type(widgets.DOMWidget, show)


def _in_sight(widget: Any) -> Iterator[Any]:
    yield widget
    if not isinstance(widget, widgets.Accordion):
        for child in getattr(widget, "children", []):
            yield from _in_sight(child)


def _show(widget: Any, site: Path, settings: list[Values], detail: float) -> None:
    parts = list(_in_sight(widget))
    if isinstance(widget, Explorer) and not widget.screen.on_click:  # clicks make new data
        folder = site / "frames" / uuid4().hex[:8]  # a new name, so no browser shows old frames
        folder.mkdir(parents=True)
        names = [name for name, control in widget.controls.items() if control in parts]
        grid = Grid(widget, names, settings, detail)
        _write_frames(widget, grid, folder)
        shown: dict[str, Any] = {"film": _describe(widget, grid) | {"folder": folder.name}}
        shown["stills"] = _stills(widget, names, settings, folder)
    else:
        shown = {"html": "".join(part.value for part in parts if isinstance(part, widgets.HTML))}
    display({"application/x.widget+json": shown}, raw=True)


def _stills(
    explorer: Explorer, names: list[str], settings: list[Values], folder: Path
) -> list[dict[str, Any]]:
    """For paper: the opening picture, and one for each other setting."""
    opening = explorer.values
    stills: dict[tuple[int, ...], dict[str, Any]] = {}
    for values in [opening, *(values_of(setting, explorer) for setting in settings)]:
        if explorer.set(**values).position not in stills:
            stills[explorer.position] = _still(explorer, names, folder / f"{len(stills)}.webp")
    explorer.set(**opening)
    return list(stills.values())


def _still(explorer: Explorer, names: list[str], path: Path) -> dict[str, Any]:
    figure = explorer.figure
    figure.savefig(path, dpi=150)
    readouts = []
    for (name, control), stop in zip(explorer.controls.items(), explorer.position, strict=True):
        label = explorer.stops[name].labels[stop]
        if name in names and label:
            readouts.append(f"{control.description}: {label}")
    return {
        "file": f"{path.parent.name}/{path.name}",
        "size": list(figure.bbox.size),
        "alt": explorer.alt,
        "settings": ", ".join(readouts),
        "text": explorer.text,
    }


def _write_frames(explorer: Explorer, grid: Grid, folder: Path) -> None:
    """A few frames to a file. The opening frame's layers, which most share, are stored once."""
    common = explorer.frame(explorer.position)["svg"]
    _write(folder / "common.js", {"svg": common})

    def frame_at(place: Place) -> dict[str, Any]:
        return explorer.frame(grid.position_of(place)) | {"position": place}

    for number, places in groupby(grid.places(), grid.file_of):
        frames = list(map(frame_at, places))
        layers = {**frame.pop("svg") for frame in frames}
        own = sorted(layers.keys() - common.keys(), key=layers.__getitem__)  # alike packs smaller
        _write(folder / f"{number}.js", {"frames": frames, "svg": {n: layers[n] for n in own}})


def _describe(explorer: Explorer, grid: Grid) -> dict[str, Any]:
    controls = [
        {
            "name": name,
            "title": explorer.controls[name].description,
            "menu": name in grid.menus,
            "labels": [explorer.stops[name].labels[stop] for stop in stops],
        }
        for name, stops in grid.stops.items()
    ]
    return {
        "alt": explorer.alt,
        "turns": explorer.screen.turns,
        "controls": controls,
        "counts": grid.counts,
        "scenes": grid.scenes,
        "presets": grid.presets,
        "plays": grid.plays,
        "stride": grid.stride,
        "placesAFile": grid.places_a_file,
    }


def _write(path: Path, content: object) -> None:
    """As a script, because a page opened from a file can load nothing else."""
    packed = b64encode(zlib.compress(json.dumps(content).encode(), 9))
    path.write_bytes(b'document.currentScript.packed = "%b";' % packed)
