/* Constants of the curves that only the driver needs. combs.c is generated. */
#ifndef WT_ENGINES_FIELD_DRIVER_COMBS_H
#define WT_ENGINES_FIELD_DRIVER_COMBS_H

#include "wattle/ec.h"

#define WT_FIELD_TEETH 4u

/* Tooth i is 2^(i * spacing) times the generator. */
typedef struct {
    uint32_t spacing;
    wt_ec_point teeth[WT_FIELD_TEETH];
} wt_field_comb_points;

extern const wt_field_comb_points wt_field_combs[]; /* by wt_group_id */
extern const uint32_t wt_field_ed25519_d[WT_EC_WORDS];
extern const uint32_t wt_field_ed25519_root_of_minus_1[WT_EC_WORDS];

#endif
