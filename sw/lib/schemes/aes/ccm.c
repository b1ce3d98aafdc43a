/* CCM (SP 800-38C), with the formatting of its Appendix A. */
#include "schemes/aes/stream.h"
#include "wattle/aes_ccm.h"
#include "wattle/memory.h"

#define FLAG_HAS_AAD 0x40
#define SHORT_AAD_LIMIT 0xff00u

static wt_status check_lengths(size_t key_len, size_t iv_len, size_t text_len, size_t tag_len) {
    bool tag_fits = tag_len >= 4 && tag_len <= 16 && tag_len % 2 == 0;
    if (!wt_aes_is_key_length(key_len) || iv_len < 7 || iv_len > 13 || !tag_fits) {
        return WT_ERR_LENGTH;
    }
    size_t count_bytes = 15 - iv_len;
    bool text_fits = count_bytes >= sizeof text_len || text_len >> 8 * count_bytes == 0;
    return text_fits ? WT_OK : WT_ERR_TOO_LARGE;
}

static void store_big_endian(uint8_t *to, size_t width, size_t value) {
    for (; width != 0; value >>= 8) {
        to[--width] = (uint8_t)value;
    }
}

/* A.2.2: the associated data starts with its length. Returns the size of that prefix. */
static uint32_t encode_aad_length(uint8_t prefix[10], size_t len) {
    if (len < SHORT_AAD_LIMIT) {
        store_big_endian(prefix, 2, len);
        return len == 0 ? 0 : 2;
    }
    uint32_t width = len == (uint32_t)len ? 4 : 8;
    prefix[0] = 0xff;
    prefix[1] = width == 4 ? 0xfe : 0xff;
    store_big_endian(prefix + 2, width, len);
    return 2 + width;
}

/* Opens the session and authenticates the first block. */
static void start(wt_aes_session *session, wt_aes_ccm_ctx *ctx, const uint8_t *key, size_t key_len,
                  const uint8_t *iv, size_t iv_len, size_t aad_len, size_t text_len,
                  size_t tag_len) {
    memset(&ctx->cipher, 0, sizeof *ctx - offsetof(wt_aes_ccm_ctx, cipher));
    ctx->aad_left = aad_len;
    ctx->text_left = text_len;
    ctx->tag_len = tag_len;
    wt_aes_engine_set_key(&ctx->key, key, key_len, WT_AES_FOR_ENCRYPTION);
    wt_aes_engine_open(session, &ctx->key);

    size_t count_bytes = 15 - iv_len;
    ctx->first_counter[0] = (uint8_t)(count_bytes - 1);
    memcpy(ctx->first_counter + 1, iv, iv_len);
    memcpy(ctx->cipher.chain, ctx->first_counter, 16);
    ctx->cipher.chain[15] = 1;

    uint8_t *block = memcpy(ctx->mac.block, ctx->first_counter, 16);
    block[0] |= (uint8_t)((aad_len != 0 ? FLAG_HAS_AAD : 0) | (tag_len - 2) / 2 << 3);
    store_big_endian(block + 1 + iv_len, count_bytes, text_len);
    wt_aes_engine_run(session, WT_AES_PASS_CBC_MAC, ctx->mac.chain, NULL, block, 16);
    ctx->mac.used = encode_aad_length(block, aad_len);
}

/* Authenticates part of the associated data or of the text, and pads after its last byte. */
static void authenticate(wt_aes_session *session, wt_aes_ccm_ctx *ctx, size_t *left,
                         const uint8_t *in, size_t len) {
    wt_aes_stream_absorb(session, &ctx->mac, WT_AES_PASS_CBC_MAC, in, len);
    *left -= len;
    if (*left == 0 && len != 0) {
        wt_aes_stream_pad(session, &ctx->mac, WT_AES_PASS_CBC_MAC);
    }
}

/* The length limit keeps the count from carrying into the nonce, so plain CTR serves. */
static void process(wt_aes_session *session, wt_aes_ccm_ctx *ctx, bool encrypts, uint8_t *out,
                    const uint8_t *in, size_t len) {
    if (encrypts) {
        authenticate(session, ctx, &ctx->text_left, in, len);
    }
    wt_aes_stream_xor(session, &ctx->cipher, WT_AES_PASS_CTR, out, in, len);
    if (!encrypts) {
        authenticate(session, ctx, &ctx->text_left, out, len);
    }
}

/* Closes the session. Writes the tag if there is somewhere to put it, else checks the given one. */
static wt_status finish(wt_aes_session *session, wt_aes_ccm_ctx *ctx, uint8_t *new_tag,
                        const uint8_t *given_tag) {
    uint8_t *tag = ctx->mac.chain;
    wt_aes_engine_run(session, WT_AES_PASS_CTR, ctx->first_counter, tag, tag, 16);
    wt_status status = wt_aes_engine_close(session);
    if (status != WT_OK) {
        return status;
    }
    if (new_tag != NULL) {
        memcpy(new_tag, tag, ctx->tag_len);
        return WT_OK;
    }
    return wt_equal(given_tag, tag, ctx->tag_len) ? WT_OK : WT_ERR_AUTH;
}

static wt_status run_message(uint8_t *out, uint8_t *new_tag, size_t tag_len, const uint8_t *key,
                             size_t key_len, const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                             size_t aad_len, const uint8_t *in, size_t len,
                             const uint8_t *given_tag) {
    wt_status status = check_lengths(key_len, iv_len, len, tag_len);
    if (status != WT_OK) {
        return status;
    }
    wt_aes_ccm_ctx ctx;
    wt_aes_session session;
    start(&session, &ctx, key, key_len, iv, iv_len, aad_len, len, tag_len);
    authenticate(&session, &ctx, &ctx.aad_left, aad, aad_len);
    process(&session, &ctx, new_tag != NULL, out, in, len);
    status = finish(&session, &ctx, new_tag, given_tag);
    if (status != WT_OK) {
        wt_wipe(out, len);
    }
    wt_aes_wipe_context(&ctx.key, sizeof ctx);
    return status;
}

wt_status wt_aes_ccm_encrypt(uint8_t *out, uint8_t *tag, size_t tag_len, const uint8_t *key,
                             size_t key_len, const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                             size_t aad_len, const uint8_t *in, size_t len) {
    return run_message(out, tag, tag_len, key, key_len, iv, iv_len, aad, aad_len, in, len, NULL);
}

wt_status wt_aes_ccm_decrypt(uint8_t *out, const uint8_t *tag, size_t tag_len, const uint8_t *key,
                             size_t key_len, const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                             size_t aad_len, const uint8_t *in, size_t len) {
    return run_message(out, NULL, tag_len, key, key_len, iv, iv_len, aad, aad_len, in, len, tag);
}

wt_status wt_aes_ccm_init(wt_aes_ccm_ctx *ctx, const uint8_t *key, size_t key_len,
                          const uint8_t *iv, size_t iv_len, size_t aad_len, size_t text_len,
                          size_t tag_len) {
    wt_status status = check_lengths(key_len, iv_len, text_len, tag_len);
    if (status != WT_OK) {
        wt_wipe(ctx, sizeof *ctx);
        return status;
    }
    wt_aes_session session;
    start(&session, ctx, key, key_len, iv, iv_len, aad_len, text_len, tag_len);
    return wt_aes_engine_close(&session);
}

wt_status wt_aes_ccm_update_aad(wt_aes_ccm_ctx *ctx, const uint8_t *aad, size_t len) {
    if (len > ctx->aad_left) {
        return WT_ERR_LENGTH;
    }
    wt_aes_session session;
    wt_aes_engine_open(&session, &ctx->key);
    authenticate(&session, ctx, &ctx->aad_left, aad, len);
    return wt_aes_engine_close(&session);
}

static wt_status update(wt_aes_ccm_ctx *ctx, bool encrypts, uint8_t *out, const uint8_t *in,
                        size_t len) {
    if (ctx->aad_left != 0 || len > ctx->text_left) {
        return WT_ERR_LENGTH;
    }
    wt_aes_session session;
    wt_aes_engine_open(&session, &ctx->key);
    process(&session, ctx, encrypts, out, in, len);
    return wt_aes_engine_close(&session);
}

wt_status wt_aes_ccm_encrypt_update(wt_aes_ccm_ctx *ctx, uint8_t *out, const uint8_t *in,
                                    size_t len) {
    return update(ctx, true, out, in, len);
}

wt_status wt_aes_ccm_decrypt_update(wt_aes_ccm_ctx *ctx, uint8_t *out, const uint8_t *in,
                                    size_t len) {
    return update(ctx, false, out, in, len);
}

static wt_status final(wt_aes_ccm_ctx *ctx, uint8_t *new_tag, const uint8_t *given_tag,
                       size_t tag_len) {
    wt_status status = WT_ERR_LENGTH;
    if (ctx->aad_left == 0 && ctx->text_left == 0 && tag_len == ctx->tag_len) {
        wt_aes_session session;
        wt_aes_engine_open(&session, &ctx->key);
        status = finish(&session, ctx, new_tag, given_tag);
    }
    wt_wipe(ctx, sizeof *ctx);
    return status;
}

wt_status wt_aes_ccm_encrypt_final(wt_aes_ccm_ctx *ctx, uint8_t *tag, size_t tag_len) {
    return final(ctx, tag, NULL, tag_len);
}

wt_status wt_aes_ccm_decrypt_final(wt_aes_ccm_ctx *ctx, const uint8_t *tag, size_t tag_len) {
    return final(ctx, NULL, tag, tag_len);
}
