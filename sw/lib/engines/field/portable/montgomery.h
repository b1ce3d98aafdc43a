/* Montgomery arithmetic modulo any odd m, with R = 2^(32 * words). Values are little-endian word
 * arrays, outputs may alias inputs, and time depends on lengths only, unless stated. */
#ifndef WATTLE_ENGINES_FIELD_PORTABLE_MONTGOMERY_H
#define WATTLE_ENGINES_FIELD_PORTABLE_MONTGOMERY_H

#include "engines/field/words.h"

typedef struct {
    const uint32_t *m;
    const uint32_t *r_squared; /* R^2 mod m */
    size_t words;
    uint32_t negated_inverse; /* -1 / m mod 2^32 */
} wt_montgomery;

/* Fills `r_squared` and keeps both pointers. Needs 2^floor_bits < m < R. */
void wt_montgomery_init(wt_montgomery *ring, uint32_t *r_squared, const uint32_t *m, size_t words,
                        size_t floor_bits);

/* a * b / R mod m, fully reduced. One factor must be below m; the other may be any value. */
void wt_montgomery_mul(uint32_t *out, const uint32_t *a, const uint32_t *b,
                       const wt_montgomery *ring);

/* a += b and a -= b, for values below m. */
void wt_montgomery_add(uint32_t *a, const uint32_t *b, const wt_montgomery *ring);
void wt_montgomery_sub(uint32_t *a, const uint32_t *b, const wt_montgomery *ring);

/* R * number mod m, for a number of any length. `scratch` is one more value. */
void wt_montgomery_enter(uint32_t *out, uint32_t *scratch, wt_number number,
                         const wt_montgomery *ring);

/* a /= R. */
void wt_montgomery_leave(uint32_t *a, uint32_t *scratch, const wt_montgomery *ring);

/* base^exponent on values that carry the factor R. The exponent is public and not zero, and `out`
 * is not `base`. */
void wt_montgomery_pow(uint32_t *out, const uint32_t *base, wt_number exponent,
                       const wt_montgomery *ring);

#endif
