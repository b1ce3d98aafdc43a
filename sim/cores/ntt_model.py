"""What the lattice engine's commands mean, one at a time, written from the register table."""

import hashlib

MODULI = {"Q3329": 3329, "Q8380417": 8380417, "Q12289": 12289, "Q33550337": 33550337}
ROOTS = {3329: 17, 8380417: 1753, 12289: 7, 33550337: 158302}
LENGTHS = {"N64": 64, "N256": 256, "N1024": 1024}
HASHES = ("shake_128", "shake_256", "sha3_256", "sha3_512")
HASH_MODES = ("SHAKE128", "SHAKE256", "SHA3_256", "SHA3_512")


def reverse(index, bits):
    return int(f"{index:0{bits}b}"[::-1], 2)


def signed(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def pack(values, width):
    number = sum(value << width * index for index, value in enumerate(values))
    return number.to_bytes(-(-width * len(values) // 8), "little")


def unpack(data, width):
    number = int.from_bytes(data, "little")
    return [number >> at & (1 << width) - 1 for at in range(0, 8 * len(data) - width + 1, width)]


def digest(mode, message):
    state = hashlib.new(HASHES[mode], message)
    return state.digest(16384) if mode < 2 else state.digest()


def schoolbook(a, b, q):
    size, product = len(a), [0] * 2 * len(a)
    for i, left in enumerate(a):
        for j, right in enumerate(b):
            product[i + j] += left * right
    return [(product[i] - product[i + size]) % q for i in range(size)]


def split(poly, q, exponent, order, last_size):
    """The remainders of poly modulo the factors of x^len(poly) - root^exponent."""
    if len(poly) == last_size:
        return poly
    half, root = len(poly) // 2, pow(ROOTS[q], exponent // 2, q)
    pairs = list(zip(poly[:half], poly[half:], strict=True))
    plus = split([(a + root * b) % q for a, b in pairs], q, exponent // 2, order, last_size)
    minus = [(a - root * b) % q for a, b in pairs]
    return plus + split(minus, q, (exponent + order) // 2, order, last_size)


def join(values, q, exponent, order, last_size):
    """Undoes `split`, but for a factor of two a layer."""
    if len(values) == last_size:
        return values
    half, root = len(values) // 2, pow(ROOTS[q], -(exponent // 2), q)
    plus = join(values[:half], q, exponent // 2, order, last_size)
    minus = join(values[half:], q, (exponent + order) // 2, order, last_size)
    pairs = list(zip(plus, minus, strict=True))
    return [(a + b) % q for a, b in pairs] + [(a - b) * root % q for a, b in pairs]


class Model:
    def __init__(self, memory):
        self.memory = bytearray(memory)
        self.work, self.inputs = [0] * 32 * 256, [0] * 64 * 256
        self.q = 3329
        self.flags = 0
        settings = ("FACTOR", "ADDEND", "OFFSET", "SCALE", "BOUND", "ADDRESS", "SECOND_ADDRESS")
        self.set = dict.fromkeys(settings, 0)
        self.mode, self.tail, self.absorbed, self.squeezed = 0, b"", b"", b""
        self.seeds = {}

    @property
    def size(self):
        return 1024 if self.q == 12289 else 256

    @property
    def radix(self):
        return 1 << (12 if self.q == 3329 else 24)

    def span(self, slot):
        return slice(256 * slot, 256 * slot + self.size)

    def run(self, name, value, fields):
        if name in self.set or name == "FORMAT":
            self.set[name] = fields or value
        else:
            getattr(self, name.lower())(**{key.lower(): item for key, item in fields.items()})

    def coefficients(self, slot):
        """Without the partners that TWIST puts above them."""
        return [x % 4096 if self.q == 3329 else x for x in self.work[256 * slot :][:1024]]

    def ring(self, modulus):
        self.q = MODULI[modulus]

    def mark(self, forget=0):
        self.flags *= not forget

    def transform(self, slot, inverse=0):
        last_size = 2 if self.q == 3329 else 1
        order, step = 2 * self.size // last_size, join if inverse else split
        values = self.coefficients(slot)[: self.size]
        self.work[self.span(slot)] = step(values, self.q, order // 2, order, last_size)

    def multiply(self, d, a=0, b=0, c=0, kind="PRODUCT", plus="ZERO"):
        q, right = self.q, self.inputs[self.span(b)]
        left = self.work[self.span(a)] if kind == "PRODUCT" else self.coefficients(a)[: self.size]
        if kind == "TWIST":
            gammas = [pow(17, 2 * reverse(i // 2, 7) + 1, q) if i % 2 else 1 for i in range(256)]
            partners = [left[i ^ 1] * gammas[i ^ 1] % q for i in range(256)]
            self.work[self.span(d)] = [x | y << 12 for x, y in zip(left, partners, strict=True)]
            return
        if kind != "PRODUCT":
            products = [x * self.set["FACTOR"] for x in (left if kind == "SCALE" else right)]
        elif q == 3329:
            products = [
                x % 4096 * right[i & ~1] + x // 4096 * right[i | 1] for i, x in enumerate(left)
            ]
        else:
            products = [x * y for x, y in zip(left, right, strict=True)]
        constant = [self.set["ADDEND"] if plus == "ADDEND" else 0] * self.size
        addends, unit = (
            self.coefficients(c)[: self.size] if plus == "SLOT" else constant,
            pow(self.radix, -1, q),
        )
        self.work[self.span(d)] = [
            (x + y * unit) % q for x, y in zip(addends, products, strict=True)
        ]

    def hash(self, mode, tail=0, tail_bytes=0):
        self.mode, self.absorbed = HASH_MODES.index(mode), b""
        self.tail = tail.to_bytes(tail_bytes, "little")

    def expand(self, to, mode, counter=0, counter_bytes=0, long_seed=0, part=0, public=0):
        number = HASH_MODES.index(mode)
        seed = self.seeds[number][: 64 if long_seed else 32]
        stream = digest(number, seed + counter.to_bytes(counter_bytes, "little"))
        self.place(to, self.read_fields(stream), part)

    def option(self, name, default=0):
        return self.set["FORMAT"].get(name, default)

    @property
    def count(self):
        return LENGTHS[self.option("LENGTH", "N256")]

    @property
    def field_bits(self):
        return 32 if self.option("FIELD") == "BINOMIAL_32" else self.option("WIDTH")

    def convert(self, x, hint=0):
        """The converted value, or None if it is dropped."""
        rule, scale = self.option("RULE"), self.set["SCALE"]
        u = (-1 - x if self.option("COMPLEMENT") else x) + signed(self.set["OFFSET"], 26)
        u += self.q * (u < 0) * self.option("WRAP")
        beyond = not 0 <= u < self.set["BOUND"]
        self.flags |= beyond and rule == "FLAG"
        y = {
            "AT_16": (u % 2**16 * scale + 2**15 >> 16) % 2**14,
            "AT_30": (u % 2**16 * scale + 2**29 >> 30) % 2**14,
            "COARSE": (u // 256 % 2**16 * scale >> 30) % 2**14,
        }.get(self.option("POINT"), u % 2**25)
        if beyond and rule in ("DROP", "ZERO", "HINT"):
            y = None if rule == "DROP" else 0
        if rule == "HINT":
            return (y // 2 + hint * (1 if y % 2 else -1)) % self.option("BUCKETS")
        return y

    def decode(self, field):
        half = self.field_bits // 2
        weights = (field % (1 << half)).bit_count() + half - (field >> half).bit_count()
        return {
            "FLIP_12": field ^ 1 << 12,
            "DROP_23": field & ~(1 << 23),
            "MODULO_5": 15 if field == 15 else field % 5,
            "BINOMIAL": weights,
            "BINOMIAL_32": weights,
        }.get(self.option("FIELD"), field)

    def ball(self, stream):
        raised, signs, places = [1] * 256, unpack(stream[:8], 1), iter(stream[8:])
        for i, sign in zip(range(256 - self.option("BUCKETS"), 256), signs, strict=False):
            j = next(place for place in places if place <= i)
            raised[i] = raised[j]
            raised[j] = 2 - 2 * sign
        return [self.convert(x) for x in raised]

    def read_fields(self, stream):
        if self.option("FIELD") == "BALL":
            return self.ball(stream)
        values, bits = [], self.field_bits
        for at in range(0, len(stream), bits):
            converted = (self.convert(self.decode(x)) for x in unpack(stream[at : at + bits], bits))
            values += [y for y in converted if y is not None]
            if len(values) >= self.count:
                break
        return values[: self.count]

    def store_second(self, values, width):
        start, stream = self.set["SECOND_ADDRESS"], pack([y % (1 << width) for y in values], width)
        self.memory[start : start + len(stream)] = stream
        self.set["SECOND_ADDRESS"] += len(stream)

    def place(self, to, values, part):
        if width := {"LOW_3": 3, "LOW_4": 4}.get(self.option("SECOND")):
            self.store_second(values, width)
        for index, value in enumerate(values, 64 * part * (self.count == 64)):
            self.inputs[256 * to + (reverse(index, 10) if self.option("REVERSED") else index)] = (
                value
            )

    def move(self, source="SLOT", sink="SLOT", to=0, last=0, bytes=0, **rest):
        copies = source != "SLOT" and not sink.startswith("SLOT")
        length = bytes if copies else self.count * self.field_bits // 8
        span = slice(self.set["ADDRESS"], self.set["ADDRESS"] + length)
        stream = self.squeezed if source == "HASH" else self.memory[span]
        if source == "HASH":
            self.squeezed = stream[-(-length // 8) * 8 :]
        if source == "SLOT":
            hints = unpack(self.memory[span.start : span.start + 128], 1)
            cells = self.coefficients(rest["from"])[: self.count]
            values = [self.convert(x, hint) for x, hint in zip(cells, hints, strict=False)]
            if self.option("SECOND") == "LOW_12":
                self.store_second(values, 12)
            if self.option("SECOND") == "SPLIT_13":
                self.store_second([~y for y in values], 13)
                values = [y >> 13 for y in values]
            stream = pack([y % (1 << self.field_bits) for y in values], self.field_bits)
        elif not copies:
            values = self.read_fields(stream)

        if sink.startswith("SLOT"):
            self.place(to, values, bytes % 16)
        if sink.startswith("MEMORY"):
            self.memory[span] = stream[:length]
        if sink.endswith("HASH"):
            self.absorbed += stream[:length]
        if sink == "SEED":
            self.seeds[to] = stream[:length]
        if sink == "COMPARE":
            self.flags |= 2 * (stream != self.memory[span])
        if last:
            self.squeezed = digest(self.mode, self.absorbed + self.tail)
