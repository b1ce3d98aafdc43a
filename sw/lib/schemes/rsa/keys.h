/* RSA keys after their checks, in the form that the field engine needs. */
#ifndef WATTLE_SCHEMES_RSA_KEYS_H
#define WATTLE_SCHEMES_RSA_KEYS_H

#include "wattle/rsa.h"

/* The least lengths of n, for the raw permutation and for the paddings. */
#define WT_RSA_RAW_MIN_BYTES 1
#define WT_RSA_PADDED_MIN_BYTES 128

typedef struct {
    wt_rsa_private_key parts;
    wt_number n;
    uint8_t product[WT_RSA_MAX_BYTES + 1]; /* what n points into */
} wt_rsa_checked_key;

wt_status wt_rsa_check_public(wt_rsa_public_key *checked, const wt_rsa_public_key *key,
                              size_t min_bytes);
wt_status wt_rsa_check_private(wt_rsa_checked_key *checked, const wt_rsa_private_key *key,
                               size_t min_bytes);

#endif
