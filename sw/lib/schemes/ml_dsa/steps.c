#include "schemes/ml_dsa/steps.h"

#include "engines/ntt/soft_hash.h"

#define SIGN_BYTES 8

const wt_ntt_format wt_ml_dsa_uniform = {
    .layout = 24 | WT_NTT_DROP_TOP | WT_NTT_DROP, .scale = WT_NTT_UNIT, .bound = Q, .count = N};

bool wt_ml_dsa_frame(wt_ml_dsa_message *message, const uint8_t *data, size_t data_len,
                     const uint8_t *context, size_t context_len) {
    if (context_len > WT_ML_DSA_MAX_CONTEXT_BYTES) {
        return false;
    }
    message->head[0] = 0;
    message->head[1] = (uint8_t)context_len;
    if (context_len != 0) {
        memcpy(message->head + 2, context, context_len);
    }
    message->head_len = 2 + context_len;
    message->data = data;
    message->data_len = data_len;
    return true;
}

/* The engine absorbs whole words, so the head first borrows from the data. */
void wt_ml_dsa_hash_message(wt_ntt_job *job, uint8_t mu[64], const uint8_t tr[64],
                            wt_ml_dsa_message *message) {
    wt_ntt_engine_hash_start(job, WT_NTT_SHAKE256);
    wt_ntt_engine_absorb(job, tr, DIGEST_BYTES);
    for (; message->head_len % 4 != 0 && message->data_len != 0; message->data_len--) {
        message->head[message->head_len++] = *message->data++;
    }
    const uint8_t *last = message->head;
    size_t len = message->head_len;
    if (message->data_len != 0) {
        wt_ntt_engine_absorb(job, last, len);
        last = message->data;
        len = message->data_len;
    }
    size_t whole = len - len % 4;
    wt_ntt_engine_absorb(job, last, whole);
    uint32_t tail = 0;
    for (size_t at = len; at > whole; at--) {
        tail = tail << 8 | last[at - 1];
    }
    wt_ntt_engine_hash_end(job, tail, len % 4);
    wt_ntt_engine_squeeze(job, mu, DIGEST_BYTES);
}

void wt_ml_dsa_sample_entry(wt_ntt_job *job, unsigned slot, const uint8_t rho[32], unsigned row,
                            unsigned column) {
    wt_ntt_expand(job, slot, WT_NTT_SHAKE128, rho, column | row << 8, &wt_ml_dsa_uniform);
}

void wt_ml_dsa_start_challenge(wt_ntt_job *job, const wt_ml_dsa_parameters *set,
                               wt_ml_dsa_challenge *challenge, const uint8_t *commitment) {
    wt_ntt_hash_seed(job, WT_NTT_SHAKE256, commitment, set->commitment_bytes, 0, 0);
    wt_ntt_engine_squeeze(job, challenge->stream, sizeof challenge->stream);
}

/* The challenge steers branches and addresses. It is a hash, and public even when its attempt is
 * rejected, as in the designers' code. */
void wt_ml_dsa_finish_challenge(wt_ntt_job *job, const wt_ml_dsa_parameters *set,
                                wt_ml_dsa_challenge *challenge, unsigned slot) {
    static const wt_ntt_format signed_bytes = {
        .layout = 8 | WT_NTT_SIGNED | WT_NTT_WRAP, .scale = WT_NTT_UNIT, .count = N};
    const wt_word *sign_words = (const wt_word *)challenge->stream;
    uint64_t signs = sign_words[0] | (uint64_t)sign_words[1] << 32;
    const uint8_t *next = challenge->stream + SIGN_BYTES;
    const uint8_t *end = challenge->stream + sizeof challenge->stream;
    int8_t *c = challenge->coefficients;

    memset(c, 0, N);
    size_t i = N - set->tau;
    while (i < N && next != end) {
        size_t j = *next++;
        if (j <= i) {
            c[i++] = c[j];
            c[j] = (int8_t)(1 - 2 * (int)(signs & 1));
            signs >>= 1;
        }
    }
    if (i < N) {
        wt_ntt_note_status(job, WT_ERR_SELF_CHECK);
    }
    wt_ntt_engine_load(job, slot, (const uint8_t *)c, &signed_bytes);
}
