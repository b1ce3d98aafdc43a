"""The field engine and its programs, against Python's integers, python-ecdsa and RFC 7748."""

import random

import cocotb
from cocotb.triggers import FallingEdge, RisingEdge, with_timeout
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from ecdsa import NIST224p, NIST256p, NIST384p, SECP160r1, SECP256k1

from sim.cores.bench import NOTIFY, PERIOD_NS, SEES_INSIDE, WIPE, CoreBench, now
from sim.cores.simulation import core_simulation
from wattle.hardware.field_asm.build import assembly

WORD_BITS = 272
WORD = 1 << WORD_BITS
P25519 = 2**255 - 19
PLACES = assembly()["places"]
X, Y, Z = (PLACES["VARIABLES"] + 16 * number for number in range(3))

# RFC 7748, 5.2
SCALAR = bytes.fromhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4")
POINT = bytes.fromhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
SHARED = bytes.fromhex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552")


def test_field():
    core_simulation("field").check()


def test_narrow_field():
    core_simulation("field:narrow").check()


class Engine(CoreBench):
    """Calls routines by name, as the driver does."""

    words = 1

    @classmethod
    async def start(cls, dut, name, stall=0.0):
        engine = await super().start(dut, name, stall)
        await engine.write("BUFFER", 0)  # until then no routine starts
        return engine

    async def point(self, **indexes):
        for name, value in indexes.items():
            await self.write("INDEX", value % 2**32, assembly()["indexes"][name])

    async def attempt(self, routine, result=0, a=0, b=0, **indexes):
        await self.point(**indexes)
        operands = self.core.registers["OPERANDS"].encode(RESULT=result, A=a, B=b)
        await self.write("OPERANDS", operands)
        return await self.command(address(routine))

    async def run(self, *arguments, **indexes):
        assert await self.attempt(*arguments, **indexes) == 0

    @property
    def slices(self):
        return -(-self.words * WORD_BITS // 32)

    async def offer(self, *numbers):
        parts = ((n % WORD**self.words).to_bytes(4 * self.slices, "little") for n in numbers)
        await self.write_bytes("BUFFER", b"".join(parts))

    async def output(self, number=0):
        data = await self.read_bytes("BUFFER", 4 * self.slices, number * self.slices)
        return int.from_bytes(data, "little")

    async def resize(self, words):
        self.words = words
        await self.point(WORDS=words)

    async def put(self, place, value):
        await self.offer(value)
        await self.run("take", place)

    async def get(self, place):
        await self.run("give", a=place)
        return await self.output()

    async def use(self, modulus, words=1):
        await self.resize(words)
        await self.offer(modulus)
        await self.run("use_modulus", METHODS=address(f"size_{words}"))

    async def use_curve(self, curve, kind):
        await self.resize(2 if curve == NIST384p else 1)
        if kind == "p256":
            return await self.run("use_p256")
        n, p, radix = curve.order, curve.curve.p(), WORD ** (2 * self.words)
        await self.offer(*map(int, (n, radix % n, p, radix % p, curve.curve.b())))
        skew = PLACES["SUM_ZZ" if curve.curve.a() else "ZERO"]
        return await self.run("use_curve", METHODS=address(f"kind_{kind}"), SKEW=skew)

    async def get_large(self, place):
        """Reads a number that may be many times the modulus, divided by R."""
        await self.run("one", PLACES["POWERS"])
        await self.run(f"multiply_{self.words}", PLACES["POWERS"], place, PLACES["POWERS"])
        return await self.get(PLACES["POWERS"])

    async def start_x25519(self, scalar, point):
        self.words = 1
        k = int.from_bytes(scalar, "little") % 2**254 & ~7 | 1 << 254
        await self.offer(int.from_bytes(point, "little") % 2**255, k)
        await self.issue(address("x25519"))

    async def x25519(self, scalar, point):
        await self.start_x25519(scalar, point)
        assert await self.wait() == 0
        return (await self.output()).to_bytes(32, "little")


def address(routine):
    return assembly()["routines"][routine]["address"]


def extreme(bits):
    """A number whose limbs sit at the ends of their range, where sums are largest."""
    choices = random.choice(
        [[1 << 16], [(1 << 16) - 1], [0, 1 << 16, (1 << 16) - 1, (1 << 17) - 1]]
    )
    return sum(random.choice(choices) << at for at in range(0, bits, 17)) % (1 << bits)


def operands(bits, modulus, count):
    edges = [0, 1, modulus - 1, modulus, (1 << bits) - 1]
    pairs = [(edge, random.choice(edges)) for edge in edges]
    pairs += [(extreme(bits), extreme(bits)) for _ in range(count)]
    return pairs + [(random.getrandbits(bits), random.getrandbits(bits)) for _ in range(count)]


@cocotb.test()
@cocotb.parametrize(words=[1, 2, 4, 6, 8, 12, 16])
async def montgomery_products_are_right_and_take_fixed_time(dut, words):
    engine = await Engine.start(dut, "field", stall=0.2 if words < 3 else 0)
    bits = WORD_BITS * words - 16
    routines = [f"{kind}_{words}" for kind in ("multiply", "square")]
    cycles = {name: set() for name in routines if name in assembly()["routines"]}
    for modulus in (
        random.getrandbits(bits) | 1 << bits - 1 | 1,
        extreme(bits) | 1 << bits - 1 | 1,
    ):
        await engine.use(modulus, words)
        pairs = operands(bits, modulus, 4)
        for a, b in random.sample(pairs, max(2, len(pairs) // words)):
            await engine.put(X, a)
            await engine.put(Y, b)
            for name, seen in cycles.items():
                await engine.run(name, Z, X, Y)
                seen.add(engine.busy_cycles)
                product = a * (a if name.startswith("square") else b)
                assert await engine.get(Z) == product * pow(WORD, -words, modulus) % modulus
    assert all(len(seen) == 1 for seen in cycles.values())


@cocotb.test()
async def carries_cross_every_limb_and_word(dut):
    engine = await Engine.start(dut, "field")
    modulus = 2**800 - 105
    await engine.use(modulus, 4)
    for a, b in [(2**799, 1), (0, 1), (1, 1), (2**544, 2**272), (2**272, 1), (0, modulus - 1)]:
        await engine.put(X, a)
        await engine.put(Y, b)
        await engine.run("subtract", Z, X, Y)
        assert await engine.get(Z) == (a - b) % modulus
        await engine.run("add", Z, Z, Y)
        assert await engine.get(Z) == a


@cocotb.test()
async def folding_is_right_up_to_its_bound(dut):
    engine = await Engine.start(dut, "field")
    await engine.run("use_25519")
    largest = 5 * 2**255 - 1
    for a, b in [*operands(257, P25519, 12), (largest, largest), (largest, -largest)]:
        await engine.put(X, a)
        await engine.put(Y, b)
        await engine.run("multiply_25519", Z, X, Y)
        assert await engine.get(Z) == a * b % P25519


@cocotb.test()
async def x25519_is_right_and_takes_fixed_time(dut):
    engine = await Engine.start(dut, "field", stall=0.3)
    assert await engine.x25519(SCALAR, POINT) == SHARED
    cycles = engine.busy_cycles
    for scalar, point in [(bytes(32), b"\xff" * 32), (b"\xff" * 32, random.randbytes(32))]:
        peer = X25519PublicKey.from_public_bytes(point)
        expected = X25519PrivateKey.from_private_bytes(scalar).exchange(peer)
        assert await engine.x25519(scalar, point) == expected
        assert engine.busy_cycles == cycles
    assert await engine.x25519(SCALAR, P25519.to_bytes(32, "little")) == bytes(32)


@cocotb.test()
@cocotb.parametrize(kind=["p256", "p224", "1", "2"])
async def point_addition_has_no_exceptions(dut, kind):
    engine = await Engine.start(dut, "field")
    curve = {"p256": NIST256p, "p224": NIST224p, "1": SECP256k1, "2": NIST384p}[kind]
    await engine.use_curve(curve, kind)
    first, second = (curve.generator * random.randrange(1, curve.order) for _ in range(2))
    cycles = set()
    for other in (second, first):
        await engine.offer(*(int(v) for point in (first, other) for v in (point.x(), point.y())))
        await engine.run("curve_add")
        cycles.add(engine.busy_cycles)
        expected = first + other
        assert [await engine.output(at) for at in range(3)] == [expected.x(), expected.y(), 0]
    assert len(cycles) == 1
    x, y, p = int(first.x()), int(first.y()), int(curve.curve.p())
    await engine.offer(x, y, x, p - y)
    assert await engine.attempt("curve_add") == engine.errors["point"]
    await engine.offer(x, y ^ 1)
    assert await engine.attempt("curve_check") == engine.errors["point"]
    await engine.wipe()
    assert_nothing_is_left(dut)


@cocotb.test()
@cocotb.parametrize(kind=["p256", "p224"])
async def nist_points_may_be_unreduced(dut, kind):
    engine = await Engine.start(dut, "field")
    curve = {"p256": NIST256p, "p224": NIST224p}[kind]
    p, total = int(curve.curve.p()), PLACES["SUM"]
    await engine.use_curve(curve, kind)
    a, b = (curve.generator * random.randrange(1, curve.order) for _ in range(2))
    for routine, expected in [("add_nist", a + b), ("double_nist", a + a)]:
        for place, point in ((total, a), (Y, b)):
            z = random.randrange(1, p)
            for at, value in enumerate((point.x() * z**2, 2 * point.y() * z**3, z**2, z)):
                await engine.put(
                    place + 2 * at, int(value) * WORD % p + random.choice([-70, 69]) * p
                )
        await engine.run(routine, total, total, Y)
        x, y, zz, z = [await engine.get_large(total + 2 * at) for at in range(4)]
        assert zz == z * z % p != 0
        assert (x, y) == (expected.x() * zz % p, 2 * expected.y() * zz * z % p)


@cocotb.test()
async def the_stored_comb_takes_fixed_time_and_leaves_nothing(dut):
    engine = await Engine.start(dut, "field")
    await engine.use_curve(NIST256p, "p256")
    cycles = set()
    for k in (2, random.randrange(int(NIST256p.order)) | 1):
        await engine.offer(k)
        await engine.run("curve_base")
        cycles.add(engine.busy_cycles)
        expected = NIST256p.generator * k
        assert [await engine.output(at) for at in range(2)] == [expected.x(), expected.y()]
    assert len(cycles) == 1
    await engine.wipe()
    if SEES_INSIDE:
        assert_nothing_is_left(dut)


@cocotb.test()
async def scalar_bits_drive_powers(dut):
    engine = await Engine.start(dut, "field")
    modulus = random.getrandbits(200) | 1
    base, exponent = random.randrange(modulus), random.getrandbits(64)
    await engine.use(modulus)
    for entry, value in enumerate((1, base)):
        await engine.put(PLACES["POWERS"] + entry, value * WORD % modulus)
    await engine.run("tabulate", ROUNDS=14)
    await engine.offer(exponent << 32)
    await engine.run("power", ROUNDS=16, SIZE=4, BIT=95)
    assert await engine.get_large(X) == pow(base, exponent, modulus)


@cocotb.test()
@cocotb.parametrize(words=[1, 2])
async def quotients_are_right_and_take_fixed_time(dut, words):
    engine = await Engine.start(dut, "field")
    primes = {1: (NIST256p.order, SECP256k1.curve.p(), SECP160r1.order, 3), 2: (NIST384p.order,)}
    cycles = set()
    for prime in map(int, primes[words]):
        await engine.use(prime, words)
        await engine.run("one", PLACES["ONE"])
        # The core divides the divisor by R first, so these are what the divsteps see.
        hard = [value * WORD**words % prime for value in (1, prime - 1, (prime + 1) // 2, 2**255)]
        for divisor in (0, prime, *hard, random.getrandbits(256)):
            dividend = random.choice([prime - 1, random.randrange(prime)])
            await engine.put(PLACES["DIVISOR"], divisor)
            await engine.put(PLACES["DIVIDEND"], dividend)
            await engine.run(f"divide_{words}")
            cycles.add(engine.busy_cycles)
            inverse = pow(divisor, -1, prime) if divisor % prime else 0
            assert await engine.get(PLACES["DIVIDEND"]) == dividend * inverse % prime
    assert len(cycles) == 1
    await engine.wipe()
    if SEES_INSIDE:
        assert_nothing_is_left(dut)


@cocotb.test()
async def the_bus_reads_only_the_last_output(dut):
    engine = await Engine.start(dut, "field")
    value = random.getrandbits(254)

    async def visible():
        return int.from_bytes(await engine.read_bytes("BUFFER", 80), "little")

    await engine.run("use_25519")
    await engine.write_bytes("BUFFER", b"\xff" * 80)
    await engine.put(X, value)
    assert await visible() == 0
    await engine.run("give", a=X)
    assert await visible() == value
    assert [await engine.read(offset) for offset in range(0x10, 0x40, 4)] == [0] * 12
    assert await engine.read_bytes("SWAPPED", 4) == (value % 2**32).to_bytes(4, "big")
    await engine.run("put_scalar", a=X)
    assert await visible() == 0
    await engine.run("give", a=X)
    await engine.write("SWAPPED", 0x01000000)
    assert await visible() == 0
    await engine.run("take", Y)
    assert await engine.get(Y) == value >> 32 << 32 | 1
    assert await engine.attempt("expect_zero", a=X) == engine.errors["check"]
    assert await visible() == 0


@cocotb.test()
async def only_entry_points_start(dut):
    engine = await Engine.start(dut, "field")
    for command in (address("x25519") + 1, 3071, 4095, address("one") | 1 << 12, 0xFFFFFFFF):
        assert await engine.command(command) == engine.errors["command"]
    await engine.run("use_25519")
    await engine.put(X, 12345)
    assert await engine.get(X) == 12345


@cocotb.test()
async def a_busy_engine_drops_writes_and_shows_nothing(dut):
    engine = await Engine.start(dut, "field")
    await engine.start_x25519(SCALAR, POINT)
    await engine.idle(100)
    await engine.write("BUFFER", 0, 12)
    await engine.point(ROUNDS=1)
    await engine.issue(address("one"))
    assert await engine.output() == 0
    assert await engine.wait() == engine.errors["busy"]
    assert (await engine.output()).to_bytes(32, "little") == SHARED
    for register, index in (("BUFFER", 12), ("OPERANDS", 0), ("INDEX", 1)):
        assert await engine.read(register, index) == 0


def assert_nothing_is_left(dut):
    datapath, buffer, scanner = dut.u_datapath, dut.u_buffer, dut.u_scanner
    multiplier, words = datapath.u_multiplier, datapath.u_words
    signals = [dut.fetched, buffer.data_o, buffer.bit_o, buffer.number_q, dut.u_sequencer.indexes]
    signals += [dut.u_sequencer.negative_q, scanner.limb_q, scanner.rest_q, scanner.lower_q]
    signals += [scanner.write_addr_o, dut.p224_q]
    signals += [words.stored, words.data, words.read_data_o, dut.sum, datapath.u_adder.carry_q]
    signals += [words.g_port[port].caught_q for port in range(2)]
    signals += [multiplier.a_q, multiplier.b_q, multiplier.pass_q, multiplier.sum_q]
    signals += [multiplier.quotient_q, multiplier.retired_q, multiplier.lower_q, multiplier.high_o]
    signals += [getattr(datapath.u_divsteps, f"{name}_q") for name in (*"fguvqr", "zeta")]
    for memory in (*(copy.u_memory for copy in words.g_copy), buffer.u_memory):
        signals += [memory.words_q[at] for at in range(512)]
    assert [signal._path for signal in signals if int(signal.value)] == []


@cocotb.test()
@cocotb.parametrize(stop=["wipe", "reset"])
async def stopping_at_any_moment_leaves_nothing(dut, stop):
    engine = await Engine.start(dut, "field")
    assert_nothing_is_left(dut)
    for moment in range(0, 70, 1 if stop == "wipe" else 9):
        if moment % 8 == 1:
            await engine.resize(1)
            await engine.put(random.randrange(1, 512), random.getrandbits(256))
        if moment % 8 == 2:
            await engine.write("BUFFER", 0xFFFFFFFF, random.randrange(512))
        await engine.start_x25519(SCALAR, POINT)
        await engine.idle(moment + 50 * (moment % 3))
        await getattr(engine, stop)()
        assert_nothing_is_left(dut)
    assert await engine.x25519(SCALAR, POINT) == SHARED


@cocotb.test()
async def a_wipe_takes_a_cycle_for_each_address_in_use(dut):
    engine = await Engine.start(dut, "field")
    cycles = []
    for highest in (400, 40):
        await engine.write("BUFFER", 1, highest)
        await engine.write("CONTROL", WIPE | NOTIFY)
        began = now()
        await with_timeout(RisingEdge(dut.irq_o), 1000 * PERIOD_NS, "ns")
        cycles.append(now() - began)
    assert cycles[0] - cycles[1] == 360


@cocotb.test()
async def the_register_file_is_spared_needless_accesses(dut):
    engine = await Engine.start(dut, "field")
    words = dut.u_datapath.u_words
    memories = [copy.u_memory for copy in words.g_copy]
    await engine.start_x25519(SCALAR, POINT)
    operands = results = reads = writes = 0
    for _ in range(1500):
        await FallingEdge(dut.clk_i)
        if words.tick_i.value:
            operands += int(words.read_i.value).bit_count()
            results += int(words.write_i.value)
        reads += sum(int(memory.read_i.value) for memory in memories)
        writes += sum(int(memory.write_i.value) for memory in memories)
    if len(memories) == 1:  # the last operand may still be on its way
        assert (reads - operands, writes) in ((0, results), (1, results))
    else:
        assert 0 < reads < operands and 0 < writes < 2 * results


@cocotb.test()
async def reads_change_nothing_and_a_wipe_forgets_the_last(dut):
    engine = await Engine.start(dut, "field")
    await engine.run("use_25519")
    await engine.offer(12345)
    assert await engine.output() == 0
    await engine.try_unused_addresses()
    await engine.run("take", X)
    assert await engine.get(X) == await engine.read("BUFFER") == 12345
    await engine.write("CONTROL", 1)
    await engine.idle(4)
    assert dut.rdata.value == 0


@cocotb.test()
async def nothing_runs_on_what_a_wipe_took(dut):
    engine = await Engine.start(dut, "field")
    await engine.try_the_shared_port()
    for rest in (b"", SCALAR):
        await engine.start_x25519(SCALAR, POINT)
        await engine.wipe()
        await engine.write_bytes("BUFFER", rest, 9)
        assert await engine.command(address("x25519")) == engine.errors["wiped"]
        assert await engine.output() == 0
    assert await engine.x25519(SCALAR, POINT) == SHARED


@cocotb.test()
@cocotb.parametrize(words=[1, 2])
async def passes_count_as_short_by_the_register_alone(dut, words):
    engine = await Engine.start(dut, "field")
    # Montgomery's method: n^2 products of words, n^2 to reduce them, and one for a quotient.
    passes = 4 * (2 * words**2 + 1)

    async def counted(bits):
        modulus = random.getrandbits(bits) | 1 << bits - 1 | 1
        a, b = random.choice([0, modulus - 1]), random.randrange(modulus)
        await engine.use(modulus, words)
        await engine.put(X, a)
        await engine.put(Y, b)
        counting = cocotb.start_soon(engine.count_events(300))
        await engine.run(f"multiply_{words}", Z, X, Y)
        counts = await counting
        assert await engine.get(Z) == a * b * pow(WORD, -words, modulus) % modulus
        return counts["multiply"], counts["short_multiply"]

    assert await counted(100) == (passes, 0)
    for short, expected in ((1, (0, passes)), (0, (passes, 0)), (1, (0, passes))):
        await engine.write("MODULUS", short)
        assert await counted(192 * words) == await counted(256 * words) == expected
    await engine.wipe()
    assert await counted(192 * words) == (passes, 0)


@cocotb.test()
async def no_event_counts_during_a_reset(dut):
    engine = await Engine.start(dut, "field")
    await engine.start_x25519(SCALAR, POINT)
    await engine.idle(100)
    dut.rst_i.value = 1
    await engine.idle(2)
    assert dut.events_o.value == 0
