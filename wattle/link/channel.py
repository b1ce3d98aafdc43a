"""Requests and their replies over a byte transport."""

import struct
from typing import Protocol

from wattle.errors import WattleError
from wattle.link.frames import MAX_PAYLOAD_BYTES, REPLY, Fault, Frame, FrameType, read_frame

_ATTEMPTS = 3
_TRAPS = {
    0: "a jump to a misaligned address",
    2: "an illegal instruction",
    3: "a breakpoint",
    4: "a misaligned load",
    6: "a misaligned store",
}


class Transport(Protocol):
    def write(self, data: bytes) -> None: ...

    def read(self, length: int, max_cycles: int) -> bytes:
        """Fewer bytes than asked for means that the SoC ran that long without sending them."""

    def close(self) -> None: ...


class Channel:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._sequence = 0

    def exchange(self, frame_type: FrameType, payload: bytes, max_cycles: int) -> bytes:
        """The reply's payload. A frame that arrived damaged was not acted on, so it is resent."""
        if len(payload) > MAX_PAYLOAD_BYTES:
            raise WattleError(
                "too_large",
                f"the request has {len(payload):,} bytes; the limit is {MAX_PAYLOAD_BYTES:,}",
            )
        for _ in range(_ATTEMPTS):
            self._sequence = (self._sequence + 1) % 256
            self._transport.write(Frame(frame_type, self._sequence, payload).encode())
            reply = self._await_reply(max_cycles)
            if reply.type == frame_type | REPLY:
                return reply.payload
            fault, detail, address = struct.unpack("<III", reply.payload)
            if fault == Fault.TRAP:
                cause = _TRAPS.get(detail, f"exception {detail}")
                raise WattleError("trap", f"the firmware trapped on {cause} at {address:#x}")
            if fault != Fault.CHECKSUM:
                reason = Fault(fault).name.lower().replace("_", " ")
                raise WattleError("link_error", f"the SoC refused the frame: {reason}")
        raise WattleError("link_error", f"the request arrived damaged {_ATTEMPTS} times")

    def _await_reply(self, max_cycles: int) -> Frame:
        while frame := read_frame(lambda length: self._transport.read(length, max_cycles)):
            if frame.sequence == self._sequence:
                return frame
        raise WattleError("timeout", f"no whole answer from the SoC within {max_cycles:,} cycles")
