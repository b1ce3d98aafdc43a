/* The Keccak engine: whole hashes, and runs of blocks on a saved state. Buffers may have any
 * alignment, and no length may exceed WT_KECCAK_MAX_BYTES. Nothing stays behind in the engine. */
#ifndef WT_KECCAK_ENGINE_H
#define WT_KECCAK_ENGINE_H

#include "wattle/sha3.h"

#define WT_KECCAK_MAX_BYTES 65535u

/* In the order of the core's COMMAND.FUNCTION. */
typedef enum {
    WT_KECCAK_SHAKE128,
    WT_KECCAK_SHAKE256,
    WT_KECCAK_SHA3_256,
    WT_KECCAK_SHA3_512,
} wt_keccak_function;

/* The padding is the function's suffix byte, zeros, and this bit in the last byte of the block. */
#define WT_KECCAK_FINAL_BIT 0x80u

static inline uint8_t wt_keccak_suffix(wt_keccak_function function) {
    return function <= WT_KECCAK_SHAKE256 ? 0x1F : 0x06;
}

static inline size_t wt_keccak_rate(wt_keccak_function function) {
    if (function == WT_KECCAK_SHAKE128) {
        return WT_SHAKE128_RATE;
    }
    return function == WT_KECCAK_SHA3_512 ? WT_SHA3_512_RATE : WT_SHAKE256_RATE;
}

/* Reads all of `in` before it writes `out`. */
wt_status wt_keccak_engine_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len,
                                wt_keccak_function function);

/* A state starts as all zero bytes. len is a multiple of the rate, and the caller pads. */
wt_status wt_keccak_engine_absorb(wt_keccak_state *state, const uint8_t *in, size_t len,
                                  wt_keccak_function function);
wt_status wt_keccak_engine_squeeze(wt_keccak_state *state, uint8_t *out, size_t len,
                                   wt_keccak_function function);

#endif
