#include "engines/field/driver/p256.h"

#include "engines/field/driver/combs.h"
#include "support/ct.h"

enum { PLAIN = WT_FIELD_X };

#define POINT_WORDS 4u
#define ENTRIES 32u
#define MIDDLE (WT_FIELD_AT_TABLE + ENTRIES / 2 * POINT_WORDS) /* the first positive entry */
#define SECOND_MIDDLE (MIDDLE + ENTRIES * POINT_WORDS)
#define SCALAR_BYTES 36u
#define WINDOW_SIGN (1u << 260 % 32)
#define COMB_SIGN (1u << 258 % 32)

/* Writes whichever of k and k - n is odd, plus the sign bit. Its bits from 1 up, read as +1 and -1,
 * then add up to that odd number. */
WT_INLINE void put_signed(uint32_t offset, const wt_ec_scalar *k, uint32_t sign) {
    uint32_t odd = wt_ct_barrier(k->words[0] & 1);
    uint32_t even_mask = wt_ct_barrier(odd - 1);
    uint32_t borrow = 0;
#pragma GCC unroll 1
    for (uint32_t at = 0; at < WT_EC_WORDS; at++) {
        uint32_t word = k->words[at], part = wt_p256.order.n.words[at] & even_mask;
        wt_field_write(offset + 4 * at, word - part - borrow);
        borrow = (uint32_t)(word < part) | (uint32_t)(word - part < borrow);
    }
    wt_field_write(offset + 4 * WT_EC_WORDS, sign - 1 + odd);
}

static __attribute__((noinline)) void put_for_windows(uint32_t offset, const wt_ec_scalar *k) {
    put_signed(offset, k, WINDOW_SIGN);
}

void wt_field_p256_put_for_comb(const wt_ec_scalar *k) { put_signed(WT_FIELD_SCALAR, k, COMB_SIGN); }

/* Runs a routine on a plain point. */
static __attribute__((noinline)) void run_on(wt_field_unit *unit, uint32_t routine, uint32_t result,
                                             const wt_ec_point *point) {
    wt_field_put_256(unit, PLAIN, point->x);
    wt_field_put_256(unit, PLAIN + 1, point->y);
    wt_field_run(unit, routine, result, PLAIN, 0);
}

void wt_field_p256_mul(wt_field_unit *unit, const wt_ec_scalar *k, uint32_t point) {
    put_for_windows(WT_FIELD_SCALAR, k);
    wt_field_run(unit, WT_FIELD_DO_P256_TABULATE, MIDDLE, point, 0);
    wt_field_run_long(unit, WT_FIELD_DO_P256_MULTIPLY, 0, 0, 0);
}

wt_status wt_field_p256_start_table(void) {
#define POINT(number) wt_field_p256_comb[number].x, wt_field_p256_comb[number].y
    static const uint32_t *const numbers[] = {
        wt_p256.p, wt_field_groups[WT_GROUP_P256].field_r_squared,
        POINT(WT_FIELD_P256_STEPS), POINT(0), POINT(1), POINT(2), POINT(3), POINT(4),
    };
    wt_status status = wt_field_put_each_256(WT_FIELD_AT_VARIABLES, numbers, 14);
    wt_field_write(WT_CORE_COMMAND, WT_FIELD_DO_P256_TABLE);
    return status;
}

/* A sum could meet its entry e only in the last round, for k = 2e modulo n. No such k ends with
 * that entry. */
void wt_field_p256_mul_base(wt_field_unit *unit, const wt_ec_scalar *k) {
    wt_field_fail(unit, wt_field_p256_start_table());
    wt_field_fail(unit, wt_field_await());
    wt_field_p256_put_for_comb(k);
    wt_field_run_long(unit, WT_FIELD_DO_P256_COMB, 0, 0, 0);
}

void wt_field_p256_double_mul(wt_field_unit *unit, const wt_ec_scalar *u, const wt_ec_scalar *v,
                              uint32_t point) {
    put_for_windows(WT_FIELD_SCALAR, v);
    put_for_windows(WT_FIELD_SCALAR + SCALAR_BYTES, u);
    wt_field_run(unit, WT_FIELD_DO_P256_TABULATE, MIDDLE, point, 0);
    run_on(unit, WT_FIELD_DO_P256_TABULATE, SECOND_MIDDLE, &wt_p256.generator);
    wt_field_run_long(unit, WT_FIELD_DO_P256_MULTIPLY_TWO, 0, 0, 0);
}
