/* The steps are ordered so that each polynomial is fetched while the one before is multiplied. */
#include "schemes/ml_kem/pke.h"

#define Q 3329
#define N 256
#define SEED_BYTES 32

#define R_SQUARED WT_NTT_TIMES_R(Q, WT_NTT_TIMES_R(Q, 1))
/* Undoes one product's R and the inverse transform's 128. */
#define UNSCALE WT_NTT_TIMES_R(Q, WT_NTT_TIMES_R(Q, WT_NTT_ONE_OVER(Q, 128)))

/* Slots, by remainder modulo 4: sums have 0, matrix entries and noise 2, and the vector and its
 * twists 1 and 3 by turns, so that one element is fetched while another is transformed. */
enum { SUM = 0, OTHER_SUM = 4, MESSAGE = 8, NOISE = 10 };

static unsigned entry_slot(unsigned j) { return j % 2 ? 6 : 2; }
static unsigned vector_slot(unsigned j) { return 4 * j + (j % 2 ? 3 : 1); }
static unsigned twist_slot(unsigned j) { return vector_slot(j) ^ 2; }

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

static void sample_noise(wt_ntt_job *job, unsigned slot, const uint8_t *seed, unsigned nonce,
                         const wt_ntt_format *eta) {
    wt_ntt_hash_seed(job, WT_NTT_SHAKE256, seed, SEED_BYTES, nonce, 1);
    wt_ntt_engine_sample(job, slot, 0, eta);
}

static void sample_entry(wt_ntt_job *job, unsigned slot, const uint8_t *rho, unsigned row,
                         unsigned column) {
    wt_ntt_hash_seed(job, WT_NTT_SHAKE128, rho, SEED_BYTES, column | row << 8, 2);
    wt_ntt_engine_sample(job, slot, 0, &uniform);
}

static void add_product(wt_ntt_job *job, unsigned sum, unsigned j, bool accumulate) {
    wt_ntt_pairwise(job, sum, entry_slot(j), vector_slot(j), twist_slot(j), accumulate);
}

static void twist(wt_ntt_job *job, unsigned j) { wt_ntt_twist(job, twist_slot(j), vector_slot(j)); }

static void store_twice(wt_ntt_job *job, uint8_t *t, uint8_t *t_copy, unsigned i, unsigned slot) {
    wt_ntt_engine_store(job, t + i * WT_KPKE_POLY_BYTES, slot, &encoded);
    wt_ntt_engine_store(job, t_copy + i * WT_KPKE_POLY_BYTES, slot, &encoded);
}

/* Algorithm 13. s is multiplied by R once it is stored, so that A * s adds straight onto e. */
void wt_kpke_keygen(wt_ntt_job *job, unsigned k, uint8_t *s, uint8_t *t, uint8_t *t_copy,
                    const uint8_t seeds[64]) {
    const uint8_t *rho = seeds;
    const uint8_t *sigma = seeds + SEED_BYTES;

    for (unsigned j = 0; j <= k; j++) {
        if (j < k) {
            sample_noise(job, vector_slot(j), sigma, j, eta_1(k));
            wt_ntt_engine_forward(job, vector_slot(j));
        }
        if (j > 0) {
            wt_ntt_engine_store(job, s + (j - 1) * WT_KPKE_POLY_BYTES, vector_slot(j - 1), &encoded);
        }
    }
    for (unsigned i = 0; i < k; i++) {
        unsigned sum = i % 2 ? OTHER_SUM : SUM;
        unsigned last_sum = i % 2 ? SUM : OTHER_SUM;
        sample_noise(job, sum, sigma, k + i, eta_1(k));
        if (i > 0) {
            add_product(job, last_sum, k - 1, true);
            store_twice(job, t, t_copy, i - 1, last_sum);
        }
        for (unsigned j = 0; j < k; j++) {
            if (i == 0) {
                wt_ntt_affine(job, vector_slot(j), vector_slot(j), R_SQUARED, 0);
            }
            sample_entry(job, entry_slot(j), rho, i, j);
            if (i == 0) {
                twist(job, j);
            }
            if (j == 0) {
                wt_ntt_engine_forward(job, sum);
            } else {
                add_product(job, sum, j - 1, true);
            }
        }
    }
    unsigned sum = k % 2 ? SUM : OTHER_SUM;
    add_product(job, sum, k - 1, true);
    store_twice(job, t, t_copy, k - 1, sum);
}

/* Row i of the ciphertext, which is in NOISE. */
static void emit_row(wt_ntt_job *job, unsigned k, uint8_t *ciphertext, const uint8_t *expected,
                     unsigned i) {
    const compression *formats = compression_for(k);
    const wt_ntt_format *format = i < k ? &formats->u_out : &formats->v_out;
    size_t at = i * wt_ntt_format_bytes(&formats->u_out);
    if (ciphertext != NULL) {
        wt_ntt_engine_store(job, ciphertext + at, NOISE, format);
    } else {
        wt_ntt_engine_compare(job, expected + at, NOISE, format);
    }
}

/* Algorithm 14. Rows 0 to k - 1, of the transposed matrix, give u; row k is t and gives v. */
void wt_kpke_encrypt(wt_ntt_job *job, unsigned k, uint8_t *ciphertext, const uint8_t *expected,
                     const uint8_t *public_key, const uint8_t message[32],
                     const uint8_t coins[32]) {
    const uint8_t *rho = public_key + k * WT_KPKE_POLY_BYTES;

    for (unsigned j = 0; j < k; j++) {
        sample_noise(job, vector_slot(j), coins, j, eta_1(k));
        wt_ntt_engine_forward(job, vector_slot(j));
    }
    for (unsigned i = 0; i <= k; i++) {
        for (unsigned j = 0; j < k; j++) {
            if (i < k) {
                sample_entry(job, entry_slot(j), rho, j, i);
            } else {
                wt_ntt_engine_load(job, entry_slot(j), public_key + j * WT_KPKE_POLY_BYTES, &checked);
            }
            if (j > 0) {
                add_product(job, SUM, j - 1, j > 1);
            } else if (i > 0) {
                wt_ntt_scale_add(job, NOISE, SUM, UNSCALE, NOISE);
            }
            if (i == 0) {
                twist(job, j);
            }
        }
        if (i > 0) {
            emit_row(job, k, ciphertext, expected, i - 1);
        } else {
            wt_ntt_engine_load(job, MESSAGE, message, &message_in);
        }
        add_product(job, SUM, k - 1, true);
        sample_noise(job, NOISE, coins, k + i, &eta_2);
        wt_ntt_engine_inverse(job, SUM);
    }
    wt_ntt_scale_add(job, NOISE, MESSAGE, WT_NTT_TIMES_R(Q, 1), NOISE);
    wt_ntt_scale_add(job, NOISE, SUM, UNSCALE, NOISE);
    emit_row(job, k, ciphertext, expected, k);
}

/* Algorithm 15. */
void wt_kpke_decrypt_vector(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext) {
    const wt_ntt_format *u_in = &compression_for(k)->u_in;
    for (unsigned j = 0; j < k; j++) {
        wt_ntt_engine_load(job, vector_slot(j), ciphertext + j * wt_ntt_format_bytes(u_in), u_in);
        wt_ntt_engine_forward(job, vector_slot(j));
    }
}

void wt_kpke_decrypt_product(wt_ntt_job *job, unsigned k, const uint8_t *s) {
    for (unsigned j = 0; j < k; j++) {
        wt_ntt_engine_load(job, entry_slot(j), s + j * WT_KPKE_POLY_BYTES, &encoded);
        if (j > 0) {
            add_product(job, SUM, j - 1, j > 1);
        }
        twist(job, j);
    }
    add_product(job, SUM, k - 1, true);
    wt_ntt_engine_inverse(job, SUM);
}

void wt_kpke_decrypt_finish(wt_ntt_job *job, unsigned k, uint8_t message[32],
                            const uint8_t *ciphertext) {
    const compression *formats = compression_for(k);
    const uint8_t *v = ciphertext + k * wt_ntt_format_bytes(&formats->u_in);
    wt_ntt_engine_load(job, NOISE, v, &formats->v_in);
    wt_ntt_scale_add(job, NOISE, SUM, Q - UNSCALE, NOISE);
    wt_ntt_engine_store(job, message, NOISE, &message_out);
}
