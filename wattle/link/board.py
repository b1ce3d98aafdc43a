"""The SoC on a board, behind a serial port."""

import struct
import time

import serial

from wattle.build.firmware import Image
from wattle.errors import WattleError
from wattle.hardware.boards import BAUD_RATE
from wattle.hardware.cores import ACCELERATORS
from wattle.hardware.memory_map import CLOCK_HZ, IMAGE_BASE
from wattle.link import frames
from wattle.link.channel import Channel, Transport
from wattle.link.frames import FrameType
from wattle.link.soc import HOUSEKEEPING_CYCLES, LinkedSoc

_LOAD_BYTES = 4096
_SLACK_SECONDS = 3  # for the bytes on the wire, and the USB adapter


class SerialPort:
    def __init__(self, device: str) -> None:
        self._device = device
        try:
            self._port = serial.Serial(
                device, BAUD_RATE, write_timeout=_SLACK_SECONDS, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise self._failed(error) from error

    def _failed(self, error: Exception) -> WattleError:
        return WattleError("link_error", f"cannot use the serial port {self._device}: {error}")

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except OSError as error:
            raise self._failed(error) from error

    def read(self, length: int, max_cycles: int) -> bytes:
        try:
            self._port.timeout = max_cycles / CLOCK_HZ + _SLACK_SECONDS
            return bytes(self._port.read(length))
        except OSError as error:
            raise self._failed(error) from error

    def close(self) -> None:
        self._port.close()


class BoardSoc(LinkedSoc):
    seconds_per_byte = 10 / BAUD_RATE

    def __init__(self, device: str, config: str, profile: str) -> None:
        super().__init__(config, profile)
        self._device = device

    def _connect(self) -> Transport:
        return SerialPort(self._device)

    def _greet(self, channel: Channel) -> None:
        hello = channel.exchange(FrameType.HELLO, b"", HOUSEKEEPING_CYCLES)
        version, mask, self.clock_hz = struct.unpack_from("<III", hello)
        if version != frames.VERSION:
            versions = f"version {version} of the link, and this Wattle {frames.VERSION}"
            raise WattleError("link_error", f"the board speaks {versions}")
        if mask != self.config.mask:
            cores = ",".join(core for bit, core in enumerate(ACCELERATORS) if mask >> bit & 1)
            advice = f"give --config {cores or 'bare'}"
            raise WattleError("link_error", f"the board is not {self.config_name}; {advice}")
        super()._greet(channel)

    def _write_image(self, image: Image) -> None:
        _, channel = self._started()
        for offset in range(0, len(image.contents), _LOAD_BYTES):
            part = image.contents[offset : offset + _LOAD_BYTES]
            payload = struct.pack("<I", IMAGE_BASE + offset) + part
            channel.exchange(FrameType.LOAD, payload, HOUSEKEEPING_CYCLES)

    def seconds(self) -> float:
        return time.monotonic()
