/* Reconciliation by BBBSS (Bennett, Bessette, Brassard, Salvail and Smolin 1992).
 *
 * A pass shuffles the block into subsets and compares their parities; all that differ are bisected
 * side by side, down to one wrong bit each. Once passes find little, random halves of the block are
 * checked until eight in a row agree. Every parity sent is charged as one bit. The subsets follow
 * from the messages alone, so they may steer branches. */
#include "schemes/cbka/stages.h"

#define CHECKS_AT_ONCE 2
#define CLEAN_CHECKS 8
#define PRIOR_ERRORS 3 /* expected in the first block */

enum { MODE_PASS, MODE_CHECK, MODE_BISECT };

/* Marsaglia's xorshift. Its output is public, and need only be unrelated to the errors. */
static uint32_t next_random(wt_cbka_bbbss *b) {
    b->shuffle ^= b->shuffle << 13;
    b->shuffle ^= b->shuffle >> 17;
    b->shuffle ^= b->shuffle << 5;
    return b->shuffle * 0x2545f491u;
}

static uint32_t size_of(const uint32_t set[4]) {
    uint32_t size = 0;
    for (int w = 0; w < 4; w++) {
        size += wt_popcount32(set[w]);
    }
    return size;
}

static void ask_checks(wt_cbka_bbbss *b) {
    b->mode = MODE_CHECK;
    b->count = CHECKS_AT_ONCE;
    for (uint32_t k = 0; k < b->count; k++) {
        for (int w = 0; w < 4; w++) {
            b->asked[k][w] = next_random(b);
        }
        b->asked[k][3] &= 0x7fffffff;
    }
}

/* Deals the positions out at random, to `count` subsets of equal size. */
static void ask_pass(wt_cbka_bbbss *b, uint32_t count) {
    b->pass_errors = 0;
    if (count < 2) {
        ask_checks(b);
        return;
    }
    b->mode = MODE_PASS;
    b->count = count < WT_CBKA_MAX_SUBSETS ? count : WT_CBKA_MAX_SUBSETS;
    memset(b->asked, 0, b->count * sizeof b->asked[0]);
    uint8_t deck[BLOCK_BITS];
    for (uint32_t i = 0; i < BLOCK_BITS; i++) {
        deck[i] = (uint8_t)i;
    }
    uint32_t subset = 0;
    for (uint32_t left = BLOCK_BITS; left > 0; left--) {
        uint32_t drawn = (next_random(b) >> 16) * left >> 16;
        b->asked[subset][deck[drawn] / 32] |= 1u << deck[drawn] % 32;
        deck[drawn] = deck[left - 1];
        subset = subset + 1 == b->count ? 0 : subset + 1;
    }
}

static void ask_halves(wt_cbka_bbbss *b) {
    b->mode = MODE_BISECT;
    for (uint32_t k = 0; k < b->count; k++) {
        uint32_t wanted = size_of(b->subsets[k]) / 2;
        for (int w = 0; w < 4; w++) {
            uint32_t rest = b->subsets[k][w];
            for (; wanted > 0 && rest != 0; wanted--) {
                rest &= rest - 1;
            }
            b->asked[k][w] = b->subsets[k][w] ^ rest;
        }
    }
}

void wt_cbka_bbbss_begin(wt_cbka *session) {
    wt_cbka_bbbss *b = &session->state.bbbss;
    uint32_t earlier_blocks = session->progress.blocks + session->progress.dropped_blocks;
    b->shuffle = (earlier_blocks + 1) * 0x9e3779b1u;
    b->clean_checks = 0;
    b->disclosed = 0;
    /* A subset tells most when it holds some 0.7 errors. */
    ask_pass(b, 3 * (b->total_errors + PRIOR_ERRORS) / (2 * (earlier_blocks + 1)));
}

static uint32_t own_parities(const wt_cbka_state *state) {
    uint32_t parities = 0;
    for (uint32_t k = 0; k < state->bbbss.count; k++) {
        uint32_t folded = 0;
        for (int w = 0; w < 4; w++) {
            folded ^= state->block[w] & state->bbbss.asked[k][w];
        }
        parities |= (wt_popcount32(folded) & 1) << k;
    }
    return parities;
}

static wt_status send_parities(wt_cbka *session, uint8_t *request) {
    wt_store32_le(request, own_parities(&session->state));
    return WT_OK;
}

static wt_status send_mismatches(wt_cbka *session, uint8_t *reply, const uint8_t *request) {
    wt_store32_le(reply, own_parities(&session->state) ^ wt_load32_le(request));
    return WT_OK;
}

/* Keeps the subsets that hold an error. The parity of a single bit is that bit, so everyone who
 * listens can then set it to the leader's value. */
static void narrow(wt_cbka_state *state, uint32_t parities, uint32_t mismatches) {
    wt_cbka_bbbss *b = &state->bbbss;
    uint32_t count = 0, kept_parities = 0;
    for (uint32_t k = 0; k < b->count; k++) {
        bool in_other_half = !(mismatches >> k & 1);
        if (in_other_half && b->mode != MODE_BISECT) {
            continue;
        }
        uint32_t parity = (in_other_half ? parities ^ b->parities : parities) >> k & 1;
        uint32_t *subset = b->subsets[count];
        for (int w = 0; w < 4; w++) {
            subset[w] = in_other_half ? b->subsets[k][w] ^ b->asked[k][w] : b->asked[k][w];
        }
        if (size_of(subset) > 1) {
            kept_parities |= parity << count++;
            continue;
        }
        for (int w = 0; w < 4; w++) {
            state->block[w] = (state->block[w] & ~subset[w]) | (subset[w] & (0u - parity));
        }
        b->pass_errors++;
        b->total_errors++;
    }
    b->count = count;
    b->parities = kept_parities;
}

static wt_status follow_mismatches(wt_cbka *session, const uint8_t *request, const uint8_t *reply) {
    wt_cbka_bbbss *b = &session->state.bbbss;
    uint32_t parities = wt_load32_le(request);
    uint32_t mismatches = wt_load32_le(reply);
    if ((parities | mismatches) >> b->count != 0) {
        return WT_ERR_AUTH;
    }
    b->disclosed += b->count;
    if (b->mode == MODE_CHECK) {
        b->clean_checks = mismatches == 0 ? b->clean_checks + b->count : 0;
        mismatches &= 0u - mismatches; /* checks overlap, so follow only one */
    }
    narrow(&session->state, parities, mismatches);

    if (b->disclosed >= BLOCK_BITS) {
        wt_cbka_drop_block(session);
    } else if (b->clean_checks >= CLEAN_CHECKS) {
        wt_cbka_keep_block(session, b->disclosed);
    } else {
        if (b->count > 0) {
            ask_halves(b);
        } else {
            /* A pass misses about as many errors, in pairs, as it finds. */
            ask_pass(b, 3 * b->pass_errors / 2);
        }
        wt_cbka_plan(session, WT_CBKA_RECONCILE, EXCHANGE_PARITIES);
    }
    return WT_OK;
}

const wt_cbka_exchange wt_cbka_parities_exchange = {4, 4, send_parities, send_mismatches,
                                                    follow_mismatches};
