"""Choose which positions of an explorer the website keeps, since each one needs a stored frame."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np

from coursekit.explorers.explorer import Explorer
from helpers.explorers.full_playground import PRESETS, Playground

Place = tuple[int, ...]  # a scene, and then a stop for each control in sight

FRAMES = {1: 210, 2: 500, 3: 700, 4: 1100}  # the budget, by the number of controls
FRAMES_FOR_MORE = 1300
PLAYED_STOPS, STRIDE = 41, 5
_WORD = r"\w[\w·]*"
_TOKEN = re.compile(rf"(?P<number>(?<![\w.])-?\d+(?:\.\d+)?)%?|{_WORD}|[.?]\s|$")
_AS_LABELLED = {r"\lambda": "λ", r"\alpha": "α", "^2": "²", "−": "-", "zero": "0", ",000": "000"}


def named_in(prose: str, explorer: Explorer, names: list[str]) -> Iterator[dict[str, Any]]:
    """The settings that the text speaks of. A number is for the last control its line has named."""
    for written, labelled in _AS_LABELLED.items():
        prose = prose.replace(written, labelled)
    words = {n: re.findall(_WORD, explorer.controls[n].description.lower()) for n in names}
    presets = PRESETS if isinstance(explorer, Playground) else {}
    for line in prose.lower().splitlines():
        chosen = [PRESETS[title] for title in presets if re.search(rf"{title}\W+preset", line)]
        setting, name = dict(chosen[0] if chosen else {}), ""
        for token in _TOKEN.finditer(line):
            owners = [n for n in names if token[0] in {*words[n]} - {"a", "the", "on", "of"}]
            name = owners[0] if len(owners) == 1 else name
            values = explorer.stops[name].values if name and token[0] == token["number"] else []
            found = [value for value in values if value == float(token[0])]
            ends_a_sentence = not token[0].strip(".? ")
            if ends_a_sentence or (found and name in setting):
                yield dict(setting)
            if found:
                setting[name] = found[0]


def _next_stop(values: Sequence[Any], kept: set[int]) -> int:
    """The ends come first, and then round numbers in wide gaps."""

    def merit(stop: int) -> float:
        digits = str(values[stop]).replace(".", "").strip("-0")
        gap = min(abs(stop - other) for other in kept)
        return gap * (len(values) if stop in (0, len(values) - 1) else 1) / (2 + len(digits))

    return max(range(len(values)), key=merit)


class Grid:
    """Every combination of a few stops of each control in `names`.

    A *scene* fixes the controls that are out of sight or disabled. Only a preset changes it.
    In the playground, ▶ stops at every `stride`th stop, and at all of them from a preset.
    """

    def __init__(self, explorer: Explorer, names: list[str], prose: str, detail: float) -> None:
        self.controls, start = explorer.controls, explorer.values
        self.plays = (explorer.screen.plays or [None])[-1]
        self.menus = [name for name in names if not hasattr(self.controls[name], "readout")]
        self.stride, presets = 1, {"": start}
        if isinstance(explorer, Playground):
            self.stride = STRIDE
            presets |= PRESETS if start["dataset"] == "chips" or "preset" in prose else {}
        self.scenes: list[dict[str, int]] = []
        settings = {}
        for title, values in presets.items():
            at = dict(zip(self.controls, explorer.set(**values).position, strict=True))
            scene = {n: at[n] for n, c in self.controls.items() if n not in names or c.disabled}
            self.scenes += [] if scene in self.scenes else [scene]
            settings[title] = self.scenes.index(scene), at
        explorer.set(**start)

        every = {name: explorer.stops[name].values for name in names}
        kept = {name: {at[name] for _, at in settings.values()} for name in names}
        kept |= {name: set(range(len(every[name]))) for name in self.menus}
        for setting, name in product(named_in(prose, explorer, names), names):
            kept[name].add(explorer.stops[name].find((start | setting)[name]))
        if self.stride > 1:
            even = np.linspace(0, len(every.pop(self.plays)) - 1, PLAYED_STOPS)
            kept[self.plays] = set(even.round().astype(int).tolist())
        budget = detail * FRAMES.get(len(names), FRAMES_FOR_MORE) * self.stride
        while room := [
            name
            for name in every
            if len(kept[name]) < len(every[name])
            and (len(kept[name]) < 2 or prod(len(kept[n]) + (n == name) for n in names) <= budget)
        ]:
            name = min(room, key=lambda name: len(kept[name]))
            kept[name].add(_next_stop(every[name], kept[name]))

        self.stops = {name: sorted(kept[name]) for name in names}
        self.counts = [len(self.scenes), *map(len, self.stops.values())]
        self.places_a_file = PLAYED_STOPS if self.stride > 1 else 16
        self.presets = [
            (title, (scene, *(int(np.searchsorted(self.stops[n], at[n])) for n in names)))
            for title, (scene, at) in settings.items()
        ]

    def places(self) -> Iterator[Place]:
        from_presets = {place[:-1] for _, place in self.presets}
        for place in product(*map(range, self.counts)):
            scene = self.scenes[place[0]]
            reachable = all(scene.get(name, stop) == stop for name, stop in self._at(place).items())
            if reachable and (place[-1] % self.stride == 0 or place[:-1] in from_presets):
                yield place

    def position_of(self, place: Place) -> tuple[int, ...]:
        """The same setting, as the explorer counts its stops."""
        at = self.scenes[place[0]] | self._at(place)
        return tuple(at[name] for name in self.controls)

    def file_of(self, place: Place) -> int:
        return int(np.ravel_multi_index(place, self.counts)) // self.places_a_file

    def _at(self, place: Place) -> dict[str, int]:
        return {n: stops[at] for (n, stops), at in zip(self.stops.items(), place[1:], strict=True)}
