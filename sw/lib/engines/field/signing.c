/* ECDSA's arithmetic from the seam's other operations, for engines with no faster way. */
#include "engines/field/signing.h"

#include "engines/field/words.h"

wt_status wt_field_sign_in_steps(wt_ec_point *pair, const wt_curve *curve, const wt_ec_scalar *k,
                                 const wt_ec_scalar *secret, const wt_ec_scalar *digest) {
    const wt_ec_order *order = &curve->order;
    wt_ec_scalar *r = (wt_ec_scalar *)pair->x, *s = (wt_ec_scalar *)pair->y;
    wt_status status = wt_field_engine_ec_mul_base(pair, curve, k);
    if (status == WT_OK) {
        wt_words_reduce_once(r->words, 0, order->n.words, WT_EC_WORDS);
        status = wt_field_engine_scalar_mul_add(s, order, r, secret, digest);
    }
    return status == WT_OK ? wt_field_engine_scalar_divide(s, 1, order, k) : status;
}
