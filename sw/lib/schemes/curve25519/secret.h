/* The 32-byte secret that X25519 and Ed25519 both start from. */
#ifndef WATTLE_SCHEMES_CURVE25519_SECRET_H
#define WATTLE_SCHEMES_CURVE25519_SECRET_H

#include "support/bytes.h"
#include "wattle/random.h"

static inline wt_status wt_curve25519_secret(uint8_t secret[32], const uint8_t *coins) {
    if (coins == NULL) {
        return wt_random(secret, 32);
    }
    memmove(secret, coins, 32);
    return WT_OK;
}

#endif
