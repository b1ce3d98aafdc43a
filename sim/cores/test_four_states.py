"""Every core's tests in Icarus, where the bench also refuses an X on any output after reset."""

import subprocess
from dataclasses import replace

import pytest

from sim.cores.simulation import core_simulation, icarus_folder
from wattle.hardware.cores import core_labels, load_core


@pytest.mark.parametrize("label", core_labels())
def test_icarus_compiles_a_core_and_invents_no_wire(label):
    """It can silently mistake a genvar for an undeclared wire, which then floats."""
    core = load_core(label)
    settings = [f"-P{core.module}.{name}={value}" for name, value in core.soc_parameters.items()]
    flags = ["-g2012", "-Wimplicit", "-tnull", "-s", core.module, *settings]
    compiled = subprocess.run(
        [icarus_folder() / "iverilog", *flags, *core.sources], capture_output=True, text=True
    )
    assert compiled.returncode == 0 and "implicit" not in compiled.stderr, compiled.stderr


def test_the_lattice_engine_transforms_in_a_four_state_simulator():
    simulation = replace(core_simulation("ntt", pipelined=False), simulator="icarus")
    simulation.check(test_filter="transforms_are_those_of_the_standards")


@pytest.mark.long
@pytest.mark.parametrize("label", core_labels())
def test_a_core_passes_in_a_four_state_simulator(label):
    replace(core_simulation(label), simulator="icarus").check()
