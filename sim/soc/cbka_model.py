"""Channel-based key agreement as its manual and SP 800-90B state it, in floating point."""

import itertools
import math
from collections import Counter

import numpy as np
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


def pair_bits(trace, guard_db):
    """Alice's kept bits, each with the number of its pair."""
    kept = []
    for pair in range(len(trace) // 2):
        steps = [int(side[2 * pair + 1]) - int(side[2 * pair]) for side in (trace.alice, trace.bob)]
        if min(map(abs, steps)) >= guard_db / 2 and max(map(abs, steps)) >= guard_db:
            kept.append((pair, int(steps[0] > 0)))
    return kept


def level_bits(samples, quantizer):
    """The bits of one round, and the least distance of any sample from a cut, in dB."""
    levels = samples.astype(float)
    if quantizer == "ambekar":
        for at in range(2, len(levels) - 2):
            levels[at] = round(np.polyfit(range(-2, 3), samples[at - 2 : at + 3], 2)[-1])
    mean, deviation, ranked = levels.mean(), levels.std(), np.sort(levels)
    bands = {
        "mathur-single": [(mean - deviation / 2, mean + deviation / 2)],
        "mathur-multi": [(ranked[rank - 5], ranked[rank + 3]) for rank in (64, 128, 192)],
        "jana": [(cut, cut) for cut in np.linspace(ranked[0], ranked[-1], 5)[1:4]],
        "ambekar": [(mean + k * 2 / 3 * deviation,) * 2 for k in (-1, 0, 1)],
    }[quantizer]
    codes = [[0], [1]] if len(bands) == 1 else [[0, 0], [1, 0], [1, 1], [0, 1]]
    bits = []
    for level in levels:
        if not any(lower < level <= upper for lower, upper in bands):
            bits += codes[sum(level > upper for _, upper in bands)]
    return bits, np.abs(levels[:, None] - np.ravel(bands)).min()


def guessing_entropy(hits, guesses):
    """SP 800-90B 6.3.1, steps 2 and 3."""
    p = max(hits / guesses, 0.5)
    return -math.log2(min(1, p + 2.576 * math.sqrt(p * (1 - p) / (guesses - 1))))


def common_value(bits):
    return guessing_entropy(max(Counter(bits).values()), len(bits))


def markov(bits):
    """SP 800-90B 6.3.3, searching all strings of 128 bits rather than its six candidates."""
    pairs = Counter(itertools.pairwise(bits))
    step = [[pairs[a, b] / max(1, pairs[a, 0] + pairs[a, 1]) for b in (0, 1)] for a in (0, 1)]
    best = [bits.count(bit) / len(bits) for bit in (0, 1)]
    for _ in range(127):
        best = [max(best[a] * step[a][b] for a in (0, 1)) for b in (0, 1)]
    return min(1, -math.log2(max(best)) / 128)


def index(kept):
    seen = Counter((q == p + 1, a, b) for (p, a), (q, b) in itertools.pairwise(kept))
    contexts = itertools.product((False, True), (0, 1))
    hits = sum(max(seen[*context, 0], seen[*context, 1]) for context in contexts)
    return guessing_entropy(hits, len(kept) - 1)


def lag(bits):
    scores, hits = dict.fromkeys(range(1, 33), 0), 0
    starts = range(32, len(bits) - 31, 32)
    for start in starts:
        equal = {d: sum(bits[i] == bits[i - d] for i in range(start, start + 32)) for d in scores}
        best = max(scores, key=lambda d: abs(scores[d]))
        hits += equal[best] if scores[best] >= 0 else 32 - equal[best]
        scores = {d: score + equal[d] - 16 for d, score in scores.items()}
    return guessing_entropy(hits, 32 * len(starts))


def lzw_size(bits):
    phrases, phrase, size = {(0,), (1,)}, (), 0
    for bit in bits:
        if (*phrase, bit) in phrases:
            phrase = (*phrase, bit)
        else:
            size += (len(phrases) - 1).bit_length()
            phrases.add((*phrase, bit))
            phrase = (bit,)
    return size + (len(phrases) - 1).bit_length()


def key(bits):
    pool = np.packbits(bits, bitorder="little").tobytes()
    return HKDF(SHA256(), 16, b"wattle cbka 1", b"key").derive(pool)
