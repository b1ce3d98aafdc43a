/* Each operation folds the top word's overflow first (2^255 = 19) and then carries upwards once.
 * The top word is left with 31 bits, so the last carry always fits. */
#include "engines/field/portable/f25519.h"

#include "engines/field/portable/kernels.h"
#include "support/bytes.h"

#define LOW_31 0x7fffffffu

WT_KERNEL void scale_and_add(wt_f25519 out, const wt_f25519 a, uint32_t factor, const wt_f25519 b) {
    uint64_t top = (uint64_t)a[7] * factor + b[7];
    uint32_t carry = 19 * (uint32_t)(top >> 31);
    WT_UNROLLED for (int i = 0; i < 7; i++) {
        uint64_t column = (uint64_t)a[i] * factor + b[i] + carry;
        out[i] = (uint32_t)column;
        carry = (uint32_t)(column >> 32);
    }
    out[7] = ((uint32_t)top & LOW_31) + carry;
}

void wt_f25519_add(wt_f25519 out, const wt_f25519 a, const wt_f25519 b) {
    scale_and_add(out, a, 1, b);
}

void wt_f25519_mul_small_add(wt_f25519 out, const wt_f25519 a, uint32_t factor, const wt_f25519 b) {
    scale_and_add(out, a, factor, b);
}

/* Here the top word keeps bit 31 set instead: every carry is zero or negative. */
void wt_f25519_sub(wt_f25519 out, const wt_f25519 a, const wt_f25519 b) {
    int64_t top = (int64_t)a[7] - b[7];
    int32_t carry = 19 * ((int32_t)(top >> 31) - 1);
    WT_UNROLLED for (int i = 0; i < 7; i++) {
        int64_t column = (int64_t)a[i] - b[i] + carry;
        out[i] = (uint32_t)column;
        carry = (int32_t)(column >> 32);
    }
    out[7] = ((uint32_t)top | ~LOW_31) + (uint32_t)carry;
}

void wt_f25519_mul(wt_f25519 out, const wt_f25519 a, const wt_f25519 b) {
    uint32_t low[8];
    uint32_t high[8];
    wt_mul_256(low, high, a, b);
    scale_and_add(out, high, 38, low);
}

void wt_f25519_swap(wt_f25519 a, wt_f25519 b, uint32_t bit) {
    uint32_t mask = wt_ct_mask(bit);
    WT_UNROLLED for (int i = 0; i < 8; i++) {
        uint32_t difference = (a[i] ^ b[i]) & mask;
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

void wt_f25519_reduce(wt_f25519 a) {
    static const wt_f25519 p = {~18u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, LOW_31};
    /* 2^256 - 1 = 2p + 37 */
    wt_words_reduce_once(a, 0, p, 8);
    wt_words_reduce_once(a, 0, p, 8);
}

/* a^(2^squarings) * b, for at least one squaring. */
static void square_then_mul(wt_f25519 out, const wt_f25519 a, int squarings, const wt_f25519 b) {
    wt_f25519 power;
    wt_f25519_mul(power, a, a);
    WT_ROLLED for (int i = 1; i < squarings; i++) {
        wt_f25519_mul(power, power, power);
    }
    wt_f25519_mul(out, power, b);
}

/* The exponent is 2^252 - 3: 250 ones, then 01. A run of ones doubles or grows by one. */
void wt_f25519_pow_root(wt_f25519 out, const wt_f25519 a) {
    enum { ONES = 250 };
    wt_f25519 run;
    memcpy(run, a, sizeof run);
    WT_ROLLED for (int bit = 6; bit >= 0; bit--) {
        square_then_mul(run, run, ONES >> (bit + 1), run);
        if ((ONES >> bit) & 1) {
            square_then_mul(run, run, 1, a);
        }
    }
    square_then_mul(out, run, 2, a);
}

/* p - 2 = 8 (2^252 - 3) + 3 */
void wt_f25519_invert(wt_f25519 out, const wt_f25519 a) {
    wt_f25519 power;
    wt_f25519_pow_root(power, a);
    square_then_mul(power, power, 2, a);
    square_then_mul(out, power, 1, a);
}
