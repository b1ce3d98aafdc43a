/* ML-DSA key generation (FIPS 204, algorithms 1 and 6). */
#include "schemes/ml_dsa/steps.h"
#include "support/coins.h"
#include "wattle/memory.h"

#define TURNS WT_NTT_TURNS(8)
#define WORK_SLOTS(k, l) (2 * ((k) + (l)))
#define MAX_SLOTS (WORK_SLOTS(MAX_K, MAX_K - 1) + 1)

/* Rows of t are in even work slots, and s1 and then s2 in odd ones. */
WT_INLINE unsigned t_slot(unsigned i) { return 2 * i; }
WT_INLINE unsigned small_slot(unsigned n) { return 2 * n + 1; }

/* Power2Round (algorithm 35), and the encodings of its two parts. */
static const wt_ntt_format t1_and_t0 = {.layout = 10 | WT_NTT_SPLIT_13, .offset = 4095};

static wt_status generate(const wt_ml_dsa_parameters *set, uint8_t *public_key, uint8_t *secret,
                          const uint8_t *coins) {
    unsigned k = set->k, l = set->l;
    const uint8_t *rho = secret;
    int32_t storage[WT_NTT_STORAGE(MAX_SLOTS, N)];
    wt_ntt_job job;

    wt_status status = wt_ntt_engine_open(&job, WT_NTT_RING_8380417, storage, WORK_SLOTS(k, l),
                                          TURNS);
    if (status != WT_OK) {
        return status;
    }
    wt_ntt_hash_start(&job, WT_NTT_SHAKE256, k | l << 8, 2);
    wt_ntt_absorb(&job, coins, SEED_BYTES, WT_NTT_LAST);
    wt_ntt_squeeze(&job, secret, SEED_BYTES);
    wt_ntt_squeeze_seed(&job, WT_NTT_SHAKE256, DIGEST_BYTES);
    wt_ntt_squeeze(&job, secret + SECRET_K_AT, SEED_BYTES);
    wt_ntt_load_seed(&job, WT_NTT_SHAKE128, rho, SEED_BYTES);
    uint32_t seeded = wt_ntt_mark(&job, false);

    wt_ntt_set_factor(&job, Q - TIMES_R(1));
    wt_ntt_set_addend(&job, set->eta);
    /* s1, s2 and t0 follow each other in the key, and are stored as they are made. */
    wt_ntt_set_second_address(&job, secret + wt_ml_dsa_small_at(set, 0));
    wt_ntt_set_format(&job, &set->small_sample);
    for (unsigned n = 0; n < l + k; n++) {
        wt_ml_dsa_sample_secret(&job, n % TURNS, n);
        wt_ntt_fetch(&job, small_slot(n), n % TURNS, WT_NTT_PLUS_ADDEND);
        if (n < l) {
            wt_ntt_transform(&job, small_slot(n));
        }
    }

    wt_ntt_set_factor(&job, UNSCALE);
    wt_ntt_set_format(&job, &wt_ml_dsa_uniform);
    for (unsigned i = 0, turn = l + k; i < k; i++) {
        for (unsigned j = 0; j < l; j++, turn++) {
            wt_ml_dsa_sample_entry(&job, turn % TURNS, 0, i, j);
            wt_ntt_product(&job, t_slot(i), small_slot(j), turn % TURNS,
                           j == 0 ? WT_NTT_ALONE : WT_NTT_PLUS(t_slot(i)));
        }
        wt_ntt_transform_back(&job, t_slot(i));
        wt_ntt_scale(&job, t_slot(i), t_slot(i), WT_NTT_PLUS(small_slot(l + i)));
    }

    wt_ntt_hash_start(&job, WT_NTT_SHAKE256, 0, 0);
    wt_ntt_absorb(&job, rho, SEED_BYTES, 0);
    wt_ntt_set_format(&job, &t1_and_t0);
    for (unsigned i = 0; i < k; i++) {
        wt_ntt_store(&job, public_key + SEED_BYTES + i * T1_BYTES, t_slot(i),
                     WT_NTT_STORE_AND_ABSORB | (i == k - 1 ? WT_NTT_LAST : 0));
    }
    wt_ntt_squeeze(&job, secret + SECRET_TR_AT, DIGEST_BYTES);

    wt_ntt_engine_await_outputs(&job, seeded);
    memcpy(public_key, rho, SEED_BYTES);
    return wt_ntt_engine_close(&job);
}

wt_status wt_ml_dsa_keygen(wt_ml_dsa_set name, uint8_t public_key[WT_ML_DSA_MIN_PUBLIC_BYTES],
                           uint8_t secret[WT_ML_DSA_MIN_SECRET_BYTES], const uint8_t *coins) {
    const wt_ml_dsa_parameters *set = wt_ml_dsa_find(name);
    if (set == NULL) {
        return WT_ERR_INPUT;
    }
    _Alignas(4) uint8_t drawn[WT_ML_DSA_COINS_BYTES];
    wt_status status = wt_find_coins(&coins, drawn, sizeof drawn);
    if (status == WT_OK) {
        status = generate(set, public_key, secret, coins);
    }
    if (status != WT_OK) {
        wt_wipe(public_key, WT_ML_DSA_PUBLIC_BYTES(name));
        wt_wipe(secret, WT_ML_DSA_SECRET_BYTES(name));
    }
    if (coins == drawn) {
        wt_wipe(drawn, sizeof drawn);
    }
    return status;
}
