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
from coursekit.site.grid import Grid, named_in

MOST_STILLS = 5


def film_widgets(site: str, prose: str, detail: float) -> None:
    """Have the next cell's widgets display themselves as data for cells.html."""
    shell: Any = get_ipython()
    show = partial(_show, site=Path(site), prose=prose, detail=detail)
    shell.display_formatter.ipython_display_formatter.for_type(widgets.DOMWidget, show)


def _in_sight(widget: Any) -> Iterator[Any]:
    yield widget
    if not isinstance(widget, widgets.Accordion):
        for child in getattr(widget, "children", []):
            yield from _in_sight(child)


def _show(widget: Any, site: Path, prose: str, detail: float) -> None:
    folder = site / "frames" / uuid4().hex[:8]  # a new name, so that no browser shows old frames
    parts = list(_in_sight(widget))
    shown: dict[str, Any] = {"titles": [getattr(part, "description", "") for part in parts]}
    shown["html"] = "".join(part.value for part in parts if isinstance(part, widgets.HTML))
    if isinstance(widget, Explorer):
        folder.mkdir(parents=True)
        names = [name for name, control in widget.controls.items() if control in parts]
        start, settings = widget.values, [widget.values]
        if not widget.screen.on_click:  # clicks make new data, which only Python can fit
            shown["film"] = _film(widget, Grid(widget, names, prose, detail), folder)
            settings += [start | setting for setting in named_in(prose, widget, names)]
        settings = [one for n, one in enumerate(settings) if one not in settings[:n]][:MOST_STILLS]
        shown["stills"] = [_still(widget.set(**values), names, folder) for values in settings]
        widget.set(**start)
    display({"application/x.widget+json": shown}, raw=True)


def _label(explorer: Explorer, name: str, stop: int) -> str:
    control, value = explorer.controls[name], explorer.stops[name].values[stop]
    if hasattr(control, "options"):
        return str(control._options_labels[stop])
    if isinstance(value, bool):
        return "on" if value else "off"
    return format(value + 0, control.readout_format) if control.readout else ""  # + 0 mends −0


def _still(explorer: Explorer, names: list[str], folder: Path) -> dict[str, Any]:
    figure, file = explorer.figure, f"{folder.name}/{uuid4().hex[:8]}.webp"
    figure.savefig(folder.parent / file, dpi=150)
    at = dict(zip(explorer.controls, explorer.position, strict=True))
    labels = [(explorer.controls[n].description, _label(explorer, n, at[n])) for n in names]
    settings = ", ".join(f"{title}: {label}" for title, label in labels if label)
    words = {"alt": explorer.alt, "settings": settings, "text": explorer.text}
    return {"file": file, "size": list(figure.bbox.size), **words}


def _film(explorer: Explorer, grid: Grid, folder: Path) -> dict[str, Any]:
    common = explorer.frame(explorer.position)["svg"]
    _write(folder / "common.js", {"svg": common})
    for number, places in groupby(grid.places(), grid.file_of):
        frames: list[Any] = [explorer.frame(grid.position_of(p)) | {"position": p} for p in places]
        svg = {k: v for frame in frames for k, v in frame.pop("svg").items() if k not in common}
        svg = dict(sorted(svg.items(), key=lambda layer: layer[1]))  # like by like packs smaller
        _write(folder / f"{number}.js", {"frames": frames, "svg": svg})
    controls = [
        {"name": name, "title": explorer.controls[name].description, "menu": name in grid.menus}
        | {"stops": stops, "labels": [_label(explorer, name, stop) for stop in stops]}
        for name, stops in grid.stops.items()
    ]
    about = {"folder": folder.name, "alt": explorer.alt, "turns": explorer.screen.turns}
    shared = ["counts", "scenes", "presets", "plays", "stride", "places_a_file"]
    return about | {"controls": controls} | {name: getattr(grid, name) for name in shared}


def _write(path: Path, content: object) -> None:
    """As a script, because a page opened from a file can load nothing else."""
    packed = b64encode(zlib.compress(json.dumps(content).encode(), 9))
    path.write_bytes(b'document.currentScript.packed = "%b";' % packed)
