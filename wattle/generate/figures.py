"""The manual's tables of measured figures, from the records in docs/data."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from wattle.build import area
from wattle.catalogue import schemes
from wattle.catalogue.search import find_operations
from wattle.generate import calibration_tables
from wattle.hardware.boards import find_board
from wattle.hardware.cores import ACCELERATORS, core_labels, load_core
from wattle.hardware.events import FLIP_EVENTS, SYSTEM_EVENTS, event_slots
from wattle.paths import DOCS
from wattle.study import baseline, bench_tables
from wattle.study.bench import HEADLINE
from wattle.study.cbka import study_tables
from wattle.tables import markdown_table

_DATA = DOCS / "data"


def _core_cost(name: str) -> str:
    command = f"`wattle build --core {name}`"
    widths = [load_core(label) for label in core_labels() if load_core(label).name == name]
    if not all(area.record_path(core).exists() for core in widths):
        return f"Area and clock: run {command}."
    rows = []
    for core in widths:
        record = json.loads(area.record_path(core).read_text())
        used = [f"{record[key]:,}" for key in ("luts", "flip_flops", "multipliers", "block_rams")]
        fmax = f"{record['fmax_mhz']:.1f}" if "fmax_mhz" in record else "not routed alone"
        rows.append([f"`{core.label}`", *used, fmax])
    header = ["Core", "LUT4", "Flip-flops", "Multipliers", "Block RAMs", "Fmax, MHz"]
    return f"{markdown_table(header, rows)}\n\nAlone on an ECP5-85F, speed grade 6, by {command}."


def _events(_: str) -> str:
    slots = event_slots()
    meanings = FLIP_EVENTS | SYSTEM_EVENTS
    rows = [[str(slots[name]), f"`{name}`", meaning] for name, meaning in meanings.items()]
    for core in map(load_core, ACCELERATORS):
        names = [f"{core.name}_{event}" for event in core.events]
        listed = ", ".join(f"`{name}`" for name in names)
        rows.append([f"from {slots[names[0]]}", listed, f"See [the core's page]({core.name}.md)"])
    return markdown_table(["Slot", "Event", "Counts"], rows, text_columns=3)


def _recorded(name: str) -> Any:
    return json.loads((_DATA / name).read_text())


def _results(words: Sequence[str]) -> list[dict[str, Any]]:
    """The rows that match the patterns; a record's file name may come before them."""
    name, *patterns = words if words[0].endswith(".json") else ["bench.json", *words]
    rows = _recorded(name)["results"]
    wanted = [(scheme.name, operation.name) for scheme, operation in find_operations(patterns)]
    return [row for pair in wanted for row in rows if (row["scheme"], row["op"]) == pair]


def _means(_: str) -> str:
    keys = ("runs", "cycles", "cycles_min", "cycles_max")
    rows = [
        [row["scheme"], row["op"], *(f"{row[key]:,}" for key in keys)]
        for row in _recorded("bench-means.json")["results"]
    ]
    return markdown_table(["Scheme", "Operation", "Seeds", "Mean cycles", "Least", "Most"], rows, 2)


def _long_operations(_: str) -> str:
    configs: dict[tuple[str, str], list[str]] = {}
    for entry in _recorded("bench.json")["skipped"]:
        if "config" in entry:
            configs.setdefault((entry["scheme"], entry["op"]), []).append(f"`{entry['config']}`")
    rows = [[*pair, ", ".join(names)] for pair, names in configs.items()]
    return markdown_table(["Scheme", "Operation", "Long on"], rows, text_columns=3)


def _comparison(patterns: str) -> str:
    """The headline set, or the operations that match."""
    rows = _results(patterns.split() or HEADLINE)
    return markdown_table(*bench_tables.comparison(rows), text_columns=2)


def _details(patterns: str) -> str:
    return markdown_table(*bench_tables.details(_results(patterns.split())), text_columns=3)


def _baseline(_: str) -> str:
    record = _recorded(baseline.RECORD.name)
    table = markdown_table(*baseline.table(record), text_columns=3)
    source = f"{record['compiler']} `-O2`, by `wattle baseline --record`"
    return f"{table}\n\nCycles on `bare`, {source}."


def _channel_study(_: str) -> str:
    return study_tables.as_markdown(_recorded("channel-study.json"))


def _calibration(table: str) -> str:
    text: str = getattr(calibration_tables, table)(_recorded("calibration.json"))
    return text


def _bitstream(board: str) -> str:
    record, capacity = _recorded(f"{board}.json"), find_board(board).capacity
    used = [f"{record[key]:,} of {capacity[key]:,}" for key in capacity]
    clocks = [f"{record['clock_mhz']:g}", f"{record['fmax_mhz']:.2f}"]
    header = ["Board", "Config", "LUT4", "Multipliers", "Block RAMs", "Clock, MHz", "Fmax, MHz"]
    return markdown_table(header, [[board, f"`{record['config']}`", *used, *clocks]], 2)


def _simulation_speed(_: str) -> str:
    speeds = _recorded("bench.json")["simulated_cycles_per_second"]
    rows = [[f"`{config}`", f"{round(speed, -4):,}"] for config, speed in speeds.items()]
    return markdown_table(["Config", "Simulated cycles a second"], rows)


def _catalogue(_: str) -> str:
    rows = [
        [f"`{scheme.name}`", scheme.status, scheme.summary, scheme.citation]
        for scheme in schemes().values()
    ]
    return markdown_table(["Scheme", "Status", "What it is", "Source"], rows, text_columns=4)


TABLES: dict[str, Callable[[str], str]] = {
    "cost": _core_cost,
    "events": _events,
    "comparison": _comparison,
    "details": _details,
    "means": _means,
    "long-operations": _long_operations,
    "baseline": _baseline,
    "channel-study": _channel_study,
    "calibration": _calibration,
    "bitstream": _bitstream,
    "simulation-speed": _simulation_speed,
    "catalogue": _catalogue,
}
