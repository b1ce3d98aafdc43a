"""Modular arithmetic and prime generation against Python's integers."""

from random import Random

import pytest
from Crypto.Util.number import isPrime

from sim.soc.pubkey.support import big_endian, probe
from sim.soc.support import refused, sample
from wattle.calibration.workloads import Workload

# Each side of the word, limb and register boundaries, and of the window sizes.
WIDTHS = [1, 2, 3, 4, 5, 15, 16, 17, 31, 32, 33, 44, 64, 65, 66, 67, 128, 134, 135]
WIDTHS += [202, 203, 256, 270, 271, 406, 407, 511, 512]


def moduli(rng, width):
    top = 1 << 8 * width
    return [top - 1, max(3, top >> 8 | 1), rng.randrange(top // 2, top) | 1]


def mul(device, modulus, a, b):
    return device.run("field", "mul", modulus=modulus, a=a, b=b).outputs["product"]


def exp(device, modulus, base, exponent):
    return device.run("field", "exp", modulus=modulus, base=base, exponent=exponent).outputs[
        "power"
    ]


def test_products_at_every_boundary(device):
    rng = Random(1)
    for width in WIDTHS:
        full = (1 << 8 * width) - 1
        cases = [
            (m, a, b)
            for m in moduli(rng, width)
            for a, b in [(0, m - 1), (m - 1, m - 1), (full, full), (rng.randrange(m), m // 3)]
        ]
        for m, a, b in sample(device, rng.sample(cases, len(cases)), 4 if width < 40 else 1):
            product = mul(device, *(big_endian(x, width) for x in (m, a, b)))
            assert product == (a * b % m).to_bytes(width), f"{m=:x} {a=:x} {b=:x}"


def test_short_products_for_every_size_of_the_first_byte(device):
    """Whole words up to 256 bits have their own routine, which starts from that byte."""
    rng = Random(8)
    for width in range(4, 33, 4):
        for bits in range(8 * width - 7, 8 * width + 1):
            for m in (1 << bits - 1 | 1, (1 << bits) - 1):
                a, b = rng.choice([b"\xff" * width, rng.randbytes(width)]), rng.randbytes(width)
                expected = int.from_bytes(a) * int.from_bytes(b) % m
                assert mul(device, m.to_bytes(width), a, b) == expected.to_bytes(width), f"{m=:x}"


def test_products_modulo_the_curve_primes(device):
    rng = Random(2)
    for m in (2**255 - 19, 2**256 - 2**224 + 2**192 + 2**96 - 1):
        for a, b in [(m - 1, m - 1), (m, 1), (2**256 - 1, 2**256 - 1), (rng.randrange(m), m // 7)]:
            product = mul(device, *(big_endian(x, 32) for x in (m, a, b)))
            assert int.from_bytes(product) == a * b % m


@pytest.mark.parametrize(
    ("scheme", "op", "size", "is_short"),
    [
        *(("field", "mul", size, size <= 25) for size in (24, 25, 26, 28)),
        *(("field", "mul", size, size in (51, 102)) for size in (51, 52, 102, 103)),
        *((f"ecdh-p{bits}", "keygen", None, bits in (192, 384)) for bits in (192, 224, 384, 256)),
    ],
)
def test_the_meter_is_told_of_a_short_modulus(soc, scheme, op, size, is_short):
    events = soc("full").run(scheme, op, **Workload("full", scheme, op, size).case().inputs).events
    assert (events["field_short_multiply"] > events["field_multiply"]) == is_short
    assert (events["field_short_multiply"] > 0) == is_short


def test_operands_of_other_lengths_and_a_padded_modulus(device):
    rng = Random(3)
    modulus = bytes(3) + rng.randbytes(19) + b"\x01"
    for lengths in [(0, 5), (1, 1), (23, 23), (512, 2), (7, 300)]:
        a, b = map(rng.randbytes, lengths)
        expected = int.from_bytes(a) * int.from_bytes(b) % int.from_bytes(modulus)
        assert mul(device, modulus, a, b) == expected.to_bytes(23)


def test_powers_at_every_boundary(device):
    rng = Random(4)
    for width in WIDTHS:
        for m in sample(device, rng.sample(moduli(rng, width), 3), 1):
            base, exponent = rng.randbytes(width), rng.randbytes(3)
            expected = pow(int.from_bytes(base), int.from_bytes(exponent), m).to_bytes(width)
            assert exp(device, m.to_bytes(width), base, exponent) == expected, f"{m=:x}"


def test_public_powers_at_every_boundary(device):
    rng = Random(5)
    for width in WIDTHS:
        cases = zip(moduli(rng, width), (1, 2, 251 if width < 3 else 0xA00001), strict=True)
        for m, e in sample(device, rng.sample(list(cases), 3), 1):
            a = rng.randbytes(width)
            power = probe(device, "exp_public", m=m.to_bytes(width), a=a, e=big_endian(e))
            assert int.from_bytes(power) == pow(int.from_bytes(a), e, m), f"{m=:x}"


@pytest.mark.parametrize("op", ["exp", "exp_public"])
def test_long_bases_and_edge_exponents(device, op):
    rng = Random(6)
    for width in (1, 20, 70):
        m = moduli(rng, width)[2]
        for base_len, exponent in [
            (0, b""),
            (0, b"\x05"),
            (width, bytes(2)),
            (width + 1, b"\0\1"),
            (512, b"\xff" * 9),
            (1, rng.randbytes(width + 1)),
        ]:
            modulus, base = m.to_bytes(width), rng.randbytes(base_len)
            if op == "exp":
                power = exp(device, modulus, base, exponent)
            else:
                power = probe(device, op, m=modulus, a=base, e=exponent)
            assert int.from_bytes(power) == pow(int.from_bytes(base), int.from_bytes(exponent), m)


def test_a_power_that_is_a_multiple_of_the_modulus_is_zero(device):
    assert exp(device, big_endian(3**40), b"\x03", b"\x40") == bytes(8)


@pytest.mark.parametrize("modulus", ["00", "01", "0001", "02", "ff" * 31 + "fe"])
def test_an_even_or_tiny_modulus_is_refused(native, modulus):
    with refused("invalid_input", "odd and at least 3"):
        mul(native, bytes.fromhex(modulus), b"\1", b"\1")


def test_a_number_past_4096_bits_is_refused(native):
    with refused("invalid_input"):
        probe(native, "exp_public", m=b"\xff" * 513, a=b"\1", e=b"\1")
    with refused("invalid_input"):
        probe(native, "product", a=b"\xff" * 513, b=b"\1")


def test_plain_products(device):
    rng = Random(7)
    for a_len, b_len in [
        (0, 0),
        (0, 3),
        (1, 1),
        (5, 512),
        (33, 33),
        (34, 32),
        (44, 112),
        (511, 2),
        (512, 512),
    ]:
        for a, b in [(b"\xff" * a_len, b"\xff" * b_len), map(rng.randbytes, (a_len, b_len))]:
            product = probe(device, "product", a=a, b=b)
            assert int.from_bytes(product) == int.from_bytes(a) * int.from_bytes(b)


def test_generated_primes_and_inverse_exponents(device):
    exponents = [3, 11, 17, 3 * 5 * 7 * 11, 65537, 2**31 + 1, 2**32 - 1]
    cases = [(length, e) for length in (8, 9, 16, 19, 44) for e in exponents]
    for length, e in sample(device, cases, 2):
        both = probe(device, "prime", len=length, e=e)
        p, inverse = int.from_bytes(both[:length]), int.from_bytes(both[length:])
        assert (p >> (8 * length - 2), p % 4) == (3, 3)
        assert isPrime(p)
        assert inverse == pow(e, -1, p - 1)


@pytest.mark.parametrize(("length", "e"), [(7, 3), (513, 3), (16, 1), (16, 4)])
def test_prime_generation_refuses_bad_parameters(native, length, e):
    with refused("invalid_input"):
        probe(native, "prime", len=length, e=e)
