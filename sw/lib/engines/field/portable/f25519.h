/* Arithmetic modulo p = 2^255 - 19. An element is any 256-bit value, so no operation has a
 * precondition; only wt_f25519_reduce makes it canonical. Outputs may alias inputs. */
#ifndef WATTLE_ENGINES_FIELD_PORTABLE_F25519_H
#define WATTLE_ENGINES_FIELD_PORTABLE_F25519_H

#include <stdint.h>

typedef uint32_t wt_f25519[8];

void wt_f25519_add(wt_f25519 out, const wt_f25519 a, const wt_f25519 b);
void wt_f25519_sub(wt_f25519 out, const wt_f25519 a, const wt_f25519 b);
void wt_f25519_mul(wt_f25519 out, const wt_f25519 a, const wt_f25519 b);

/* a * factor + b, for factor < 2^24. */
void wt_f25519_mul_small_add(wt_f25519 out, const wt_f25519 a, uint32_t factor, const wt_f25519 b);

/* Exchanges a and b if `bit` is 1. */
void wt_f25519_swap(wt_f25519 a, wt_f25519 b, uint32_t bit);

void wt_f25519_reduce(wt_f25519 a);

/* a^(p - 2), which is 1 / a or zero, and a^((p - 5) / 8), from which square roots follow. */
void wt_f25519_invert(wt_f25519 out, const wt_f25519 a);
void wt_f25519_pow_root(wt_f25519 out, const wt_f25519 a);

#endif
