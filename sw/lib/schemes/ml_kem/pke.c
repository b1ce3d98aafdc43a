/* The steps are ordered so that each polynomial is fetched while the one before is multiplied. */
#include "schemes/ml_kem/pke.h"

#define Q 3329
#define N 256
#define SEED_BYTES 32

#define R_SQUARED WT_NTT_TIMES_R(Q, WT_NTT_TIMES_R(Q, 1))
/* Undoes one product's R and the inverse transform's 128. */
#define UNSCALE WT_NTT_TIMES_R(Q, WT_NTT_TIMES_R(Q, WT_NTT_ONE_OVER(Q, 128)))

/* Transforms stay in slots 0 and 1 modulo 4: the sum, the vector and the spare polynomial. Twists,
 * entries and finished rows are in 2 and 3, where they can be moved meanwhile. */
enum { SUM = 0 };

static unsigned vector_slot(unsigned j) { return 4 * j + 1; }
static unsigned spare_slot(unsigned k) { return 4 * k + 1; }
static unsigned twist_slot(unsigned j) { return 4 * j + 3; }
static unsigned entry_slot(unsigned j) { return j % 2 * 4 + 2; }
static unsigned row_slot(unsigned k, unsigned i) { return i == k - 1 ? 4 * k + 3 : 4 * i + 10; }

/* With 30 fraction bits the scale's error stays below 1 / (2 * Q), so rounding is exact. */
#define COMPRESS(d) \
    {.layout = (d) | WT_NTT_POINT_30, .scale = ((1ull << (30 + (d))) + Q / 2) / Q, .count = N}
#define DECOMPRESS(d) {.layout = (d), .scale = Q << (16 - (d)), .count = N}
#define BINOMIAL(eta) \
    {.layout = 2 * (eta) | WT_NTT_BINOMIAL | WT_NTT_WRAP, .scale = WT_NTT_UNIT, .count = N}

static const wt_ntt_format uniform = {
    .layout = 12 | WT_NTT_DROP, .scale = WT_NTT_UNIT, .bound = Q, .count = N};
static const wt_ntt_format encoded = {.layout = 12, .scale = WT_NTT_UNIT, .count = N};
static const wt_ntt_format checked = {
    .layout = 12 | WT_NTT_FLAG, .scale = WT_NTT_UNIT, .bound = Q, .count = N};
static const wt_ntt_format eta_2 = BINOMIAL(2);
static const wt_ntt_format eta_3 = BINOMIAL(3);
static const wt_ntt_format message_in = DECOMPRESS(1);
static const wt_ntt_format message_out = COMPRESS(1);

typedef struct {
    wt_ntt_format u_in, v_in, u_out, v_out;
} compression;

static const compression *compression_for(unsigned k) {
    static const compression sets[] = {
        {DECOMPRESS(10), DECOMPRESS(4), COMPRESS(10), COMPRESS(4)},
        {DECOMPRESS(11), DECOMPRESS(5), COMPRESS(11), COMPRESS(5)},
    };
    return &sets[k == 4];
}

static const wt_ntt_format *eta_1(unsigned k) { return k == 2 ? &eta_3 : &eta_2; }

WT_INLINE void sample_noise(wt_ntt_job *job, unsigned slot, const uint8_t *seed, unsigned nonce,
                            const wt_ntt_format *eta) {
    wt_ntt_expand(job, slot, WT_NTT_SHAKE256, seed, nonce, eta);
}

WT_INLINE void sample_entry(wt_ntt_job *job, unsigned j, const uint8_t *rho, uint32_t position) {
    wt_ntt_expand(job, entry_slot(j), WT_NTT_SHAKE128, rho, position, &uniform);
}

static __attribute__((noinline)) void add_product(wt_ntt_job *job, unsigned j) {
    wt_ntt_pairwise(job, SUM, entry_slot(j), vector_slot(j), twist_slot(j), j > 0);
}

WT_INLINE void add_first_product(wt_ntt_job *job, unsigned j) {
    wt_ntt_twist(job, twist_slot(j), vector_slot(j));
    add_product(job, j);
}

/* Key generation takes rows of A and transforms their noise. Encryption takes columns, and
 * transforms the sums back. */
typedef enum { KEYGEN, ENCRYPT } purpose;

static void finish_row(wt_ntt_job *job, purpose aim, unsigned k, unsigned i) {
    unsigned row = row_slot(k, i);
    wt_ntt_scale_add(job, row, SUM, aim == KEYGEN ? R_SQUARED : UNSCALE,
                     aim == KEYGEN ? spare_slot(k) : row);
}

/* The matrix times a sampled vector, plus noise. The caller has to finish the last row. */
WT_INLINE void multiply_matrix(wt_ntt_job *job, purpose aim, unsigned k, const uint8_t *rho,
                               const uint8_t *seed) {
#pragma GCC unroll 1
    for (unsigned j = 0; j < k; j++) {
        sample_noise(job, vector_slot(j), seed, j, eta_1(k));
        if (j > 0) {
            add_first_product(job, j - 1);
        }
        sample_entry(job, j, rho, aim == KEYGEN ? j : j << 8);
        wt_ntt_engine_forward(job, vector_slot(j));
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
#pragma GCC unroll 1
        for (unsigned j = 0; j < (i == 0 ? 0 : k); j++) {
            sample_entry(job, j, rho, aim == KEYGEN ? j | i << 8 : i | j << 8);
            if (j == 0) {
                finish_row(job, aim, k, i - 1);
            } else {
                add_product(job, j - 1);
            }
        }
        sample_noise(job, aim == KEYGEN ? spare_slot(k) : row_slot(k, i), seed, k + i,
                     aim == KEYGEN ? eta_1(k) : &eta_2);
        if (i == 0) {
            wt_ntt_twist(job, twist_slot(k - 1), vector_slot(k - 1));
        }
        add_product(job, k - 1);
        if (aim == KEYGEN) {
            wt_ntt_engine_forward(job, spare_slot(k));
        } else {
            wt_ntt_engine_inverse(job, SUM);
        }
    }
}

/* Algorithm 13. */
void wt_kpke_keygen(wt_ntt_job *job, unsigned k, uint8_t *s, uint8_t *t, uint8_t *t_copy,
                    const uint8_t seeds[64]) {
    multiply_matrix(job, KEYGEN, k, seeds, seeds + SEED_BYTES);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
        size_t at = i * WT_KPKE_POLY_BYTES;
        wt_ntt_engine_store(job, t + at, row_slot(k, i), &encoded);
        wt_ntt_engine_store(job, t_copy + at, row_slot(k, i), &encoded);
        if (i == 0) {
            finish_row(job, KEYGEN, k, k - 1);
        }
        wt_ntt_engine_store(job, s + at, vector_slot(i), &encoded);
    }
}

/* Row i of the ciphertext: u, and for i = k, v. */
static void emit_row(wt_ntt_job *job, unsigned k, uint8_t *ciphertext, const uint8_t *expected,
                     unsigned i) {
    const compression *formats = compression_for(k);
    const wt_ntt_format *format = i < k ? &formats->u_out : &formats->v_out;
    unsigned slot = i < k ? row_slot(k, i) : spare_slot(k);
    size_t at = i * wt_ntt_format_bytes(&formats->u_out);
    if (ciphertext != NULL) {
        wt_ntt_engine_store(job, ciphertext + at, slot, format);
    } else {
        wt_ntt_engine_compare(job, expected + at, slot, format);
    }
}

/* Algorithm 14. The rows of u wait in their slots, and leave while v is computed. */
void wt_kpke_encrypt(wt_ntt_job *job, unsigned k, uint8_t *ciphertext, const uint8_t *expected,
                     const uint8_t *public_key, const uint8_t message[32],
                     const uint8_t coins[32]) {
    unsigned v = spare_slot(k), message_slot = row_slot(k, 0);

    multiply_matrix(job, ENCRYPT, k, public_key + k * WT_KPKE_POLY_BYTES, coins);
    for (unsigned j = 0; j < k; j++) {
        wt_ntt_engine_load(job, entry_slot(j), public_key + j * WT_KPKE_POLY_BYTES, &checked);
        if (j == 0) {
            emit_row(job, k, ciphertext, expected, 0);
            finish_row(job, ENCRYPT, k, k - 1);
        } else {
            add_product(job, j - 1);
        }
    }
    sample_noise(job, v, coins, 2 * k, &eta_2);
    add_product(job, k - 1);
    wt_ntt_engine_load(job, message_slot, message, &message_in);
    wt_ntt_engine_inverse(job, SUM);
    emit_row(job, k, ciphertext, expected, 1);
    wt_ntt_scale_add(job, v, message_slot, WT_NTT_TIMES_R(Q, 1), v);
    wt_ntt_scale_add(job, v, SUM, UNSCALE, v);
    for (unsigned i = 2; i <= k; i++) {
        emit_row(job, k, ciphertext, expected, i);
    }
}

/* Algorithm 15. */
void wt_kpke_decrypt_column(wt_ntt_job *job, unsigned k, const uint8_t *s,
                            const uint8_t *ciphertext, unsigned j) {
    const wt_ntt_format *u_in = &compression_for(k)->u_in;
    wt_ntt_engine_load(job, vector_slot(j), ciphertext + j * wt_ntt_format_bytes(u_in), u_in);
    if (j > 0) {
        add_first_product(job, j - 1);
    }
    wt_ntt_engine_load(job, entry_slot(j), s + j * WT_KPKE_POLY_BYTES, &encoded);
    wt_ntt_engine_forward(job, vector_slot(j));
}

void wt_kpke_decrypt_sum(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext) {
    const compression *formats = compression_for(k);
    const uint8_t *v = ciphertext + k * wt_ntt_format_bytes(&formats->u_in);
    wt_ntt_engine_load(job, row_slot(k, 0), v, &formats->v_in);
    add_first_product(job, k - 1);
}

void wt_kpke_decrypt_finish(wt_ntt_job *job, unsigned k, uint8_t message[32]) {
    unsigned v = row_slot(k, 0);
    wt_ntt_engine_inverse(job, SUM);
    wt_ntt_scale_add(job, v, SUM, Q - UNSCALE, v);
    wt_ntt_engine_store(job, message, v, &message_out);
}
