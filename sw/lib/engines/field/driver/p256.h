/* P-256's own scalar multiplications (rtl/field/programs/p256.py). Each needs the curve's prime as
 * the unit's modulus, overwrites the table, and leaves X, Y, Z in Montgomery form at WT_FIELD_X.
 * `point` is the place of a plain x and y. */
#ifndef WT_ENGINES_FIELD_DRIVER_P256_H
#define WT_ENGINES_FIELD_DRIVER_P256_H

#include "engines/field/driver/unit.h"

void wt_field_p256_put_for_comb(const wt_ec_scalar *k);

/* Selects the prime and starts on the generator's comb; wt_field_await must follow. */
wt_status wt_field_p256_start_table(void);

/* k * point and k * G, for 1 <= k < n. The second selects the prime itself. */
void wt_field_p256_mul(wt_field_unit *unit, const wt_ec_scalar *k, uint32_t point);
void wt_field_p256_mul_base(wt_field_unit *unit, const wt_ec_scalar *k);

/* u * G + v * point. Z is zero if that is infinity, but also if two partial sums met, which only
 * chosen inputs bring about; the caller must then use the complete formulas. */
void wt_field_p256_double_mul(wt_field_unit *unit, const wt_ec_scalar *u, const wt_ec_scalar *v,
                              uint32_t point);

#endif
