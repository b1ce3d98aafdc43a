"""Seeded fuzzing of the firmware's parsers. SEED=N draws other inputs."""

import os
from random import Random

import pytest

EDGES = (0, 1, 2, 3, 4, 0x7F, 0x80, 0xFE, 0xFF)
# How many times its usual number of inputs a test tries.
EFFORTS = pytest.mark.parametrize("effort", [1, pytest.param(40, marks=pytest.mark.long)])


def generator(*names):
    return Random(repr((os.environ.get("SEED", "1"), names)))


def mutated(rng, data, keep_length=False):
    """One to three changes, often at either end, where headers, counts and padding are."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 3])):
        reach = min(len(data), rng.choice([1, 8, 96, len(data)]))
        at = rng.randrange(reach) if reach else 0
        at = max(0, rng.choice([at, len(data) - 1 - at]))
        run = rng.choice([1, 2, 4, 32, len(data) or 1])
        part = slice(at, at + run)
        match rng.randrange(4 if keep_length else 8):
            case 0 if data:
                data[at] ^= 1 << rng.randrange(8)
            case 1 if data:
                data[at] = rng.choice([*EDGES, data[at] + 1, data[at] - 1]) % 256
            case 2:
                data[part] = bytes([rng.choice([0, 0xFF])]) * len(data[part])
            case 3:
                data[part] = rng.randbytes(len(data[part]))
            case 4:
                del data[part]
            case 5:
                data[at:at] = rng.randbytes(min(run, 32))
            case 6:
                data[at:at] = data[part][:32]
            case 7:
                data[:] = bytes(rng.choice([1, 2])) + data
    return bytes(data)
