/* Secret powers, of residues and of points alike (rtl/field/programs/groups.py). */
#include "engines/field/driver/unit.h"

#define COMB_ENTRIES 16u

static void select_group(wt_field_unit *unit, const wt_field_group *group, uint32_t result) {
    wt_field_copy(unit, result, wt_field_entry(group, 0), group->stride);
    WT_FIELD_SET(STRIDE, group->stride);
    WT_FIELD_SET(MULTIPLY, group->multiply);
    WT_FIELD_SET(SQUARE, group->square);
}

void wt_field_windows(wt_field_unit *unit, const wt_field_group *group, uint32_t result,
                      uint32_t bits, uint32_t window) {
    uint32_t rounds = (bits + window - 1) / window;
    select_group(unit, group, result);
    WT_FIELD_SET(ROUNDS, (1u << window) - 2);
    wt_field_run_long(unit, WT_FIELD_DO_TABULATE, 0, 0, 0);
    WT_FIELD_SET(ROUNDS, rounds);
    WT_FIELD_SET(WINDOW, window);
    WT_FIELD_SET(BIT, rounds * window - 1);
    bool is_special = group->multiply == WT_FIELD_DO_MULTIPLY_4 && window == 5;
    uint32_t routine = is_special ? WT_FIELD_DO_WINDOWS_4 : WT_FIELD_DO_WINDOWS;
    wt_field_run_long(unit, routine, result, result, 0);
}

void wt_field_comb(wt_field_unit *unit, const wt_field_group *group, uint32_t result,
                   uint32_t spacing) {
    select_group(unit, group, result);
    for (uint32_t number = 3; number < COMB_ENTRIES; number++) {
        uint32_t rest = number & (number - 1);
        if (rest != 0) {
            wt_field_run(unit, group->multiply, wt_field_entry(group, number),
                         wt_field_entry(group, rest), wt_field_entry(group, number - rest));
        }
    }
    WT_FIELD_SET(ROUNDS, spacing);
    WT_FIELD_SET(WINDOW, 1 - spacing);
    WT_FIELD_SET(BIT, 4 * spacing - 1);
    wt_field_run_long(unit, WT_FIELD_DO_COMB, result, result, 0);
}

void wt_field_power_256(wt_field_unit *unit, uint32_t result, uint32_t base,
                        const uint32_t exponent[WT_EC_WORDS], uint32_t bits) {
    wt_field_put_scalar(exponent);
    wt_field_leave(unit, result, WT_FIELD_R_SQUARED);
    WT_FIELD_SET(ROUNDS, (bits + 1) / 2);
    wt_field_run_long(unit, WT_FIELD_DO_POWER_1, result, base, result);
}
