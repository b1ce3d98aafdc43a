#include "engines/keccak/engine.h"
#include "engines/keccak/portable/permute.h"
#include "support/bytes.h"
#include "support/scrub.h"
#include "wattle/memory.h"

#define PERMUTE_STACK 192

/* The permutation also spills lanes into its own frame. */
WT_INLINE void wipe_traces(void *scratch, size_t len) {
    wt_wipe(scratch, len);
    wt_scrub_stack(PERMUTE_STACK);
}

static void absorb_blocks(uint32_t *words, uint32_t *scratch, const uint8_t *in, size_t len,
                          size_t rate) {
    for (size_t at = 0; at < len; at += rate) {
        wt_xor((uint8_t *)words, (uint8_t *)words, in + at, rate);
        wt_keccak_permute(words, scratch);
    }
}

/* The permutation that follows a block waits until more output is wanted. */
static void squeeze_bytes(wt_keccak_state *state, uint32_t *scratch, uint8_t *out, size_t len,
                          size_t rate) {
    for (size_t at = 0; at < len; at += rate) {
        if (state->block_is_spent) {
            wt_keccak_permute(state->words, scratch);
        }
        memcpy(out + at, state->words, len - at < rate ? len - at : rate);
        state->block_is_spent = true;
    }
}

wt_status wt_keccak_engine_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len,
                                wt_keccak_function function) {
    struct {
        wt_keccak_state state;
        uint32_t scratch[WT_KECCAK_WORDS];
    } work;
    uint8_t *bytes = (uint8_t *)work.state.words;
    size_t rate = wt_keccak_rate(function);
    size_t rest = in_len % rate;
    memset(work.state.words, 0, sizeof work.state.words);
    absorb_blocks(work.state.words, work.scratch, in, in_len - rest, rate);
    if (rest != 0) {
        wt_xor(bytes, bytes, in + in_len - rest, rest);
    }
    bytes[rest] ^= wt_keccak_suffix(function);
    bytes[rate - 1] ^= WT_KECCAK_FINAL_BIT;
    work.state.block_is_spent = true;
    squeeze_bytes(&work.state, work.scratch, out, out_len, rate);
    wipe_traces(&work, sizeof work);
    return WT_OK;
}

wt_status wt_keccak_engine_absorb(wt_keccak_state *state, const uint8_t *in, size_t len,
                                  wt_keccak_function function) {
    uint32_t scratch[WT_KECCAK_WORDS];
    absorb_blocks(state->words, scratch, in, len, wt_keccak_rate(function));
    wipe_traces(scratch, sizeof scratch);
    return WT_OK;
}

wt_status wt_keccak_engine_squeeze(wt_keccak_state *state, uint8_t *out, size_t len,
                                   wt_keccak_function function) {
    uint32_t scratch[WT_KECCAK_WORDS];
    squeeze_bytes(state, scratch, out, len, wt_keccak_rate(function));
    wipe_traces(scratch, sizeof scratch);
    return WT_OK;
}
