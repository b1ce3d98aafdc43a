#ifndef WT_SUPPORT_COINS_H
#define WT_SUPPORT_COINS_H

#include "support/bytes.h"
#include "wattle/random.h"

/* Copies the caller's coins, or draws them if there are none. */
static inline wt_status wt_take_coins(uint8_t *out, const uint8_t *coins, size_t len) {
    if (coins == NULL) {
        return wt_random(out, len);
    }
    memmove(out, coins, len);
    return WT_OK;
}

#endif
