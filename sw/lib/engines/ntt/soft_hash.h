/* Hashing through wattle/sha3.h, for when the lattice and Keccak cores are not both present. */
#ifndef WT_ENGINES_NTT_SOFT_HASH_H
#define WT_ENGINES_NTT_SOFT_HASH_H

#include "engines/ntt/engine.h"

WT_INLINE void wt_ntt_note_status(wt_ntt_job *job, wt_status status) {
    if (job->status == WT_OK) {
        job->status = status;
    }
}

/* How many fields to draw while `missing` coefficients are: so few that a block of SHAKE output is
 * never computed in vain. */
WT_INLINE size_t wt_ntt_batch_for(size_t missing) {
    return missing < WT_NTT_BATCH ? (missing + 7) / 8 * 8 : WT_NTT_BATCH;
}

void wt_ntt_soft_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len);
void wt_ntt_soft_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len);

#endif
