"""Yosys and nextpnr for the ECP5: runs them in a folder and reads their reports."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from wattle.toolchain import tools

NETLIST = "netlist.json"
TEXT_CONFIG = "routed.config"
LOG = "nextpnr.log"
FLATTEN = ("setattr -mod -unset keep_hierarchy", "setattr -unset keep_hierarchy", "flatten")
_REPORT = "report.json"
# LUT4s that a cell takes up, as nextpnr counts them.
_LUTS = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}


class Resources(Struct, frozen=True):
    luts: int
    flip_flops: int
    multipliers: int
    block_rams: int


@dataclass(frozen=True)
class Clock:
    target_mhz: float
    fmax_mhz: float


def run_yosys(folder: Path, sources: Sequence[Path], steps: Sequence[str]) -> None:
    for source in sources:
        if source.parent != folder:
            shutil.copy(source, folder)
    names = " ".join(source.name for source in sources)
    script = "; ".join([f"read_verilog -sv -defer {names}", *steps])
    tools.run("yosys", ["-q", "-l", "yosys.log", "-p", script], folder)


def synthesize(
    folder: Path, sources: Sequence[Path], top: str, parameters: Mapping[str, int] | None = None
) -> Resources:
    """Writes NETLIST. nextpnr adds a few LUTs to this count, to feed and end carry chains."""
    steps = [
        *(f"chparam -set {key} {value} {top}" for key, value in (parameters or {}).items()),
        f"synth_ecp5 -nowidelut -top {top}",  # wide LUTs cost the XOR-heavy cores two thirds more
        *FLATTEN,
        f"write_json {NETLIST}",
    ]
    run_yosys(folder, sources, steps)
    netlist = json.loads((folder / NETLIST).read_text())
    cells = Counter(cell["type"] for cell in netlist["modules"][top]["cells"].values())
    return Resources(
        luts=sum(cells[kind] * luts for kind, luts in _LUTS.items()),
        flip_flops=cells["TRELLIS_FF"],
        multipliers=cells["MULT18X18D"],
        block_rams=cells["DP16KD"] + cells["PDPW16KD"],
    )


def place_and_route(folder: Path, flags: Sequence[str], design: str = NETLIST) -> None:
    """Runs nextpnr to its end; judging the timing is left to the caller."""
    # It is WebAssembly, and sees only paths below its working directory.
    files = ["--json", design, "--report", _REPORT, "--log", LOG, "--quiet"]
    tools.run(tools.NEXTPNR, [*files, "--ignore-loops", "--timing-allow-fail", *flags], folder)


def read_report(folder: Path) -> tuple[Resources, dict[str, Clock]]:
    report = json.loads((folder / _REPORT).read_text())
    used = {kind: entry["used"] for kind, entry in report["utilization"].items()}
    luts = used["TRELLIS_COMB"] + 2 * used["TRELLIS_RAMW"]
    resources = Resources(luts, used["TRELLIS_FF"], used["MULT18X18D"], used["DP16KD"])
    clocks = {name: Clock(c["constraint"], c["achieved"]) for name, c in report["fmax"].items()}
    return resources, clocks


def critical_path(folder: Path) -> str:
    """The slowest path between registers, one line for each cell that it passes."""
    log = (folder / LOG).read_text()
    report = log.rpartition("Critical path report for clock")[2].partition("ns logic")[0]
    steps = re.findall(r"Info:\s+\S+\s+[\d.]+\s+([\d.]+) Source (\S+)", report)
    return "\n".join(f"{arrival:>7} ns  {cell[:110]}" for arrival, cell in steps)
