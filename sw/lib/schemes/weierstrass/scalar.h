/* Scalar handling that the group operations and ECDSA share. */
#ifndef WATTLE_SCHEMES_WEIERSTRASS_SCALAR_H
#define WATTLE_SCHEMES_WEIERSTRASS_SCALAR_H

#include <stdbool.h>

#include "wattle/ec.h"

/* Whether 1 <= k < n. Only the answer is revealed. */
bool wt_ec_scalar_in_range(const wt_ec_scalar *k, const wt_ec_order *order);

/* The leftmost order->bits bits of a string, or all of a shorter one (RFC 6979, 2.3.2). */
void wt_ec_scalar_from_bits(wt_ec_scalar *k, const wt_ec_order *order, const uint8_t *bytes,
                            size_t len);

#endif
