"""Saber as its specification states it, with products of plain integers in place of any NTT.
The tests hold this model to the authors' vectors."""

from hashlib import sha3_256, sha3_512, shake_128

from wattle.reference.kem import binomial, pack, register, unpack

N, RANK = 256, 3
SECRET_BYTES, ROUNDED_BYTES = 1248, 960

Poly = list[int]


def _split(values: list[int]) -> list[Poly]:
    return [values[start : start + N] for start in range(0, len(values), N)]


def _inner_product(left: list[Poly], right: list[Poly]) -> Poly:
    """Modulo x^256 + 1 and 2^13. A polynomial becomes one integer, at 40 bits a coefficient."""

    def number(poly: Poly) -> int:
        return sum(value % 8192 << 40 * i for i, value in enumerate(poly))

    total = sum(number(a) * number(b) for a, b in zip(left, right, strict=True))
    low, high = _split(unpack(total.to_bytes(2 * N * 5, "little"), 40))
    return [(x - y) % 8192 for x, y in zip(low, high, strict=True)]


def _secret(seed: bytes) -> list[Poly]:
    return _split(binomial(shake_128(seed).digest(RANK * N), 8))


def _rounded_product(seed: bytes, s: list[Poly], transposed: bool) -> bytes:
    entries = _split(unpack(shake_128(seed).digest(RANK * SECRET_BYTES), 13))
    rows = [entries[i::RANK] if transposed else entries[RANK * i :][:RANK] for i in range(RANK)]
    return pack(((value + 4) >> 3 for row in rows for value in _inner_product(row, s)), 10)


def _hash(data: bytes) -> bytes:
    return sha3_256(data).digest()


def _encrypt(public: bytes, message: bytes) -> tuple[bytes, bytes]:
    """The ciphertext, and the key before its last hash."""
    derived = sha3_512(message + _hash(public)).digest()
    s = _secret(derived[32:])
    v = _inner_product(_split(unpack(public[:ROUNDED_BYTES], 10)), s)
    c = ((value + 4 - 512 * bit) >> 6 for value, bit in zip(v, unpack(message, 1), strict=True))
    return _rounded_product(public[ROUNDED_BYTES:], s, False) + pack(c, 4), derived[:32]


def decrypt(s: bytes, ciphertext: bytes) -> bytes:
    v = _inner_product(_split(unpack(ciphertext[:ROUNDED_BYTES], 10)), _split(unpack(s, 13)))
    pairs = zip(v, unpack(ciphertext[ROUNDED_BYTES:], 4), strict=True)
    return pack(((value + 228 - 64 * c) >> 9 for value, c in pairs), 1)


class Saber:
    keygen_coins, encaps_coins = 96, 32

    def keygen(self, coins: bytes) -> tuple[bytes, bytes]:
        seed, s = shake_128(coins[:32]).digest(32), _secret(coins[32:64])
        public = _rounded_product(seed, s, True) + seed
        packed = b"".join(pack(poly, 13) for poly in s)
        return public, packed + public + _hash(public) + coins[64:]

    def encaps(self, public: bytes, coins: bytes) -> tuple[bytes, bytes]:
        ciphertext, key = _encrypt(public, _hash(coins))
        return ciphertext, _hash(key + _hash(ciphertext))

    def decaps(self, secret: bytes, ciphertext: bytes) -> bytes:
        again, key = _encrypt(secret[SECRET_BYTES:-64], decrypt(secret[:SECRET_BYTES], ciphertext))
        return _hash((key if again == ciphertext else secret[-32:]) + _hash(ciphertext))


register("saber", Saber())
