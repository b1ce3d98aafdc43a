/* The seam between the BCH schemes and the decoder. */
#ifndef WT_ENGINES_BCH_ENGINE_H
#define WT_ENGINES_BCH_ENGINE_H

#include <stdint.h>

#include "wattle/status.h"

/* Corrects `received`, a word as in wattle/bch.h, and stores the first 4 * `words` bytes of
 * codeword * 2^`shift`, so that a caller who wants the data bits alone pays for no others.
 * Needs strength 1 to 10, bit 127 clear, words 1 to 4 and shift 0 or 1. `out` may overlap
 * `received`. On any error both outputs are zero. */
wt_status wt_bch_engine_correct(uint8_t *out, uint32_t *errors, const uint8_t received[16],
                                uint32_t strength, uint32_t words, uint32_t shift);

#endif
