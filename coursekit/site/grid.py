"""Choose which positions of an explorer the website keeps, since each one needs a stored frame."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np

from coursekit.explorers.explorer import Explorer

Place = tuple[int, ...]  # a scene, and then a stop for each control in sight
Values = dict[str, Any]  # by the name of a control
Stops = dict[str, int]

FRAMES = {1: 210, 2: 500, 3: 700, 4: 1100}  # the budget, by the number of controls
FRAMES_FOR_MORE = 2200
MANY_CONTROLS = 4  # with this many, ▶ has to skip stops
PLAYED_STOPS, STRIDE = 41, 5
PLACES_A_FILE = 16


def values_of(setting: Values, explorer: Explorer) -> Values:
    """Where every control stands, for one of the `settings` in a cell's metadata."""
    moved = dict(setting)
    preset = moved.pop("preset", None)
    if preset is not None and preset not in explorer.presets:
        raise ValueError(f"This cell's settings name the preset {preset!r}, which it lacks.")
    if unknown := moved.keys() - explorer.controls.keys():
        known = ", ".join(explorer.controls)
        raise ValueError(f"This cell's settings name {min(unknown)!r}. Its controls are {known}.")
    return explorer.values | explorer.presets.get(preset, {}) | moved


class Grid:
    """Every combination of a few stops of each control in `names`, which are those in sight.

    A *scene* fixes the controls that are out of sight or disabled. Only a preset changes it.
    ▶ stops at every `stride`th stop, and at all of them from a preset.
    """

    def __init__(
        self, explorer: Explorer, names: list[str], settings: list[Values], detail: float
    ) -> None:
        self.explorer, self.names = explorer, names
        self.plays = explorer.screen.plays[-1] if explorer.screen.plays else None
        self.menus = [name for name in names if not hasattr(explorer.controls[name], "readout")]
        skips = len(names) >= MANY_CONTROLS and self.plays == names[-1]
        self.stride = STRIDE if skips else 1
        self.places_a_file = PLAYED_STOPS if skips else PLACES_A_FILE

        presets = self._presets(every_scene=any("preset" in setting for setting in settings))
        self.scenes: list[Stops] = []
        for scene, _ in presets.values():
            if scene not in self.scenes:
                self.scenes.append(scene)

        named = [self._stops_at(values_of(setting, explorer)) for setting in settings]
        kept = self._needed_stops([*named, *(at for _, at in presets.values())])
        budget = detail * FRAMES.get(len(names), FRAMES_FOR_MORE) * self.stride
        self._fill(kept, settings, budget)
        self.stops = {name: sorted(kept[name]) for name in names}
        self.counts = [len(self.scenes), *map(len, self.stops.values())]
        self.presets = [(title, self._place(*preset)) for title, preset in presets.items()]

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
        return tuple(at[name] for name in self.explorer.controls)

    def file_of(self, place: Place) -> int:
        return int(np.ravel_multi_index(place, self.counts)) // self.places_a_file

    def _at(self, place: Place) -> Stops:
        return {n: stops[at] for (n, stops), at in zip(self.stops.items(), place[1:], strict=True)}

    def _place(self, scene: Stops, at: Stops) -> Place:
        stops = (int(np.searchsorted(self.stops[name], at[name])) for name in self.names)
        return self.scenes.index(scene), *stops

    def _stops_at(self, values: Values) -> Stops:
        return {name: self.explorer.stops[name].find(value) for name, value in values.items()}

    def _presets(self, every_scene: bool) -> dict[str, tuple[Stops, Stops]]:
        """The scene and the stops of the opening, whose title is "", and of each preset.

        Another scene costs a whole grid of frames, so it is kept only for a text that uses presets.
        """
        explorer, opening, presets = self.explorer, self.explorer.values, {}
        for title, values in ({"": opening} | explorer.presets).items():
            at = self._stops_at(explorer.set(**opening | values).values)
            fixed = [
                n for n, one in explorer.controls.items() if n not in self.names or one.disabled
            ]
            presets[title] = {name: at[name] for name in fixed}, at
        explorer.set(**opening)
        first_scene = presets[""][0]
        return {
            title: one for title, one in presets.items() if every_scene or one[0] == first_scene
        }

    def _needed_stops(self, needed: list[Stops]) -> dict[str, set[int]]:
        """These are kept even past the budget."""
        kept = {name: {at[name] for at in needed} for name in self.names}
        for name in self.menus:
            kept[name] = set(range(self._count(name)))
        if self.stride > 1:
            even = np.linspace(0, self._count(self.names[-1]) - 1, PLAYED_STOPS)
            kept[self.names[-1]] = set(even.round().astype(int).tolist())
        return kept

    def _fill(self, kept: dict[str, set[int]], settings: list[Values], budget: float) -> None:
        """Add stops up to the budget. A control gets more for each value that the text names."""
        growing = self.names[:-1] if self.stride > 1 else self.names
        in_text = {name: self._named_stops(name, settings) for name in growing}

        def has_room(name: str) -> bool:
            frames = prod(len(kept[other]) + (other == name) for other in self.names)
            return len(kept[name]) < self._count(name) and (len(kept[name]) < 2 or frames <= budget)

        def need(name: str) -> tuple[bool, float]:
            lacks_an_end = not {0, self._count(name) - 1} <= kept[name]
            return lacks_an_end, len(in_text[name]) / len(kept[name])

        while room := list(filter(has_room, growing)):
            name = max(room, key=need)
            kept[name].add(_next_stop(self.explorer.stops[name].values, kept[name], in_text[name]))

    def _named_stops(self, name: str, settings: list[Values]) -> set[int]:
        values = [one[name] for one in [self.explorer.values, *settings] if name in one]
        return set(map(self.explorer.stops[name].find, values))

    def _count(self, name: str) -> int:
        return len(self.explorer.stops[name].values)


def _next_stop(values: Sequence[Any], kept: set[int], in_text: set[int]) -> int:
    """The ends come first. Then round numbers in wide gaps, most of all where the text goes."""

    def merit(stop: int) -> tuple[bool, float]:
        gap = min(abs(stop - other) for other in kept)
        digits = str(values[stop]).replace(".", "").strip("-0")
        interest = 3 if min(in_text) < stop < max(in_text) else 0
        return stop in (0, len(values) - 1), (gap + interest) / (2 + len(digits))

    return max((stop for stop in range(len(values)) if stop not in kept), key=merit)
