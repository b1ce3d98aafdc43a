"""Each core after synthesis: the ECP5 netlist on the core's own known answers, and Xilinx's."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from sim.cores.simulation import Simulation
from wattle.base.paths import RTL
from wattle.gateware import fpga
from wattle.hardware.cores import core_labels, load_core, rom_files
from wattle.toolchain import tools
from wattle.toolchain.cache import cached_folder, folder_of

pytestmark = pytest.mark.long

# The cocotb tests that look only at a core's ports, and are short.
KNOWN_ANSWERS = {
    "field": "x25519_is_right|carries_cross|montgomery_products.*words=2$",
    "aes": "fips_197|every_mode_and_key_size/stall=0.0|counters_carry",
    "bch": "known_answers|every_position",
    "ntt": "transforms_are_those|products_match|(samplers_are|challenges_are|secrets_are|a_split)"
    ".*stall=0.0",
    "keccak": "known_answer|digests_in_registers|trees_of",
    "sha256": "joins_a_head|hmac_whole|hkdf_keeps|each_chain.*n=24",
    "sha512": "joins_a_head|hmac_whole",
    "ascon": "every_length/stall=0.0|hashes_every_length",
    "chacha": "every_length/stall=0.0|the_mac_pads",
    "trng": "delivers_consecutive",
    "meter": "counts_and_energy|a_stopped_meter",
}
FLAGS = ["--no-public-flat-rw", "-Wno-fatal", "-Wno-lint", "-Wno-style", "--no-timing"]
FLAGS += ["-CFLAGS", "-O0", "--output-split-cfuncs", "500"]  # optimising takes far longer
INITVALS = re.compile(r"(?: +\.INITVAL_\w\w\(320'h\w+\),\n){64}")


def joined(initvals):
    parts = re.findall(r"320'h\w+", initvals[0])
    return f"    .INIT({{{', '.join(reversed(parts)).replace('x', '0')}}}),\n"


def ecp5_netlist(core):
    def synthesize(folder):
        for name, text in rom_files(core).items():
            (folder / name).write_text(text)
        fpga.synthesize(folder, core.sources, core.module, core.parameters)
        # Single wires, since a vector that feeds itself makes Verilator iterate.
        steps = (
            f"read_json {fpga.NETLIST}; splitnets; opt_clean -purge; write_verilog -noattr raw.v"
        )
        tools.run("yosys", ["-q", "-p", steps], folder)
        (folder / "netlist.v").write_text(INITVALS.sub(joined, (folder / "raw.v").read_text()))

    ingredients = [Path(fpga.__file__), core.label, *core.sources, *rom_files(core).values()]
    return cached_folder("netlists", ingredients, synthesize) / "netlist.v"


@pytest.mark.parametrize("label", core_labels())
def test_the_ecp5_netlist_gives_the_known_answers(label):
    core = load_core(label)
    models = tools.prefix() / "share" / "yosys" / "ecp5"
    cells = [models / "common_sim.vh", models / "ccu2c_sim.vh"]
    ports = f'`verilator_config\npublic_flat_rw -module "{core.module}" -port "*"\n'
    cells.append(folder_of("sources", {"ports.vlt": ports}) / "ports.vlt")
    Simulation(
        core.module,
        [Path(__file__).with_name("ecp5_cells.sv"), ecp5_netlist(core)],
        f"sim.cores.test_{core.name}",
        flags=[*FLAGS, "-DNO_INCLUDES", *map(str, cells)],
    ).check(test_filter=KNOWN_ANSWERS[core.name], environment={"NETLIST": "1"})


@pytest.mark.parametrize("label", core_labels())
def test_the_file_list_synthesizes_for_xilinx_7_series(label, tmp_path):
    core = load_core(label)
    folder = RTL / core.name
    steps = [
        f"read_verilog -sv -defer {' '.join((folder / f'{core.module}.f').read_text().split())}",
        *(f"chparam -set {key} {value} {core.module}" for key, value in core.parameters.items()),
        f"synth_xilinx -family xc7 -noiopad -top {core.module}",
        "check -assert",
        f"tee -q -o {tmp_path / 'cells.json'} stat -json",
    ]
    tools.run("yosys", ["-q", "-p", "; ".join(steps)], folder)
    cells = Counter(
        json.loads((tmp_path / "cells.json").read_text())["design"]["num_cells_by_type"]
    )
    assert cells["FDRE"] > 50
    assert not [kind for kind in cells if re.match(r"\$_|\$[a-z]+$|LD[CP]E", kind)]
