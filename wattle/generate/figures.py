"""The manual's tables of measured figures, from the records in docs/data."""

import json
from collections.abc import Callable

from wattle.paths import DOCS
from wattle.tables import markdown_table

_DATA = DOCS / "data"


def _core_cost(name: str) -> str:
    command = f"`wattle build --core {name}`"
    path = _DATA / "cores" / f"{name}.json"
    if not path.exists():
        return f"Area and clock: run {command}."
    record = json.loads(path.read_text())
    row = [f"{record[key]:,}" for key in ("luts", "flip_flops", "multipliers", "block_rams")]
    table = markdown_table(
        ["LUT4", "Flip-flops", "Multipliers", "Block RAMs", "Fmax, MHz"],
        [[*row, f"{record['fmax_mhz']:.1f}"]],
        text_columns=0,
    )
    return f"{table}\n\nPlaced and routed alone on an ECP5-85F, speed grade 6, by {command}."


TABLES: dict[str, Callable[[str], str]] = {"cost": _core_cost}
