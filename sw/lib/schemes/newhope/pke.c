#include "schemes/newhope/pke.h"

#define Q WT_NEWHOPE_Q
#define N WT_NEWHOPE_N
#define HALF (Q / 2)
#define BLOCK 64 /* coefficients from one hash */
#define MESSAGE_BITS 256
#define QUARTERS (N / MESSAGE_BITS)
#define WIDE_Q 8380417

enum { SECRET = WT_NEWHOPE_SECRET, FACTOR = WT_NEWHOPE_FACTOR, NOISE = WT_NEWHOPE_NOISE };

#define BINOMIAL(order)                                                                  \
    {.layout = 16 | WT_NTT_BINOMIAL | WT_NTT_WRAP, .scale = WT_NTT_UNIT, .count = BLOCK, \
     .reversed = (order)}

static const wt_ntt_format uniform = WT_NEWHOPE_UNIFORM(BLOCK);
static const wt_ntt_format noise_to_transform = BINOMIAL(true);
static const wt_ntt_format noise_to_add = BINOMIAL(false);
static const wt_ntt_format message_in = {
    .layout = 1, .scale = HALF * WT_NTT_UNIT, .count = MESSAGE_BITS};

/* With 30 fraction bits the scale's error stays below 1 / (2 * Q), so rounding is exact. */
static const wt_ntt_format compressed = {
    .layout = 3 | WT_NTT_POINT_30, .scale = ((8ull << 30) + HALF) / Q, .count = N};
/* -round(x * Q / 8). The scale's last bit makes the one half, at x = 4, round away from zero. */
static const wt_ntt_format decompressed_negative = {
    .layout = 3 | WT_NTT_WRAP, .scale = -(Q * (WT_NTT_UNIT / 8) + 1), .count = N};

/* How far a coefficient lies on one side of q / 2; 0 if it is on the other. */
#define DISTANCE(sign)                                                                       \
    {.layout = 14 | WT_NTT_ZERO, .offset = -HALF, .scale = (sign) * WT_NTT_UNIT, .bound = Q, \
     .count = N}

static const wt_ntt_format above_half = DISTANCE(1);
static const wt_ntt_format below_half = DISTANCE(-1);
/* 1 for a sum of four distances that is below q, which the offset makes negative. */
static const wt_ntt_format message_out = {.layout = 1 | WT_NTT_INDICATE,
                                          .offset = -Q,
                                          .scale = WT_NTT_UNIT,
                                          .bound = Q,
                                          .count = MESSAGE_BITS};

static void sample_noise(wt_ntt_job *job, unsigned slot, const uint8_t *seed, unsigned nonce,
                         const wt_ntt_format *format) {
    for (unsigned block = 0; block < N / BLOCK; block++) {
        wt_ntt_hash_seed(job, WT_NTT_SHAKE256, seed, WT_KEM_SEED_BYTES, nonce | block << 8, 2);
        wt_ntt_engine_sample(job, slot, block * BLOCK, format);
    }
}

/* SECRET becomes a fresh secret s, and NOISE the transform of a * s + e. */
static void make_share(wt_ntt_job *job, const uint8_t *public_seed, const uint8_t *noise_seed) {
    sample_noise(job, SECRET, noise_seed, 0, &noise_to_transform);
    wt_ntt_engine_forward(job, SECRET);
    sample_noise(job, NOISE, noise_seed, 1, &noise_to_transform);
    wt_ntt_engine_forward(job, NOISE);
    for (unsigned block = 0; block < N / BLOCK; block++) {
        wt_ntt_hash_seed(job, WT_NTT_SHAKE128, public_seed, WT_KEM_SEED_BYTES, block, 1);
        wt_ntt_engine_sample(job, FACTOR, block * BLOCK, &uniform);
    }
    wt_newhope_mask_secret(job);
}

void wt_newhope_pke_keygen(wt_ntt_job *job, uint8_t *s, uint8_t *b, uint8_t *b_copy,
                           const uint8_t seeds[64]) {
    make_share(job, seeds, seeds + WT_KEM_SEED_BYTES);
    wt_ntt_engine_store(job, s, SECRET, &wt_newhope_packed);
    wt_ntt_engine_store(job, b, NOISE, &wt_newhope_packed);
    wt_ntt_engine_store(job, b_copy, NOISE, &wt_newhope_packed);
}

void wt_newhope_pke_encrypt(wt_ntt_job *job, wt_kem_ciphertext ciphertext,
                            const uint8_t *public_key, const uint8_t message[32],
                            const uint8_t coins[32]) {
    make_share(job, public_key + WT_NEWHOPE_POLY_BYTES, coins);
    wt_ntt_engine_load(job, FACTOR, public_key, &wt_newhope_checked);
    wt_newhope_apply_secret(job);
    wt_kem_emit(job, ciphertext, 0, NOISE, &wt_newhope_packed);

    sample_noise(job, NOISE, coins, 2, &noise_to_add);
    wt_ntt_scale_add(job, NOISE, FACTOR, WT_NEWHOPE_UNSCALE, NOISE);
    for (unsigned quarter = 0; quarter < QUARTERS; quarter++) {
        wt_ntt_engine_load(job, SECRET ^ quarter, message, &message_in);
    }
    wt_ntt_scale_add(job, NOISE, SECRET, WT_NTT_TIMES_R(Q, 1), NOISE);
    wt_kem_emit(job, ciphertext, WT_NEWHOPE_POLY_BYTES, NOISE, &compressed);
}

/* Bit i is 1 if coefficients i, i + 256, i + 512 and i + 768 of NOISE are together less than q
 * away from q / 2. That sum can reach 2 q - 2, so it is taken in a ring with a larger modulus. */
static void decode(wt_ntt_job *job, uint8_t message[32]) {
    wt_ntt_engine_convert(job, FACTOR, NOISE, NULL, &above_half);
    wt_ntt_engine_convert(job, SECRET, NOISE, NULL, &below_half);
    wt_ntt_scale_add(job, NOISE, FACTOR, WT_NTT_TIMES_R(Q, 1), SECRET);
    wt_ntt_engine_set_ring(job, WT_NTT_RING_8380417);
    for (unsigned quarter = 1; quarter < QUARTERS; quarter++) {
        wt_ntt_scale_add(job, NOISE, NOISE ^ quarter, WT_NTT_TIMES_R(WIDE_Q, 1), NOISE);
    }
    wt_ntt_engine_store(job, message, NOISE, &message_out);
    wt_ntt_engine_set_ring(job, WT_NTT_RING_12289);
}

void wt_newhope_pke_decrypt(wt_ntt_job *job, uint8_t message[32], const uint8_t *s,
                            const uint8_t *ciphertext) {
    wt_ntt_engine_load(job, SECRET, s, &wt_newhope_checked);
    wt_ntt_engine_load(job, FACTOR, ciphertext, &wt_newhope_packed);
    wt_newhope_apply_secret(job);
    wt_ntt_engine_load(job, NOISE, ciphertext + WT_NEWHOPE_POLY_BYTES, &decompressed_negative);
    wt_ntt_scale_add(job, NOISE, FACTOR, WT_NEWHOPE_UNSCALE, NOISE);
    decode(job, message);
}
