"""The simulated SoC, as a device that runs operations."""

import struct

from wattle.build.firmware import Extras, Image, ImageBuilder
from wattle.catalogue.model import Family, Operation
from wattle.energy.profile import DEFAULT_PROFILE, load_profile
from wattle.hardware.configs import parse_config
from wattle.hardware.memory_map import IMAGE_BASE
from wattle.link.channel import Channel
from wattle.link.device import Device
from wattle.link.frames import FrameType
from wattle.link.simulator import Noise, Simulator

_HOUSEKEEPING_CYCLES = 10_000_000
# Operations that are not long stay under 500M cycles; prime search has a long tail.
_ORDINARY_CYCLES = 2_000_000_000
_LONG_CYCLES = 200_000_000_000


class Soc(Device):
    """Starts its simulator on the first request, building whatever is not cached yet.

    `seed` makes the noise source repeatable, and `max_cycles` bounds each request.
    """

    def __init__(
        self,
        config: str = "full",
        profile: str = DEFAULT_PROFILE,
        seed: int | None = None,
        noise: Noise = "good",
        max_cycles: int | None = None,
    ) -> None:
        self.config = parse_config(config)
        self.profile = load_profile(profile)
        self.config_name = self.config.name
        self.profile_name = self.profile.name
        self.builder = ImageBuilder(self.config)
        self._seed = seed
        self._noise = noise
        self._max_cycles = max_cycles
        self._images: dict[tuple[str, str], Image] = {}
        self._loaded: Image | None = None
        self._running: tuple[Simulator, Channel] | None = None

    @property
    def simulator(self) -> Simulator:
        return self._started()[0]

    def _started(self) -> tuple[Simulator, Channel]:
        if self._running is None:
            simulator = Simulator(self.config, self._seed, self._noise)
            self._running = simulator, Channel(simulator)
            weights = self.profile.meter_weights(locked=False)
            payload = struct.pack(f"<{len(weights)}I", *weights)
            self._running[1].exchange(FrameType.WEIGHTS, payload, _HOUSEKEEPING_CYCLES)
        return self._running

    def _serve(self, family: Family, extras: Extras, operation: Operation, request: bytes) -> bytes:
        key = family.name, repr(extras)
        if key not in self._images:
            self._images[key] = self.builder.build(family, extras)
        simulator, channel = self._started()
        if self._loaded is not self._images[key]:
            simulator.write_memory(IMAGE_BASE, self._images[key].contents)
            channel.exchange(FrameType.START, b"", _HOUSEKEEPING_CYCLES)
            self._loaded = self._images[key]
        is_long = operation.long_on or operation.may_run_long
        limit = self._max_cycles or (_LONG_CYCLES if is_long else _ORDINARY_CYCLES)
        return channel.exchange(FrameType.RUN, request, limit)

    def close(self) -> None:
        if self._running is not None:
            self._running[0].close()
        self._running = self._loaded = None
