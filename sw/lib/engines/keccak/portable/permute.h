#ifndef WT_KECCAK_PERMUTE_H
#define WT_KECCAK_PERMUTE_H

#include <stdint.h>

#define WT_KECCAK_WORDS 50

/* Keccak-f[1600] on the state's bytes as little-endian words. `scratch` is left holding the state
 * before the last round, so the caller wipes it along with the state. */
void wt_keccak_permute(uint32_t state[WT_KECCAK_WORDS], uint32_t scratch[WT_KECCAK_WORDS]);

#endif
