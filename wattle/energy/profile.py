"""An energy profile: picojoules for each of the meter's events, and the ways to sleep."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wattle.base.errors import unknown_name
from wattle.base.records import Named, Record, Source, find_file, read_record
from wattle.energy.cost import Range
from wattle.energy.sleep import SleepState, standby
from wattle.hardware.cores import ACCELERATORS, load_core
from wattle.hardware.events import FLIP_EVENTS, SLOTS, core_events, event_slots, priced_alike
from wattle.hardware.memory_map import CLOCK_HZ

VERSION = 2
DEFAULT_PROFILE = "asic-130nm"
PROFILES = Path(__file__).parent / "profiles"
UNITS_PER_NANOJOULE = 2**20  # the meter's unit
MAX_PICOJOULES = 255_000  # the meter's weights have 28 bits
_ASSUMED_RANGE = 0.5, 2

_Weight = Annotated[float, msgspec.Meta(ge=0, le=MAX_PICOJOULES)]


def priced_events(locked: bool) -> list[str]:
    return [name for name in event_slots() if not (locked and name in FLIP_EVENTS)]


def cores_at_work(cores: Iterable[str], events: Mapping[str, float]) -> tuple[str, ...]:
    return tuple(core for core in cores if any(map(events.get, core_events(core))))


def profile_title(name: str, unpriced: Iterable[str]) -> str:
    """How a figure names its profile, given the cores in it that the profile does not price."""
    cores = ", ".join(dict.fromkeys(unpriced))
    return f"{name}, which has no price for {cores} and leaves that energy out" if cores else name


def _units(picojoules: float) -> int:
    return round(picojoules * UNITS_PER_NANOJOULE / 1000)


@dataclass(frozen=True)
class Profile:
    """`open` prices every event; `locked` does without the bit flips."""

    name: str
    description: str
    open: Mapping[str, float]
    locked: Mapping[str, float]
    held_out: Mapping[str, Any] | None = None  # its measured error, if it was fitted
    sleep: Sequence[SleepState] = ()
    range: Range = _ASSUMED_RANGE  # of a real chip's energy for computing

    @property
    def sleep_states(self) -> Sequence[SleepState]:
        """A profile that lists none tells only what each cycle costs, whatever is done in it."""
        return self.sleep or [standby(self.open["cycle"] * CLOCK_HZ / 1e6)]

    def meter_weights(self, locked: bool) -> list[int]:
        weights = [0] * SLOTS
        for event, picojoules in (self.locked if locked else self.open).items():
            weights[event_slots()[event]] = _units(picojoules)
        return weights

    def nanojoules(self, events: Mapping[str, float]) -> float:
        """The sum that the open meter makes of these counts."""
        units = (count * _units(self.open.get(event, 0)) for event, count in events.items())
        return sum(units) / UNITS_PER_NANOJOULE

    @property
    def unpriced_cores(self) -> list[str]:
        return [core for core in ACCELERATORS if self.open.keys().isdisjoint(core_events(core))]

    @property
    def title(self) -> str:
        return profile_title(self.name, self.unpriced_cores)

    def text(self) -> str:
        record = {"version": VERSION, "name": self.name, "description": self.description}
        record |= {"held_out": self.held_out} if self.held_out else {}
        record |= {"range": self.range, "sleep": msgspec.to_builtins(self.sleep)}
        record["picojoules"] = {"open": self.open, "locked": self.locked}
        return json.dumps(record, indent=2) + "\n"


class _Picojoules(Record, frozen=True):
    open: dict[str, _Weight]
    locked: dict[str, _Weight]


class _File(Named, frozen=True, kw_only=True):
    picojoules: _Picojoules
    held_out: dict[str, Any] | None = None
    sleep: tuple[SleepState, ...] = ()
    range: Range = _ASSUMED_RANGE

    def __post_init__(self) -> None:
        for key in ("mean_error", "worst_error"):
            error = (self.held_out or {}).get(key, 0)
            if not isinstance(error, int | float) or not 0 <= error <= 1e6:
                raise ValueError(f"held_out.{key} is {error!r:.40}; it must be a fraction")
        if self.sleep and all(state.keeps == "nothing" for state in self.sleep):
            raise ValueError("sleep needs a state that keeps something, to wait for the radio in")


def _weights(source: Source, given: Mapping[str, float], locked: bool) -> dict[str, float]:
    """A profile that was made before a core leaves it out, unless `picojoules` prices all the
    core's events. That table also prices an event that is newer than the profile."""
    events, place = priced_events(locked), f"picojoules.{'locked' if locked else 'open'}."
    for event in given.keys() - events:
        raise source.refuse(
            unknown_name("entry", place + event, (place + e for e in events)).message
        )
    weights = {
        f"{core.name}_{event}": weight
        for core in map(load_core, ACCELERATORS)
        if core.picojoules.keys() == core.events.keys() or given.keys() & core_events(core.name)
        for event, weight in core.picojoules.items()
    } | dict(given)
    for event, like in priced_alike().items():
        if like in weights:
            weights.setdefault(event, weights[like])
    absent = {core for core in ACCELERATORS if weights.keys().isdisjoint(core_events(core))}
    left_out = {event for core in absent for event in core_events(core)}
    if missing := [event for event in events if event not in weights.keys() | left_out]:
        raise source.refuse(f"{place}{missing[0]} is missing")
    return {event: weights[event] for event in events if event in weights}


def load_profile(name_or_path: str | PathLike[str]) -> Profile:
    path = find_file(name_or_path, PROFILES, "profile")
    file, source = read_record(path, _File, "profile", VERSION), Source(path, "bad_profile")
    return Profile(
        file.name,
        str(file.description or ""),
        _weights(source, file.picojoules.open, locked=False),
        _weights(source, file.picojoules.locked, locked=True),
        file.held_out,
        file.sleep,
        file.range,
    )


def reset_weights() -> list[int]:
    """What the meter starts with: firmware that sets no weights is expected to lock it."""
    return load_profile(DEFAULT_PROFILE).meter_weights(locked=True)
