"""Derives the uncalibrated profile from three figures and each core's size (docs/energy.md)."""

import json

from wattle.energy.profile import VERSION
from wattle.hardware.cores import ACCELERATORS, load_core
from wattle.hardware.events import FLIP_EVENTS, event_slots

NAME = "asic-130nm-uncalibrated"

# IHP SG13G2 at 1.2 V: a gate-level mean for VexRiscv, and the Liberty tables of the 32 KiB SRAM.
CPU_PICOJOULES = 120.0
RAM_READ_PICOJOULES = 230.0
RAM_WRITE_PICOJOULES = 239.0
RAM_LEAKAGE_PICOJOULES = 7 * 3.2 / 50  # seven macros of 3.2 µW, for one cycle at 50 MHz
ASLEEP_SHARE = 0.1  # assumed: what clock gating leaves running

# Size in LUT4s, where a multiplier block counts as its 18 x 18 partial products.
MULTIPLIER_LUTS = 324
CPU_SIZE = 4000 + 4 * MULTIPLIER_LUTS


def text() -> str:
    weights = dict.fromkeys(event_slots(), 0.0) | {
        "cycle": RAM_LEAKAGE_PICOJOULES,
        "cpu_running": CPU_PICOJOULES,
        "cpu_asleep": CPU_PICOJOULES * ASLEEP_SHARE,
        "ram_read": RAM_READ_PICOJOULES,
        "ram_write": RAM_WRITE_PICOJOULES,
    }
    for core in map(load_core, ACCELERATORS):
        size = core.budget["luts"] + MULTIPLIER_LUTS * core.budget["multipliers"]
        weights[f"{core.name}_busy"] = CPU_PICOJOULES * size / CPU_SIZE
    rounded = {name: round(weight, 3) for name, weight in weights.items()}
    locked = {name: weight for name, weight in rounded.items() if name not in FLIP_EVENTS}
    record = {
        "version": VERSION,
        "name": NAME,
        "description": "Uncalibrated: a 130 nm ASIC of this design, not the FPGA. A busy core "
        "is charged the CPU's energy for a cycle, scaled by size. Its error is unknown.",
        "picojoules": {"open": rounded, "locked": locked},
    }
    return json.dumps(record, indent=2) + "\n"
