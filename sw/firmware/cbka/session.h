/* The one key agreement that the cbka image keeps from request to request. */
#ifndef WT_FIRMWARE_CBKA_SESSION_H
#define WT_FIRMWARE_CBKA_SESSION_H

#include "wattle/cbka.h"

extern wt_cbka wt_image_session;

/* Copies out the block in hand, so that a study can count disagreements. It is raw key material:
 * a product has no such call. Bit i is bit i % 8 of byte i / 8. */
wt_status wt_image_inspect_block(uint8_t block[16]);

#endif
