/* Min-entropy of the pool: the least of four estimates. Probabilities and logarithms have 16
 * fraction bits. Counts are secret, so nothing branches on them; division takes a fixed time. */
#include "schemes/cbka/stages.h"

#define ONE 65536
#define Z_99 42206 /* 2.576 * 2^14: the 99 % bound of SP 800-90B */

/* -log2(p), rounded down; 16 for a p of zero, which only matters in a minimum it then loses. */
static int32_t surprise(uint32_t p) {
    p = (uint32_t)wt_cbka_max((int32_t)p, 1);
    int32_t result = 0;
    for (int shift = 16; shift > 0; shift /= 2) {
        uint32_t small = wt_ct_mask(wt_cbka_greater(2 * ONE >> shift, (int32_t)p));
        p = wt_ct_select(small, p << shift, p);
        result += shift * ONE & (int32_t)small;
    }
    /* Now 1 <= p < 2, and each squaring moves one more bit of its logarithm into view. */
    for (int32_t bit = ONE / 2; bit > 0; bit /= 2) {
        p = (uint32_t)(((uint64_t)p * p + ONE - 1) >> 16);
        uint32_t carried = p >> 17;
        result -= bit & (int32_t)wt_ct_mask(carried);
        p = (p + carried) >> carried;
    }
    return wt_cbka_max(result - 1, 0);
}

/* count / total, rounded up; 0 if there is nothing to divide. */
static uint32_t ratio(uint32_t count, uint32_t total) {
    total += wt_ct_is_zero(total);
    return (count * ONE + total - 1) / total;
}

/* What is left to a guesser with that record, at the upper end of its confidence interval. */
static int32_t entropy_of_guessing(uint32_t hits, uint32_t guesses) {
    uint32_t p = (uint32_t)wt_cbka_max((int32_t)ratio(hits, guesses), ONE / 2);
    uint32_t error = wt_cbka_square_root(p * (ONE - p) / (guesses - 1)) + 1;
    return surprise((uint32_t)wt_cbka_min((int32_t)(p + (Z_99 * error >> 14) + 1), ONE));
}

static void count_transitions(wt_cbka_statistics *s, const wt_cbka_state *state, bool is_first) {
    for (int w = 0; w < 4; w++) {
        uint32_t bits = state->block[w];
        uint32_t previous = bits << 1 | s->previous_bit;
        uint32_t counted = (w == 3 ? 0x7fffffffu : ~0u) & ~(uint32_t)(is_first && w == 0);
        for (uint32_t kind = 0; kind < 8; kind++) {
            uint32_t adjacent = kind >> 2, before = kind >> 1 & 1, bit = kind & 1;
            s->counts[adjacent][before][bit] +=
                wt_popcount32(counted & (state->block_adjacent[w] ^ (adjacent - 1)) &
                              (previous ^ (before - 1)) & (bits ^ (bit - 1)));
        }
        s->previous_bit = bits >> (w == 3 ? 30 : 31) & 1;
    }
}

/* After the lag predictor of SP 800-90B 6.3.8, a word at a time: guess that each bit equals, or
 * differs from, the one at the lag whose record so far is best. */
static void predict_by_lag(wt_cbka_statistics *s, uint32_t earlier, uint32_t word) {
    int32_t best = -1;
    uint32_t hits = 0;
    for (uint32_t lag = 1; lag <= WT_CBKA_LAGS; lag++) {
        uint32_t misses = wt_popcount32(word ^ (word << 1 << (lag - 1) | earlier >> (32 - lag)));
        int32_t score = s->lag_scores[lag - 1];
        uint32_t inverted = wt_ct_mask(wt_cbka_greater(0, score));
        int32_t merit = (score ^ (int32_t)inverted) - (int32_t)inverted;
        uint32_t better = wt_ct_mask(wt_cbka_greater(merit, best));
        hits = wt_ct_select(better, wt_ct_select(inverted, misses, 32 - misses), hits);
        best = (int32_t)wt_ct_select(better, (uint32_t)merit, (uint32_t)best);
        s->lag_scores[lag - 1] = score + 16 - (int32_t)misses;
    }
    s->lag_hits += hits;
}

/* SP 800-90B 6.3.3: the likeliest string of 128 bits, which is one of six. */
static int32_t markov_entropy(const wt_cbka_statistics *s, uint32_t ones, uint32_t bits) {
    int32_t step[2][2];
    for (int from = 0; from < 2; from++) {
        uint32_t to_zero = s->counts[0][from][0] + s->counts[1][from][0];
        uint32_t to_one = s->counts[0][from][1] + s->counts[1][from][1];
        step[from][0] = surprise(ratio(to_zero, to_zero + to_one));
        step[from][1] = surprise(ratio(to_one, to_zero + to_one));
    }
    int32_t least = 128 * ONE;
    for (int first = 0; first < 2; first++) {
        int other = !first;
        int32_t start = surprise(ratio(first ? ones : bits - ones, bits));
        least = wt_cbka_min(least, start + 127 * step[first][first]);
        least = wt_cbka_min(least, start + 64 * step[first][other] + 63 * step[other][first]);
        least = wt_cbka_min(least, start + step[first][other] + 126 * step[other][other]);
    }
    return least >> 7;
}

static uint32_t millibits(int32_t entropy) { return (uint32_t)entropy * 1000 >> 16; }

uint32_t wt_cbka_min_entropy(wt_cbka *session) {
    wt_cbka_progress *progress = &session->progress;
    const wt_cbka_state *state = &session->state;
    wt_cbka_statistics *s = &session->state.estimator.statistics;
    uint32_t bits = BLOCK_BITS * progress->blocks;
    count_transitions(s, state, progress->blocks == 1);
    for (; s->lag_words + 1 < bits / 32; s->lag_words++) {
        predict_by_lag(s, state->pool[s->lag_words], state->pool[s->lag_words + 1]);
    }

    /* The index guesser knows the previous bit, and whether the published positions adjoin. */
    uint32_t ones = state->pool[0] & 1;
    int32_t index_hits = 0;
    for (int context = 0; context < 4; context++) {
        const uint32_t *counts = s->counts[context / 2][context % 2];
        ones += counts[1];
        index_hits += wt_cbka_max((int32_t)counts[0], (int32_t)counts[1]);
    }
    int32_t commonest = wt_cbka_max((int32_t)ones, (int32_t)(bits - ones));

    progress->common_value_estimate = millibits(entropy_of_guessing((uint32_t)commonest, bits));
    progress->markov_estimate = millibits(markov_entropy(s, ones, bits));
    progress->index_estimate = millibits(entropy_of_guessing((uint32_t)index_hits, bits - 1));
    progress->lag_estimate = millibits(entropy_of_guessing(s->lag_hits, 32 * s->lag_words));

    int32_t least = (int32_t)progress->credit_limit;
    least = wt_cbka_min(least, (int32_t)progress->common_value_estimate);
    least = wt_cbka_min(least, (int32_t)progress->markov_estimate);
    least = wt_cbka_min(least, (int32_t)progress->index_estimate);
    least = wt_cbka_min(least, (int32_t)progress->lag_estimate);
    return bits * (uint32_t)least / 1000;
}
