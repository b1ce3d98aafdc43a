#include "schemes/rsa/mgf1.h"

#include "support/bytes.h"
#include "wattle/memory.h"
#include "wattle/rsa.h"
#include "wattle/sha2.h"

/* The seed is copied so that each block is one call of the hash, its cheapest form. */
wt_status wt_mgf1_mask(uint8_t *data, size_t len, const uint8_t *seed, size_t seed_len) {
    _Alignas(4) uint8_t input[WT_RSA_MAX_BYTES + 4];
    _Alignas(4) uint8_t mask[WT_SHA256_BYTES];
    memcpy(input, seed, seed_len);
    wt_status status = WT_OK;
    for (size_t done = 0; done < len && status == WT_OK; done += sizeof mask) {
        wt_store32_be(input + seed_len, (uint32_t)(done / sizeof mask));
        status = wt_sha256(mask, input, seed_len + 4);
        wt_xor(data + done, data + done, mask, len - done < sizeof mask ? len - done : sizeof mask);
    }
    wt_wipe(input, seed_len);
    wt_wipe(mask, sizeof mask);
    return status;
}
