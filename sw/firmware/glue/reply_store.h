/* Over the link, the key store is the reply: the host saves the advanced key that it finds there
 * before it passes the signature on. */
#ifndef WT_REPLY_STORE_H
#define WT_REPLY_STORE_H

#include "support/bytes.h"
#include "wattle/key_store.h"

static inline bool wt_store_in_reply(void *output, const uint8_t *secret, size_t len) {
    memcpy(output, secret, len);
    return true;
}

#define WT_REPLY_STORE(output) (&(wt_key_store){wt_store_in_reply, output})

#endif
