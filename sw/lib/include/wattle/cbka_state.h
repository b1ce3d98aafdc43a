/* The private part of a wt_cbka session. It is here only so that callers can allocate one, and
 * may change in any release. Bit strings start at bit 0 of word 0. */
#ifndef WATTLE_CBKA_STATE_H
#define WATTLE_CBKA_STATE_H

#include <stdbool.h>
#include <stdint.h>

#include "wattle/sha2.h"

#define WT_CBKA_ROUND_SAMPLES 256
#define WT_CBKA_MAX_BLOCKS 40

enum {
    WT_CBKA_ROUND_WORDS = WT_CBKA_ROUND_SAMPLES / 32,
    WT_CBKA_QUEUE_WORDS = 4 + 2 * WT_CBKA_ROUND_WORDS, /* under a block, and one round's bits */
    WT_CBKA_POOL_WORDS = 4 * WT_CBKA_MAX_BLOCKS,
    WT_CBKA_MAX_SUBSETS = 24,
    WT_CBKA_LAGS = 32,
    /* A full pool splits into at most 800 distinct LZW phrases. */
    WT_CBKA_LZW_NODES = 802,
};

/* One round of samples, and the bits that wait for a block to fill. */
typedef struct {
    int8_t samples[WT_CBKA_ROUND_SAMPLES];
    uint32_t sample_count;
    uint32_t fingerprint; /* of the last 256 samples */
    uint32_t anchor;      /* the fingerprint of the first lively round */
    bool anchored;
    uint32_t replayed; /* 1 once the anchor has come round again */
    uint32_t planes[2][WT_CBKA_ROUND_WORDS];
    uint32_t offer[WT_CBKA_ROUND_WORDS];
    bool last_kept;
    uint32_t queue[WT_CBKA_QUEUE_WORDS];
    uint32_t queue_adjacent[WT_CBKA_QUEUE_WORDS]; /* set where no position was dropped before */
    uint32_t queue_bits;
} wt_cbka_source;

/* All of this follows from the messages, so it is public. */
typedef struct {
    uint32_t subsets[WT_CBKA_MAX_SUBSETS][4]; /* each is known to hold an odd number of errors */
    uint32_t asked[WT_CBKA_MAX_SUBSETS][4];   /* the sets whose parities the next message holds */
    uint32_t count;
    uint32_t parities; /* the leader's, of each subset */
    uint32_t shuffle;
    uint32_t mode;
    uint32_t pass_errors, total_errors, clean_checks, disclosed;
} wt_cbka_bbbss;

typedef struct {
    uint32_t counts[2][2][2]; /* by adjacency, previous bit and bit */
    uint32_t previous_bit;
    int32_t lag_scores[WT_CBKA_LAGS];
    uint32_t lag_hits, lag_words;
} wt_cbka_statistics;

typedef struct {
    uint16_t children[WT_CBKA_LZW_NODES][2];
    uint32_t nodes, node, code_width, code_bits;
} wt_cbka_lzw;

typedef struct {
    uint8_t exchange, turn;
    uint8_t request[32];
    struct {
        uint8_t seed[32];
        uint8_t counter[4];
    } coins;
    uint8_t key[16];
    struct {
        uint8_t request[8];
        uint8_t reply[4];
    } tags;
    wt_sha256_context transcript;
    wt_cbka_source source;
    uint32_t block[4], block_adjacent[4];
    uint32_t pool[WT_CBKA_POOL_WORDS];
    wt_cbka_bbbss bbbss;
    union {
        wt_cbka_statistics statistics;
        wt_cbka_lzw lzw;
    } estimator;
} wt_cbka_state;

#endif
