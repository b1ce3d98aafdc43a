/* K-PKE (FIPS 203, section 5) as steps of an open job; results exist once the job is closed. */
#ifndef WT_SCHEMES_ML_KEM_PKE_H
#define WT_SCHEMES_ML_KEM_PKE_H

#include "engines/ntt/engine.h"

#define WT_KPKE_POLY_BYTES 384
#define WT_KPKE_MAX_SLOTS 20

WT_INLINE size_t wt_kpke_slots(unsigned k) { return 4 * k + 4; }

/* `seeds` is rho, then sigma. Writes the k polynomials of s, and those of t twice. */
void wt_kpke_keygen(wt_ntt_job *job, unsigned k, uint8_t *s, uint8_t *t, uint8_t *t_copy,
                    const uint8_t seeds[64]);

/* Writes `ciphertext`, or if that is null compares it with `expected`. Raises WT_NTT_BEYOND if the
 * key holds an unreduced coefficient. */
void wt_kpke_encrypt(wt_ntt_job *job, unsigned k, uint8_t *ciphertext, const uint8_t *expected,
                     const uint8_t *public_key, const uint8_t message[32], const uint8_t coins[32]);

/* Decryption: each of the k columns, then the sum, then the end. The mover has time to spare after
 * each part, which hides hashing put there. */
void wt_kpke_decrypt_column(wt_ntt_job *job, unsigned k, const uint8_t *s,
                            const uint8_t *ciphertext, unsigned j);
void wt_kpke_decrypt_sum(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext);
void wt_kpke_decrypt_finish(wt_ntt_job *job, unsigned k, uint8_t message[32]);

#endif
