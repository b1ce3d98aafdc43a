/* Samples in, blocks of bits out. */
#include "schemes/cbka/stages.h"

/* A rolling hash of the last 256 samples, which notices a recording that is played in a loop. */
#define HASH_BASE 0x9e3779b1u
#define LIVELY_BITS 8 /* a round that gives fewer may well recur on a quiet channel */

void wt_cbka_take_samples(wt_cbka_source *source, const int8_t *samples, size_t count) {
    if (count == 0) {
        return;
    }
    uint32_t oldest_weight = HASH_BASE;
    for (uint32_t power = 1; power < WT_CBKA_ROUND_SAMPLES; power *= 2) {
        oldest_weight *= oldest_weight;
    }
    int8_t *slots = source->samples + source->sample_count;
    uint32_t fingerprint = source->fingerprint;
    uint32_t anchor = source->anchor;
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        fingerprint = fingerprint * HASH_BASE + (uint32_t)samples[i] -
                      (uint32_t)slots[i] * oldest_weight;
        slots[i] = samples[i];
        seen |= wt_ct_is_zero(fingerprint ^ anchor);
    }
    source->replayed |= seen & source->anchored;
    source->fingerprint = fingerprint;
    source->sample_count += (uint32_t)count;
}

static void append(uint32_t *queue, uint32_t at, uint32_t bits) {
    queue[at / 32] |= bits << at % 32;
    queue[at / 32 + 1] |= bits >> 1 >> (31 - at % 32);
}

/* The second plane is zero unless `bits_each` is 2. Sixteen positions fill at most a word. */
void wt_cbka_queue_kept(wt_cbka *session, const uint32_t *kept, uint32_t positions,
                        uint32_t bits_each) {
    wt_cbka_source *source = &session->state.source;
    uint32_t first_bit = source->queue_bits;
    uint32_t last_kept = source->last_kept;
    for (uint32_t at = 0; at < positions; at += 16) {
        uint32_t keep = kept[at / 32] >> at % 32;
        uint32_t low = source->planes[0][at / 32] >> at % 32;
        uint32_t high = source->planes[1][at / 32] >> at % 32;
        uint32_t bits = 0, adjacent = 0, count = 0;
        for (int i = 0; i < 16; i++, keep >>= 1, low >>= 1, high >>= 1) {
            if (keep & 1) {
                bits |= ((low & 1) | (high & 1) << 1) << count;
                adjacent |= (last_kept | (bits_each & 2)) << count;
                count += bits_each;
            }
            last_kept = keep & 1;
        }
        append(source->queue, source->queue_bits, bits);
        append(source->queue_adjacent, source->queue_bits, adjacent);
        source->queue_bits += count;
    }
    uint32_t new_bits = source->queue_bits - first_bit;
    source->last_kept = last_kept;
    session->progress.quantized_bits += new_bits;
    if (!source->anchored && new_bits >= LIVELY_BITS) {
        source->anchor = source->fingerprint;
        source->anchored = true;
    }
}

static void pop_block(uint32_t block[4], uint32_t queue[WT_CBKA_QUEUE_WORDS]) {
    memcpy(block, queue, 16);
    block[3] &= 0x7fffffff;
    for (int w = 0; w < WT_CBKA_QUEUE_WORDS; w++) {
        uint32_t low = w + 3 < WT_CBKA_QUEUE_WORDS ? queue[w + 3] : 0;
        uint32_t high = w + 4 < WT_CBKA_QUEUE_WORDS ? queue[w + 4] : 0;
        queue[w] = low >> 31 | high << 1;
    }
}

void wt_cbka_next_block(wt_cbka_state *state) {
    pop_block(state->block, state->source.queue);
    pop_block(state->block_adjacent, state->source.queue_adjacent);
    state->source.queue_bits -= BLOCK_BITS;
}
