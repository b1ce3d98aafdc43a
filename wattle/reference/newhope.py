"""Both forms of NewHope, as their specifications state them. No library takes chosen coins, so the
tests hold these models to the authors' vectors."""

from hashlib import sha3_256, shake_128, shake_256

from Crypto.Cipher import ChaCha20

from wattle.reference.kem import binomial, pack, register, unpack

Q, N, GAMMA = 12289, 1024, 7
POLY_BYTES = 1792

Poly = list[int]


def _evaluate(poly: Poly, root: int) -> Poly:
    """The values at every power of `root`, whose order is the polynomial's length."""
    if len(poly) == 1:
        return poly
    even, odd = (_evaluate(poly[start::2], root * root % Q) for start in (0, 1))
    values, power = [], 1
    for low, high in zip(even * 2, odd * 2, strict=True):
        values.append((low + power * high) % Q)
        power = power * root % Q
    return values


def transform(noise: Poly) -> Poly:
    """NewHope's NTT, which reads its input as bit-reversed."""
    twisted = [noise[int(f"{j:010b}"[::-1], 2)] * pow(GAMMA, j, Q) for j in range(N)]
    return _evaluate(twisted, GAMMA**2)


def _product(a: Poly, b: Poly) -> Poly:
    """The coefficients of the product of two transforms."""
    sums = _evaluate([x * y for x, y in zip(a, b, strict=True)], pow(GAMMA, -2, Q))
    return [value * pow(N * pow(GAMMA, j, Q), -1, Q) % Q for j, value in enumerate(sums)]


def _add(*polys: Poly) -> Poly:
    return [sum(column) % Q for column in zip(*polys, strict=True)]


def _uniform(seed: bytes, count: int) -> Poly:
    words = unpack(shake_128(seed).digest(4 * count + 256), 16)
    return [word for word in words if word < 5 * Q][:count]


def _share(a: Poly, secret: Poly, error: Poly) -> tuple[bytes, Poly]:
    """a * s + e as it is sent, and the transform of s."""
    s = transform(secret)
    return pack(_add([x * y for x, y in zip(a, s, strict=True)], transform(error)), 14), s


def make_hints(v: Poly, dither: bytes) -> bytes:
    groups = []
    for i, bit in enumerate(unpack(dither, 1)):
        x = [8 * value + 4 * bit for value in v[i::256]]
        nearest = [(value + Q) // (2 * Q) for value in x]
        far = sum(abs(value - 2 * Q * a) for value, a in zip(x, nearest, strict=True)) >= 2 * Q
        w = [value // (2 * Q) for value in x] if far else nearest
        groups.append([w[0] - w[3], w[1] - w[3], w[2] - w[3], far + 2 * w[3]])
    return pack((group[lane] for lane in range(4) for group in groups), 2)


def reconcile(v: Poly, hints: bytes) -> bytes:
    r, bits = unpack(hints, 2), []
    for i in range(256):
        *first, last = r[i::256]
        centre = [2 * hint + last for hint in first] + [last]
        y = [(8 * value - Q * c) % (8 * Q) for value, c in zip(v[i::256], centre, strict=True)]
        bits.append(sum(min(value, 8 * Q - value) for value in y) < 8 * Q)
    return pack(bits, 1)


class Exchange2016:
    keygen_coins, encaps_coins = 64, 32

    @staticmethod
    def _noise(seed: bytes, number: int) -> Poly:
        stream = ChaCha20.new(key=seed, nonce=number.to_bytes(8, "little"))
        return binomial(stream.encrypt(bytes(4 * N)), 32)

    def keygen(self, coins: bytes) -> tuple[bytes, bytes]:
        rho, sigma = sha3_256(coins[:32]).digest(), coins[32:]
        b, s = _share(_uniform(rho, N), self._noise(sigma, 0), self._noise(sigma, 1))
        return b + rho, pack(s, 14)

    def encaps(self, public: bytes, coins: bytes) -> tuple[bytes, bytes]:
        b, rho = unpack(public[:POLY_BYTES], 14), public[POLY_BYTES:]
        u, t = _share(_uniform(rho, N), self._noise(coins, 0), self._noise(coins, 1))
        v = _add(_product(b, t), self._noise(coins, 2))
        hints = make_hints(v, ChaCha20.new(key=coins, nonce=(3).to_bytes(8)).encrypt(bytes(32)))
        return u + hints, sha3_256(reconcile(v, hints)).digest()

    def decaps(self, secret: bytes, ciphertext: bytes) -> bytes:
        v = _product(unpack(ciphertext[:POLY_BYTES], 14), unpack(secret, 14))
        return sha3_256(reconcile(v, ciphertext[POLY_BYTES:])).digest()


def _hash(data: bytes, length: int = 32) -> bytes:
    return shake_256(data).digest(length)


def decrypt(s: bytes, ciphertext: bytes) -> bytes:
    v = [-((Q * h + 4) // 8) for h in unpack(ciphertext[POLY_BYTES : POLY_BYTES + 384], 3)]
    y = _add(_product(unpack(ciphertext[:POLY_BYTES], 14), unpack(s, 14)), v)
    return pack((sum(abs(value - Q // 2) for value in y[i::256]) < Q for i in range(256)), 1)


class Cca:
    keygen_coins, encaps_coins = 64, 32

    @staticmethod
    def _noise(seed: bytes, number: int) -> Poly:
        return binomial(b"".join(_hash(seed + bytes([number, i]), 128) for i in range(16)), 16)

    def _fresh_share(self, rho: bytes, sigma: bytes) -> tuple[bytes, Poly]:
        a = [value for i in range(16) for value in _uniform(rho + bytes([i]), 64)]
        return _share(a, self._noise(sigma, 0), self._noise(sigma, 1))

    def _encrypt(self, public: bytes, message: bytes) -> tuple[bytes, bytes]:
        """The ciphertext, and the key before its last hash."""
        derived = _hash(b"\x08" + message + _hash(public), 96)
        key, sigma, confirmation = derived[:32], derived[32:64], derived[64:]
        u, t = self._fresh_share(public[POLY_BYTES:], sigma)
        encoded = [Q // 2 * bit for bit in unpack(message, 1)] * 4
        v = _add(_product(unpack(public[:POLY_BYTES], 14), t), self._noise(sigma, 2), encoded)
        return u + pack(((8 * value + Q // 2) // Q for value in v), 3) + confirmation, key

    def keygen(self, coins: bytes) -> tuple[bytes, bytes]:
        seeds = _hash(b"\x01" + coins[:32], 64)
        b, s = self._fresh_share(seeds[:32], seeds[32:])
        public = b + seeds[:32]
        return public, pack(s, 14) + public + _hash(public) + coins[32:]

    def encaps(self, public: bytes, coins: bytes) -> tuple[bytes, bytes]:
        ciphertext, key = self._encrypt(public, _hash(b"\x04" + coins))
        return ciphertext, _hash(key + _hash(ciphertext))

    def decaps(self, secret: bytes, ciphertext: bytes) -> bytes:
        again, key = self._encrypt(secret[POLY_BYTES:-64], decrypt(secret[:POLY_BYTES], ciphertext))
        return _hash((key if again == ciphertext else secret[-32:]) + _hash(ciphertext))


register("newhope-2016", Exchange2016())
register("newhope-1024-cca", Cca())
