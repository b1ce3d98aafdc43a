"""Reads an energy profile: picojoules for each of the meter's events."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wattle.errors import WattleError, unknown_name
from wattle.files import read_limited
from wattle.hardware.events import FLIP_EVENTS, SLOTS, event_slots

VERSION = 1
DEFAULT_PROFILE = "asic-130nm-uncalibrated"
PROFILES = Path(__file__).parent / "profiles"
_UNITS_PER_PICOJOULE = 2**20 / 1000
_MAX_PICOJOULES = 255_000  # the meter's weights have 28 bits
_MAX_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class Profile:
    """`open` prices every event; `locked` does without the bit flips."""

    name: str
    description: str
    open: Mapping[str, float]
    locked: Mapping[str, float]

    def meter_weights(self, locked: bool) -> list[int]:
        weights = [0] * SLOTS
        for event, picojoules in (self.locked if locked else self.open).items():
            weights[event_slots()[event]] = round(picojoules * _UNITS_PER_PICOJOULE)
        return weights


def _refuse(path: Path, cause: str) -> WattleError:
    return WattleError("bad_profile", f"{path}: {cause}")


def _weights(path: Path, record: dict[str, Any], mode: str) -> dict[str, float]:
    tables = record.get("picojoules")
    weights = tables.get(mode) if isinstance(tables, dict) else None
    if not isinstance(weights, dict):
        raise _refuse(path, f"the table picojoules.{mode} is missing")
    events = [name for name in event_slots() if mode == "open" or name not in FLIP_EVENTS]
    for name, value in weights.items():
        if name not in events:
            raise _refuse(path, f"picojoules.{mode} has an unknown event {name!r}")
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not is_number or not 0 <= value <= _MAX_PICOJOULES or math.isnan(value):
            limits = f"it must be a number from 0 to {_MAX_PICOJOULES:,}"
            raise _refuse(path, f"picojoules.{mode}.{name} is {value!r}; {limits}")
    if missing := [name for name in events if name not in weights]:
        raise _refuse(path, f"picojoules.{mode} is missing {', '.join(missing)}")
    return weights


def load_profile(name_or_path: str) -> Profile:
    shipped = {path.stem: path for path in sorted(PROFILES.glob("*.json"))}
    path = shipped.get(name_or_path, Path(name_or_path))
    if not path.suffix and len(path.parts) <= 1 and not path.is_file():
        raise unknown_name("profile", name_or_path, shipped)
    try:
        record = json.loads(read_limited(path, _MAX_FILE_BYTES))  # detects UTF-16 and a BOM
    except (ValueError, RecursionError) as error:
        raise _refuse(path, f"not JSON ({error})") from error
    if not isinstance(record, dict) or "version" not in record:
        raise _refuse(path, "version is missing, so this is not a profile")
    if record["version"] != VERSION:
        raise _refuse(
            path, f"version {record['version']!r} is unknown; this Wattle reads {VERSION}"
        )
    if not isinstance(record.get("name"), str) or not record["name"]:
        raise _refuse(path, "name is missing")
    weights = (_weights(path, record, mode) for mode in ("open", "locked"))
    return Profile(record["name"], str(record.get("description", "")), *weights)


def reset_weights() -> list[int]:
    """What the meter starts with: firmware that sets no weights is expected to lock it."""
    return load_profile(DEFAULT_PROFILE).meter_weights(locked=True)
