"""How good the cocotb tests are: what they cover, and which faults in the RTL they catch."""

from sim.cores import test_dma, test_ram
from sim.cores.simulation import core_simulation
from wattle.hardware.cores import core_labels

SIMULATIONS = {
    "dma": test_dma.SIMULATION,
    "ram": test_ram.SIMULATION,
    **{label: core_simulation(label) for label in core_labels()},
}
