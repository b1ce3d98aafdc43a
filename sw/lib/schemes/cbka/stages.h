/* What the stages of channel-based key agreement share. */
#ifndef WT_SCHEMES_CBKA_STAGES_H
#define WT_SCHEMES_CBKA_STAGES_H

#include "support/bits.h"
#include "support/ct.h"
#include "wattle/bch.h"
#include "wattle/cbka.h"

#define BLOCK_BITS WT_BCH_WORD_BITS

/* Every stage that talks does so in exchanges: the leader asks, the follower answers, and then
 * both conclude from the two messages. An eavesdropper answers too, but is not heard, and concludes
 * from the real reply. */
typedef struct {
    uint8_t request_bytes, reply_bytes;
    wt_status (*ask)(wt_cbka *session, uint8_t *request);
    wt_status (*answer)(wt_cbka *session, uint8_t *reply, const uint8_t *request);
    wt_status (*conclude)(wt_cbka *session, const uint8_t *request, const uint8_t *reply);
} wt_cbka_exchange;

/* The numbers travel in messages. */
enum { EXCHANGE_NONE, EXCHANGE_PAIRS, EXCHANGE_LEVELS, EXCHANGE_SKETCH, EXCHANGE_PARITIES,
       EXCHANGE_TAGS };

extern const wt_cbka_exchange wt_cbka_pairs_exchange, wt_cbka_levels_exchange,
    wt_cbka_sketch_exchange, wt_cbka_parities_exchange, wt_cbka_tags_exchange;

/* schedule.c: each of these decides what the next step is. */
void wt_cbka_plan(wt_cbka *session, wt_cbka_stage stage, uint8_t exchange);
void wt_cbka_plan_block_or_round(wt_cbka *session);
void wt_cbka_keep_block(wt_cbka *session, uint32_t disclosed_bits);
void wt_cbka_drop_block(wt_cbka *session);

enum { TURN_OPEN, TURN_AWAIT_REQUEST, TURN_AWAIT_REPLY };

/* source.c */
void wt_cbka_take_samples(wt_cbka_source *source, const int8_t *samples, size_t count);
void wt_cbka_queue_kept(wt_cbka *session, const uint32_t *kept, uint32_t positions,
                        uint32_t bits_each);
void wt_cbka_next_block(wt_cbka_state *state);

/* quantize.c, levels.c, bbbss.c, budget.c and confirm.c */
void wt_cbka_quantize(wt_cbka *session);
void wt_cbka_quantize_levels(wt_cbka_source *source, uint8_t quantizer);
void wt_cbka_bbbss_begin(wt_cbka *session);
void wt_cbka_open_budget(wt_cbka *session);
wt_status wt_cbka_estimate(wt_cbka *session);
wt_status wt_cbka_amplify(wt_cbka *session);

/* estimators.c and lzw.c take in the newest block, and return the entropy of the whole pool. */
uint32_t wt_cbka_min_entropy(wt_cbka *session);
uint32_t wt_cbka_lzw_size(wt_cbka *session);

/* 1 if a > b, for values under 2^30 in size. */
WT_INLINE uint32_t wt_cbka_greater(int32_t a, int32_t b) {
    return wt_ct_barrier((uint32_t)(b - a)) >> 31;
}

WT_INLINE int32_t wt_cbka_max(int32_t a, int32_t b) {
    return (int32_t)wt_ct_select(wt_ct_mask(wt_cbka_greater(a, b)), (uint32_t)a, (uint32_t)b);
}

WT_INLINE int32_t wt_cbka_min(int32_t a, int32_t b) { return a + b - wt_cbka_max(a, b); }

/* The square root of x < 2^30, rounded down. */
static inline uint32_t wt_cbka_square_root(uint32_t x) {
    uint32_t root = 0;
    for (uint32_t bit = 1u << 14; bit != 0; bit >>= 1) {
        uint32_t trial = root | bit;
        root |= bit & ~wt_ct_mask(wt_cbka_greater((int32_t)(trial * trial), (int32_t)x));
    }
    return root;
}

#endif
