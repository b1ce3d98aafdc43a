"""libwattle compiled for the host: the same C as `bare`, for sanitizers and long operations."""

from wattle.build.firmware import Extras
from wattle.build.native import build_native
from wattle.catalogue.model import Family, Operation
from wattle.link.channel import Channel
from wattle.link.device import Device
from wattle.link.frames import FrameType
from wattle.link.process import Process


class Native(Device):
    config_name = "native"
    profile_name = "none"

    def __init__(self, sanitize: bool = False) -> None:
        self._sanitize = sanitize
        self._processes: dict[tuple[str, str], Process] = {}

    def _serve(self, family: Family, extras: Extras, operation: Operation, request: bytes) -> bytes:
        key = family.name, repr(extras)
        if key not in self._processes:
            program = build_native(family, self._sanitize, extras)
            self._processes[key] = Process(program, "native build")
        return Channel(self._processes[key]).exchange(FrameType.RUN, request, 0)

    def close(self) -> None:
        while self._processes:
            self._processes.popitem()[1].close()
