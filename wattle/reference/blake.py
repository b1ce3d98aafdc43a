"""BLAKE-256 and BLAKE-512, the SHA-3 finalist, which no maintained library offers."""

from math import isqrt

_SIGMA = (
    "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d "
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0"
)
_SCHEDULE = [[int(digit, 16) for digit in row] for row in _SIGMA.split()]
_QUADS = [
    (i, 4 + (i + s) % 4, 8 + (i + 2 * s) % 4, 12 + (i + 3 * s) % 4)
    for s in (0, 1)
    for i in range(4)
]


def _pi_fraction(length: int) -> bytes:
    """By Machin's formula, with 64 guard bits."""
    one = 1 << 8 * length + 64

    def arctan_of_inverse(x: int) -> int:
        return sum((-1) ** k * (one // ((2 * k + 1) * x ** (2 * k + 1))) for k in range(2 * length))

    pi = 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239)
    return int((pi - 3 * one) >> 64).to_bytes(length)


_PI = _pi_fraction(128)


def blake(bits: int, data: bytes) -> bytes:
    size = bits // 64
    width, block_bytes = 8 * size, 16 * size
    mask = (1 << width) - 1
    rounds, rotations = (14, (16, 12, 8, 7)) if bits == 256 else (16, (32, 25, 16, 11))

    def words(block: bytes) -> list[int]:
        return [int.from_bytes(block[at : at + size]) for at in range(0, block_bytes, size)]

    def rotate(word: int, distance: int) -> int:
        return (word >> distance | word << width - distance) & mask

    constants = words(_PI)
    state = [isqrt(prime << 2 * width) & mask for prime in (2, 3, 5, 7, 11, 13, 17, 19)]
    padded = bytearray(data + b"\x80" + bytes(-(len(data) + 1 + 2 * size) % block_bytes))
    padded[-1] |= 1
    padded += (8 * len(data)).to_bytes(2 * size)
    for start in range(0, len(padded), block_bytes):
        message = words(bytes(padded[start : start + block_bytes]))
        count = 8 * min(len(data), start + block_bytes) if start < len(data) else 0
        v = state + constants[:4] + [constants[4] ^ count, constants[5] ^ count] + constants[6:8]
        for number in range(rounds):
            sigma = _SCHEDULE[number % 10]
            for at in range(16):
                a, b, c, d = _QUADS[at // 2]
                v[a] = v[a] + v[b] + (message[sigma[at]] ^ constants[sigma[at ^ 1]]) & mask
                v[d] = rotate(v[d] ^ v[a], rotations[at % 2 * 2])
                v[c] = v[c] + v[d] & mask
                v[b] = rotate(v[b] ^ v[c], rotations[at % 2 * 2 + 1])
        state = [state[i] ^ v[i] ^ v[i + 8] for i in range(8)]
    return b"".join(word.to_bytes(size) for word in state)
