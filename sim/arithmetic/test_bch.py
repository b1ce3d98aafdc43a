"""The BCH core on every word that differs in its syndromes, or on every light pattern of errors."""

import itertools
from random import Random

import numpy as np
import pytest

from sim.arithmetic.model import COMMAND, DONE, READ, WRITE, core_on_a_bus
from wattle.hardware.cores import load_core
from wattle.reference.bch import WORD_BITS, generator, parity_bits, random_codeword

LONG = pytest.mark.long
CORE = load_core("bch")


def as_words(numbers):
    return np.frombuffer(b"".join(number.to_bytes(16) for number in numbers), "<u4").reshape(-1, 4)


def patterns(most):
    for weight in range(most + 1):
        for places in itertools.combinations(range(WORD_BITS), weight):
            yield sum(1 << place for place in places)


def remainder(word, strength):
    divisor = generator(strength)
    while (excess := word.bit_length() - divisor.bit_length()) >= 0:
        word ^= divisor << excess
    return word


def check(strength, offsets, errors):
    """Each offset is added to a codeword. The core must take away its errors; None is a refusal."""
    rng = Random(strength)
    codewords = as_words(random_codeword(rng, strength) for _ in range(997))
    received = np.resize(codewords, (len(offsets), 4)) ^ as_words(offsets)
    word, count = (CORE.registers[name].offset for name in ("WORD", "ERRORS"))
    script = np.zeros((len(offsets), 10, 2), "<u4")
    script[:, :, 0] = [
        *(WRITE | word + 4 * n for n in range(4)),
        COMMAND | CORE.registers["COMMAND"].offset,
        *(READ | word + 4 * n for n in range(4)),
        READ | count,
    ]
    script[:, :4, 1], script[:, 4, 1] = received, strength
    answers = core_on_a_bus("bch").run(script).reshape(-1, 6)

    expected = np.zeros_like(answers)
    expected[:, 0] = DONE
    expected[:, 1:5] = received ^ as_words(pattern or 0 for pattern in errors)
    expected[:, 5] = [(pattern or 0).bit_count() for pattern in errors]
    expected[[pattern is None for pattern in errors]] = (
        CORE.errors["decode"].code << 4 | DONE,
        *[0] * 5,
    )
    assert np.array_equal(answers, expected)


@pytest.mark.parametrize("strength", [1, 2, pytest.param(3, marks=LONG)])
def test_every_coset_is_corrected_or_refused(strength):
    leaders = {remainder(pattern, strength): pattern for pattern in patterns(strength)}
    cosets = range(1 << parity_bits(strength))
    check(strength, cosets, [leaders.get(coset) for coset in cosets])


@pytest.mark.parametrize("most", [2, pytest.param(3, marks=LONG)])
@pytest.mark.parametrize("strength", range(3, 11))
def test_every_light_pattern_is_corrected(strength, most):
    errors = list(patterns(most))
    check(strength, errors, errors)
