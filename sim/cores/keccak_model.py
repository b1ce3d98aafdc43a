"""Keccak-f[1600] written from FIPS 202, for the tests that see the raw state."""

MASK = (1 << 64) - 1


def _rotate(lane, distance):
    distance %= 64
    return (lane << distance | lane >> (64 - distance)) & MASK


def permute(state):
    """One permutation of 200 bytes."""
    a = {(i % 5, i // 5): int.from_bytes(state[8 * i : 8 * i + 8], "little") for i in range(25)}
    register = 1
    for _ in range(24):
        parity = [a[x, 0] ^ a[x, 1] ^ a[x, 2] ^ a[x, 3] ^ a[x, 4] for x in range(5)]
        a = {(x, y): a[x, y] ^ parity[x - 1] ^ _rotate(parity[(x + 1) % 5], 1) for x, y in a}
        x, y = 1, 0
        for t in range(24):
            a[x, y] = _rotate(a[x, y], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
        a = {(x, y): a[(x + 3 * y) % 5, x] for x, y in a}
        a = {(x, y): a[x, y] ^ ~a[(x + 1) % 5, y] & a[(x + 2) % 5, y] for x, y in a}
        for j in range(7):
            a[0, 0] ^= (register & 1) << (2**j - 1)
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return b"".join(a[i % 5, i // 5].to_bytes(8, "little") for i in range(25))
