"""The lattice engine against kyber-py, dilithium-py, schoolbook products and the command model."""

import hashlib
import random
from dataclasses import replace

import cocotb
import pytest
from cocotb.triggers import FallingEdge
from dilithium_py.polynomials.polynomials import PolynomialRing as DsaRing
from dilithium_py.utilities.utils import high_bits, use_hint
from kyber_py.polynomials.polynomials import PolynomialRing as KemRing

from sim.cores.bench import MEMORY_BYTES, SEES_INSIDE
from sim.cores.ntt_bench import NttBench
from sim.cores.ntt_model import HASH_MODES, LENGTHS, MODULI, Model, digest, pack, schoolbook
from sim.cores.simulation import core_simulation

DSA_Q = 8380417
PACKED_WIDTHS = (1, 3, 4, 5, 6, 10, 11, 12, 13, 14, 16, 18, 20, 23, 25)
UNPACKED_WIDTHS = (*PACKED_WIDTHS, 8, 24)


def test_ntt():
    core_simulation("ntt").check()


@pytest.mark.long
def test_ntt_narrow_with_one_keccak_state_on_a_shared_bus():
    simulation = core_simulation("ntt:narrow", pipelined=False)
    replace(simulation, parameters={**simulation.parameters, "KECCAK_STATES": 1}).check()


def polynomial(q):
    edges = [0, 1, q - 1, q - 2, q // 2]
    size = 1024 if q == 12289 else 256
    return [random.choice([random.randrange(q), random.choice(edges)]) for _ in range(size)]


@cocotb.test()
async def transforms_are_those_of_the_standards(dut):
    bench = await NttBench.start(dut)
    for name, ring in (("Q3329", KemRing()), ("Q8380417", DsaRing())):
        q = MODULI[name]
        for values in (polynomial(q), [q - 1] * 256):
            bench.ring(name)
            bench.put(5, values)
            bench.add("TRANSFORM", SLOT=5)
            stored = bench.store(5)
            await bench.run()
            assert stored() == [value % q for value in ring(list(values)).to_ntt().coeffs]


@cocotb.test()
@cocotb.parametrize(name=list(MODULI))
async def products_match_the_schoolbook(dut, name):
    bench = await NttBench.start(dut)
    bench.ring(name)
    q = bench.q
    a, b = polynomial(q), polynomial(q)
    for slot, values in ((4, a), (8, b)):
        bench.put(slot, values)
        bench.add("TRANSFORM", SLOT=slot)
    bench.format(WIDTH=25, LENGTH=bench.length)
    bench.add("MOVE", FROM=8, TO=28)
    if q == 3329:
        bench.add("MULTIPLY", D=4, A=4, KIND="TWIST")
    bench.add("MULTIPLY", D=28, A=4, B=28)
    bench.add("TRANSFORM", SLOT=28, INVERSE=1)
    bench.add("FACTOR", (2**24 * pow(128, -1, q) if q == 3329 else 2**48 * pow(len(a), -1, q)) % q)
    bench.add("MULTIPLY", D=28, A=28, KIND="SCALE")
    stored = bench.store(28)
    await bench.run()
    assert stored() == schoolbook(a, b, q)


@cocotb.test()
@cocotb.parametrize(name=["Q3329", "Q8380417", "Q12289"])
async def unreduced_inputs_are_reduced(dut, name):
    bench = await NttBench.start(dut)
    bench.ring(name)
    q = bench.q
    limit, size = 1 << (12 if q == 3329 else 24), LENGTHS[bench.length]
    bench.put(4, [q - 1] * 64 + polynomial(q)[64:])
    if q == 3329:
        bench.add("MULTIPLY", D=4, A=4, KIND="TWIST")
    bench.load(8, [random.choice([limit - 1, random.randrange(limit)]) for _ in range(size)])
    bench.add("ADDEND", q - 1)
    bench.add("MULTIPLY", D=0, A=4, B=8, PLUS="ADDEND")
    stored = bench.store(0)
    await bench.run()
    assert max(stored()) < q


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.5])
async def samplers_are_those_of_the_standards(dut, stall):
    bench = await NttBench.start(dut, stall)
    rho, sigma = random.randbytes(32), random.randbytes(64)
    kem, dsa, counters = KemRing(), DsaRing(), range(5)
    bench.seed("SHAKE128", rho)
    bench.seed("SHAKE256", sigma)

    async def check(expected, **how):
        for n in counters:
            bench.add("EXPAND", TO=1 + n, COUNTER=n, **how)
        shown = [bench.show(1 + n) for n in counters]
        await bench.run()
        for n in counters:
            assert shown[n]() == [value % bench.q for value in expected(n).coeffs]

    def shake(mode, seed, n, size):
        return digest(mode, seed + n.to_bytes(size, "little"))

    bench.format(WIDTH=12, RULE="DROP", bound=3329)
    await check(lambda n: kem.ntt_sample(shake(0, rho, n, 2)), MODE="SHAKE128", COUNTER_BYTES=2)
    for eta in (2, 3):
        bench.format(WIDTH=2 * eta, FIELD="BINOMIAL", WRAP=1, offset=-eta)
        await check(
            lambda n, eta=eta: kem.cbd(shake(1, sigma[:32], n, 1)[: 64 * eta], eta),
            MODE="SHAKE256",
            COUNTER_BYTES=1,
        )
    bench.ring("Q8380417")
    bench.format(WIDTH=24, FIELD="DROP_23", RULE="DROP", bound=DSA_Q)
    await check(
        lambda n: dsa.rejection_sample_ntt_poly(rho, 0, n), MODE="SHAKE128", COUNTER_BYTES=2
    )
    long_seed = {"MODE": "SHAKE256", "COUNTER_BYTES": 2, "LONG_SEED": 1}
    bench.format(WIDTH=20, COMPLEMENT=1, WRAP=1, offset=2**19 + 1)
    await check(lambda n: dsa.sample_mask_polynomial(sigma, n, 0, 2**19), **long_seed)
    for eta, field in ((2, "MODULO_5"), (4, "PLAIN")):
        bench.format(WIDTH=4, FIELD=field, RULE="DROP", bound=2 * eta + 1)
        await check(
            lambda n, eta=eta: dsa(
                [eta - s for s in dsa.rejection_bounded_poly(sigma, n, eta).coeffs]
            ),
            **long_seed,
        )


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.7])
async def challenges_are_those_of_the_standard(dut, stall):
    bench = await NttBench.start(dut, stall)
    bench.ring("Q8380417")
    for tau in (39, 49, 60) * 3:
        seed = random.randbytes(48)
        bench.absorb("SHAKE256", seed)
        bench.format(WIDTH=8, FIELD="BALL", BUCKETS=tau, WRAP=1, offset=-1)
        bench.add("MOVE", SOURCE="HASH", TO=1)
        shown = bench.show(1)
        await bench.run()
        assert shown() == [c % DSA_Q for c in DsaRing().sample_in_ball(seed, tau).coeffs]


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.5, 0.9])
async def secrets_are_packed_as_they_are_sampled(dut, stall):
    bench = await NttBench.start(dut, stall)
    bench.ring("Q8380417")
    seed = random.randbytes(64)
    bench.seed("SHAKE256", seed)
    spans = {}
    for eta, field, width in ((2, "MODULO_5", 3), (4, "PLAIN", 4)):
        spans[eta] = bench.buffer(random.randbytes(4 * 32 * width), "SECOND_ADDRESS")
        bench.format(WIDTH=4, FIELD=field, RULE="DROP", SECOND=f"LOW_{width}", bound=2 * eta + 1)
        for n in range(4):
            bench.add("EXPAND", TO=n, MODE="SHAKE256", LONG_SEED=1, COUNTER=n, COUNTER_BYTES=2)
    bench.absorb("SHAKE128", b"")
    bench.add("HASH", MODE="SHA3_256")
    bench.add("ADDRESS", spans[4].stop - 8)  # the newest bytes, which must have landed
    bench.add("MOVE", SOURCE="MEMORY", SINK="HASH", BYTES=8, LAST=1)
    bench.squeeze(32)
    bench.show(3)
    bench.buffer(random.randbytes(128), "SECOND_ADDRESS")
    bench.load(1, polynomial(DSA_Q), 23, SECOND="LOW_4")
    await bench.run()
    for eta, span in spans.items():
        secrets = (DsaRing().rejection_bounded_poly(seed, n, eta) for n in range(4))
        assert bench.core.memory[span] == b"".join(s.bit_pack_s(eta) for s in secrets)


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.5, 0.9])
async def a_split_gives_both_halves_of_power2round(dut, stall):
    bench = await NttBench.start(dut, stall)
    bench.ring("Q8380417")
    edges = [8192 * random.randrange(1022) + 4096 + near for near in (-1, 0, 1, 4096) * 64]
    rows = [polynomial(DSA_Q), edges]
    for slot, values in enumerate(rows):
        bench.put(slot, values)
    lows = bench.buffer(random.randbytes(2 * 416), "SECOND_ADDRESS")
    bench.add("HASH", MODE="SHAKE256")
    highs = [
        bench.store(slot, 10, "MEMORY_AND_HASH", SECOND="SPLIT_13", offset=4095) for slot in (0, 1)
    ]
    bench.add("MOVE", SOURCE="MEMORY", SINK="HASH", LAST=1)
    bench.squeeze(64)
    await bench.run()
    halves = [DsaRing()(values).power_2_round(13) for values in rows]
    assert [high() for high in highs] == [t1.coeffs for t1, _ in halves]
    assert bench.core.memory[lows] == b"".join(t0.bit_pack_t0() for _, t0 in halves)


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.7])
async def one_pass_stores_a_key_twice(dut, stall):
    bench = await NttBench.start(dut, stall)
    values = polynomial(3329)
    bench.put(1, values)
    copies = bench.buffer(random.randbytes(2 * 384), "SECOND_ADDRESS")
    stored = bench.store(1, 12, SECOND="LOW_12")
    bench.store(1, 1, "COMPARE", SECOND="LOW_12")
    await bench.run()
    assert stored() == values
    assert bench.core.memory[copies] == 2 * KemRing()(values).encode(12)


@cocotb.test()
async def large_polynomials_are_sampled_in_parts_and_reversed(dut):
    bench = await NttBench.start(dut, 0.2)
    bench.ring("Q12289")
    bench.seed("SHAKE128", random.randbytes(32))
    for mirrored in (0, 1):
        bench.format(WIDTH=16, RULE="DROP", LENGTH="N64", REVERSED=mirrored, bound=30000)
        for part in range(16):
            bench.add("EXPAND", TO=4, MODE="SHAKE128", COUNTER=part, COUNTER_BYTES=1, PART=part)
        bench.show(4)
        bench.buffer(random.randbytes(4096))
        bench.format(WIDTH=16, FIELD="BINOMIAL_32", LENGTH="N1024", REVERSED=mirrored)
        bench.add("MOVE", SOURCE="MEMORY", TO=8)
        stored = bench.show(8)
        await bench.run()
        assert 15 * 1024 < sum(stored()) < 17 * 1024


@cocotb.test()
async def compression_is_exact_for_every_coefficient(dut):
    bench = await NttBench.start(dut)
    for first in range(0, 3329, 256):
        values = [min(x, 3328) for x in range(first, first + 256)]
        bench.put(1, values)
        stored = {
            d: bench.store(1, d, POINT="AT_30", scale=(2 ** (30 + d) + 1664) // 3329)
            for d in (1, 4, 5, 10, 11)
        }
        await bench.run()
        for d, result in stored.items():
            assert result() == KemRing()(list(values)).compress(d).coeffs


@cocotb.test()
@cocotb.parametrize(buckets=[16, 44])
async def high_bits_and_hints_are_right_at_every_boundary(dut, buckets):
    bench = await NttBench.start(dut)
    gamma2, width = (DSA_Q - 1) // (2 * buckets), (buckets - 1).bit_length()
    edges = [(step + near) % DSA_Q for step in range(0, DSA_Q, gamma2) for near in (-1, 0, 1, 2)]
    common = {"WRAP": 1, "POINT": "COARSE", "offset": gamma2 - 1 - DSA_Q, "bound": DSA_Q - 1}
    bench.ring("Q8380417")
    for first in range(0, len(edges), 128):
        values, hints = (edges + edges)[first : first + 128] * 2, [0] * 128 + [1] * 128
        bench.put(1, values)
        high = bench.store(1, width, RULE="ZERO", scale=2**37 // gamma2 + 1, **common)
        bench.buffer(pack(hints, 1))
        bench.format(WIDTH=width, RULE="HINT", BUCKETS=buckets, scale=2**38 // gamma2 + 1, **common)
        bench.add("MOVE", FROM=1, TO=2)
        hinted = bench.show(2)
        await bench.run()
        assert high() == [high_bits(r, 2 * gamma2, DSA_Q) for r in values]
        pairs = zip(hints, values, strict=True)
        assert hinted() == [use_hint(h, r, 2 * gamma2, DSA_Q) for h, r in pairs]


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.6])
async def every_width_unpacks_and_packs(dut, stall):
    bench = await NttBench.start(dut, stall)
    bench.ring("Q33550337")
    for width in UNPACKED_WIDTHS:
        values = [random.randrange(min(1 << width, bench.q)) for _ in range(256)]
        bench.load(3, values, width)
        bench.fetch(2, 3)
        stored = bench.store(2, width if width in PACKED_WIDTHS else 25)
        await bench.run()
        assert stored() == values


@cocotb.test()
async def flags_see_the_first_and_the_last_coefficient(dut):
    bench = await NttBench.start(dut)
    for index in (0, 255, None):
        values = [3328 + (i == index) for i in range(256)]
        bench.load(1, values, 12, RULE="FLAG", bound=3329)
        assert await bench.run() == (index is not None)
        bench.put(1, [3328] * 256)
        bench.buffer(pack(values, 12))
        bench.format(WIDTH=12)
        bench.add("MOVE", FROM=1, SINK="COMPARE")
        bench.add("MARK")
        assert await bench.run() == 2 * (index is not None)
        assert await bench.core.read("FLAGS") >> 8 == 1
    for forget in (0, 1):
        bench.store(1, sink="NONE", RULE="FLAG", bound=3328)
        bench.add("MARK", FORGET=forget)
        assert await bench.run() == 1 - forget


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.5])
async def messages_of_every_alignment_are_hashed(dut, stall):
    bench = await NttBench.start(dut, stall)
    for length in (*range(18), 135, 136, 500):
        message, tail = random.randbytes(length), b"" if length % 8 else b"\1\2"[: length % 3]
        mode = length % 4
        bench.absorb(
            HASH_MODES[mode], message, TAIL=int.from_bytes(tail, "little"), TAIL_BYTES=len(tail)
        )
        pieces = [bench.squeeze(size) for size in ((8, 24) if mode > 1 else (168, 8, 203))]
        await bench.run()
        assert digest(mode, message + tail).startswith(b"".join(piece() for piece in pieces))


@cocotb.test()
async def a_new_hash_drops_an_unfinished_one(dut):
    bench = await NttBench.start(dut)
    bench.add("HASH", MODE="SHAKE128")
    bench.buffer(random.randbytes(16))
    bench.add("MOVE", SOURCE="MEMORY", SINK="HASH", BYTES=16)
    bench.absorb("SHA3_256", b"abc")
    squeezed = bench.squeeze(32)
    await bench.run()
    assert squeezed() == hashlib.sha3_256(b"abc").digest()


def add_random_steps(bench, slots):
    """The first half of `slots` is even polynomials, and the second odd ones."""
    q, half = bench.q, len(slots) // 2
    d, a, b = (random.choice(slots) for _ in range(3))
    c = random.choice([a, *(slots[:half] if a in slots[half:] else slots[half:])])
    plus = random.choice(["ZERO", "SLOT", "ADDEND"])
    choice = random.randrange(8)
    if choice < 2:
        bench.add("TRANSFORM", SLOT=d, INVERSE=choice)
    elif choice < 4:
        bench.add(random.choice(["FACTOR", "ADDEND"]), random.randrange(q))
        kind = random.choice(["PRODUCT", "SCALE", "FETCH"])
        if kind == "PRODUCT" and q == 3329:
            bench.add("MULTIPLY", D=a, A=a, KIND="TWIST")
        bench.add("MULTIPLY", D=d, A=a, B=b, C=c, KIND=kind, PLUS=plus)
    elif choice == 4:
        bench.format(WIDTH=25, LENGTH=bench.length)
        bench.add("MOVE", FROM=a, TO=b)
    elif choice == 5:
        bench.format(WIDTH=12, LENGTH=bench.length, RULE="DROP", bound=random.randrange(2500, 4097))
        for to in random.choices(slots, k=random.randint(1, 3)):
            mode = random.choice(HASH_MODES[:2])
            bench.add("EXPAND", TO=to, MODE=mode, COUNTER=random.randrange(65536), COUNTER_BYTES=2)
    elif choice == 6:
        bench.store(a)
    else:
        bench.add("HASH", MODE="SHAKE256")
        bench.load(b, [x % 4096 for x in polynomial(q)], 12, sink="SLOT_AND_HASH")
        bench.store(a, 13, sink="MEMORY_AND_HASH")
        bench.add("MOVE", FROM=d, SINK="HASH", LAST=1)
        bench.add("MOVE", SOURCE="HASH", SINK="SEED", TO=random.randrange(2), BYTES=32)
        bench.format(WIDTH=10, LENGTH=bench.length)
        bench.add("MOVE", SOURCE="HASH", TO=d)


@cocotb.test()
@cocotb.parametrize(name=list(MODULI))
async def overlapped_commands_give_the_serial_result(dut, name):
    bench = await NttBench.start(dut, 0.3 * (name == "Q33550337"))
    bench.ring(name)
    large = name == "Q12289"
    slots = [0, 24, 4, 28] if large else [0, 2, 30, 1, 3, 31]
    for mode in HASH_MODES[:2]:
        bench.seed(mode, random.randbytes(32))
    for slot in slots:
        bench.load(slot, polynomial(bench.q))
        bench.fetch(slot, slot)
    for _ in range(12 if large else 70):
        add_random_steps(bench, slots)
    for slot in slots:
        bench.store(slot)
    await bench.run()


@cocotb.test()
async def no_ring_sees_the_high_bits_that_another_left(dut):
    """Modulo 3329 those bits of the memories and of the pipeline have no clock."""
    bench = await NttBench.start(dut)
    for name in ("Q33550337", "Q3329", "Q8380417", "Q3329"):
        bench.ring(name)
        bench.load(0, polynomial(bench.q))
        bench.fetch(1, 0)
        bench.add("TRANSFORM", SLOT=1, INVERSE=random.randrange(2))
        bench.store(1)
        if name == "Q3329":
            bench.add("MULTIPLY", D=1, A=1, KIND="TWIST")
        bench.fetch(2, 0)
        bench.add("MULTIPLY", D=2, A=1, B=0, C=2, PLUS="SLOT")
        bench.add("TRANSFORM", SLOT=2, INVERSE=1)
        bench.store(2)
    await bench.run()


@cocotb.test()
async def events_count_steps_and_wiped_rows(dut):
    bench = await NttBench.start(dut)
    counts = dict.fromkeys(bench.core.core.events, 0)

    async def count():
        while True:
            await FallingEdge(dut.clk_i)
            for bit, name in enumerate(counts):
                counts[name] += int(dut.events_o.value) >> bit & 1

    await bench.core.wipe()
    cocotb.start_soon(count())
    for name in ("Q3329", "Q8380417", "Q12289"):
        bench.ring(name)
        bench.put(12, polynomial(bench.q))
        bench.add("TRANSFORM", SLOT=12)
    await bench.run()
    await bench.core.wipe()
    short, long, large = 32 + 7 * 16, 32 + 8 * 16, 128 + 10 * 64
    steps = {"multiply": short + long + large, "long_multiply": long + large // 2, "move": 6 * 64}
    assert counts == {"busy": counts["busy"], **steps, "wipe": 16 * 16}


@cocotb.test()
async def one_unit_may_run_far_ahead_of_the_other(dut):
    """Job numbers go round while a move waits behind a long copy."""
    bench = await NttBench.start(dut)
    bench.ring("Q8380417")
    bench.put(1, polynomial(DSA_Q))
    bench.put(2, polynomial(DSA_Q))
    bench.absorb("SHAKE128", b"")
    bench.squeeze(16000)
    bench.absorb("SHAKE128", random.randbytes(32000))
    bench.store(1)
    for _ in range(300):
        bench.add("MULTIPLY", D=2, A=2, B=0)
    bench.store(2)
    await bench.run()


async def cycles_after_a_transform(bench, name, slot_field, **fields):
    """Of a command on another slot than the transform's, and then on the same."""
    for slot in (0, 1):
        bench.put(slot, polynomial(3329))
    await bench.run()
    cycles = []
    for slot in (0, 1):
        bench.add("TRANSFORM", SLOT=1)
        bench.add(name, **{slot_field: slot}, **fields)
        await bench.run()
        cycles.append(bench.core.busy_cycles)
    return cycles


@cocotb.test()
async def a_command_waits_only_for_the_slots_that_it_touches(dut):
    bench = await NttBench.start(dut)
    other, same = await cycles_after_a_transform(bench, "MOVE", "FROM", SINK="NONE")
    assert other + 32 < same
    other, same = await cycles_after_a_transform(bench, "TRANSFORM", "SLOT")
    is_wide = await bench.core.read("INPUT_SLOTS") == 64  # the narrow core never waits
    assert (other < same) == is_wide


@cocotb.test()
async def time_does_not_depend_on_coefficients(dut):
    bench = await NttBench.start(dut)
    cycles = set()
    for values in ([0] * 256, [3328] * 256, polynomial(3329)):
        random.seed(1)  # the same alignments
        bench.free = 0
        bench.seed("SHAKE256", pack(values, 12)[:32])
        bench.format(WIDTH=4, FIELD="BINOMIAL")
        bench.add("EXPAND", TO=1, MODE="SHAKE256")
        bench.put(1, values)
        bench.add("TRANSFORM", SLOT=1)
        bench.add("MULTIPLY", D=1, A=1, KIND="TWIST")
        bench.add("MULTIPLY", D=2, A=1, B=1)
        bench.store(2, 10, POINT="AT_30", scale=330_000_000)
        bench.store(2, 12, sink="COMPARE", RULE="FLAG", bound=1)
        await bench.run()
        cycles.add(bench.core.busy_cycles)
        await bench.core.wipe()
        bench.model = Model(bench.core.memory)
    assert len(cycles) == 1


def move(**fields):
    return "MOVE", fields


def form(**fields):
    return "FORMAT", {"WIDTH": 12} | fields


HASHING = ("HASH", {"MODE": "SHAKE128"})
REFUSED = {
    "command": [
        [("MULTIPLY", {"PLUS": 3})],
        [("MULTIPLY", {"KIND": "TWIST", "PLUS": "ADDEND"})],
        [("RING", {"MODULUS": "Q8380417"}), ("MULTIPLY", {"KIND": "TWIST"})],
        [("HASH", {"TAIL_BYTES": 3})],
        [move(SOURCE=3)],
        [move(SOURCE="HASH")],
        [move(SINK="HASH")],
        [move(LAST=1)],
        [move(SINK="SEED", BYTES=32)],
        *([move(SOURCE="MEMORY", SINK=sink)] for sink in ("MEMORY", "COMPARE", "NONE", "SEED")),
        [HASHING, move(SOURCE="MEMORY", SINK="HASH", BYTES=12)],
        [HASHING, move(SINK="SLOT_AND_HASH")],
        [form(WIDTH=24), move(SINK="MEMORY")],
        [form(RULE="HINT"), move(SINK="MEMORY")],
        [form(WIDTH=20), ("EXPAND", {"MODE": "SHAKE128"})],
        [form(SECOND="LOW_4"), ("EXPAND", {"MODE": "SHAKE128"})],
        [form(SECOND=5), move(SINK="MEMORY")],
        [form(SECOND="LOW_3"), move(SINK="MEMORY")],
        [form(SECOND="SPLIT_13"), move(SINK="MEMORY")],
        [form(SECOND="SPLIT_13", WIDTH=10), move(SINK="NONE")],
        *(
            [form(**fields), move(SOURCE="MEMORY")]
            for fields in (
                {"WIDTH": 0},
                {"WIDTH": 7},
                {"WIDTH": 26},
                {"FIELD": "BALL"},
                {"FIELD": 7},
                {"FIELD": "BINOMIAL_32"},
                {"RULE": 5},
                {"RULE": "DROP"},
                {"RULE": "HINT"},
                {"LENGTH": 3},
                {"SECOND": "LOW_4", "LENGTH": "N64"},
                {"SECOND": "LOW_12"},
            )
        ),
    ],
    "conflict": [[("MULTIPLY", {"D": 2, "KIND": "SCALE"}), ("MULTIPLY", {"C": 2, "PLUS": "SLOT"})]],
    "wiped": [
        [("TRANSFORM", {"SLOT": 9})],
        *([("MULTIPLY", {"PLUS": "SLOT", lost: 9})] for lost in "ABC"),
        [move(FROM=9)],
        [("EXPAND", {"MODE": "SHAKE256"})],
        [form(), ("EXPAND", {"MODE": "SHAKE128", "LONG_SEED": 1})],
    ],
}


def residue(dut):
    """Every register or memory that carries coefficients or hash data, and is not zero."""
    if not SEES_INSIDE:
        return []
    mover, arith, ram = dut.u_mover, dut.u_arith, dut.u_ram
    registers = [arith.rows_q, arith.inputs_q, arith.written_q, arith.lent_data_o]
    registers += [ram.work_data_o, ram.input_data_o, mover.u_place.write_data_o]
    registers += [mover.u_unpack.buffer_q, mover.u_unpack.window_q, mover.u_decode.values_o]
    registers += [mover.u_pack.step_q, mover.u_pack.buffer_q, mover.u_fifo.head_o]
    registers += [mover.u_squeeze.beat_q, mover.u_squeeze.high_q, mover.u_absorb.held_q]
    registers += [dut.keccak_in_data_o, dut.dma_dat_o, dut.second_dat]
    registers += [mover.u_second.u_pack.step_q, mover.u_second.u_pack.buffer_q]
    registers += [column.low_q for column in mover.u_second.g_column]
    registers += [mover.u_unpack.fields_o, mover.u_decode.upper_q, mover.u_ball.signs_q]
    memories = [mover.u_absorb.seeds_q, mover.u_ball.cells_q]
    memories += [
        rows.u_rows.words_q for part in ram.g_part for rows in (*part.g_bank, *part.g_lane)
    ]
    for butterfly in (lane.u_butterfly for lane in arith.g_lane):
        registers += [butterfly.bypass_q, butterfly.w_q, butterfly.u_modmul.twice_q]
    for column in mover.g_column:
        registers += [column.u_convert.u_q, column.u_convert.low_q]
    values_bits = len(mover.u_place.write_data_o)
    found = [memory._path for memory in memories if any(map(int, memory.value))]
    found += ["fifo"] * any(
        int(entry) % (1 << values_bits) for entry in mover.u_fifo.entries_q.value
    )
    return found + [register._path for register in registers if int(register.value)]


@cocotb.test()
async def a_bad_command_is_named_and_wipes_the_engine(dut):
    bench = await NttBench.start(dut)
    for error, lists in REFUSED.items():
        for commands in lists:
            bench.seed("SHAKE128", random.randbytes(32))
            bench.put(0, polynomial(3329))
            for name, fields in commands:
                bench.add(name, **fields)
            assert await bench.refused() == error, commands
            bench.add("TRANSFORM", SLOT=0)
            assert await bench.refused() == "wiped"
    bench.put(0, polynomial(3329))
    bench.add("ADDRESS", MEMORY_BYTES - 100)
    bench.add("MOVE", SINK="MEMORY")
    assert await bench.refused() == "bus"
    bench.put(0, polynomial(3329))
    bench.add("SECOND_ADDRESS", MEMORY_BYTES - 100)
    bench.store(0, 10, SECOND="SPLIT_13")
    assert await bench.refused() == "bus"
    bench.load(await bench.core.read("INPUT_SLOTS") - 1, polynomial(3329))
    assert await bench.refused() == "none"
    bench.add("MOVE", SOURCE="MEMORY", TO=32)
    assert await bench.refused() == (
        "none" if await bench.core.read("INPUT_SLOTS") > 32 else "command"
    )
    await bench.core.wipe()
    assert residue(dut) == []


@cocotb.test()
async def the_queue_holds_what_room_says(dut):
    bench = await NttBench.start(dut)
    await bench.core.try_unused_addresses()
    await bench.core.try_the_shared_port()
    assert await bench.core.read("ROOM") == 1023
    bench.ring("Q12289")
    bench.put(0, polynomial(12289))
    for _ in range(1000):
        bench.add("TRANSFORM")
    await bench.send()
    while await bench.core.read("ROOM"):
        await bench.core.write("TRANSFORM", 0)
    assert await bench.core.read("FLAGS") == 0
    for _ in range(4):
        await bench.core.write("TRANSFORM", 0)
    assert await bench.core.wait() == bench.core.errors["overflow"]
    assert await bench.core.read("FLAGS") == 4


@cocotb.test()
async def wipe_and_reset_in_mid_list_leave_nothing(dut):
    bench = await NttBench.start(dut)
    assert residue(dut) == []
    for attempt, delay in enumerate([*range(1, 40, 7), *random.sample(range(40, 700), 6)]):
        slot = 31 if attempt == 11 else random.randrange(32)
        bench.ring("Q8380417")
        bench.seed("SHAKE256", random.randbytes(64))
        bench.buffer(bytes(128 + 416), "SECOND_ADDRESS")
        bench.format(WIDTH=20, SECOND="LOW_4")
        bench.add("EXPAND", TO=slot, MODE="SHAKE256", LONG_SEED=1)
        bench.fetch(slot, slot)
        bench.add("TRANSFORM", SLOT=slot)
        bench.add("HASH", MODE="SHA3_512")
        bench.store(slot, 12, sink="MEMORY_AND_HASH", POINT="COARSE", scale=2**28)
        bench.store(slot, 10, SECOND="SPLIT_13")
        await bench.send()
        await bench.core.idle(60 + delay)
        if attempt % 3 == 2:
            await bench.core.write("CONTROL", 1)
            await bench.core.idle(random.randrange(120, 140))
        await (bench.core.reset() if attempt % 4 == 3 else bench.core.wipe())
        assert residue(dut) == []


@cocotb.test()
async def a_public_polynomial_is_not_zeroed_but_cannot_be_read(dut):
    bench = await NttBench.start(dut)
    bench.seed("SHAKE128", random.randbytes(32))
    bench.format(WIDTH=12)
    bench.add("EXPAND", TO=31, MODE="SHAKE128", PUBLIC=1)
    bench.buffer(random.randbytes(384))
    bench.add("MOVE", SOURCE="MEMORY", TO=30, BYTES=16)
    await bench.run()
    await bench.core.write("CONTROL", 1)
    assert await bench.core.wait(200) == 0
    for slot in (30, 31):
        bench.fetch(0, slot)
        assert await bench.refused() == "wiped"


@cocotb.test()
async def a_wipe_may_come_as_another_one_ends(dut):
    bench = await NttBench.start(dut)
    for delay in range(120, 140):
        await bench.core.write("CONTROL", 1)
        await bench.core.idle(delay)
        await bench.core.write("CONTROL", 1)
        assert await bench.core.wait(300) == 0
