#include "schemes/ml_dsa/parameters.h"

#define FORMAT(layout_, offset_, scale_, bound_) \
    {.layout = (layout_), .offset = (offset_), .scale = (scale_), .bound = (bound_), .count = N}

/* Adds limit - 1 modulo q, and so flags a residue whose size is `limit` or more. */
#define NORM_CHECK(limit) \
    FORMAT(23 | WT_NTT_WRAP | WT_NTT_FLAG, (limit) - 1 - Q, WT_NTT_UNIT, 2 * (limit) - 1)

/* The scale is rounded down, by too little to matter except that it makes positive halves round
 * down: the result is the ceiling of (x + shift) / divisor, less 1, for x + shift above 0. */
#define BUCKET(layout, shift, divisor, bound) \
    FORMAT((layout) | WT_NTT_POINT_43, (shift) - (divisor) / 2, (1ull << 43) / (divisor), bound)

/* Adding gamma2 to r moves the step from q - 1 to 0 into a zone that the check of the low bits
 * rejects, so that all buckets are equally long. In high_below, 2^w1_bits buckets more keep the
 * sum positive and leave the bits that are kept as they are. */
#define PARAMETERS(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits)            \
    DERIVED(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits, (tau_) * (eta_),  \
            (1 << ((z_bits) - 1)), (Q - 1) / (2 * (buckets)))

#define DERIVED(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits, beta, g1, g2) \
    {                                                                                       \
        .k = k_, .l = l_, .eta = eta_, .tau = tau_, .omega = omega_,                        \
        .commitment_bytes = lambda / 4,                                                     \
        .gamma2 = g2,                                                                       \
        .shifted_z_addend = TIMES_R((g1 - beta - 1ull) * WT_NTT_ONE_OVER(Q, N) % Q),        \
        .small = FORMAT((eta_ == 2 ? 3 : 4) | WT_NTT_FLAG, 0, WT_NTT_UNIT, 2 * eta_ + 1),   \
        .mask = FORMAT(z_bits | WT_NTT_WRAP, -g1, -WT_NTT_UNIT, 0),                         \
        .z_check = NORM_CHECK(g1 - beta),                                                   \
        .z_out = FORMAT(z_bits, beta + 1 - 2 * g1, -WT_NTT_UNIT, 0),                        \
        .shifted_z = FORMAT(z_bits | WT_NTT_WRAP | WT_NTT_FLAG, -beta - 1, WT_NTT_UNIT,     \
                            2 * (g1 - beta) - 1),                                           \
        .ct0_check = NORM_CHECK(g2),                                                        \
        .use_hint = BUCKET(w1_bits | WT_NTT_HINT, g2, g2, buckets),                         \
        .high = BUCKET(w1_bits, 0, 2 * g2, 0),                                              \
        .high_below = BUCKET(w1_bits, (2 * g2 << w1_bits) - beta, 2 * g2, 0),               \
        .high_above = BUCKET(w1_bits, beta + 1, 2 * g2, 0),                                 \
    }

const wt_ml_dsa_parameters *wt_ml_dsa_find(wt_ml_dsa_set set) {
    static const wt_ml_dsa_parameters sets[] = {
        PARAMETERS(4, 4, 2, 39, 80, 128, 18, 44, 6),
        PARAMETERS(6, 5, 4, 49, 55, 192, 20, 16, 4),
        PARAMETERS(8, 7, 2, 60, 75, 256, 20, 16, 4),
    };
    bool known = set == WT_ML_DSA_44 || set == WT_ML_DSA_65 || set == WT_ML_DSA_87;
    return known ? &sets[set / 2 - 2] : NULL;
}
