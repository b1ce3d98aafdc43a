/* Saber's moduli are powers of two, which have no NTT, so products are taken over the integers
 * (Chung et al. 2021): modulo a prime P that is wide enough never to wrap. A sum of three products
 * is at most 3 * 256 * 4096 * 4 = 12,582,912 in size. Adding LIFT puts it between 0 and P and keeps
 * its low 13 bits, which are all that Saber needs. */
#include "schemes/saber/pke.h"

#define P 33550337
#define N 256
#define RANK 3
#define MAX_SECRET 4
#define LIFT (1 << 24)
#define ROUNDED_BYTES (WT_SABER_ROUNDED_VECTOR_BYTES / RANK)
#define SECRET_BYTES (WT_SABER_SECRET_VECTOR_BYTES / RANK)

/* Undoes one product's R and the inverse transform's N. */
#define UNSCALE WT_NTT_TIMES_R(P, WT_NTT_TIMES_R(P, WT_NTT_ONE_OVER(P, N)))

/* Slots, by remainder modulo 4: sums have 0 and secrets 2. The other factors have 1 and 3 by turns,
 * so that one is fetched while the one before is transformed. */
enum { ADDEND = 5 };

static unsigned sum_slot(unsigned i) { return 4 * i; }
static unsigned secret_slot(unsigned j) { return 4 * j + 2; }
static unsigned factor_slot(unsigned turn) { return turn % 2 ? 3 : 1; }

#define EXACT(options, add) {.layout = (options), .offset = (add), .scale = WT_NTT_UNIT, .count = N}
/* `width` bits of (x + add) >> shift. The engine rounds, so half a step is taken off first. */
#define HIGH_BITS(width, add, shift)                                                           \
    {.layout = (width), .offset = (add) - (1 << (shift)) / 2, .scale = WT_NTT_UNIT >> (shift), \
     .count = N}
/* LIFT - (x << shift) */
#define SUBTRAHEND(width, shift)                                                          \
    {.layout = (width), .offset = -(LIFT >> (shift)), .scale = -(WT_NTT_UNIT << (shift)), \
     .count = N}

/* The specification's rounding constants. */
#define H1 4
#define H2 228

static const wt_ntt_format matrix_entry = EXACT(13 | WT_NTT_SIGNED | WT_NTT_WRAP, 0);
static const wt_ntt_format binomial = EXACT(8 | WT_NTT_BINOMIAL | WT_NTT_WRAP, 0);
static const wt_ntt_format rounded_in = EXACT(10, 0);
static const wt_ntt_format rounded_out = HIGH_BITS(10, H1, 3);
static const wt_ntt_format message_in = SUBTRAHEND(1, 9);
static const wt_ntt_format message_out = HIGH_BITS(1, H2, 9);
static const wt_ntt_format cipher_in = SUBTRAHEND(4, 6);
static const wt_ntt_format cipher_out = HIGH_BITS(4, H1, 6);

/* The key holds s in two's complement. On its way there and back it is raised to 0..8, which has
 * the same bits modulo P as modulo 2^13. */
static const wt_ntt_format raised_binomial = EXACT(8 | WT_NTT_BINOMIAL, MAX_SECRET);
static const wt_ntt_format raised_out = EXACT(13, -MAX_SECRET);
static const wt_ntt_format raised_in = {.layout = 13 | WT_NTT_SIGNED | WT_NTT_WRAP | WT_NTT_FLAG,
                                        .offset = MAX_SECRET,
                                        .scale = WT_NTT_UNIT,
                                        .bound = 2 * MAX_SECRET + 1,
                                        .count = N};

static void lower_and_transform(wt_ntt_job *job, unsigned slot) {
    wt_ntt_affine(job, slot, slot, WT_NTT_TIMES_R(P, 1), P - MAX_SECRET);
    wt_ntt_engine_forward(job, slot);
}

static void start_stream(wt_ntt_job *job, const uint8_t *seed) {
    wt_ntt_hash_seed(job, WT_NTT_SHAKE128, seed, WT_KEM_SEED_BYTES, 0, 0);
}

/* Sum i becomes row i of A * s, with A transposed or not. A comes as one stream, row by row. */
static void multiply_by_matrix(wt_ntt_job *job, const uint8_t *seed, bool transposed) {
    start_stream(job, seed);
    wt_ntt_engine_sample(job, factor_slot(0), 0, &matrix_entry);
    unsigned turn = 0;
    for (unsigned row = 0; row < RANK; row++) {
        for (unsigned column = 0; column < RANK; column++, turn++) {
            unsigned i = transposed ? column : row;
            unsigned j = transposed ? row : column;
            wt_ntt_engine_forward(job, factor_slot(turn));
            if (turn + 1 < RANK * RANK) {
                wt_ntt_engine_sample(job, factor_slot(turn + 1), 0, &matrix_entry);
            }
            wt_ntt_pointwise(job, sum_slot(i), factor_slot(turn), secret_slot(j), j > 0);
        }
    }
}

static void emit_rounded_sums(wt_ntt_job *job, wt_kem_ciphertext vector) {
    for (unsigned i = 0; i < RANK; i++) {
        wt_ntt_engine_inverse(job, sum_slot(i));
        wt_ntt_affine(job, sum_slot(i), sum_slot(i), UNSCALE, LIFT);
        wt_kem_emit(job, vector, i * ROUNDED_BYTES, sum_slot(i), &rounded_out);
    }
}

/* Sum 0 becomes the inner product of a rounded vector and the secrets, plus `addend`. */
static void inner_product(wt_ntt_job *job, const uint8_t *vector, const uint8_t *addend,
                          const wt_ntt_format *addend_format) {
    wt_ntt_engine_load(job, factor_slot(0), vector, &rounded_in);
    for (unsigned j = 0; j < RANK; j++) {
        wt_ntt_engine_forward(job, factor_slot(j));
        if (j + 1 < RANK) {
            vector += ROUNDED_BYTES;
            wt_ntt_engine_load(job, factor_slot(j + 1), vector, &rounded_in);
        }
        wt_ntt_pointwise(job, sum_slot(0), factor_slot(j), secret_slot(j), j > 0);
    }
    wt_ntt_engine_load(job, ADDEND, addend, addend_format);
    wt_ntt_engine_inverse(job, sum_slot(0));
    wt_ntt_scale_add(job, sum_slot(0), sum_slot(0), UNSCALE, ADDEND);
}

void wt_saber_pke_keygen(wt_ntt_job *job, uint8_t *s, uint8_t *b, const uint8_t matrix_seed[32],
                         const uint8_t secret_seed[32]) {
    start_stream(job, secret_seed);
    for (unsigned j = 0; j < RANK; j++) {
        wt_ntt_engine_sample(job, secret_slot(j), 0, &raised_binomial);
        wt_ntt_engine_store(job, s + j * SECRET_BYTES, secret_slot(j), &raised_out);
        lower_and_transform(job, secret_slot(j));
    }
    multiply_by_matrix(job, matrix_seed, true);
    emit_rounded_sums(job, (wt_kem_ciphertext){b, b});
}

void wt_saber_pke_encrypt(wt_ntt_job *job, wt_kem_ciphertext ciphertext, const uint8_t *public_key,
                          const uint8_t message[32], const uint8_t coins[32]) {
    start_stream(job, coins);
    for (unsigned j = 0; j < RANK; j++) {
        wt_ntt_engine_sample(job, secret_slot(j), 0, &binomial);
        wt_ntt_engine_forward(job, secret_slot(j));
    }
    multiply_by_matrix(job, public_key + WT_SABER_ROUNDED_VECTOR_BYTES, false);
    emit_rounded_sums(job, ciphertext);
    inner_product(job, public_key, message, &message_in);
    wt_kem_emit(job, ciphertext, WT_SABER_ROUNDED_VECTOR_BYTES, sum_slot(0), &cipher_out);
}

void wt_saber_pke_decrypt(wt_ntt_job *job, uint8_t message[32], const uint8_t *s,
                          const uint8_t *ciphertext) {
    for (unsigned j = 0; j < RANK; j++) {
        wt_ntt_engine_load(job, secret_slot(j), s + j * SECRET_BYTES, &raised_in);
        lower_and_transform(job, secret_slot(j));
    }
    inner_product(job, ciphertext, ciphertext + WT_SABER_ROUNDED_VECTOR_BYTES, &cipher_in);
    wt_ntt_engine_store(job, message, sum_slot(0), &message_out);
}
