"""What the lattice engine's commands mean, one at a time, written from the register table."""

import hashlib

MODULI = {"Q3329": 3329, "Q8380417": 8380417, "Q12289": 12289, "Q33550337": 33550337}
ROOTS = {3329: 17, 8380417: 1753, 12289: 7, 33550337: 158302}
POINTS = {"AT_16": 16, "AT_30": 30, "AT_43": 43}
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
    return state.digest(8192) if mode < 2 else state.digest()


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
        self.cells = [0] * 64 * 256
        self.q = 3329
        self.flags = 0
        self.set = {"FACTOR": 0, "ADDEND": 0, "OFFSET": 0, "SCALE": 0, "BOUND": 0, "ADDRESS": 0}
        self.mode, self.absorbed, self.squeezed = 0, b"", b""
        self.seeds = {}

    @property
    def size(self):
        return 1024 if self.q == 12289 else 256

    @property
    def radix(self):
        return 1 << (16 if self.q == 3329 else 24)

    def slot(self, slot):
        return self.cells[256 * slot : 256 * slot + 256]

    def cell(self, slot, index, mirrored=False):
        index %= self.size
        return 256 * slot ^ (reverse(index, 10) if mirrored and self.size == 1024 else index)

    def run(self, name, value, fields):
        if hasattr(self, name.lower()) and name != "SIZE":
            getattr(self, name.lower())(**{key.lower(): item for key, item in fields.items()})
        else:
            self.set[name] = fields or value

    def ring(self, modulus, paired=0):
        """Pairing changes the speed alone, for the commands that it allows."""
        self.q = MODULI[modulus]

    def transform(self, slot, inverse=0):
        cells = [self.cell(slot, index) for index in range(self.size)]
        last_size = 2 if self.q == 3329 else 1
        order = 2 * self.size // last_size
        values = [self.cells[cell] for cell in cells]
        values = (join if inverse else split)(values, self.q, order // 2, order, last_size)
        for cell, value in zip(cells, values, strict=True):
            self.cells[cell] = value

    def multiply(self, d, a, b=0, c=0, subtract=0, pairs="STRAIGHT", times="SLOT", plus="ZERO"):
        q, unit = self.q, pow(self.radix, -1, self.q) * (-1 if subtract else 1)
        gammas = [pow(17, 2 * reverse(i // 2, 7) + 1, q) if i % 2 == 0 else 1 for i in range(256)]
        left = self.slot(a)
        right = {
            "SLOT": self.slot(b),
            "FACTOR": [self.set["FACTOR"]] * 256,
            "ROOTS": [gamma * self.radix for gamma in gammas],
        }[times]
        addend = {"ZERO": [0] * 256, "SLOT": self.slot(c), "ADDEND": [self.set["ADDEND"]] * 256}
        for i in range(256):
            j = {"STRAIGHT": i, "EVEN": i & ~1, "ODD": i | 1, "SWAPPED": i ^ 1}[pairs]
            self.cells[256 * d + i] = (addend[plus][i] + left[j] * right[i] * unit) % q

    def hash(self, mode, again=0):
        self.seeds[self.mode] = self.absorbed[:32]
        self.mode = HASH_MODES.index(mode)
        self.absorbed = self.seeds[self.mode] if again else b""

    def hash_end(self, tail=0, bytes=0):
        self.squeezed = digest(self.mode, self.absorbed + tail.to_bytes(bytes, "little"))

    def convert(self, x, hint):
        """The converted value, or None if it is dropped."""
        form, bound = self.set["FORMAT"], self.set["BOUND"]
        point, rule = POINTS[form.get("POINT", "AT_16")], form.get("RULE", "KEEP")
        product = (x + signed(self.set["OFFSET"], 26)) * signed(self.set["SCALE"], 32)
        y = product + (1 << point - 1) >> point
        if form.get("WRAP") and y < 0:
            y += self.q
        beyond = not 0 <= y < bound
        self.flags |= beyond and rule == "FLAG"
        return {
            "DROP": None if beyond else y,
            "ZERO": 0 if beyond else y,
            "INDICATE": int(beyond),
            "HINT": (y // 2 + hint * (1 if y % 2 else -1)) % max(bound, 1),
        }.get(rule, y)

    def decode(self, field):
        width, kind = self.set["FORMAT"]["WIDTH"], self.set["FORMAT"].get("FIELD", "UNSIGNED")
        high, low = divmod(field, 1 << width // 2)
        return {
            "UNSIGNED": field,
            "SIGNED": signed(field, width),
            "BINOMIAL": low.bit_count() - high.bit_count(),
            "DROP_TOP": field % (1 << width - 1),
        }[kind]

    def move(self, source="SLOT", sink="SLOT", to=0, first=0, reversed=0, **rest):
        count, length = self.set["SIZE"]["COUNT"], self.set["SIZE"].get("BYTES", 0)
        span = slice(self.set["ADDRESS"], self.set["ADDRESS"] + length)
        stream = self.squeezed if source == "HASH" else self.memory[span] + bytes(-length % 4)
        if "SLOT" not in (source, sink):
            output, used_bits = stream[: 4 * count], 32 * count
        else:
            width = self.set["FORMAT"]["WIDTH"]
            if source == "SLOT":
                mirrored = reversed and sink != "SLOT"
                inputs = [self.cells[self.cell(rest["from"], i, mirrored)] for i in range(count)]
                hints = unpack(stream, 1) + [0] * count
                pairs = zip(inputs, hints, strict=False)
                values = [self.convert(x, hint) % (1 << width) for x, hint in pairs]
            else:
                values, used_bits, fields = [], 0, iter(unpack(stream, width))
                while len(values) < count:
                    used_bits += width
                    if (y := self.convert(self.decode(next(fields)), 0)) is not None:
                        values.append(y % (1 << 25))
            output = pack(values, width) if sink != "SLOT" else b""
        if source == "HASH":
            self.squeezed = stream[-(-used_bits // 32) * 4 :]
        if sink == "SLOT":
            for index, value in enumerate(values, first):
                self.cells[self.cell(to, index, reversed and source != "SLOT")] = value
        elif sink == "MEMORY":
            self.memory[span] = (output + bytes(length))[:length]
        elif sink == "HASH":
            self.absorbed += output
        else:
            self.flags |= 2 * (output != stream[: len(output)])
