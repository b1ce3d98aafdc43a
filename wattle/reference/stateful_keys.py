"""Lamport, Shorter Merkle and LMS keys, written from their definitions.

Each key holds its whole tree, so its signatures owe nothing to the firmware's traversal.
"""

import hashlib
import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import reduce

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def _sha256(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def frame(scheme: int, height: int, width: int, leaf: int, body: bytes) -> bytes:
    """A secret key in Wattle's format."""
    key = struct.pack(">BBBBI", 1, scheme, height, width, leaf) + body
    checksum = reduce(lambda total, byte: (total ^ byte) * 0x01000193 % 2**32, key, 0x811C9DC5)
    return key + checksum.to_bytes(4)


class LamportKey:
    def __init__(self, seed: bytes) -> None:
        self._values = [_sha256(seed, struct.pack(">HB", *divmod(i, 2))) for i in range(512)]
        self.public = b"".join(map(_sha256, self._values))
        self.secret = frame(1, 0, 0, 0, seed)
        self.spent = frame(1, 0, 0, 1, bytes(32))

    def sign(self, data: bytes) -> bytes:
        bits = f"{int.from_bytes(_sha256(data)):0256b}"
        return b"".join(self._values[2 * i + int(bit)] for i, bit in enumerate(bits))


class TreeKey(ABC):
    public: bytes
    secret: bytes

    def __init__(self, height: int) -> None:
        self.height = height
        self.levels = [[self._leaf(index) for index in range(1 << height)]]
        for level in range(1, height + 1):
            below = self.levels[-1]
            pairs = [below[i] + below[i + 1] for i in range(0, len(below), 2)]
            self.levels.append([self._parent(pair, level, i) for i, pair in enumerate(pairs)])
        self.root = self.levels[-1][0]

    @abstractmethod
    def _leaf(self, index: int) -> bytes: ...

    @abstractmethod
    def _parent(self, children: bytes, level: int, index: int) -> bytes: ...

    def path(self, leaf: int) -> bytes:
        return b"".join(self.levels[level][leaf >> level ^ 1] for level in range(self.height))

    def _first_traversal_state(self) -> bytes:
        rebuilt = (self.height - 2) // 2 * 2
        empty = bytes(len(self.root))
        upcoming = b"".join(level[3] for level in self.levels[:rebuilt])
        retained = b"".join(node for level in self.levels[rebuilt:] for node in level[3::2])
        keep, pending = empty * (self.height - 1), empty * (rebuilt - 1)
        return self.path(0) + keep + upcoming + pending + retained + bytes(4 * rebuilt)

    def is_ready_for(self, secret: bytes, leaf: int) -> bool:
        """Whether a secret key is this one, whole, and holds the path of the given leaf."""
        scheme, height, width = self.secret[1:4]
        path_at = self.secret.index(self.path(0))
        return (
            len(secret) == len(self.secret)
            and secret == frame(scheme, height, width, leaf, secret[8:-4])
            and secret[8:].startswith(self.secret[8:path_at] + self.path(leaf))
        )


def _aes(key: bytes, blocks: bytes) -> bytes:
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)


def _feed_forward(key: bytes, blocks: bytes) -> bytes:
    return (int.from_bytes(_aes(key, blocks)) ^ int.from_bytes(blocks)).to_bytes(len(blocks))


def _mmo(data: bytes, start: bytes = bytes(16)) -> bytes:
    return reduce(_feed_forward, (data[at : at + 16] for at in range(0, len(data), 16)), start)


class ShorterMerkleKey(TreeKey):
    def __init__(self, seed: bytes, height: int = 5) -> None:
        self._seed = seed
        super().__init__(height)
        self.public = self.root
        self.secret = frame(2, height, 2, 0, seed + self.root + self._first_traversal_state())

    def _steps(self, leaf: int) -> Sequence[bytes]:
        """All 68 chains after 0, 1, 2 and 3 steps."""
        key = _aes(self._seed, leaf.to_bytes(16, "little"))
        steps = [_aes(key, b"".join(chain.to_bytes(16, "little") for chain in range(68)))]
        for _ in range(3):
            steps.append(_feed_forward(bytes(16), steps[-1]))
        return steps

    def _leaf(self, index: int) -> bytes:
        return _mmo(_mmo(self._steps(index)[3]))

    def _parent(self, children: bytes, level: int, index: int) -> bytes:
        return _mmo(children, b"\x01" + bytes(15))

    def digest(self, data: bytes, leaf: int) -> bytes:
        message = self.root + _mmo(self._steps(leaf)[3]) + data
        padding = b"\x80" + bytes(-(len(message) + 9) % 16) + (8 * len(message)).to_bytes(8)
        return _mmo(message + padding)

    def sign(self, data: bytes, leaf: int = 0) -> bytes:
        number = int.from_bytes(self.digest(data, leaf), "little")
        digits = [number >> 2 * i & 3 for i in range(64)]
        checksum = sum(3 - digit for digit in digits)
        digits += [checksum >> 2 * i & 3 for i in range(4)]
        steps = self._steps(leaf)
        values = b"".join(steps[digit][16 * i : 16 * i + 16] for i, digit in enumerate(digits))
        return leaf.to_bytes(2, "little") + _mmo(steps[3]) + values + self.path(leaf)


class LmsKey(TreeKey):
    """RFC 8554 with a chosen randomizer, which the libraries do not offer."""

    def __init__(self, coins: bytes, height: int = 5, width: int = 4) -> None:
        self._seed, self._id, self._width = coins[:32], coins[32:], width
        self._chains, self._shift = {1: (265, 7), 2: (133, 6), 4: (67, 4), 8: (34, 0)}[width]
        self._tree_type = (4 + height // 5).to_bytes(4)
        self._one_time_type = width.bit_length().to_bytes(4)
        super().__init__(height)
        self.public = self._tree_type + self._one_time_type + self._id + self.root
        self.secret = frame(3, height, width, 0, coins + self._first_traversal_state())

    def _prefix(self, number: int, domain: int) -> bytes:
        return self._id + struct.pack(">IH", number, domain)

    def _walk(self, leaf: int, ends: Sequence[int]) -> bytes:
        values = []
        for chain, end in enumerate(ends):
            prefix, value = self._prefix(leaf, chain), self._seed
            for step in (0xFF, *range(end)):
                value = hashlib.sha256(b"%b%c%b" % (prefix, step, value)).digest()
            values.append(value)
        return b"".join(values)

    def _leaf(self, index: int) -> bytes:
        ends = self._walk(index, [2**self._width - 1] * self._chains)
        one_time_key = _sha256(self._prefix(index, 0x8080), ends)
        return _sha256(self._prefix(2**self.height + index, 0x8282), one_time_key)

    def _parent(self, children: bytes, level: int, index: int) -> bytes:
        return _sha256(self._prefix(2 ** (self.height - level) + index, 0x8383), children)

    def _digits(self, data: bytes) -> list[int]:
        bits = "".join(f"{byte:08b}" for byte in data)
        return [int(bits[at : at + self._width], 2) for at in range(0, len(bits), self._width)]

    def sign(self, data: bytes, randomizer: bytes, leaf: int = 0) -> bytes:
        digest = _sha256(self._prefix(leaf, 0x8181), randomizer, data)
        checksum = sum(2**self._width - 1 - digit for digit in self._digits(digest)) << self._shift
        values = self._walk(leaf, self._digits(digest + checksum.to_bytes(2))[: self._chains])
        one_time = self._one_time_type + randomizer + values
        return leaf.to_bytes(4) + one_time + self._tree_type + self.path(leaf)
