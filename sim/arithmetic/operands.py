"""Numbers that provoke the carries which random ones almost never do."""


def from_limbs(rng, bits, limb_bits):
    """Limbs that are all ones, zero, or on either side of the half at which balanced ones turn."""
    full, half = (1 << limb_bits) - 1, 1 << limb_bits - 1
    kinds = [0, 1, full, full - 1, half, half - 1, rng.getrandbits(limb_bits)]
    limbs = rng.sample(kinds, rng.choice([1, 2, 3, 7]))
    return sum(rng.choice(limbs) << at for at in range(0, bits, limb_bits)) % (1 << bits)


def modulus_of(rng, bits, limb_bits):
    shapes = [-1, -rng.getrandbits(9), 0, from_limbs(rng, bits, limb_bits), rng.getrandbits(bits)]
    return rng.choice(shapes) % (1 << bits) | 1 << bits - 1 | 1


def operand(rng, modulus, bits, limb_bits):
    """Below 2^bits, and often at or around the modulus."""
    kind = rng.randrange(4)
    if kind == 0:
        centre = rng.choice([0, modulus, modulus // 2, 2 * modulus, 1 << rng.randrange(bits + 1)])
        return (centre + rng.choice([-38, -19, -2, -1, -1, 0, 0, 1, 2, 19])) % (1 << bits)
    return rng.getrandbits(bits) if kind == 1 else from_limbs(rng, bits, limb_bits)
