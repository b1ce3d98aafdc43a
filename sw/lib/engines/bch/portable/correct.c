/* The decoder in constant-time C. Log tables would be indexed by secrets, so it works in parallel
 * instead: four elements of GF(128) to a word, and 32 positions at once in the Chien search. */
#include "engines/bch/engine.h"
#include "support/bits.h"
#include "support/ct.h"
#include "support/scrub.h"
#include "wattle/memory.h"

#define FIELD_BITS 7
#define FIELD_POLYNOMIAL 0x89u /* x^7 + x^3 + 1 */
#define EACH_LANE 0x01010101u
#define PACKED_WORDS 3 /* hold the 11 terms of a polynomial, the lowest in the lowest byte */
#define DECODER_STACK 352

typedef struct {
    uint32_t word[4];      /* least significant first */
    uint8_t syndromes[24]; /* element j is S_j */
    uint32_t locator[PACKED_WORDS];
    uint32_t helper[PACKED_WORDS];
    uint32_t window[PACKED_WORDS];
    uint32_t planes[FIELD_BITS];
} decoder;

/* alpha^j for j = 1, 3, ..., 19, and the minimal polynomial of each. */
static const uint32_t ODD_POWERS[PACKED_WORDS] = {0x09200802, 0x0b641924, 0x0000392c};
static const uint32_t MINIMAL_POLYNOMIALS[PACKED_WORDS] = {0xf79d8f89, 0xef83d5bf, 0x8080cbbf};

/* Bit i of element [w][b] is bit b of alpha^-(32w + i), the root that marks that position. */
static const uint32_t POSITIONS[4][FIELD_BITS] = {
    {0x7f0ef2c9, 0x3f877964, 0x1fc3bcb2, 0xf0ef2c90, 0xf8779648, 0xfc3bcb24, 0xfe1de592},
    {0x157d28dc, 0x0abe946e, 0x855f4a37, 0x57d28dc7, 0xabe946e3, 0x55f4a371, 0x2afa51b8},
    {0x066a73da, 0x833539ed, 0xc19a9cf6, 0x66a73da1, 0x33539ed0, 0x19a9cf68, 0x0cd4e7b4},
    {0x8113175b, 0x40898bad, 0x2044c5d6, 0x113175b0, 0x0898bad8, 0x044c5d6c, 0x02262eb6},
};

static uint32_t multiply_lanes(uint32_t a, uint32_t b) {
    uint32_t product = 0;
#pragma GCC unroll 7
    for (int i = 0; i < FIELD_BITS; i++) {
        product ^= a & (b >> i & EACH_LANE) * 0x7f;
        a = a << 1 ^ (a >> 6 & EACH_LANE) * FIELD_POLYNOMIAL;
    }
    return product;
}

static uint32_t lane(const uint32_t *packed, uint32_t index) {
    return packed[index / 4] >> 8 * (index % 4) & 0xff;
}

/* packed = packed * x^2 + low, where low holds two terms. */
static void push_two(uint32_t packed[PACKED_WORDS], uint32_t low) {
    packed[2] = packed[2] << 16 | packed[1] >> 16;
    packed[1] = packed[1] << 16 | packed[0] >> 16;
    packed[0] = packed[0] << 16 | low;
}

/* S_j = word(alpha^j), which is also the value of the word's remainder by a minimal polynomial. */
static void find_syndromes(decoder *d, uint32_t strength) {
    for (uint32_t group = 0; 4 * group < strength; group++) {
        uint32_t remainder = 0;
        for (int w = 3; w >= 0; w--) {
#pragma GCC unroll 8
            for (int i = 31; i >= 0; i--) {
                uint32_t overflow = (remainder >> 6 & EACH_LANE) * 0xff;
                remainder = remainder << 1 ^ (overflow & MINIMAL_POLYNOMIALS[group]);
                remainder ^= wt_ct_barrier(d->word[w] >> i & 1) * EACH_LANE;
            }
        }
        uint32_t value = remainder >> 6 & EACH_LANE;
        for (int i = FIELD_BITS - 2; i >= 0; i--) {
            value = multiply_lanes(value, ODD_POWERS[group]) ^ (remainder >> i & EACH_LANE);
        }
        for (uint32_t i = 0; i < 4; i++) {
            d->syndromes[8 * group + 2 * i + 1] = (uint8_t)lane(&value, i);
        }
    }
    for (uint32_t j = 1; j < strength; j++) {
        d->syndromes[2 * j] = (uint8_t)multiply_lanes(d->syndromes[j], d->syndromes[j]);
    }
}

/* Inversion-free Berlekamp-Massey. Returns how many errors the locator claims. */
static uint32_t find_locator(decoder *d, uint32_t strength) {
    uint32_t scale = 1;
    uint32_t length = 0;
    d->locator[0] = 1;
    d->helper[0] = 1 << 8;
    for (uint32_t round = 0; round < strength; round++) {
        push_two(d->window, (uint32_t)d->syndromes[2 * round] << 8 | d->syndromes[2 * round + 1]);
        /* No term lies above x^(2 * round + 1) yet, and none that matters above x^strength. */
        uint32_t degree = 2 * round + 1 < strength ? 2 * round + 1 : strength;
        uint32_t discrepancy = 0;
        for (uint32_t w = 0; w <= degree / 4; w++) {
            discrepancy ^= multiply_lanes(d->locator[w], d->window[w]);
        }
        discrepancy ^= discrepancy >> 16;
        discrepancy = (discrepancy ^ discrepancy >> 8) & 0xff;

        uint32_t too_long = (round - length) >> 31;
        uint32_t grow = ~wt_ct_mask(wt_ct_is_zero(discrepancy) | too_long);
        for (uint32_t w = 0; w <= degree / 4; w++) {
            uint32_t next = multiply_lanes(d->locator[w], scale * EACH_LANE) ^
                            multiply_lanes(d->helper[w], discrepancy * EACH_LANE);
            d->helper[w] = wt_ct_select(grow, d->locator[w], d->helper[w]);
            d->locator[w] = next;
        }
        push_two(d->helper, 0);
        scale = wt_ct_select(grow, discrepancy, scale);
        length = wt_ct_select(grow, 2 * round + 1 - length, length);
    }
    return length;
}

/* Horner's rule at 32 points at once: planes[b] holds bit b of all 32 values. */
static uint32_t find_roots(decoder *d, const uint32_t points[FIELD_BITS], uint32_t strength) {
    for (int b = 0; b < FIELD_BITS; b++) {
        d->planes[b] = wt_ct_mask(lane(d->locator, strength) >> b & 1);
    }
    for (uint32_t term = strength; term-- > 0;) {
        uint32_t product[2 * FIELD_BITS - 1] = {0};
#pragma GCC unroll 7
        for (int a = 0; a < FIELD_BITS; a++) {
#pragma GCC unroll 7
            for (int b = 0; b < FIELD_BITS; b++) {
                product[a + b] ^= d->planes[a] & points[b];
            }
        }
#pragma GCC unroll 6
        for (int b = 2 * FIELD_BITS - 2; b >= FIELD_BITS; b--) {
            product[b - 4] ^= product[b];
            product[b - 7] ^= product[b];
        }
        uint32_t coefficient = lane(d->locator, term);
#pragma GCC unroll 7
        for (int b = 0; b < FIELD_BITS; b++) {
            d->planes[b] = product[b] ^ wt_ct_barrier(0u - (coefficient >> b & 1));
        }
    }
    uint32_t nonzero = 0;
    for (int b = 0; b < FIELD_BITS; b++) {
        nonzero |= d->planes[b];
    }
    return ~nonzero;
}

static WT_OWN_FRAME wt_status correct(uint8_t word[16], uint32_t *errors,
                                      const uint8_t received[16], uint32_t strength) {
    decoder d = {0};
    for (int w = 0; w < 4; w++) {
        d.word[w] = wt_load32_be(received + 12 - 4 * w);
    }
    find_syndromes(&d, strength);
    uint32_t length = find_locator(&d, strength);

    uint32_t found = 0;
    for (int w = 0; w < 4; w++) {
        uint32_t roots = find_roots(&d, POSITIONS[w], strength);
        if (w == 3) {
            roots &= 0x7fffffff; /* bit 127 is bit 0 again */
        }
        found += wt_popcount32(roots);
        d.word[w] ^= roots;
    }

    /* The search stops at x^strength, so a longer locator cannot show enough roots. */
    uint32_t decoded = wt_ct_mask(wt_ct_is_zero(found ^ length));
    *errors = found & decoded;
    for (int w = 0; w < 4; w++) {
        wt_store32_be(word + 12 - 4 * w, d.word[w] & decoded);
    }
    return (wt_status)(WT_ERR_DECODE & ~decoded);
}

wt_status wt_bch_engine_correct(uint8_t word[16], uint32_t *errors, const uint8_t received[16],
                                uint32_t strength) {
    wt_status status = correct(word, errors, received, strength);
    wt_scrub_stack(DECODER_STACK);
    return status;
}

wt_status wt_bch_engine_decode(uint8_t data[8], uint32_t *errors, const uint8_t received[16]) {
    uint8_t word[16];
    wt_status status = wt_bch_engine_correct(word, errors, received, 10);
    wt_store64_be(data, wt_load64_be(word) << 1 | word[8] >> 7);
    wt_wipe(word, sizeof word);
    return status;
}
