/* What key generation, signing and verification share. */
#ifndef WT_SCHEMES_ML_DSA_STEPS_H
#define WT_SCHEMES_ML_DSA_STEPS_H

#include "schemes/ml_dsa/parameters.h"

/* M', which is head || data. The head has room to be filled up to a whole word. */
typedef struct {
    _Alignas(4) uint8_t head[2 + WT_ML_DSA_MAX_CONTEXT_BYTES + 3];
    size_t head_len;
    const uint8_t *data;
    size_t data_len;
} wt_ml_dsa_message;

/* FIPS 204, appendix C, allows SampleInBall to give up after 221 bytes: a chance of 2^-256. */
#define CHALLENGE_STREAM_BYTES 224

typedef struct {
    _Alignas(4) uint8_t stream[CHALLENGE_STREAM_BYTES];
    int8_t coefficients[N];
} wt_ml_dsa_challenge;

/* Algorithms 7 and 8, which NIST's vectors test. They use the message up. */
wt_status wt_ml_dsa_sign_internal(const wt_ml_dsa_parameters *set, uint8_t *signature,
                                  const uint8_t *secret, wt_ml_dsa_message *message,
                                  const uint8_t coins[32]);
wt_status wt_ml_dsa_verify_internal(const wt_ml_dsa_parameters *set, const uint8_t *public_key,
                                    wt_ml_dsa_message *message, const uint8_t *signature);

/* Builds the M' of algorithms 2 and 3; false if the context is too long. */
bool wt_ml_dsa_frame(wt_ml_dsa_message *message, const uint8_t *data, size_t data_len,
                     const uint8_t *context, size_t context_len);

/* mu = H(tr || M') */
void wt_ml_dsa_hash_message(wt_ntt_job *job, uint8_t mu[64], const uint8_t tr[64],
                            wt_ml_dsa_message *message);

extern const wt_ntt_format wt_ml_dsa_uniform;

/* One entry of the matrix (algorithm 32). A job samples entry (0, 0) first. */
void wt_ml_dsa_sample_entry(wt_ntt_job *job, unsigned slot, const uint8_t rho[32], unsigned row,
                            unsigned column);

/* SampleInBall (algorithm 29) in two halves, with a wait for outputs between. The second shuffles
 * on the CPU, so steps queued just before it run meanwhile, and leaves c in `slot`. */
void wt_ml_dsa_start_challenge(wt_ntt_job *job, const wt_ml_dsa_parameters *set,
                               wt_ml_dsa_challenge *challenge, const uint8_t *commitment);
void wt_ml_dsa_finish_challenge(wt_ntt_job *job, const wt_ml_dsa_parameters *set,
                                wt_ml_dsa_challenge *challenge, unsigned slot);

/* From eta - s to s. */
WT_INLINE void wt_ml_dsa_centre(wt_ntt_job *job, const wt_ml_dsa_parameters *set, unsigned to,
                                unsigned from) {
    wt_ntt_affine(job, to, from, Q - TIMES_R(1), set->eta);
}

#endif
