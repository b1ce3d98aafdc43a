#ifndef WATTLE_SCHEMES_RSA_MGF1_H
#define WATTLE_SCHEMES_RSA_MGF1_H

#include <stddef.h>
#include <stdint.h>

#include "wattle/status.h"

/* XORs MGF1-SHA-256(seed) (RFC 8017, B.2.1) into `data`, which does not overlap the seed. The
 * seed has at most WT_RSA_MAX_BYTES. */
wt_status wt_mgf1_mask(uint8_t *data, size_t len, const uint8_t *seed, size_t seed_len);

#endif
