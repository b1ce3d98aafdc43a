/* Constants of the curves that only the driver needs. combs.c is generated. */
#ifndef WT_ENGINES_FIELD_DRIVER_COMBS_H
#define WT_ENGINES_FIELD_DRIVER_COMBS_H

#include "wattle/ec.h"

#define WT_FIELD_TEETH 4u
#define WT_FIELD_P256_STEPS 5u

typedef struct {
    uint32_t field_r_squared[WT_EC_WORDS]; /* 2^544 modulo the prime */
    uint32_t order_r_squared[WT_EC_WORDS]; /* and modulo the order */
    uint32_t spacing;
    wt_ec_point teeth[WT_FIELD_TEETH]; /* tooth i is 2^(i * spacing) times the generator */
} wt_field_group_constants;

extern const wt_field_group_constants wt_field_groups[]; /* by wt_group_id */

/* What bits 0 to 4 of an entry's number add to it, then entry 32. */
extern const wt_ec_point wt_field_p256_comb[WT_FIELD_P256_STEPS + 1];

extern const uint32_t wt_field_p256_order_inverse[WT_EC_WORDS]; /* -1 / n modulo 2^256 */
extern const uint32_t wt_field_ed25519_d[WT_EC_WORDS];
extern const uint32_t wt_field_ed25519_root_of_minus_1[WT_EC_WORDS];

#endif
