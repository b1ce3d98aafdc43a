/* XXTEA (Wheeler and Needham, 1998). Benchmark only. */
#include "wattle/xxtea.h"

#include <stdbool.h>

#include "support/bytes.h"
#include "wattle/memory.h"

#define DELTA UINT32_C(0x9e3779b9)

/* Every pass rewrites the whole message, which may be too long to copy to an aligned buffer. So
 * the passes are compiled twice, for word access and for byte access. */
WT_INLINE uint32_t load(const uint8_t *data, size_t index, bool aligned) {
    return aligned ? ((const wt_word *)data)[index] : wt_load32_le(data + 4 * index);
}

WT_INLINE void store(uint8_t *data, size_t index, uint32_t word, bool aligned) {
    if (aligned) {
        ((wt_word *)data)[index] = word;
    } else {
        wt_store32_le(data + 4 * index, word);
    }
}

WT_INLINE uint32_t mix(uint32_t before, uint32_t after, uint32_t sum, const uint32_t key[4],
                       size_t index) {
    uint32_t shifted = (before >> 5 ^ after << 2) + (after >> 3 ^ before << 4);
    return shifted ^ ((sum ^ after) + (key[(index ^ sum >> 2) & 3] ^ before));
}

static uint32_t count_passes(size_t words) {
    return 6 + 52 / words;
}

WT_INLINE void encrypt(uint8_t *data, size_t words, const uint32_t key[4], bool aligned) {
    const size_t last = words - 1;
    uint32_t before = load(data, last, aligned);
    uint32_t sum = 0;
    for (uint32_t passes = count_passes(words); passes > 0; passes--) {
        sum += DELTA;
        uint32_t current = load(data, 0, aligned);
        for (size_t i = 0; i < last; i++) {
            uint32_t after = load(data, i + 1, aligned);
            before = current + mix(before, after, sum, key, i);
            store(data, i, before, aligned);
            current = after;
        }
        before = current + mix(before, load(data, 0, aligned), sum, key, last);
        store(data, last, before, aligned);
    }
}

WT_INLINE void decrypt(uint8_t *data, size_t words, const uint32_t key[4], bool aligned) {
    const size_t last = words - 1;
    uint32_t after = load(data, 0, aligned);
    for (uint32_t sum = count_passes(words) * DELTA; sum != 0; sum -= DELTA) {
        uint32_t current = load(data, last, aligned);
        for (size_t i = last; i > 0; i--) {
            uint32_t before = load(data, i - 1, aligned);
            after = current - mix(before, after, sum, key, i);
            store(data, i, after, aligned);
            current = before;
        }
        after = current - mix(load(data, last, aligned), after, sum, key, 0);
        store(data, 0, after, aligned);
    }
}

WT_INLINE wt_status run(uint8_t *out, bool encrypts, const uint8_t key[16], const uint8_t *in,
                        size_t len) {
    if (len < 8 || len % 4 != 0) {
        return WT_ERR_LENGTH;
    }
    uint32_t key_words[4];
    memcpy(key_words, key, sizeof key_words);
    if (out != in) {
        memcpy(out, in, len);
    }
    if (encrypts && wt_is_aligned(out)) {
        encrypt(out, len / 4, key_words, true);
    } else if (encrypts) {
        encrypt(out, len / 4, key_words, false);
    } else if (wt_is_aligned(out)) {
        decrypt(out, len / 4, key_words, true);
    } else {
        decrypt(out, len / 4, key_words, false);
    }
    wt_wipe(key_words, sizeof key_words);
    return WT_OK;
}

wt_status wt_xxtea_encrypt(uint8_t *out, const uint8_t key[16], const uint8_t *in, size_t len) {
    return run(out, true, key, in, len);
}

wt_status wt_xxtea_decrypt(uint8_t *out, const uint8_t key[16], const uint8_t *in, size_t len) {
    return run(out, false, key, in, len);
}
