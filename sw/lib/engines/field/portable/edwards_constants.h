/* Constants of Edwards25519. */
#ifndef WATTLE_ENGINES_FIELD_PORTABLE_EDWARDS_CONSTANTS_H
#define WATTLE_ENGINES_FIELD_PORTABLE_EDWARDS_CONSTANTS_H

#include "engines/field/portable/f25519.h"

/* A point made ready for addition: y + x, y - x and 2dxy. */
typedef struct {
    wt_f25519 y_plus_x, y_minus_x, t_2d;
} wt_edwards_addend;

extern const wt_f25519 wt_edwards_d;              /* -121665 / 121666 */
extern const wt_f25519 wt_edwards_sqrt_minus_one; /* 2^((p - 1) / 4) */

/* Entry [c][i] is 2^(128 c) (2^96 +- 2^64 +- 2^32 +- 1) B, with a plus before 2^(32 j) where bit j
 * of i is set. */
extern const wt_edwards_addend wt_edwards_combs[2][8];

#endif
