/* GHASH on the integer multiplier, whose time does not depend on its operands.
 * A field element is four big-endian words, so its bits are in reverse order; the carry-less
 * product of two such numbers is their reversed product, one place too low. */
#include "engines/aes/portable/portable.h"
#include "wattle/memory.h"

/* With every fourth bit kept, a column of the integer product sums at most eight ones, so its
 * carries die before the next column that matters. */
WT_INLINE uint64_t carryless_multiply(uint32_t a, const uint32_t b_parts[4]) {
    uint64_t product = 0;
#pragma GCC unroll 8
    for (unsigned column = 0; column < 4; column++) {
        uint64_t sum = 0;
#pragma GCC unroll 8
        for (unsigned n = 0; n < 4; n++) {
            sum ^= (uint64_t)(a & 0x11111111u << n) * b_parts[(column - n) & 3];
        }
        product |= sum & UINT64_C(0x1111111111111111) << column;
    }
    return product;
}

/* The nine factors of two levels of Karatsuba: three each for words 0 and 1, words 2 and 3, and
 * their sums. */
WT_INLINE void karatsuba_factors(uint32_t factors[9], const uint32_t words[4]) {
    for (unsigned n = 0; n < 2; n++) {
        factors[n] = words[n];
        factors[3 + n] = words[2 + n];
        factors[6 + n] = words[n] ^ words[2 + n];
    }
    for (unsigned n = 0; n < 9; n += 3) {
        factors[n + 2] = factors[n] ^ factors[n + 1];
    }
}

/* A 64 by 64-bit product, top word first, from its three partial products. */
WT_INLINE void karatsuba_join(uint32_t out[4], const uint64_t products[3]) {
    uint64_t middle = products[0] ^ products[1] ^ products[2];
    out[0] = (uint32_t)(products[0] >> 32);
    out[1] = (uint32_t)products[0] ^ (uint32_t)(middle >> 32);
    out[2] = (uint32_t)(products[1] >> 32) ^ (uint32_t)middle;
    out[3] = (uint32_t)products[1];
}

typedef struct {
    uint32_t key_parts[9][4];
    uint32_t factors[9];
    uint64_t products[9];
    uint32_t state[4];
    uint8_t padded[16];
} workspace;

static void multiply_by_key(workspace *work) {
    karatsuba_factors(work->factors, work->state);
#pragma GCC unroll 1
    for (unsigned n = 0; n < 9; n++) {
        work->products[n] = carryless_multiply(work->factors[n], work->key_parts[n]);
    }

    uint32_t wide[8], middle[4];
    karatsuba_join(wide, work->products);
    karatsuba_join(wide + 4, work->products + 3);
    karatsuba_join(middle, work->products + 6);
    for (unsigned n = 0; n < 4; n++) {
        middle[n] ^= wide[n] ^ wide[4 + n];
    }
    for (unsigned n = 0; n < 4; n++) {
        wide[2 + n] ^= middle[n];
    }
    for (unsigned n = 0; n < 8; n++) {
        wide[n] = wide[n] << 1 | (n < 7 ? wide[n + 1] >> 31 : 0);
    }

    /* x^128 = x^7 + x^2 + x + 1, from the highest powers down. */
    for (unsigned n = 7; n >= 4; n--) {
        wide[n - 4] ^= wide[n] ^ wide[n] >> 1 ^ wide[n] >> 2 ^ wide[n] >> 7;
        wide[n - 3] ^= wide[n] << 31 ^ wide[n] << 30 ^ wide[n] << 25;
    }
    for (unsigned n = 0; n < 4; n++) {
        work->state[n] = wide[n];
    }
}

void wt_aes_ghash(uint8_t state[16], const uint32_t hash_key[4], const uint8_t *in, size_t len) {
    workspace work;
    karatsuba_factors(work.factors, hash_key);
#pragma GCC unroll 1
    for (unsigned n = 0; n < 9; n++) {
        for (unsigned part = 0; part < 4; part++) {
            work.key_parts[n][part] = work.factors[n] & 0x11111111u << part;
        }
    }
#pragma GCC unroll 1
    for (unsigned n = 0; n < 4; n++) {
        work.state[n] = wt_load32_be(state + 4 * n);
    }

    for (; len != 0; in += 16, len -= 16) {
        if (len < 16) {
            memset(work.padded, 0, 16);
            in = memcpy(work.padded, in, len);
            len = 16;
        }
        multiply_by_key(&work);
#pragma GCC unroll 1
        for (unsigned n = 0; n < 4; n++) {
            work.state[n] ^= wt_load32_be(in + 4 * n);
        }
    }

#pragma GCC unroll 1
    for (unsigned n = 0; n < 4; n++) {
        wt_store32_be(state + 4 * n, work.state[n]);
    }
    wt_wipe(&work, sizeof work);
}
