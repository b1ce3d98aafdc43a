#include "support/bytes.h"
#include "wattle/crc32.h"

wt_status wt_crc32(uint8_t digest[4], const uint8_t *data, size_t len) {
    uint32_t crc = ~0u;
    for (size_t at = 0; at < len; at++) {
        crc ^= data[at];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (0xEDB88320u & -(crc & 1));
        }
    }
    wt_store32_le(digest, ~crc);
    return WT_OK;
}
