"""The SoC as sim/harness drives it: a clock, a reset, a UART that moves whole bytes, and noise."""

from pathlib import Path

from litex.build.generic_platform import Pins, Subsignal
from litex.build.sim import SimPlatform
from litex.soc.cores.uart import RS232PHYModel
from migen import ClockDomain

from wattle.gateware.soc import WattleSoC
from wattle.hardware.configs import Config
from wattle.hardware.memory_map import CLOCK_HZ

_STREAM = {"valid": 1, "ready": 1, "data": 8}


def write_simulation_soc(config: Config, folder: Path) -> list[Path]:
    serial = [
        Subsignal(f"{way}_{name}", Pins(width))
        for way in ("source", "sink")
        for name, width in _STREAM.items()
    ]
    pins = [("sys_clk", 0, Pins(1)), ("sys_rst", 0, Pins(1)), ("noise", 0, Pins(32))]
    platform = SimPlatform("SIM", [*pins, ("serial", 0, *serial)])
    phy = RS232PHYModel(platform.request("serial"))
    soc = WattleSoC(platform, config, CLOCK_HZ, phy, folder, noise=platform.request("noise"))
    domain = ClockDomain("sys")
    domain.clk = platform.request("sys_clk")
    domain.rst = platform.request("sys_rst")
    soc.cd_sys = domain
    return soc.write_verilog(folder)
