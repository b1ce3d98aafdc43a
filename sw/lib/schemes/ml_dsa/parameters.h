/* The parameter sets (FIPS 204, table 1), with each rounding and encoding as a format. */
#ifndef WT_SCHEMES_ML_DSA_PARAMETERS_H
#define WT_SCHEMES_ML_DSA_PARAMETERS_H

#include "engines/ntt/engine.h"
#include "wattle/ml_dsa.h"

#define Q 8380417
#define N 256
#define MAX_K 8

#define SEED_BYTES 32
#define DIGEST_BYTES 64
#define T0_BYTES 416
#define T1_BYTES 320

/* A secret key is rho, K, tr, s1, s2, t0. */
enum { SECRET_K_AT = 32, SECRET_TR_AT = 64, SECRET_S1_AT = 128 };

#define TIMES_R(x) WT_NTT_TIMES_R(Q, x)
#define UNSCALE WT_NTT_UNSCALE(Q, N)

typedef struct {
    uint8_t k, l, eta, tau, omega;
    uint8_t commitment_bytes; /* of c-tilde */
    uint32_t gamma2;
    uint32_t shifted_z_addend; /* (gamma1 - beta - 1) * R / 256 */

    wt_ntt_format small_sample; /* algorithm 15, as eta - s, which it also stores */
    wt_ntt_format small;        /* eta - s, either way; flags one above 2 * eta */
    wt_ntt_format mask;         /* bytes to y, and z to bytes */
    wt_ntt_format z_check;      /* flags |z| >= gamma1 - beta */
    wt_ntt_format shifted_z;    /* bytes to gamma1 - beta - 1 - z; flags like z_check */
    wt_ntt_format ct0_check;    /* flags a size of gamma2 or more */
    wt_ntt_format challenge;    /* algorithm 29 */
    wt_ntt_format use_hint;     /* algorithm 40 */

    /* The first gives HighBits(r). Both of the others give it too, and raise no flag, just if
     * |LowBits(r)| < gamma2 - beta. */
    wt_ntt_format high, high_below, high_above;
    wt_ntt_format high_parity; /* the lowest bit of HighBits(r) */
} wt_ml_dsa_parameters;

/* Null for an unknown set. */
const wt_ml_dsa_parameters *wt_ml_dsa_find(wt_ml_dsa_set set);

/* Where polynomial n of s1, then s2, starts in a secret key; t0 follows the last. */
WT_INLINE size_t wt_ml_dsa_small_at(const wt_ml_dsa_parameters *set, unsigned n) {
    return SECRET_S1_AT + n * wt_ntt_format_bytes(&set->small, N);
}

/* Where polynomial j of z starts in a signature; the hints follow the last. */
WT_INLINE size_t wt_ml_dsa_z_at(const wt_ml_dsa_parameters *set, unsigned j) {
    return set->commitment_bytes + j * wt_ntt_format_bytes(&set->mask, N);
}

#endif
