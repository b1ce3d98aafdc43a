/* The steps are ordered so that the mover, which is the busier unit, seldom waits. */
#include "schemes/ml_kem/pke.h"

#define Q 3329
#define ONE WT_NTT_TIMES_R(Q, 1)
#define UNSCALE WT_NTT_UNSCALE(Q, 128)

/* Sums are in even work slots. The vector is in odd ones, and after it what is added in the end. */
WT_INLINE unsigned sum_slot(unsigned i) { return 2 * i; }
WT_INLINE unsigned vector_slot(unsigned j) { return 2 * j + 1; }

/* Input slots for secrets, by turns; then those of t. A public key needs no wipe. */
WT_INLINE unsigned turn_slot(unsigned turn) { return turn % WT_NTT_TURNS(4); }
WT_INLINE unsigned key_slot(unsigned j) { return WT_NTT_TURNS(4) + j; }
WT_INLINE unsigned entry_slot(unsigned i, unsigned j) {
    return WT_NTT_OVERLAPS ? 16 + 4 * i + j : 0;
}

/* With 30 fraction bits the scale's error stays below 1 / (2 * Q), so rounding is exact. */
#define COMPRESS(d) {.layout = (d) | WT_NTT_POINT_30, .scale = ((1ull << (30 + (d))) + Q / 2) / Q}
#define DECOMPRESS(d) {.layout = (d) | WT_NTT_POINT_16, .scale = Q << (16 - (d))}
#define BINOMIAL(eta) {.layout = 2 * (eta) | WT_NTT_BINOMIAL | WT_NTT_WRAP, .offset = -(eta)}

static const struct {
    wt_ntt_format eta[2], uniform, encoded, twice, checked, message_in, message_out;
    struct {
        wt_ntt_format u_out, v_out, u_in, v_in;
    } compressed[2];
} formats = {
    .eta = {BINOMIAL(2), BINOMIAL(3)},
    .uniform = {.layout = 12 | WT_NTT_DROP, .bound = Q},
    .encoded = {.layout = 12},
    .twice = {.layout = 12 | WT_NTT_ALSO_12},
    .checked = {.layout = 12 | WT_NTT_FLAG, .bound = Q},
    .message_in = DECOMPRESS(1),
    .message_out = COMPRESS(1),
    .compressed = {{COMPRESS(10), COMPRESS(4), DECOMPRESS(10), DECOMPRESS(4)},
                   {COMPRESS(11), COMPRESS(5), DECOMPRESS(11), DECOMPRESS(5)}},
};

WT_INLINE size_t u_bytes(unsigned k) { return k == 4 ? 352 : 320; }

WT_INLINE void add_product(wt_ntt_job *job, unsigned i, unsigned j, unsigned input) {
    wt_ntt_product(job, sum_slot(i), vector_slot(j), input,
                   j == 0 ? WT_NTT_ALONE : WT_NTT_PLUS(sum_slot(i)));
}

/* Samples `count` noises into the odd slots. The first k are the vector, and key generation needs
 * the transforms of the others too. */
WT_INLINE void sample_noises(wt_ntt_job *job, unsigned k, unsigned count, unsigned turns) {
    wt_ntt_set_format(job, &formats.eta[k == 2]);
#pragma GCC unroll 1
    for (unsigned n = 0; n < count; n++) {
        wt_ntt_expand(job, n % turns, WT_NTT_BY_SHAKE256(1), n);
        wt_ntt_fetch(job, vector_slot(n), n % turns, WT_NTT_ALONE);
        wt_ntt_transform(job, vector_slot(n));
        if (n < k) {
            wt_ntt_twist(job, vector_slot(n));
        }
    }
}

/* Algorithm 13. */
void wt_kpke_keygen(wt_ntt_job *job, unsigned k, uint8_t *s, uint8_t *t, uint8_t *t_copy) {
    wt_ntt_set_factor(job, ONE);
    sample_noises(job, k, 2 * k, WT_KPKE_KEYGEN_INPUT_SLOTS);
    wt_ntt_set_format(job, &formats.uniform);
#pragma GCC unroll 1
    for (unsigned i = 0, turn = 2 * k; i < k; i++) {
#pragma GCC unroll 1
        for (unsigned j = 0; j < k; j++, turn++) {
            unsigned input = turn % WT_KPKE_KEYGEN_INPUT_SLOTS;
            wt_ntt_expand(job, input, WT_NTT_BY_SHAKE128(2), j | i << 8);
            add_product(job, i, j, input);
        }
    }
    wt_ntt_set_factor(job, WT_NTT_TIMES_R(Q, ONE));
    wt_ntt_set_format(job, &formats.encoded);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
        wt_ntt_scale(job, sum_slot(i), sum_slot(i), WT_NTT_PLUS(vector_slot(k + i)));
        wt_ntt_store(job, s + i * WT_KPKE_POLY_BYTES, vector_slot(i), WT_NTT_STORE);
    }
    wt_ntt_hash_start(job, WT_NTT_SHA3_256, 0, 0);
    wt_ntt_set_second_address(job, t_copy);
    wt_ntt_set_format(job, &formats.twice);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
        wt_ntt_store(job, t + i * WT_KPKE_POLY_BYTES, sum_slot(i), WT_NTT_STORE_AND_ABSORB);
    }
    wt_ntt_absorb(job, t + k * WT_KPKE_POLY_BYTES, WT_KPKE_SEED_BYTES, WT_NTT_LAST);
}

void wt_kpke_read_key(wt_ntt_job *job, unsigned k, uint8_t hash[32], const uint8_t *public_key) {
    wt_ntt_hash_start(job, WT_NTT_SHA3_256, 0, 0);
    wt_ntt_set_format(job, &formats.checked);
#pragma GCC unroll 1
    for (unsigned j = 0; j < k; j++, public_key += WT_KPKE_POLY_BYTES) {
        wt_ntt_load(job, key_slot(j), public_key, WT_NTT_LOAD_AND_ABSORB | WT_NTT_LOAD_PUBLIC);
    }
    wt_ntt_absorb(job, public_key, WT_KPKE_SEED_BYTES, WT_NTT_LAST);
    wt_ntt_load_seed(job, WT_NTT_SHAKE128, public_key, WT_KPKE_SEED_BYTES);
    wt_ntt_squeeze(job, hash, 32);
}

/* Adds the noise with this number to sum i. */
WT_INLINE void add_noise(wt_ntt_job *job, unsigned i, unsigned number, unsigned input) {
    wt_ntt_expand(job, input, WT_NTT_BY_SHAKE256(1), number);
    wt_ntt_fetch(job, sum_slot(i), input, WT_NTT_PLUS(sum_slot(i)));
}

/* Algorithm 14. The vector is scaled as it is fetched, so the sums need no correction. v needs no
 * matrix, so it is computed while that is sampled; the last row of u, while the others leave. */
void wt_kpke_encrypt(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext, uint32_t how,
                     const uint8_t message[32]) {
    wt_ntt_set_factor(job, UNSCALE);
    sample_noises(job, k, k, WT_NTT_TURNS(4));
#pragma GCC unroll 1
    for (unsigned j = 0; j < k; j++) {
        add_product(job, k, j, key_slot(j));
    }
    wt_ntt_transform_back(job, sum_slot(k));
    wt_ntt_set_factor(job, ONE);
    wt_ntt_set_format(job, &formats.eta[0]);
    add_noise(job, k, 2 * k, turn_slot(k));
    wt_ntt_set_format(job, &formats.message_in);
    wt_ntt_load(job, turn_slot(k + 1), message, WT_NTT_LOAD);
    wt_ntt_fetch(job, sum_slot(k), turn_slot(k + 1), WT_NTT_PLUS(sum_slot(k)));

    wt_ntt_set_format(job, &formats.uniform);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
        if (i != 0) {
            wt_ntt_transform_back(job, sum_slot(i - 1));
        }
#pragma GCC unroll 1
        for (unsigned j = 0; j < k; j++) {
            wt_ntt_expand(job, entry_slot(i, j), WT_NTT_BY_SHAKE128(2) | WT_NTT_PUBLIC, i | j << 8);
            add_product(job, i, j, entry_slot(i, j));
        }
    }
    wt_ntt_set_format(job, &formats.eta[0]);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++) {
        if (i == k - 1) {
            wt_ntt_transform_back(job, sum_slot(i));
        }
        add_noise(job, i, k + i, turn_slot(k + 2 + i));
    }

    wt_ntt_set_format(job, &formats.compressed[k == 4].v_out);
    wt_ntt_store(job, ciphertext + k * u_bytes(k), sum_slot(k), how);
    wt_ntt_set_format(job, &formats.compressed[k == 4].u_out);
#pragma GCC unroll 1
    for (unsigned i = 0; i < k; i++, ciphertext += u_bytes(k)) {
        wt_ntt_store(job, ciphertext, sum_slot(i), how);
    }
}

/* Algorithm 15. */
void wt_kpke_read_ciphertext(wt_ntt_job *job, unsigned k, const uint8_t *ciphertext) {
    wt_ntt_set_factor(job, ONE);
    wt_ntt_set_format(job, &formats.compressed[k == 4].u_in);
#pragma GCC unroll 1
    for (unsigned j = 0; j < k; j++, ciphertext += u_bytes(k)) {
        wt_ntt_load(job, turn_slot(j), ciphertext, WT_NTT_LOAD_AND_ABSORB);
        wt_ntt_fetch(job, vector_slot(j), turn_slot(j), WT_NTT_ALONE);
        wt_ntt_transform(job, vector_slot(j));
        wt_ntt_twist(job, vector_slot(j));
    }
    wt_ntt_set_format(job, &formats.compressed[k == 4].v_in);
    wt_ntt_load(job, turn_slot(k), ciphertext, WT_NTT_LOAD_AND_ABSORB | WT_NTT_LAST);
    wt_ntt_fetch(job, vector_slot(k), turn_slot(k), WT_NTT_ALONE);
}

void wt_kpke_apply_secret(wt_ntt_job *job, unsigned k, const uint8_t *s) {
    wt_ntt_set_format(job, &formats.encoded);
#pragma GCC unroll 1
    for (unsigned j = 0; j < k; j++, s += WT_KPKE_POLY_BYTES) {
        wt_ntt_load(job, turn_slot(k + 1 + j), s, WT_NTT_LOAD);
        add_product(job, 0, j, turn_slot(k + 1 + j));
    }
    wt_ntt_transform_back(job, sum_slot(0));
    wt_ntt_set_factor(job, Q - UNSCALE);
    wt_ntt_scale(job, vector_slot(k), sum_slot(0), WT_NTT_PLUS(vector_slot(k)));
}

void wt_kpke_write_message(wt_ntt_job *job, unsigned k, uint8_t message[32]) {
    wt_ntt_set_format(job, &formats.message_out);
    wt_ntt_store(job, message, vector_slot(k), WT_NTT_STORE);
}
