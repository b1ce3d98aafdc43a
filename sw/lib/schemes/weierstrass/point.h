/* Reading a point for an engine operation that checks the curve's equation itself. */
#ifndef WATTLE_SCHEMES_WEIERSTRASS_POINT_H
#define WATTLE_SCHEMES_WEIERSTRASS_POINT_H

#include "wattle/ec.h"

/* wt_ec_point_decode, except that an uncompressed point may be off the curve. */
wt_status wt_ec_point_parse(wt_ec_point *point, const wt_curve *curve, const uint8_t *bytes,
                            size_t len);

#endif
