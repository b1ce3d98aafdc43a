/* Ed25519 signatures (RFC 8032, 5.1), without context or pre-hashing. */
#ifndef WATTLE_ED25519_H
#define WATTLE_ED25519_H

#include <stddef.h>
#include <stdint.h>

#include "wattle/status.h"

#define WT_ED25519_KEY_BYTES 32
#define WT_ED25519_SIGNATURE_BYTES 64

/* The secret is a copy of `coins`, or drawn from wt_random if that is null. */
wt_status wt_ed25519_keygen(uint8_t secret[32], uint8_t public_key[32], const uint8_t *coins);

/* Derives the public key afresh, because signing under a wrong one would reveal the secret.
 * Time depends on the message's length only. */
wt_status wt_ed25519_sign(uint8_t signature[64], const uint8_t secret[32], const uint8_t *message,
                          size_t message_len);

/* Checks the cofactorless equation. Returns WT_OK, WT_ERR_POINT for a key that is not the
 * canonical encoding of a point, or WT_ERR_SIGNATURE. Time depends on the inputs. */
wt_status wt_ed25519_verify(const uint8_t public_key[32], const uint8_t *message,
                            size_t message_len, const uint8_t signature[64]);

#endif
