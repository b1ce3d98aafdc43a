/* The frame of a stateful secret key: version, scheme, height and Winternitz width in a byte each,
 * the next leaf as a big-endian word, the scheme's own body, and a checksum of all that. */
#ifndef WT_STATEFUL_FRAME_H
#define WT_STATEFUL_FRAME_H

#include "wattle/key_store.h"

#define WT_KEY_BODY_AT 8

typedef enum { WT_KEY_LAMPORT = 1, WT_KEY_SHORTER_MERKLE = 2, WT_KEY_LMS = 3 } wt_key_scheme;

typedef struct {
    wt_key_scheme scheme;
    uint32_t height;
    uint32_t width;
    uint32_t leaf;
} wt_key_header;

/* Writes the header and the checksum around the body. */
void wt_key_seal(uint8_t *secret, size_t len, const wt_key_header *header);

/* Checks that the key is whole, of this scheme and not exhausted, and that there is a store. The
 * caller still checks that the length suits the height. */
wt_status wt_key_open(wt_key_header *header, const uint8_t *secret, size_t len,
                      wt_key_scheme scheme, const wt_key_store *store);

/* Marks the header's leaf as used, erases the body if that was the last, and stores the key. */
wt_status wt_key_spend(uint8_t *secret, size_t len, wt_key_header header,
                       const wt_key_store *store);

#endif
