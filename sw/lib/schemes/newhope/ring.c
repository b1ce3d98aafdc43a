#include "schemes/newhope/ring.h"

#define Q WT_NEWHOPE_Q
#define PACKED(rule)                                                                 \
    {.layout = 14 | (rule), .scale = WT_NTT_UNIT, .bound = Q, .count = WT_NEWHOPE_N, \
     .reversed = true}

const wt_ntt_format wt_newhope_packed = PACKED(0);
const wt_ntt_format wt_newhope_checked = PACKED(WT_NTT_FLAG);

static void multiply(wt_ntt_job *job) {
    wt_ntt_pointwise(job, WT_NEWHOPE_FACTOR, WT_NEWHOPE_FACTOR, WT_NEWHOPE_SECRET, false);
}

void wt_newhope_mask_secret(wt_ntt_job *job) {
    uint32_t r_squared = WT_NTT_TIMES_R(Q, WT_NTT_TIMES_R(Q, 1));
    multiply(job);
    wt_ntt_scale_add(job, WT_NEWHOPE_NOISE, WT_NEWHOPE_FACTOR, r_squared, WT_NEWHOPE_NOISE);
}

void wt_newhope_apply_secret(wt_ntt_job *job) {
    multiply(job);
    wt_ntt_engine_inverse(job, WT_NEWHOPE_FACTOR);
}
