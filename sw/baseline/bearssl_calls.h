/* BearSSL's constant-time code for 32-bit CPUs, with the inputs and outputs of the catalogue. */
#include "bearssl.h"
#include "support/bytes.h"
#include "wattle/status.h"

/* BearSSL's ciphers work in place, so their data is copied before the stopwatch starts. */
WT_INLINE wt_status bearssl_aes_ctr(uint8_t *data, size_t len, const uint8_t *key, size_t key_len,
                                    const uint8_t iv[16]) {
    br_aes_ct_ctr_keys keys;
    br_aes_ct_ctr_init(&keys, key, key_len);
    br_aes_ct_ctr_run(&keys, iv, wt_load32_be(iv + 12), data, len);
    return WT_OK;
}

WT_INLINE wt_status bearssl_aes_cbc_encrypt(uint8_t *data, size_t len, const uint8_t *key,
                                            size_t key_len, const uint8_t iv[16]) {
    br_aes_ct_cbcenc_keys keys;
    uint8_t chain[16];
    memcpy(chain, iv, sizeof chain);
    br_aes_ct_cbcenc_init(&keys, key, key_len);
    br_aes_ct_cbcenc_run(&keys, chain, data, len);
    return WT_OK;
}

WT_INLINE wt_status bearssl_sha256(uint8_t digest[32], const uint8_t *data, size_t len) {
    br_sha256_context context;
    br_sha256_init(&context);
    br_sha256_update(&context, data, len);
    br_sha256_out(&context, digest);
    return WT_OK;
}

WT_INLINE wt_status bearssl_sha512(uint8_t digest[64], const uint8_t *data, size_t len) {
    br_sha512_context context;
    br_sha512_init(&context);
    br_sha512_update(&context, data, len);
    br_sha512_out(&context, digest);
    return WT_OK;
}

WT_INLINE wt_status bearssl_p256_keygen(uint8_t secret[32], uint8_t point[65], const uint8_t *coins) {
    memcpy(secret, coins, 32);
    br_ec_p256_m31.mulgen(point, secret, 32, BR_EC_secp256r1);
    return WT_OK;
}

WT_INLINE wt_status bearssl_p256_agree(uint8_t shared[32], const uint8_t secret[32],
                                       const uint8_t peer[65]) {
    uint8_t point[65];
    memcpy(point, peer, sizeof point);
    uint32_t valid = br_ec_p256_m31.mul(point, sizeof point, secret, 32, BR_EC_secp256r1);
    memcpy(shared, point + 1, 32);
    return valid ? WT_OK : WT_ERR_POINT;
}
