/* The reconciliation of the 2016 paper: two parties whose polynomials are close get equal bits.
 * Bit i comes from coefficients i, i + 256, i + 512 and i + 768. Constant-time.
 *
 * `v` holds 1024 coefficients below q, and `hints` two bits for each. */
#ifndef WT_SCHEMES_NEWHOPE_RECONCILE_H
#define WT_SCHEMES_NEWHOPE_RECONCILE_H

#include <stdint.h>

#define WT_NEWHOPE_HINT_BYTES 256

/* HelpRec. `dither` is a random bit for each bit of the key. */
void wt_newhope_make_hints(uint8_t *hints, const uint16_t *v, const uint8_t dither[32]);

/* Rec. */
void wt_newhope_reconcile(uint8_t bits[32], const uint16_t *v, const uint8_t *hints);

#endif
