/* P-256's own scalar multiplications (rtl/field/programs/p256.py). Each needs the curve's prime as
 * the unit's modulus, overwrites the table, and leaves X, Y, Z in Montgomery form at `result`. */
#ifndef WT_ENGINES_FIELD_DRIVER_P256_H
#define WT_ENGINES_FIELD_DRIVER_P256_H

#include "engines/field/driver/unit.h"

/* k * point and k * G, for 1 <= k < n. */
void wt_field_p256_mul(wt_field_unit *unit, uint32_t result, const wt_ec_scalar *k,
                       const wt_ec_point *point);
void wt_field_p256_mul_base(wt_field_unit *unit, uint32_t result, const wt_ec_scalar *k);

/* u * G + v * point. Z is zero if that is infinity, but also if two partial sums met, which only
 * chosen inputs bring about; the caller must then use the complete formulas. */
void wt_field_p256_double_mul(wt_field_unit *unit, uint32_t result, const wt_ec_scalar *u,
                              const wt_ec_scalar *v, const wt_ec_point *point);

#endif
