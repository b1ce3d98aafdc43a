#include "schemes/ml_dsa/parameters.h"

#define FORMAT(layout_, offset_, bound_) \
    {.layout = (layout_), .offset = (offset_), .bound = (bound_)}

/* Adds limit - 1 modulo q, and so flags a residue whose size is `limit` or more. */
#define NORM_CHECK(limit) FORMAT(23 | WT_NTT_WRAP | WT_NTT_FLAG, (limit) - 1 - Q, 2 * (limit) - 1)

/* HighBits(r) is (r + gamma2 - 1 mod q) / (2 * gamma2), rounded down, except that it is 0 where
 * that sum is q - 1; the rule deals with that one value. The divisor is a multiple of 256, and the
 * scale is rounded up by too little to matter. */
#define BUCKET(layout_, shift, divisor)                                                   \
    {.layout = (layout_) | WT_NTT_WRAP | WT_NTT_COARSE, .offset = (shift) - 1 - Q,        \
     .scale = (1ull << 38) / (divisor) + 1, .bound = Q - 1}

#define PARAMETERS(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits)            \
    DERIVED(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits, (tau_) * (eta_),  \
            (1 << ((z_bits) - 1)), (Q - 1) / (2 * (buckets)))

#define DERIVED(k_, l_, eta_, tau_, omega_, lambda, z_bits, buckets, w1_bits, beta, g1, g2) \
    {                                                                                       \
        .k = k_, .l = l_, .eta = eta_, .tau = tau_, .omega = omega_,                        \
        .commitment_bytes = lambda / 4,                                                     \
        .gamma2 = g2,                                                                       \
        .shifted_z_addend = TIMES_R((g1 - beta - 1ull) * WT_NTT_ONE_OVER(Q, N) % Q),        \
        .small_sample = FORMAT(4 | WT_NTT_DROP | (eta_ == 2 ? WT_NTT_MODULO_5 : 0) |        \
                               (eta_ == 2 ? WT_NTT_ALSO_3 : WT_NTT_ALSO_4),                 \
                               0, 2 * eta_ + 1),                                            \
        .small = FORMAT((eta_ == 2 ? 3 : 4) | WT_NTT_FLAG, 0, 2 * eta_ + 1),                \
        .mask = FORMAT(z_bits | WT_NTT_COMPLEMENT | WT_NTT_WRAP, g1 + 1, 0),                \
        .z_check = NORM_CHECK(g1 - beta),                                                   \
        .shifted_z = FORMAT(z_bits | WT_NTT_WRAP | WT_NTT_FLAG, -beta - 1,                  \
                            2 * (g1 - beta) - 1),                                           \
        .ct0_check = NORM_CHECK(g2),                                                        \
        .challenge = FORMAT(WT_NTT_BALL(tau_) | WT_NTT_WRAP, -1, 0),                        \
        .use_hint = BUCKET(w1_bits | WT_NTT_HINT(buckets), g2, g2),                         \
        .high = BUCKET(w1_bits | WT_NTT_ZERO, g2, 2 * g2),                                  \
        .high_parity = BUCKET(1 | WT_NTT_ZERO, g2, 2 * g2),                                 \
        .high_below = BUCKET(w1_bits | WT_NTT_FLAG, g2 - beta, 2 * g2),                     \
        .high_above = BUCKET(w1_bits | WT_NTT_FLAG, g2 + beta + 1, 2 * g2),                 \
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
