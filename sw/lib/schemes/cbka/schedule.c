/* The order of the stages: quantize rounds until a block fills, reconcile it, estimate, repeat. */
#include "schemes/cbka/stages.h"

static bool leads(const wt_cbka *session) {
    const wt_cbka_progress *progress = &session->progress;
    bool bobs_turn = progress->stage == WT_CBKA_RECONCILE && session->options.alternate &&
                     (progress->blocks + progress->dropped_blocks) % 2 == 1;
    return session->role == (bobs_turn ? WT_CBKA_BOB : WT_CBKA_ALICE);
}

void wt_cbka_plan(wt_cbka *session, wt_cbka_stage stage, uint8_t exchange) {
    session->progress.stage = stage;
    session->state.exchange = exchange;
    /* Everyone opens a round by taking samples; otherwise only the leader has work to do first. */
    bool waits = exchange != EXCHANGE_NONE && stage != WT_CBKA_QUANTIZE && !leads(session);
    session->state.turn = waits ? TURN_AWAIT_REQUEST : TURN_OPEN;
}

void wt_cbka_plan_block_or_round(wt_cbka *session) {
    static const uint8_t QUANTIZER_EXCHANGES[] = {
        [WT_CBKA_PAIRS] = EXCHANGE_PAIRS,         [WT_CBKA_MATHUR_SINGLE] = EXCHANGE_LEVELS,
        [WT_CBKA_MATHUR_MULTI] = EXCHANGE_LEVELS, [WT_CBKA_JANA] = EXCHANGE_NONE,
        [WT_CBKA_AMBEKAR] = EXCHANGE_NONE,
    };
    if (session->state.source.queue_bits < BLOCK_BITS) {
        wt_cbka_plan(session, WT_CBKA_QUANTIZE, QUANTIZER_EXCHANGES[session->options.quantizer]);
        return;
    }
    wt_cbka_next_block(&session->state);
    if (session->options.reconciler == WT_CBKA_BCH) {
        wt_cbka_plan(session, WT_CBKA_RECONCILE, EXCHANGE_SKETCH);
    } else {
        wt_cbka_bbbss_begin(session);
        wt_cbka_plan(session, WT_CBKA_RECONCILE, EXCHANGE_PARITIES);
    }
}

void wt_cbka_keep_block(wt_cbka *session, uint32_t disclosed_bits) {
    wt_cbka_state *state = &session->state;
    uint32_t start = BLOCK_BITS * session->progress.blocks;
    uint32_t *pool = state->pool + start / 32;
    for (int w = 0; w < 4; w++) {
        pool[w] |= state->block[w] << start % 32;
        pool[w + 1] |= state->block[w] >> 1 >> (31 - start % 32);
    }
    session->progress.blocks++;
    session->progress.leaked_bits += disclosed_bits;
    session->progress.required_bits += disclosed_bits;
    wt_cbka_plan(session, WT_CBKA_ESTIMATE, EXCHANGE_NONE);
}

void wt_cbka_drop_block(wt_cbka *session) {
    session->progress.dropped_blocks++;
    session->state.source.queue_adjacent[0] &= ~1u;
    wt_cbka_plan_block_or_round(session);
}
