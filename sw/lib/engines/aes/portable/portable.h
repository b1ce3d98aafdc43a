/* The parts of the portable engine: AES on two blocks at once, and GHASH. */
#ifndef WT_ENGINES_AES_PORTABLE_PORTABLE_H
#define WT_ENGINES_AES_PORTABLE_PORTABLE_H

#include "engines/aes/engine.h"

/* Fills key->words, eight to a round, and key->length. */
void wt_aes_expand_key(wt_aes_key *key, const uint8_t *bytes, size_t len);

/* Two blocks in place, as little-endian words: pair[0..3] and pair[4..7]. */
void wt_aes_encrypt_pair(uint32_t pair[8], const wt_aes_key *key);
void wt_aes_decrypt_pair(uint32_t pair[8], const wt_aes_key *key);

/* The GHASH pass. hash_key is H as big-endian words. */
void wt_aes_ghash(uint8_t state[16], const uint32_t hash_key[4], const uint8_t *in, size_t len);

#endif
