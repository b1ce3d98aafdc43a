/* The entropy estimate of Huth et al.: the pool's size under LZW. Benchmark-only. It bounds entropy
 * from above (512 zeros come to 135 bits), and its dictionary is indexed by the secret bits. */
#include "schemes/cbka/stages.h"

/* The dictionary starts with the phrases 0 and 1 as nodes 0 and 1, and codes grow with it. */
uint32_t wt_cbka_lzw_size(wt_cbka *session) {
    wt_cbka_lzw *lzw = &session->state.estimator.lzw;
    const uint32_t *block = session->state.block;
    bool is_first = session->progress.blocks == 1;
    if (is_first) {
        lzw->node = block[0] & 1;
        lzw->nodes = 2;
        lzw->code_width = 1;
    }
    uint32_t node = lzw->node;
    for (uint32_t at = is_first; at < BLOCK_BITS; at++) {
        uint32_t bit = block[at / 32] >> at % 32 & 1;
        uint16_t *child = &lzw->children[node][bit];
        node = *child;
        if (node == 0) {
            lzw->code_bits += lzw->code_width;
            *child = (uint16_t)lzw->nodes++;
            lzw->code_width += lzw->nodes > 1u << lzw->code_width;
            node = bit;
        }
    }
    lzw->node = node;

    uint32_t bits = BLOCK_BITS * session->progress.blocks;
    uint32_t compressed = lzw->code_bits + lzw->code_width;
    uint32_t allowed = bits * session->progress.credit_limit / 1000;
    return compressed < allowed ? compressed : allowed;
}
