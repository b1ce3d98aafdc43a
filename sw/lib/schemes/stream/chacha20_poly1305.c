#include "wattle/chacha20_poly1305.h"

#include "support/bytes.h"
#include "wattle/memory.h"

static _Alignas(4) const uint8_t zeros[64];

static void pad_to_block(wt_chacha20_poly1305_ctx *ctx, uint64_t absorbed) {
    wt_poly1305_update(&ctx->mac, zeros, (size_t)(-absorbed % 16));
}

static void close_aad(wt_chacha20_poly1305_ctx *ctx) {
    if (!ctx->aad_closed) {
        pad_to_block(ctx, ctx->aad_len);
        ctx->aad_closed = true;
    }
}

static void absorb_ciphertext(wt_chacha20_poly1305_ctx *ctx, const uint8_t *ciphertext,
                              size_t len) {
    close_aad(ctx);
    wt_poly1305_update(&ctx->mac, ciphertext, len);
    ctx->data_len += len;
}

/* Ends the MAC and leaves the cipher usable. */
static void compute_tag(wt_chacha20_poly1305_ctx *ctx, uint8_t tag[16]) {
    close_aad(ctx);
    pad_to_block(ctx, ctx->data_len);
    const uint64_t lengths[2] = {ctx->aad_len, ctx->data_len};
    wt_poly1305_update(&ctx->mac, (const uint8_t *)lengths, sizeof lengths);
    wt_poly1305_final(&ctx->mac, tag);
}

static wt_status check_tag(wt_chacha20_poly1305_ctx *ctx, const uint8_t tag[16]) {
    _Alignas(4) uint8_t expected[16];
    compute_tag(ctx, expected);
    bool authentic = wt_equal(expected, tag, sizeof expected);
    wt_wipe(expected, sizeof expected);
    return authentic ? WT_OK : WT_ERR_AUTH;
}

wt_status wt_chacha20_poly1305_init(wt_chacha20_poly1305_ctx *ctx, const uint8_t key[32],
                                    const uint8_t nonce[12]) {
    /* RFC 8439, 2.6: block 0 keys the MAC, and the data starts at block 1. */
    _Alignas(4) uint8_t block[64];
    wt_chacha20_init(&ctx->cipher, key, nonce, 0);
    wt_chacha20_update(&ctx->cipher, block, zeros, sizeof block);
    wt_poly1305_init(&ctx->mac, block);
    wt_wipe(block, sizeof block);
    ctx->aad_len = 0;
    ctx->data_len = 0;
    ctx->aad_closed = false;
    return WT_OK;
}

wt_status wt_chacha20_poly1305_update_aad(wt_chacha20_poly1305_ctx *ctx, const uint8_t *aad,
                                          size_t len) {
    if (ctx->aad_closed) {
        return WT_ERR_INPUT;
    }
    ctx->aad_len += len;
    return wt_poly1305_update(&ctx->mac, aad, len);
}

wt_status wt_chacha20_poly1305_encrypt_update(wt_chacha20_poly1305_ctx *ctx, uint8_t *out,
                                              const uint8_t *in, size_t len) {
    wt_status status = wt_chacha20_update(&ctx->cipher, out, in, len);
    if (status == WT_OK) {
        absorb_ciphertext(ctx, out, len);
    }
    return status;
}

wt_status wt_chacha20_poly1305_encrypt_final(wt_chacha20_poly1305_ctx *ctx, uint8_t tag[16]) {
    compute_tag(ctx, tag);
    wt_chacha20_final(&ctx->cipher);
    return WT_OK;
}

wt_status wt_chacha20_poly1305_decrypt_update(wt_chacha20_poly1305_ctx *ctx, uint8_t *out,
                                              const uint8_t *in, size_t len) {
    if (len > ctx->cipher.stream.bytes_left) {
        return WT_ERR_TOO_LARGE;
    }
    absorb_ciphertext(ctx, in, len);
    return wt_chacha20_update(&ctx->cipher, out, in, len);
}

wt_status wt_chacha20_poly1305_decrypt_final(wt_chacha20_poly1305_ctx *ctx, const uint8_t tag[16]) {
    wt_status status = check_tag(ctx, tag);
    wt_chacha20_final(&ctx->cipher);
    return status;
}

wt_status wt_chacha20_poly1305_encrypt(uint8_t *out, uint8_t tag[16], const uint8_t key[32],
                                       const uint8_t nonce[12], const uint8_t *aad,
                                       size_t aad_len, const uint8_t *in, size_t len) {
    wt_chacha20_poly1305_ctx ctx;
    wt_chacha20_poly1305_init(&ctx, key, nonce);
    wt_chacha20_poly1305_update_aad(&ctx, aad, aad_len);
    wt_status status = wt_chacha20_poly1305_encrypt_update(&ctx, out, in, len);
    if (status != WT_OK) {
        wt_wipe(&ctx, sizeof ctx);
        return status;
    }
    return wt_chacha20_poly1305_encrypt_final(&ctx, tag);
}

wt_status wt_chacha20_poly1305_decrypt(uint8_t *out, const uint8_t tag[16], const uint8_t key[32],
                                       const uint8_t nonce[12], const uint8_t *aad,
                                       size_t aad_len, const uint8_t *in, size_t len) {
    wt_chacha20_poly1305_ctx ctx;
    wt_chacha20_poly1305_init(&ctx, key, nonce);
    wt_chacha20_poly1305_update_aad(&ctx, aad, aad_len);
    absorb_ciphertext(&ctx, in, len);
    wt_status status = check_tag(&ctx, tag);
    if (status == WT_OK) {
        status = wt_chacha20_update(&ctx.cipher, out, in, len);
    }
    wt_chacha20_final(&ctx.cipher);
    return status;
}
