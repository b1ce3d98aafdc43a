/* Choosing a modulus: the routines for its size, and a start for Montgomery's constant. A single
 * product is little more than that. */
#include "engines/field/driver/unit.h"

#define WORD_BITS (8 * WT_FIELD_WORD_BYTES)
#define SPARE_BYTES 2u

/* 16 times the words is 2^squarings, or three times that. */
static const struct size {
    uint8_t words, squarings;
    uint16_t methods;
} sizes[] = {
    {1, 4, WT_FIELD_DO_SIZE_1}, {2, 5, WT_FIELD_DO_SIZE_2},   {4, 6, WT_FIELD_DO_SIZE_4},
    {6, 5, WT_FIELD_DO_SIZE_6}, {8, 7, WT_FIELD_DO_SIZE_8},   {12, 6, WT_FIELD_DO_SIZE_12},
    {16, 8, WT_FIELD_DO_SIZE_16},
};

WT_INLINE uint32_t high_product(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* 2^56 / top, to within one part in 2^23, for top >= 2^24, by Newton's iteration from below. The
 * CPU's divider is not used, so that a secret prime stays secret where a divider stops early. */
WT_INLINE uint32_t reciprocal(uint32_t top) {
    uint32_t guess = 1u << 24;
#pragma GCC unroll 1
    for (uint32_t bits = 4; bits != 0; bits /= 2) {
        guess <<= bits & -(uint32_t)(high_product(top, guess) >> (24 - bits) == 0);
    }
#pragma GCC unroll 1
    for (uint32_t round = 0; round < 5; round++) {
        guess += high_product(guess, ~high_product(top, guess) << 8);
    }
    return guess;
}

/* Q, close to 2^17 R / modulus, is the reciprocal shifted by this odd number of bits. */
WT_INLINE uint32_t shift_of_estimate(uint32_t words, size_t modulus_len) {
    return words * WORD_BITS - 8 * (uint32_t)modulus_len - 7;
}

/* Puts Q over zeros. */
WT_INLINE void put_estimate(wt_field_slice *to, uint32_t factor, uint32_t shift) {
    to[shift / 32] = factor << shift % 32;
    to[shift / 32 + 1] = factor >> (32 - shift % 32);
}

wt_field_slice *wt_field_offer_modulus(wt_field_unit *unit, wt_number modulus) {
    const struct size *size = sizes;
#pragma GCC unroll 1
    while (size->words * WT_FIELD_WORD_BYTES < modulus.len + SPARE_BYTES) {
        size++;
    }
    uint32_t words = unit->words = size->words;
    WT_FIELD_SET(WORDS, words);
    WT_FIELD_SET(METHODS, size->methods);
    WT_FIELD_SET(SIZE, size->squarings);
    wt_field_describe_modulus(words, modulus.len);
    wt_field_put_number(WT_FIELD_SLICES, wt_field_slices(words), modulus);
    wt_field_start(unit, WT_FIELD_DO_USE_MODULUS);

    uint32_t top = 0;
#pragma GCC unroll 1
    for (size_t at = 0; at < 4; at++) {
        top = top << 8 | (at < modulus.len ? modulus.bytes[at] : 0u);
    }
    uint32_t factor = reciprocal(top), shift = shift_of_estimate(words, modulus.len);
    /* Words of Q above R do not matter. */
    uint32_t needed = (shift + 33) / WORD_BITS + 1;
    needed -= needed > words;
    wt_field_poll(unit);
    WT_FIELD_SET(ROUNDS, needed);
    wt_field_slice *next = WT_FIELD_SLICES + wt_field_slices(needed);
    wt_field_fill(WT_FIELD_SLICES, next);
    put_estimate(WT_FIELD_SLICES, factor, shift);
    return next;
}

static __attribute__((noinline)) wt_status multiply_any(uint8_t *out, wt_number modulus,
                                                        wt_number a, wt_number b) {
    wt_field_unit unit;
    if (!wt_field_open(&unit)) {
        return unit.status;
    }
    wt_field_slice *next = wt_field_offer_modulus(&unit, modulus);
    uint32_t slices = wt_field_slices(unit.words);
    wt_field_put_number(wt_field_put_number(next, slices, a), slices, b);
    wt_field_run_long(&unit, WT_FIELD_DO_MODULAR_PRODUCT);
    wt_field_get_number(out, modulus.len, WT_FIELD_SLICES);
    return wt_field_close(&unit);
}

/* Numbers of up to 256 bits in whole, aligned words. Their product is one short command, so cold
 * code is most of its cost: this calls nothing, and moves all operands in one loop. */
static __attribute__((noinline)) wt_status multiply_short(wt_word *out, const wt_word *modulus,
                                                          const wt_word *a, const wt_word *b,
                                                          uint32_t count) {
    enum { SLICES = 9, AT_ESTIMATE = SLICES, AT_A = 2 * SLICES, AT_B = 3 * SLICES };
    wt_status status = wt_field_take();
    if (__builtin_expect(status != WT_OK, 0)) {
        return status;
    }
    wt_field_slice *to = WT_FIELD_SWAPPED_SLICES;
#pragma GCC unroll 1
    for (uint32_t at = count; at-- != 0; to++) {
        uint32_t first = modulus[at], second = a[at], third = b[at];
        to[0] = first, to[AT_ESTIMATE] = 0, to[AT_A] = second, to[AT_B] = third;
    }
#pragma GCC unroll 1
    do {
        to[0] = 0, to[AT_ESTIMATE] = 0, to[AT_A] = 0, to[AT_B] = 0;
    } while (++to != WT_FIELD_SWAPPED_SLICES + SLICES);
    put_estimate(WT_FIELD_SLICES + AT_ESTIMATE, reciprocal(wt_load32_be((const uint8_t *)modulus)),
                 shift_of_estimate(1, 4 * count));
    wt_field_describe_modulus(1, 4 * count);
    wt_field_write(WT_CORE_COMMAND, WT_FIELD_DO_SHORT_PRODUCT);
    status = wt_core_poll(WT_FIELD_BASE);
#pragma GCC unroll 1
    for (const wt_field_slice *from = WT_FIELD_SWAPPED_SLICES; count-- != 0; from++) {
        out[count] = *from;
    }
    return wt_core_close(WT_FIELD_BASE, WT_FIELD_IRQ, status);
}

wt_status wt_field_engine_mul(uint8_t *out, wt_number modulus, wt_number a, wt_number b) {
    uintptr_t all = (uintptr_t)out | (uintptr_t)modulus.bytes | (uintptr_t)a.bytes |
                    (uintptr_t)b.bytes | modulus.len;
    if (all % 4 != 0 || a.len != modulus.len || b.len != modulus.len ||
        modulus.len + SPARE_BYTES > WT_FIELD_WORD_BYTES) {
        return multiply_any(out, modulus, a, b);
    }
    return multiply_short((wt_word *)out, (const wt_word *)modulus.bytes, (const wt_word *)a.bytes,
                          (const wt_word *)b.bytes, (uint32_t)modulus.len / 4);
}
