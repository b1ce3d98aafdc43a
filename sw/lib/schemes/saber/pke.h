/* Saber's public-key encryption, as steps of a job in the ring 33550337. */
#ifndef WT_SCHEMES_SABER_PKE_H
#define WT_SCHEMES_SABER_PKE_H

#include "schemes/kem/common.h"

#define WT_SABER_SLOTS 11
#define WT_SABER_SECRET_VECTOR_BYTES 1248
#define WT_SABER_ROUNDED_VECTOR_BYTES 960

/* Writes the secret vector s and the rounded vector b. */
void wt_saber_pke_keygen(wt_ntt_job *job, uint8_t *s, uint8_t *b, const uint8_t matrix_seed[32],
                         const uint8_t secret_seed[32]);

void wt_saber_pke_encrypt(wt_ntt_job *job, wt_kem_ciphertext ciphertext, const uint8_t *public_key,
                          const uint8_t message[32], const uint8_t coins[32]);

/* Raises WT_NTT_BEYOND if a coefficient of s is out of range. */
void wt_saber_pke_decrypt(wt_ntt_job *job, uint8_t message[32], const uint8_t *s,
                          const uint8_t *ciphertext);

#endif
