#include "schemes/stateful/frame.h"

#include "support/bytes.h"
#include "wattle/memory.h"

#define VERSION 1
#define LEAF_AT 4
#define CHECKSUM_BYTES 4
#define MAX_HEIGHT 25

/* FNV-1a. It guards against damage, which could wind the leaf back, not against an attacker who
 * can write the key. Each step is one-to-one, so a change to any one byte always shows. */
static uint32_t checksum(const uint8_t *secret, size_t len) {
    uint32_t sum = 0x811C9DC5u;
    for (size_t at = 0; at < len - CHECKSUM_BYTES; at++) {
        sum = (sum ^ secret[at]) * 0x01000193u;
    }
    return sum;
}

void wt_key_seal(uint8_t *secret, size_t len, const wt_key_header *header) {
    secret[0] = VERSION;
    secret[1] = (uint8_t)header->scheme;
    secret[2] = (uint8_t)header->height;
    secret[3] = (uint8_t)header->width;
    wt_store32_be(secret + LEAF_AT, header->leaf);
    wt_store32_be(secret + len - CHECKSUM_BYTES, checksum(secret, len));
}

static bool parse(wt_key_header *header, const uint8_t *secret, size_t len) {
    if (len < WT_KEY_FRAME_BYTES || secret[0] != VERSION ||
        wt_load32_be(secret + len - CHECKSUM_BYTES) != checksum(secret, len)) {
        return false;
    }
    header->scheme = secret[1];
    header->height = secret[2];
    header->width = secret[3];
    header->leaf = wt_load32_be(secret + LEAF_AT);
    return header->height <= MAX_HEIGHT && header->leaf <= 1u << header->height;
}

static uint32_t signatures_left(const wt_key_header *header) {
    return (1u << header->height) - header->leaf;
}

wt_status wt_key_signatures_left(uint32_t *left, const uint8_t *secret, size_t len) {
    wt_key_header header;
    if (!parse(&header, secret, len)) {
        return WT_ERR_KEY;
    }
    *left = signatures_left(&header);
    return WT_OK;
}

wt_status wt_key_open(wt_key_header *header, const uint8_t *secret, size_t len,
                      wt_key_scheme scheme, const wt_key_store *store) {
    if (!parse(header, secret, len) || header->scheme != scheme) {
        return WT_ERR_KEY;
    }
    if (signatures_left(header) == 0) {
        return WT_ERR_KEY_EXHAUSTED;
    }
    return store != NULL && store->store != NULL ? WT_OK : WT_ERR_STORE;
}

wt_status wt_key_spend(uint8_t *secret, size_t len, wt_key_header header,
                       const wt_key_store *store) {
    header.leaf++;
    if (signatures_left(&header) == 0) {
        wt_wipe(secret + WT_KEY_BODY_AT, len - WT_KEY_FRAME_BYTES);
    }
    wt_key_seal(secret, len, &header);
    return store->store(store->context, secret, len) ? WT_OK : WT_ERR_STORE;
}
