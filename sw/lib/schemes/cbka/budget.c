/* The entropy budget: when the pool covers a key, and when to refuse. */
#include "schemes/cbka/stages.h"

#define KEY_BITS (8 * WT_CBKA_KEY_BYTES)
#define MARGIN_BITS 64 /* by the leftover hash lemma, a distance of 2^-32 from uniform */

void wt_cbka_open_budget(wt_cbka *session) {
    wt_cbka_progress *progress = &session->progress;
    progress->credit_limit = 1000;
    progress->required_bits = KEY_BITS;
    if (session->options.estimator == WT_CBKA_MIN_ENTROPY) {
        const wt_cbka_exchange *tags = &wt_cbka_tags_exchange;
        progress->leaked_bits = 8u * (tags->request_bytes + tags->reply_bytes);
        progress->required_bits += progress->leaked_bits + MARGIN_BITS;
    }
}

void wt_cbka_limit_credit(wt_cbka *session, uint32_t millibits) {
    session->progress.credit_limit = millibits < 1000 ? millibits : 1000;
}

static uint32_t window_at(const uint32_t *pool, uint32_t at) {
    return pool[at / 32] >> at % 32 | pool[at / 32 + 1] << 1 << (31 - at % 32);
}

/* Whether the 32 bits at some multiple of 16 come again later, as any repeat of 47 bits makes them.
 * A long loop passes every estimator. Four windows are sought at once, for speed. */
static uint32_t has_repeat(const uint32_t *pool, uint32_t bits) {
    uint32_t last = bits - 32;
    uint32_t found = 0;
    for (uint32_t first = 0; first < last; first += 64) {
        uint32_t sought[4];
        for (uint32_t k = 0; k < 4; k++) {
            sought[k] = window_at(pool, first + 16 * k);
        }
        uint32_t at = first + 1;
        for (; at <= first + 48 && at <= last; at++) {
            for (uint32_t k = 0; first + 16 * k < at; k++) {
                found |= wt_ct_barrier(window_at(pool, at) == sought[k]);
            }
        }
        for (; at <= last; at++) {
            uint32_t window = window_at(pool, at);
            found |= wt_ct_barrier(window == sought[0]) | wt_ct_barrier(window == sought[1]) |
                     wt_ct_barrier(window == sought[2]) | wt_ct_barrier(window == sought[3]);
        }
    }
    return found;
}

static wt_status refuse(wt_cbka *session, wt_cbka_refusal reason) {
    session->progress.refusal = reason;
    if (reason == WT_CBKA_REPEATS) {
        session->progress.entropy_bits = 0;
    }
    return WT_ERR_INSUFFICIENT_ENTROPY;
}

wt_status wt_cbka_estimate(wt_cbka *session) {
    wt_cbka_progress *progress = &session->progress;
    const wt_cbka_state *state = &session->state;
    bool careful = session->options.estimator == WT_CBKA_MIN_ENTROPY;
    bool is_full = progress->blocks == WT_CBKA_MAX_BLOCKS;

    /* An eavesdropper has no say in when to stop. */
    if (session->role == WT_CBKA_EVE) {
        if (is_full) {
            wt_status status = wt_cbka_amplify(session);
            wt_cbka_plan(session, WT_CBKA_DONE, EXCHANGE_NONE);
            return status;
        }
        wt_cbka_plan_block_or_round(session);
        return WT_OK;
    }

    /* What the parties do next shows each of these decisions to anyone. */
    progress->entropy_bits = careful ? wt_cbka_min_entropy(session) : wt_cbka_lzw_size(session);
    if (careful && state->source.replayed) {
        return refuse(session, WT_CBKA_REPEATS);
    }
    if (progress->entropy_bits >= progress->required_bits) {
        if (careful && has_repeat(state->pool, BLOCK_BITS * progress->blocks)) {
            return refuse(session, WT_CBKA_REPEATS);
        }
        wt_cbka_plan(session, WT_CBKA_AMPLIFY, EXCHANGE_NONE);
    } else if (is_full) {
        return refuse(session, WT_CBKA_POOL_FULL);
    } else {
        wt_cbka_plan_block_or_round(session);
    }
    return WT_OK;
}
