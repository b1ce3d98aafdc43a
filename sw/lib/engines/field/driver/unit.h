/* What the driver's files share: calling routines, moving numbers, and one modulus at a time.
 *
 * A "place" is an address in the core's register file. The first error stays in the unit and turns
 * later commands into no-ops, so an operation checks once, in wt_field_close. */
#ifndef WT_ENGINES_FIELD_DRIVER_UNIT_H
#define WT_ENGINES_FIELD_DRIVER_UNIT_H

#include "engines/field/engine.h"
#include "engines/field/program.h"
#include "engines/field/regs.h"
#include "support/core.h"

#define WT_FIELD_WORD_BYTES 34u
#define WT_FIELD_NUMBER_WORDS 16u

/* Room for one residue each. R is 2^272 to the power of the modulus's words; x R mod the modulus is
 * the Montgomery form of x. */
enum {
    WT_FIELD_X = WT_FIELD_AT_VARIABLES,
    WT_FIELD_Y = WT_FIELD_X + WT_FIELD_NUMBER_WORDS,
    WT_FIELD_Z = WT_FIELD_Y + WT_FIELD_NUMBER_WORDS,
    WT_FIELD_ONE = WT_FIELD_Z + WT_FIELD_NUMBER_WORDS,
    WT_FIELD_U = WT_FIELD_ONE + WT_FIELD_NUMBER_WORDS,
    WT_FIELD_V = WT_FIELD_U + WT_FIELD_NUMBER_WORDS,
};

/* 32 bits of the buffer. A routine takes its operands from the first slice on. */
typedef volatile uint32_t wt_field_slice;
#define WT_FIELD_SLICES ((wt_field_slice *)(WT_FIELD_BASE + WT_FIELD_BUFFER))
#define WT_FIELD_SWAPPED_SLICES ((wt_field_slice *)(WT_FIELD_BASE + WT_FIELD_SWAPPED))

/* The slices of a number of so many words. */
WT_INLINE uint32_t wt_field_slices(uint32_t words) { return (17 * words + 1) / 2; }

WT_INLINE void wt_field_write(uint32_t offset, uint32_t value) {
    wt_core_write(WT_FIELD_BASE, offset, value);
}

#define WT_FIELD_SET(index, value) \
    wt_field_write(WT_FIELD_INDEX + 4 * WT_FIELD_NUMBER_OF_##index, value)

/* Tells the meter whether a modulus of this public length leaves many multipliers idle. */
WT_INLINE void wt_field_describe_modulus(uint32_t words, size_t len) {
    bool is_short = 4 * len <= 3 * WT_FIELD_WORD_BYTES * words;
    wt_field_write(WT_FIELD_MODULUS, (uint32_t)is_short << WT_FIELD_MODULUS_SHORT_LSB);
}

WT_MUST_CHECK WT_INLINE wt_status wt_field_take(void) {
    return wt_core_take(WT_FIELD_BASE, WT_FIELD_IRQ);
}

/* Takes the core. If that fails, the unit's status says why and there is nothing to close. */
WT_MUST_CHECK WT_INLINE bool wt_field_open(wt_field_unit *unit) {
    unit->status = wt_field_take();
    return __builtin_expect(unit->status == WT_OK, 1);
}

/* Wipes the core, gives it up and returns the first error. */
wt_status wt_field_close(wt_field_unit *unit);

/* Starts a routine. Nothing may be written to the core until one of the two waits. */
WT_INLINE void wt_field_start(wt_field_unit *unit, uint32_t routine) {
    if (__builtin_expect(unit->status == WT_OK, 1)) {
        wt_field_write(WT_CORE_COMMAND, routine);
    }
}

/* The first spins, for at most a few thousand of the core's cycles. The second sleeps. */
void wt_field_poll(wt_field_unit *unit);
void wt_field_await(wt_field_unit *unit);

WT_INLINE uint32_t wt_field_operands(uint32_t result, uint32_t a, uint32_t b) {
    return result << WT_FIELD_OPERANDS_RESULT_LSB | a << WT_FIELD_OPERANDS_A_LSB |
           b << WT_FIELD_OPERANDS_B_LSB;
}

void wt_field_call(wt_field_unit *unit, uint32_t routine, uint32_t operands);

/* Runs a short routine on three places. */
WT_INLINE void wt_field_run(wt_field_unit *unit, uint32_t routine, uint32_t result, uint32_t a,
                            uint32_t b) {
    wt_field_call(unit, routine, wt_field_operands(result, a, b));
}

/* Runs a routine of any length. */
void wt_field_run_long(wt_field_unit *unit, uint32_t routine);

WT_INLINE wt_field_slice *wt_field_fill(wt_field_slice *to, wt_field_slice *stop) {
    _Pragma("GCC unroll 1") while (to != stop) { *to++ = 0; }
    return to;
}

/* Numbers in: both fill `slices` slices, with zeros above the number, and return the next one.
 * A `count` is a multiple of four. */
wt_field_slice *wt_field_put_words(wt_field_slice *to, uint32_t slices, const uint32_t *words,
                                   size_t count);
wt_field_slice *wt_field_put_number(wt_field_slice *to, uint32_t slices, wt_number number);

/* 32 little-endian bytes, as a number of one word. */
wt_field_slice *wt_field_put_string(wt_field_slice *to, const uint8_t bytes[32]);

/* Numbers out, as the last routine gave them. */
void wt_field_get_words(uint32_t *words, size_t count, const wt_field_slice *from);
void wt_field_get_number(uint8_t *out, size_t len, const wt_field_slice *from);

/* A number from or to a place, in the unit's words. The first must leave two bytes to spare, and
 * the second be nearer to zero than the modulus is. */
void wt_field_store(wt_field_unit *unit, uint32_t place, wt_number number);
void wt_field_load(wt_field_unit *unit, uint8_t *out, size_t len, uint32_t place);

/* a * b / R */
WT_INLINE void wt_field_multiply(wt_field_unit *unit, uint32_t result, uint32_t a, uint32_t b) {
    wt_field_run(unit, WT_FIELD_DO_MULTIPLY, result, a, b);
}

WT_INLINE void wt_field_copy(wt_field_unit *unit, uint32_t to, uint32_t from) {
    wt_field_run(unit, WT_FIELD_DO_COPY, to, from, 0);
}

/* Squares a residue one or more times. */
void wt_field_square(wt_field_unit *unit, uint32_t place, uint32_t times);

/* X = base^exponent, both in Montgomery form like `unity`. Time depends on the length alone. */
void wt_field_power(wt_field_unit *unit, uint32_t unity, uint32_t base, wt_number exponent);

/* Begins to select any modulus. The routine FIND_RADIX, or one that starts with it, must follow;
 * further operands go to the slice that is returned. */
wt_field_slice *wt_field_offer_modulus(wt_field_unit *unit, wt_number modulus);

#endif
