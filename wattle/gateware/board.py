"""The SoC on an ECP5 board: a PLL, a reset button, a real UART and a marker pin."""

from pathlib import Path
from typing import Any

from litex.build.generic_platform import Pins, Subsignal
from litex.build.lattice import LatticeECP5Platform
from litex.gen import LiteXModule
from litex.soc.cores.clock import ECP5PLL
from litex.soc.cores.uart import UARTPHY
from migen import ClockDomain, Signal

from wattle.gateware.soc import WattleSoC
from wattle.hardware.boards import Board
from wattle.hardware.configs import Config

# Only the names matter here: the board's constraint file places them.
_PINS = [
    ("oscillator", 0, Pins(1)),
    ("reset_button", 0, Pins(1)),
    ("hold_high", 0, Pins(1)),
    ("marker", 0, Pins(1)),
    ("serial", 0, Subsignal("tx", Pins(1)), Subsignal("rx", Pins(1))),
]


class Clocking(LiteXModule):
    def __init__(self, platform: Any, board: Board, clock_hz: int) -> None:
        self.rst = Signal()  # LiteX's software reset
        self.cd_sys = ClockDomain("sys")
        self.pll = ECP5PLL()
        pressed = platform.request("reset_button") == board.reset_level
        self.comb += self.pll.reset.eq(pressed | self.rst)
        self.pll.register_clkin(platform.request("oscillator"), board.oscillator_hz)
        self.pll.create_clkout(self.cd_sys, clock_hz, margin=0.002)


def board_soc(board: Board, config: Config, clock_hz: int, baud: int, folder: Path) -> WattleSoC:
    platform = LatticeECP5Platform(board.device, _PINS, toolchain="trellis")
    phy = UARTPHY(platform.request("serial"), clock_hz, baud)
    soc = WattleSoC(platform, config, clock_hz, phy, folder)
    soc.crg = Clocking(platform, board, clock_hz)
    soc.comb += platform.request("hold_high").eq(1)
    soc.comb += platform.request("marker").eq(soc.registered(soc.marker)[0])
    return soc
