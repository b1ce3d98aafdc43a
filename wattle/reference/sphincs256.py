"""SPHINCS-256, written from its definition; no Python library has it.

An array of nodes has their eight words along its first axis, so whole levels are hashed at once.
"""

import numpy as np
from numpy.typing import NDArray

from wattle.reference.blake import blake

Nodes = NDArray[np.uint32]

_CHAINS = 67


def _words(data: bytes) -> Nodes:
    return np.frombuffer(data, "<u4")


def _column(words: Nodes, like: Nodes) -> Nodes:
    """The same words for every node of `like`."""
    shaped = words.reshape(-1, *[1] * (like.ndim - 1))
    return np.broadcast_to(shaped, (len(words), *like.shape[1:]))


def _rotate(words: Nodes, distance: int) -> Nodes:
    return words << np.uint32(distance) | words >> np.uint32(32 - distance)


def _chacha12(state: Nodes) -> Nodes:
    a, b, c, d = np.split(state.copy(), 4)
    for turn in (1, -1) * 6:
        for first, second in ((16, 12), (8, 7)):
            a += b
            d ^= a
            d = _rotate(d, first)
            c += d
            b ^= c
            b = _rotate(b, second)
        b, c, d = np.roll(b, -turn, 0), np.roll(c, 2, 0), np.roll(d, turn, 0)
    return np.concatenate([a, b, c, d])


def _hash(*inputs: Nodes) -> Nodes:
    """F of one input, H of two."""
    constant = _words(bytes(32) + b"expand 32-byte to 64-byte state!")
    state = _column(constant, inputs[0]).copy()
    for nodes in inputs:
        state[:8] ^= nodes
        state = _chacha12(state)
    return state[:8]


def _streams(keys: list[bytes], count: int) -> Nodes:
    """The first `count` values of each key's stream, with the axes word, key, value."""
    blocks = -(-count // 2)
    state = np.zeros((16, len(keys), blocks), np.uint32)
    state[:12] = np.stack([_words(b"expand 32-byte k" + key) for key in keys], 1)[..., None]
    state[12] = np.arange(blocks)
    halves = np.stack(np.split(_chacha12(state) + state, 2), -1)
    return halves.reshape(8, len(keys), -1)[..., :count]


def _bytes(nodes: Nodes) -> bytes:
    return nodes.T.astype("<u4").tobytes()


class SphincsKey:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._masks = _words(secret[32:1056]).reshape(32, 8)
        self.public = secret[32:1056] + _bytes(self._tree(11, 0)[1][-1])

    def _key(self, layer: int, tree: int, leaf: int) -> bytes:
        address = layer + 16 * tree + (leaf << 59)
        return blake(256, self.secret[:32] + address.to_bytes(8, "little"))

    def _masked(self, nodes: Nodes, mask: int) -> Nodes:
        return nodes ^ _column(self._masks[mask], nodes)

    def _levels(self, leaves: Nodes, first_level: int) -> list[Nodes]:
        """Every level of the trees along the last axis; an odd node moves up unchanged."""
        levels = [leaves]
        while (count := levels[-1].shape[-1]) > 1:
            nodes, mask = levels[-1], 2 * (first_level + len(levels) - 1)
            left = self._masked(nodes[..., : count - 1 : 2], mask)
            right = self._masked(nodes[..., 1::2], mask + 1)
            levels.append(np.concatenate([_hash(left, right), nodes[..., count // 2 * 2 :]], -1))
        return levels

    def _tree(self, layer: int, tree: int) -> tuple[list[Nodes], list[Nodes]]:
        """Every step of the chains of all 32 leaves, and every level of the tree above them."""
        steps = [_streams([self._key(layer, tree, leaf) for leaf in range(32)], _CHAINS)]
        for step in range(15):
            steps.append(_hash(self._masked(steps[-1], step)))
        return steps, self._levels(self._levels(steps[-1], 0)[-1][..., 0], 7)

    def sign(self, data: bytes) -> bytes:
        def path(levels: list[Nodes], leaf: int, height: int) -> list[bytes]:
            return [_bytes(levels[level][:, leaf >> level ^ 1]) for level in range(height)]

        random = blake(512, self.secret[1056:] + data)
        index = int.from_bytes(random[:8], "little") % 2**60
        digest = blake(512, random[16:48] + self.public + data)
        secrets = _streams([self._key(12, *divmod(index, 32))], 1 << 16)[:, 0]
        levels = self._levels(_hash(secrets), 0)
        parts = [random[16:48], index.to_bytes(8, "little"), _bytes(levels[10])]
        for leaf in np.frombuffer(digest, "<u2").tolist():
            parts += [_bytes(secrets[:, leaf]), *path(levels, leaf, 10)]
        for layer in range(12):
            root = int.from_bytes(_bytes(levels[-1]), "little")
            digits = [root >> 4 * i & 15 for i in range(64)]
            checksum = sum(15 - digit for digit in digits)
            digits += [checksum >> 4 * i & 15 for i in range(3)]
            index, leaf = divmod(index, 32)
            steps, levels = self._tree(layer, index)
            parts += [_bytes(steps[digit][:, leaf, i]) for i, digit in enumerate(digits)]
            parts += path(levels, leaf, 5)
        return b"".join(parts)
