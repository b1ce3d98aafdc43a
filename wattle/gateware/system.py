"""The few registers that belong to no core."""

from typing import Any

from litex.gen import LiteXModule
from litex.soc.interconnect.csr import CSR, CSRStatus
from migen import If, Signal

from wattle.hardware.configs import Config


class System(LiteXModule):
    """What the SoC is, the alarm that bounds drivers' waits, and the simulator's noise.

    Writing N to `alarm` raises `irq` N cycles later; writing 0 lowers it and disarms.
    """

    def __init__(self, config: Config, clock_hz: int, noise: Any | None) -> None:
        self.alarm = CSR(32, name="alarm")
        self.cores = CSRStatus(32, reset=config.mask, name="cores")
        self.clock_hz = CSRStatus(32, reset=clock_hz, name="clock_hz")
        self.has_noise = CSRStatus(1, reset=noise is not None, name="has_noise")
        self.noise = CSRStatus(32, name="noise")
        self.narrow = CSRStatus(32, reset=config.narrow_mask, name="narrow")
        self.irq = Signal()

        remaining = Signal(32)
        self.sync += If(self.alarm.re, remaining.eq(self.alarm.r), self.irq.eq(0)).Elif(
            remaining != 0, remaining.eq(remaining - 1), self.irq.eq(remaining == 1)
        )
        if noise is not None:
            self.sync += self.noise.status.eq(noise)
