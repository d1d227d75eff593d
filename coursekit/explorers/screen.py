"""The kernel's half of the link to the browser: it sends frames, and says when it is gone."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display

from coursekit.explorers.controls import stops_of

Position = tuple[int, ...]
Frame = dict[str, Any]

SLOW_FRAME_SECONDS = 0.3  # past this, looking ahead would hold up the next move
CLOCK_TICK = 0.016  # Windows measures work no more finely than this
VIEWER, LINK, KEEPER, STYLE = (
    Path(__file__).with_name(name).read_text("utf-8")
    for name in ("viewer.js", "link.js", "live.js", "live.css")
)
HELD_WIDGETS = "layout", "style", "keeper"  # what a widget may hold, besides its children
NOTE = "To use the controls, choose Run ▸ Run All Cells."


def pause(taken: float, worked: float) -> float:
    """Seconds to wait before looking further ahead, so that a cell or a new move can go first.

    A frame that took far longer than its own work was kept waiting for a core. On a class server,
    the long pause that follows leaves the cores to the frames that students are waiting for.
    """
    kept_waiting = taken - 2 * max(worked, CLOCK_TICK)
    return 0.001 + 10 * max(kept_waiting, 0)


class Screen(AnyWidget):
    """Answers the viewer's latest wish list, one frame at a time."""

    _esm = traitlets.Unicode(VIEWER + LINK).tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    controls = traitlets.Any().tag(sync=True)
    first = traitlets.Any().tag(sync=True)  # a new first frame outdates all the others
    plays = traitlets.Any().tag(sync=True)  # the button that plays, and the control that it moves
    turns = traitlets.Any().tag(sync=True)  # the control that a drag on the first panel moves

    def __init__(
        self, alt: str, controls: Mapping[str, Any], frame: Callable[[Position], Frame]
    ) -> None:
        self.frame = frame
        self.on_click: Callable[[float, float], None] | None = None
        self._wanted: list[Position] = []
        self._held: set[str] = set()
        self._next: asyncio.Handle | None = None
        links = []
        for name, control in controls.items():
            control.add_class(f"control-{control.model_id}")
            stops = stops_of(control)
            about = {"name": name, "id": control.model_id, "count": len(stops.values)}
            links.append(about | stops.link)
        super().__init__(alt=alt, controls=links)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "click" in message and self.on_click:
            self.on_click(*message["click"])
        if "want" in message:
            self._wanted, self._held = list(map(tuple, message["want"])), set(message["have"])
            if self._next:
                self._next.cancel()
            self._next = asyncio.get_running_loop().call_later(0, self._send_one)

    def send_frame(self, position: Position) -> None:
        """Without the layers that the viewer has already."""
        frame = self.frame(position)
        new = {name: svg for name, svg in frame["svg"].items() if name not in self._held}
        self._held.update(new)
        self.send({"frame": frame | {"svg": new}})

    def _send_one(self) -> None:
        if not self._wanted or self.comm is None:
            return
        clock, processor = time.monotonic(), time.thread_time()
        self.send_frame(self._wanted.pop(0))
        taken, worked = time.monotonic() - clock, time.thread_time() - processor
        if worked < SLOW_FRAME_SECONDS:
            self._next = asyncio.get_running_loop().call_later(pause(taken, worked), self._send_one)

    def close(self) -> None:
        super().close()
        self.__dict__.pop("frame", None)


class Keeper(AnyWidget):
    """Runs live.js for a box of controls. It is never shown."""

    _esm = traitlets.Unicode(KEEPER).tag(sync=True)
    box = traitlets.Unicode().tag(sync=True)


class Live(widgets.VBox):  # type: ignore[misc]
    """Controls that keep their own keys, and give way to an instruction if their kernel goes."""

    children: Any

    def __init__(self, children: Sequence[widgets.Widget]) -> None:
        super().__init__(children)
        self.add_class("live-controls")
        self.add_class(f"live-{self.model_id}")
        self.keeper = Keeper(box=self.model_id)

    def _ipython_display_(self) -> None:
        # In one output Jupyter would prefer even a dead widget, so live.css chooses between two.
        display(self._repr_mimebundle_() | {"text/plain": ""}, raw=True)
        html = f'<style>{STYLE}</style><p class="run-this-cell">{NOTE}</p>'
        display({"text/html": html, "text/plain": NOTE}, raw=True)

    def parts(self) -> set[widgets.Widget]:
        """Every widget in this one, itself included."""
        found = [self, *getattr(self, "controls", {}).values()]
        for part in found:
            found += getattr(part, "children", [])
            found += [getattr(part, name) for name in HELD_WIDGETS if hasattr(part, name)]
        return set(found)


_made_by_cell: dict[str, tuple[str, list[Live]]] = {}


def close_on_rerun(made: Live) -> None:
    """Close what the running cell made in its last run, which ipywidgets would keep for ever."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if not cell:
        return
    run = request["header"]["msg_id"]
    last_run, earlier = _made_by_cell.get(cell, ("", []))
    _made_by_cell[cell] = run, [*earlier, made] if run == last_run else [made]
    in_use = _parts_of([*ones for _, ones in _made_by_cell.values()])
    unused = _parts_of(earlier) - in_use
    for part in unused:
        part.close()
    if unused:
        gc.collect()  # a figure is full of cycles, and holds megabytes of pixels


def _parts_of(boxes: Iterable[Live]) -> set[widgets.Widget]:
    return {*box.parts() for box in boxes}
