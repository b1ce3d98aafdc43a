#include "wattle/ecdsa.h"

#include "engines/field/engine.h"
#include "engines/field/words.h"
#include "schemes/weierstrass/point.h"
#include "schemes/weierstrass/scalar.h"
#include "support/bytes.h"
#include "wattle/ecdh.h"
#include "wattle/hmac.h"
#include "wattle/memory.h"

#define HASH_BYTES WT_SHA256_BYTES
/* Half of all nonces are in range at least, so only a fault uses these up. */
#define MAX_NONCES 128

/* The generator of RFC 6979, 3.2. `input` is V, a separator byte, the secret and the digest. */
typedef struct {
    _Alignas(4) uint8_t key[HASH_BYTES];
    uint8_t input[HASH_BYTES + 1 + 2 * WT_EC_MAX_BYTES];
} nonce_generator;

typedef struct {
    nonce_generator generator;
    wt_ec_scalar secret, nonce, s;
    wt_ec_point point;
} signing_secrets;

/* V = HMAC_K(V) */
static wt_status advance(nonce_generator *generator) {
    return wt_hmac_sha256(generator->input, generator->key, HASH_BYTES, generator->input,
                          HASH_BYTES);
}

/* K = HMAC_K(V || separator || seed), then V = HMAC_K(V). */
static wt_status rekey(nonce_generator *generator, uint8_t separator, size_t seed_len) {
    generator->input[HASH_BYTES] = separator;
    wt_status status = wt_hmac_sha256(generator->key, generator->key, HASH_BYTES, generator->input,
                                      HASH_BYTES + 1 + seed_len);
    return status == WT_OK ? advance(generator) : status;
}

static wt_status seed_generator(nonce_generator *generator, const wt_curve *curve,
                                const wt_ec_scalar *secret, const wt_ec_scalar *digest) {
    size_t width = curve->order.bytes;
    memset(generator->key, 0, HASH_BYTES);
    memset(generator->input, 1, HASH_BYTES);
    wt_ec_scalar_encode(generator->input + HASH_BYTES + 1, curve, secret);
    wt_ec_scalar_encode(generator->input + HASH_BYTES + 1 + width, curve, digest);
    wt_status status = rekey(generator, 0, 2 * width);
    return status == WT_OK ? rekey(generator, 1, 2 * width) : status;
}

/* A coordinate and a truncated digest are both below 2n on every curve here. */
static void reduce_once(uint32_t value[WT_EC_WORDS], const wt_ec_order *order) {
    wt_words_reduce_once(value, 0, order->n.words, WT_EC_WORDS);
}

/* Leaves r in point.x and s in s, or returns WT_ERR_SCALAR to ask for another nonce. */
static wt_status sign_with_nonce(signing_secrets *work, const wt_curve *curve,
                                 const wt_ec_scalar *digest) {
    const wt_ec_order *order = &curve->order;
    wt_status status = wt_ec_mul_base(&work->point, curve, &work->nonce);
    if (status != WT_OK) {
        return status;
    }
    reduce_once(work->point.x, order);
    memcpy(work->s.words, work->point.x, sizeof work->s);
    status = wt_field_engine_scalar_mul_add(&work->s, order, &work->s, &work->secret, digest);
    if (status == WT_OK) {
        status = wt_field_engine_scalar_divide(&work->s, 1, order, &work->nonce);
    }
    if (status == WT_OK && (wt_words_are_zero(work->point.x, WT_EC_WORDS) ||
                            wt_words_are_zero(work->s.words, WT_EC_WORDS))) {
        status = WT_ERR_SCALAR;
    }
    return status;
}

static wt_status sign(signing_secrets *work, const wt_curve *curve, const wt_ec_scalar *digest) {
    wt_status status = seed_generator(&work->generator, curve, &work->secret, digest);
    for (int tries = 0; tries < MAX_NONCES && status == WT_OK; tries++) {
        status = advance(&work->generator);
        if (status != WT_OK) {
            return status;
        }
        wt_ec_scalar_from_bits(&work->nonce, &curve->order, work->generator.input, HASH_BYTES);
        status = sign_with_nonce(work, curve, digest);
        if (status != WT_ERR_SCALAR) {
            return status;
        }
        status = rekey(&work->generator, 0, 0);
    }
    return status == WT_OK ? WT_ERR_SELF_CHECK : status;
}

wt_status wt_ecdsa_sign_digest(uint8_t *signature, const wt_curve *curve, const uint8_t *secret,
                               size_t secret_len, const uint8_t digest[32]) {
    wt_ec_scalar z;
    wt_ec_scalar_from_bits(&z, &curve->order, digest, HASH_BYTES);
    reduce_once(z.words, &curve->order);

    signing_secrets work;
    wt_status status = wt_ec_scalar_decode(&work.secret, curve, secret, secret_len);
    if (status == WT_OK) {
        status = sign(&work, curve, &z);
    }
    if (status == WT_OK) {
        wt_words_to_be(signature, curve->order.bytes, work.point.x);
        wt_ec_scalar_encode(signature + curve->order.bytes, curve, &work.s);
    }
    wt_wipe(&work, sizeof work);
    return status;
}

wt_status wt_ecdsa_sign(uint8_t *signature, const wt_curve *curve, const uint8_t *secret,
                        size_t secret_len, const uint8_t *message, size_t message_len) {
    _Alignas(4) uint8_t digest[HASH_BYTES];
    wt_status status = wt_sha256(digest, message, message_len);
    if (status != WT_OK) {
        return status;
    }
    return wt_ecdsa_sign_digest(signature, curve, secret, secret_len, digest);
}

/* Reads r or s; returns whether it is from 1 to n - 1. */
static bool read_half(wt_ec_scalar *half, const wt_ec_order *order, const uint8_t *bytes) {
    static const wt_ec_scalar zero;
    wt_words_from_be(half->words, WT_EC_WORDS, bytes, order->bytes);
    return wt_words_less_public(zero.words, half->words, WT_EC_WORDS) &&
           wt_words_less_public(half->words, order->n.words, WT_EC_WORDS);
}

/* Whether r + n, the other number that reduces to r, is below p. */
static bool wraps(wt_ec_scalar *sum, const wt_curve *curve, const wt_ec_scalar *r) {
    enum { TOP = WT_EC_WORDS - 1 };
    const uint32_t *n = curve->order.n.words;
    if ((uint64_t)r->words[TOP] + n[TOP] > curve->p[TOP]) {
        return false;
    }
    *sum = *r;
    return wt_words_add(sum->words, n, ~0u, WT_EC_WORDS) == 0 &&
           wt_words_less_public(sum->words, curve->p, WT_EC_WORDS);
}

/* SEC 1, 4.1.4. */
wt_status wt_ecdsa_verify_digest(const wt_curve *curve, const uint8_t *public_key,
                                 size_t public_len, const uint8_t *digest, size_t digest_len,
                                 const uint8_t *signature, size_t signature_len) {
    const wt_ec_order *order = &curve->order;
    wt_ec_point point;
    wt_status status = wt_ec_point_parse(&point, curve, public_key, public_len);
    if (status != WT_OK) {
        return status;
    }
    /* r is a coordinate modulo n, and on secp160r1 n is the larger. */
    wt_ec_scalar r, s, wrapped;
    if (signature_len != 2u * order->bytes || !read_half(&r, order, signature) ||
        !read_half(&s, order, signature + order->bytes) ||
        !wt_words_less_public(r.words, curve->p, WT_EC_WORDS)) {
        return WT_ERR_SIGNATURE;
    }
    wt_ec_scalar factors[2];
    factors[1] = r;
    wt_ec_scalar_from_bits(&factors[0], order, digest, digest_len);
    status = wt_field_engine_scalar_divide(factors, 2, order, &s);
    if (status != WT_OK) {
        return status;
    }
    return wt_field_engine_ec_verify(curve, &factors[0], &factors[1], &point, r.words,
                                     wraps(&wrapped, curve, &r) ? wrapped.words : NULL);
}

wt_status wt_ecdsa_verify(const wt_curve *curve, const uint8_t *public_key, size_t public_len,
                          const uint8_t *message, size_t message_len, const uint8_t *signature,
                          size_t signature_len) {
    _Alignas(4) uint8_t digest[HASH_BYTES];
    wt_status status = wt_sha256(digest, message, message_len);
    if (status != WT_OK) {
        return status;
    }
    return wt_ecdsa_verify_digest(curve, public_key, public_len, digest, sizeof digest, signature,
                                  signature_len);
}

wt_status wt_ecdsa_keygen(uint8_t *secret, uint8_t *public_key, const wt_curve *curve,
                          const uint8_t *chosen, size_t chosen_len) {
    return wt_ecdh_keygen(secret, public_key, curve, chosen, chosen_len);
}
