/* Whole GCM messages in two commands, for the usual case that the core handles by itself. */
#ifndef WT_ENGINES_AES_DRIVER_GCM_H
#define WT_ENGINES_AES_DRIVER_GCM_H

#include "engines/aes/driver/access.h"

/* The counter word of the first text block: 2, big-endian. */
#define WT_AES_GCM_FIRST_COUNT 0x02000000u

WT_INLINE bool wt_aes_gcm_fits_core(size_t iv_len, size_t aad_len, size_t len) {
    return iv_len == 12 && (aad_len | len) >> 15 == 0;
}

/* Starts on the key and the associated data. The command is still running on return. */
WT_INLINE void wt_aes_gcm_begin(const uint8_t *key, size_t key_len, const uint8_t iv[12],
                                const uint8_t *aad, size_t aad_len) {
    wt_aes_write_key(key, key_len);
    wt_aes_write(WT_AES_SOURCE, wt_dma_address(aad));
    wt_aes_write(WT_AES_COMMAND, wt_aes_expand(key_len) + (aad_len << WT_AES_COMMAND_LENGTH_LSB) +
                                     (WT_AES_COMMAND_HASH_START_MASK | WT_AES_COMMAND_OP_GHASH |
                                      WT_AES_COMMAND_DMA_READ_MASK));
    wt_aes_write_words(WT_AES_IV, iv, 12);
    wt_aes_write(WT_AES_IV + 12, WT_AES_GCM_FIRST_COUNT);
}

/* Each finishes the message that wt_aes_gcm_begin started, and wipes the core. */
wt_status wt_aes_gcm_seal_any(uint8_t *out, uint8_t *tag, size_t tag_len, const uint8_t *in,
                              size_t len, size_t aad_len);
wt_status wt_aes_gcm_open(uint8_t *out, const uint8_t *tag, size_t tag_len, const uint8_t *in,
                          size_t len, size_t aad_len);

/* The same as wt_aes_gcm_seal_any, with no call or stack frame for a short aligned packet. */
WT_INLINE wt_status wt_aes_gcm_seal(uint8_t *out, uint8_t *tag, size_t tag_len, const uint8_t *in,
                                    size_t len, size_t aad_len) {
    bool in_words = (((uintptr_t)out | (uintptr_t)tag | len) & 3) == 0;
    bool is_short = len - 1 < WT_AES_WINDOW_BYTES && aad_len <= WT_AES_WINDOW_BYTES;
    if (__builtin_expect(!in_words || !is_short || tag_len != 16, 0)) {
        return wt_aes_gcm_seal_any(out, tag, tag_len, in, len, aad_len);
    }
    if (!wt_aes_succeeds()) {
        return wt_aes_fail();
    }
    wt_aes_write(WT_AES_SOURCE, wt_dma_address(in));
    wt_aes_write(WT_AES_COMMAND, len << WT_AES_COMMAND_LENGTH_LSB | WT_AES_COMMAND_OP_GCM |
                                     WT_AES_COMMAND_HASH_FINISH_MASK |
                                     WT_AES_COMMAND_DMA_READ_MASK);
    if (!wt_aes_succeeds()) {
        return wt_aes_fail();
    }
    for (size_t at = 0; at != len; at += 4) {
        *(wt_word *)(out + at) = wt_aes_read(WT_AES_DATA + at);
    }
    for (size_t at = 0; at != 16; at += 4) {
        *(wt_word *)(tag + at) = wt_aes_read(WT_AES_HASH + at);
    }
    return wt_aes_wipe();
}

#endif
