/* CMAC (SP 800-38B). */
#include "schemes/aes/stream.h"
#include "support/ct.h"
#include "wattle/aes_mac.h"
#include "wattle/memory.h"

/* Section 6.1: multiplies by x modulo x^128 + x^7 + x^2 + x + 1. */
static void double_subkey(uint8_t subkey[16]) {
    uint32_t carry = wt_ct_mask(subkey[0] >> 7) & 0x87;
#pragma GCC unroll 1
    for (uint8_t *byte = subkey + 16; byte != subkey; carry >>= 8) {
        carry ^= (uint32_t)*--byte << 1;
        *byte = (uint8_t)carry;
    }
}

/* The last block is treated apart, so a full one stays behind until more bytes come. */
static void absorb(wt_aes_session *session, wt_aes_stream *mac, const uint8_t *in, size_t len) {
    if (len != 0) {
        wt_aes_stream_absorb(session, mac, WT_AES_PASS_CBC_MAC, in, len - 1);
        mac->block[mac->used++] = in[len - 1];
    }
}

/* Closes the session. */
static wt_status finish(wt_aes_session *session, wt_aes_stream *mac, uint8_t tag[16]) {
    _Alignas(4) uint8_t subkey[16] = {0};
    wt_aes_engine_run(session, WT_AES_PASS_ECB_ENCRYPT, NULL, subkey, subkey, 16);
    double_subkey(subkey);
    if (mac->used != 16) {
        double_subkey(subkey);
        memset(mac->block + mac->used, 0, 16 - mac->used);
        mac->block[mac->used] = 0x80;
    }
    wt_xor(mac->block, mac->block, subkey, 16);
    wt_wipe(subkey, sizeof subkey);
    wt_aes_engine_run(session, WT_AES_PASS_CBC_ENCRYPT, mac->chain, tag, mac->block, 16);
    return wt_aes_engine_close(session);
}

wt_status wt_aes_cmac_init(wt_aes_cmac_ctx *ctx, const uint8_t *key, size_t key_len) {
    ctx->key.length = 0;
    ctx->mac = (wt_aes_stream){0};
    if (!wt_aes_is_key_length(key_len)) {
        return WT_ERR_LENGTH;
    }
    wt_aes_engine_set_key(&ctx->key, key, key_len, WT_AES_FOR_ENCRYPTION);
    return WT_OK;
}

wt_status wt_aes_cmac_update(wt_aes_cmac_ctx *ctx, const uint8_t *in, size_t len) {
    wt_aes_session session;
    wt_aes_engine_open(&session, &ctx->key);
    absorb(&session, &ctx->mac, in, len);
    return wt_aes_engine_close(&session);
}

wt_status wt_aes_cmac_final(wt_aes_cmac_ctx *ctx, uint8_t tag[16]) {
    wt_aes_session session;
    wt_aes_engine_open(&session, &ctx->key);
    wt_status status = finish(&session, &ctx->mac, tag);
    wt_wipe(ctx, sizeof *ctx);
    return status;
}

wt_status wt_aes_cmac(uint8_t tag[16], const uint8_t *key, size_t key_len, const uint8_t *in,
                      size_t len) {
    wt_aes_cmac_ctx ctx;
    wt_status status = wt_aes_cmac_init(&ctx, key, key_len);
    if (status == WT_OK) {
        wt_aes_session session;
        wt_aes_engine_open(&session, &ctx.key);
        absorb(&session, &ctx.mac, in, len);
        status = finish(&session, &ctx.mac, tag);
        wt_aes_wipe_context(&ctx.key, sizeof ctx);
    }
    return status;
}
