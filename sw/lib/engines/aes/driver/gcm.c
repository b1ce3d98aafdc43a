#include "engines/aes/driver/gcm.h"

#include "wattle/memory.h"

/* Waits for wt_aes_gcm_begin, passes over the text and reads the tag. */
static wt_status make_tag(uint8_t *out, uint8_t *tag, size_t tag_len, const uint8_t *in, size_t len,
                          size_t aad_len, uint32_t op) {
    wt_status status = wt_aes_await(aad_len);
    if (status == WT_OK) {
        status = wt_aes_transfer(out, in, len, op | WT_AES_COMMAND_HASH_FINISH_MASK);
    }
    if (status == WT_OK) {
        wt_core_read_bytes(WT_AES_BASE, WT_AES_HASH, tag, tag_len);
    }
    return status;
}

wt_status wt_aes_gcm_seal_any(uint8_t *out, uint8_t *tag, size_t tag_len, const uint8_t *in,
                              size_t len, size_t aad_len) {
    return wt_aes_wipe_after(make_tag(out, tag, tag_len, in, len, aad_len, WT_AES_COMMAND_OP_GCM));
}

wt_status wt_aes_gcm_open(uint8_t *out, const uint8_t *tag, size_t tag_len, const uint8_t *in,
                          size_t len, size_t aad_len) {
    _Alignas(4) uint8_t expected[16];
    wt_status status = make_tag(NULL, expected, tag_len, in, len, aad_len, WT_AES_COMMAND_OP_GHASH);
    if (status == WT_OK) {
        bool genuine = wt_equal(expected, tag, tag_len);
        status = genuine ? wt_aes_transfer(out, in, len, WT_AES_COMMAND_OP_CTR32) : WT_ERR_AUTH;
    }
    wt_wipe(expected, sizeof expected);
    return wt_aes_wipe_after(status);
}
