/* Choosing a modulus: the routines for its size, and Montgomery's constants. */
#include "engines/field/driver/unit.h"
#include "support/ct.h"

#define WORD_BITS (8 * WT_FIELD_WORD_BYTES)
#define SPARE_BYTES 2u
#define MAX_UNROLLED_WORDS 8u

static const struct {
    uint16_t words, multiply, square;
} sizes[] = {
    {1, WT_FIELD_DO_MULTIPLY_1, WT_FIELD_DO_MULTIPLY_1},
    {2, WT_FIELD_DO_MULTIPLY_2, WT_FIELD_DO_MULTIPLY_2},
    {4, WT_FIELD_DO_MULTIPLY_4, WT_FIELD_DO_MULTIPLY_4},
    {6, WT_FIELD_DO_MULTIPLY_6, WT_FIELD_DO_MULTIPLY_6},
    {8, WT_FIELD_DO_MULTIPLY_8, WT_FIELD_DO_SQUARE_8},
    {12, WT_FIELD_DO_MULTIPLY_12, WT_FIELD_DO_MULTIPLY_12},
    {16, WT_FIELD_DO_MULTIPLY_16, WT_FIELD_DO_MULTIPLY_16},
};

void wt_field_multiply(wt_field_unit *unit, uint32_t result, uint32_t a, uint32_t b) {
    wt_field_run(unit, a == b ? unit->square : unit->multiply, result, a, b);
}

static void choose_size(wt_field_unit *unit, size_t len) {
    size_t at = 0;
#pragma GCC unroll 1
    while (sizes[at].words * WT_FIELD_WORD_BYTES < len + SPARE_BYTES) {
        at++;
    }
    unit->words = sizes[at].words;
    unit->multiply = sizes[at].multiply;
    unit->square = sizes[at].square;
    WT_FIELD_SET(WORDS, unit->words);
}

/* 2^56 / top, to within one part in 2^23, for top >= 2^24. The CPU's divider is not used, so that
 * a secret prime stays secret on a CPU whose divider stops early. */
static uint32_t reciprocal(uint32_t top) {
    uint32_t divisor = top >> 1;
    uint32_t remainder = (1u << 23) - 1;
    uint32_t quotient = 0;
#pragma GCC unroll 1
    for (uint32_t bit = 0; bit < 32; bit++) {
        remainder = 2 * remainder - divisor;
        uint32_t short_by = wt_ct_barrier((uint32_t)((int32_t)remainder >> 31));
        remainder += short_by & divisor;
        quotient = 2 * quotient + 1 + short_by;
    }
    return quotient;
}

/* INPUT = the low 272 bits of factor * 2^shift; shift may be negative. */
static void input_shifted(uint32_t factor, int32_t shift) {
#pragma GCC unroll 1
    for (uint32_t slice = 0; slice <= WT_EC_WORDS; slice++, shift -= 32) {
        uint32_t part = 0;
        if (shift > -32 && shift < 32) {
            part = shift >= 0 ? factor << shift : factor >> -shift;
        }
        wt_field_write(WT_FIELD_INPUT + 4 * slice, part);
    }
}

/* Sets `result` to -2^17 R modulo the modulus M, without a long division. For Q close to
 * 2^17 R / M, Q M - 2^17 R is below R / 32, so it is the low words of Q M, read as signed. */
static void estimate_radix(wt_field_unit *unit, uint32_t result, wt_number modulus) {
    uint32_t top = 0;
#pragma GCC unroll 1
    for (size_t at = 0; at < 4; at++) {
        top = top << 8 | (at < modulus.len ? modulus.bytes[at] : 0u);
    }
    uint32_t factor = reciprocal(top);
    uint32_t shift = unit->words * WORD_BITS - 8 * (uint32_t)modulus.len - 7;
    wt_field_clear(unit, result, unit->words);
    uint32_t first = shift / WORD_BITS;
    for (uint32_t word = first; word < first + 2 && word < unit->words; word++) {
        input_shifted(factor, (int32_t)(shift - word * WORD_BITS));
        uint32_t take = word == first ? WT_FIELD_DO_TAKE : WT_FIELD_DO_TAKE_NEXT;
        wt_field_run(unit, take, WT_FIELD_Y, 0, 0);
    }
    for (uint32_t word = first; word < first + 2 && word < unit->words; word++) {
        WT_FIELD_SET(COUNT, unit->words - word);
        wt_field_run(unit, WT_FIELD_DO_ADD_PRODUCT, result + word, WT_FIELD_AT_MODULUS,
                     WT_FIELD_Y + word - first);
    }
}

void wt_field_use(wt_field_unit *unit, wt_number modulus) {
    choose_size(unit, modulus.len);
    wt_field_put(unit, WT_FIELD_AT_MODULUS, unit->words, modulus);
    wt_field_run(unit, WT_FIELD_DO_PREPARE, 0, 0, 0);
    if (unit->words > 1 && unit->words <= MAX_UNROLLED_WORDS) {
        wt_field_run(unit, WT_FIELD_DO_PREPARE_FOLD, 0, 0, 0);
    }
    wt_field_clear(unit, WT_FIELD_ONE, unit->words);
    wt_field_run(unit, WT_FIELD_DO_ONE, WT_FIELD_ONE, 0, 0);

    /* The estimate is -2^17 in Montgomery form, so its power 16 * words is R in that form. Every
     * step also shrinks it, to within R / 2^80 + 0.77 M. */
    estimate_radix(unit, WT_FIELD_X, modulus);
    uint32_t exponent = 16 * unit->words;
    uint32_t bit = 16 * WT_FIELD_NUMBER_WORDS;
    while (bit > exponent) {
        bit >>= 1;
    }
    for (uint32_t power = WT_FIELD_X; (bit >>= 1) != 0; power = WT_FIELD_R_SQUARED) {
        wt_field_multiply(unit, WT_FIELD_R_SQUARED, power, power);
        if (exponent & bit) {
            wt_field_multiply(unit, WT_FIELD_R_SQUARED, WT_FIELD_R_SQUARED, WT_FIELD_X);
        }
    }
}

void wt_field_use_256(wt_field_unit *unit, const uint32_t modulus[WT_EC_WORDS],
                      const uint32_t r_squared[WT_EC_WORDS]) {
    wt_field_put_256(unit, WT_FIELD_AT_MODULUS, modulus);
    wt_field_write_256(WT_FIELD_INPUT, r_squared);
    wt_field_run(unit, WT_FIELD_DO_PREPARE_1, 0, 0, 0);
}
