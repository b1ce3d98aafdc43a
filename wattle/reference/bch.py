"""Expected BCH words, from bchlib (the Linux kernel's codec)."""

from functools import cache
from random import Random

import bchlib  # type: ignore[import-not-found]  # an extension module with no stubs

from wattle.catalogue.model import Scheme
from wattle.reference import Case, workload

WORD_BITS = 127
FIELD_POLYNOMIAL = 0x89


@cache
def generator(strength: int) -> int:
    """The code's generator polynomial, which is the codeword of the data 1."""
    code = bchlib.BCH(strength, prim_poly=FIELD_POLYNOMIAL)
    parity = code.encode(b"\x01")
    remainder = int.from_bytes(parity) >> (8 * len(parity) - code.ecc_bits)
    return int(1 << code.ecc_bits | remainder)


def parity_bits(strength: int) -> int:
    return generator(strength).bit_length() - 1


def encode(data: int, strength: int) -> int:
    """The systematic codeword. bchlib takes whole bytes only, so this divides by its generator."""
    word = remainder = data << parity_bits(strength)
    while (excess := remainder.bit_length() - generator(strength).bit_length()) >= 0:
        remainder ^= generator(strength) << excess
    return word | remainder


def random_codeword(rng: Random, strength: int) -> int:
    return encode(rng.getrandbits(WORD_BITS - parity_bits(strength)), strength)


def random_errors(rng: Random, count: int) -> int:
    return sum(1 << position for position in rng.sample(range(WORD_BITS), count))


@workload("bch-127-64", "encode")
def encode_127_64(scheme: Scheme, rng: Random, size: int) -> Case:
    data = rng.randbytes(8)
    return Case({"data": data}, {"word": encode(int.from_bytes(data), 10).to_bytes(16)})


@workload("bch-127-64", "decode")
def decode_127_64(scheme: Scheme, rng: Random, size: int) -> Case:
    data, errors = rng.randbytes(8), rng.randint(0, 10)
    word = encode(int.from_bytes(data), 10) ^ random_errors(rng, errors)
    return Case({"word": word.to_bytes(16)}, {"data": data, "errors": errors})


@workload("bch-127", "encode")
def encode_127(scheme: Scheme, rng: Random, size: int) -> Case:
    word = rng.getrandbits(WORD_BITS)
    expected = encode(word >> parity_bits(5), 5)
    return Case({"word": word.to_bytes(16), "strength": 5}, {"word": expected.to_bytes(16)})


@workload("bch-127", "correct")
def correct_127(scheme: Scheme, rng: Random, size: int) -> Case:
    codeword, errors = random_codeword(rng, 5), rng.randint(0, 5)
    word = codeword ^ random_errors(rng, errors)
    return Case(
        {"word": word.to_bytes(16), "strength": 5},
        {"word": codeword.to_bytes(16), "errors": errors},
    )
