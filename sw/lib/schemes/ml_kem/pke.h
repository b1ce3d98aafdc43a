/* K-PKE (FIPS 203, section 5) as steps of an open job; results exist once the job is closed.
 * The keys and ciphertexts that these read or write also go into the job's running hash. */
#ifndef WT_SCHEMES_ML_KEM_PKE_H
#define WT_SCHEMES_ML_KEM_PKE_H

#include "engines/ntt/engine.h"

#define WT_KPKE_POLY_BYTES 384
#define WT_KPKE_SEED_BYTES 32

#define WT_KPKE_WORK_SLOTS(k) (2 * (k) + 2)
#define WT_KPKE_INPUT_SLOTS(k) ((k) + WT_NTT_TURNS(4))
#define WT_KPKE_KEYGEN_WORK_SLOTS(k) (4 * (k))
#define WT_KPKE_KEYGEN_INPUT_SLOTS WT_NTT_TURNS(8)

/* From the seeds in the engine, writes the k polynomials of s, and those of t twice. It leaves a
 * SHA3-256 to be squeezed, of t and the seed that follows it in the public key. */
void wt_kpke_keygen(wt_ntt_job *job, unsigned k, uint8_t *s, uint8_t *t, uint8_t *t_copy);

/* Reads a public key for wt_kpke_encrypt, and writes its SHA3-256. Raises WT_NTT_BEYOND if it holds
 * an unreduced coefficient. */
void wt_kpke_read_key(wt_ntt_job *job, unsigned k, uint8_t hash[32], const uint8_t *public_key);

/* With the coins as the engine's seed. `how` is WT_NTT_STORE or WT_NTT_COMPARE. */
void wt_kpke_encrypt(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext, uint32_t how,
                     const uint8_t message[32]);

/* Decryption in three parts, with time for other moves between them. The first ends the input of
 * the running hash with the ciphertext. */
void wt_kpke_read_ciphertext(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext);
void wt_kpke_apply_secret(wt_ntt_job *job, unsigned k, const uint8_t *s);
void wt_kpke_write_message(wt_ntt_job *job, unsigned k, uint8_t message[32]);

#endif
