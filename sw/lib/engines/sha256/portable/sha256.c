/* SHA-256 in C (FIPS 180-4, 6.2). No branch or address depends on the data. */
#include "engines/sha256/engine.h"
#include "support/bytes.h"
#include "support/scrub.h"
#include "wattle/memory.h"

#define BLOCK_BYTES 64
#define LENGTH_AT 56
#define COMPRESS_STACK 160

static const uint32_t initial_value[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

/* Everything that a call must wipe, in one piece. */
typedef struct {
    uint32_t hash[8];
    uint32_t schedule[64];
} workspace;

/* The eight variables change roles from round to round, so only two are written. */
#define ROUND(a, b, c, d, e, f, g, h, t)                                          \
    do {                                                                          \
        h += (wt_rotr32(e, 6) ^ wt_rotr32(e, 11) ^ wt_rotr32(e, 25)) +            \
             (g ^ (e & (f ^ g))) + constant[t] + word[t];                         \
        d += h;                                                                   \
        h += (wt_rotr32(a, 2) ^ wt_rotr32(a, 13) ^ wt_rotr32(a, 22)) +            \
             (b ^ ((a ^ b) & (b ^ c)));                                           \
    } while (0)

/* Hashes the block in the first 16 words of the schedule. */
static WT_OWN_FRAME void compress(workspace *work) {
#pragma GCC unroll 4
    for (uint32_t *w = work->schedule; w != work->schedule + 48; w++) {
        uint32_t sigma0 = wt_rotr32(w[1], 7) ^ wt_rotr32(w[1], 18) ^ w[1] >> 3;
        uint32_t sigma1 = wt_rotr32(w[14], 17) ^ wt_rotr32(w[14], 19) ^ w[14] >> 10;
        w[16] = w[0] + sigma0 + w[9] + sigma1;
    }
    uint32_t *hash = work->hash;
    uint32_t a = hash[0], b = hash[1], c = hash[2], d = hash[3];
    uint32_t e = hash[4], f = hash[5], g = hash[6], h = hash[7];
    const uint32_t *word = work->schedule;
    for (const uint32_t *constant = round_constants; constant != round_constants + 64;
         constant += 8, word += 8) {
        ROUND(a, b, c, d, e, f, g, h, 0);
        ROUND(h, a, b, c, d, e, f, g, 1);
        ROUND(g, h, a, b, c, d, e, f, 2);
        ROUND(f, g, h, a, b, c, d, e, 3);
        ROUND(e, f, g, h, a, b, c, d, 4);
        ROUND(d, e, f, g, h, a, b, c, 5);
        ROUND(c, d, e, f, g, h, a, b, 6);
        ROUND(b, c, d, e, f, g, h, a, 7);
    }
    hash[0] += a;
    hash[1] += b;
    hash[2] += c;
    hash[3] += d;
    hash[4] += e;
    hash[5] += f;
    hash[6] += g;
    hash[7] += h;
}

static __attribute__((noinline)) void load_words(uint32_t *words, const uint8_t *bytes,
                                                 size_t count) {
    for (uint32_t *end = words + count; words != end; bytes += 4) {
        *words++ = wt_load32_be(bytes);
    }
}

/* Fills the block with len <= 64 bytes, then `next` if there is room, then zeros. */
static void load_short_block(uint32_t block[16], const uint8_t *data, size_t len, uint8_t next) {
    size_t whole = len / 4;
    load_words(block, data, whole);
    if (whole < 16) {
        uint32_t word = (uint32_t)next << 24;
        for (size_t at = len; at > 4 * whole; at--) {
            word = word >> 8 | (uint32_t)data[at - 1] << 24;
        }
        block[whole] = word;
        memset(block + whole + 1, 0, 4 * (15 - whole));
    }
}

static void begin(workspace *work, const uint32_t *from) {
    if (from == NULL) {
        memcpy(work->hash, initial_value, sizeof work->hash);
    } else {
        load_words(work->hash, (const uint8_t *)from, 8);
    }
}

static void begin_keyed(workspace *work, const uint8_t *key, size_t key_len, uint8_t pad) {
    begin(work, NULL);
    load_short_block(work->schedule, key, key_len, 0);
    for (size_t i = 0; i < 16; i++) {
        work->schedule[i] ^= pad * 0x01010101u;
    }
    compress(work);
}

/* Returns where the bytes after the last whole block begin. */
static const uint8_t *hash_blocks(workspace *work, const uint8_t *data, size_t len) {
    for (; len >= BLOCK_BYTES; len -= BLOCK_BYTES, data += BLOCK_BYTES) {
        load_words(work->schedule, data, 16);
        compress(work);
    }
    return data;
}

static void hash_padded(workspace *work, const uint8_t *data, size_t len, uint64_t total) {
    load_short_block(work->schedule, hash_blocks(work, data, len), len % BLOCK_BYTES, 0x80);
    if (len % BLOCK_BYTES >= LENGTH_AT) {
        compress(work);
        memset(work->schedule, 0, LENGTH_AT);
    }
    work->schedule[14] = (uint32_t)(total >> 29);
    work->schedule[15] = (uint32_t)total << 3;
    compress(work);
}

static void store_hash(uint8_t out[32], const workspace *work) {
#pragma GCC unroll 1
    for (size_t i = 0; i < 8; i++) {
        wt_store32_be(out + 4 * i, work->hash[i]);
    }
}

WT_INLINE wt_status end(uint8_t out[32], workspace *work) {
    store_hash(out, work);
    wt_wipe(work, sizeof *work);
    wt_scrub_stack(COMPRESS_STACK);
    return WT_OK;
}

wt_status wt_sha256_engine_blocks(uint32_t to[8], const uint32_t *from, const uint8_t *data,
                                  size_t len) {
    workspace work;
    begin(&work, from);
    hash_blocks(&work, data, len);
    return end((uint8_t *)to, &work);
}

wt_status wt_sha256_engine_finish(uint8_t digest[32], const uint32_t *from, const uint8_t *data,
                                  size_t len, uint64_t total) {
    workspace work;
    begin(&work, from);
    hash_padded(&work, data, len, total);
    return end(digest, &work);
}

wt_status wt_sha256_engine_key(uint32_t to[8], const uint8_t *key, size_t key_len, uint8_t pad) {
    workspace work;
    begin_keyed(&work, key, key_len, pad);
    return end((uint8_t *)to, &work);
}

wt_status wt_sha256_engine_hmac(uint8_t tag[32], const uint8_t *key, size_t key_len,
                                const uint8_t *data, size_t len) {
    workspace work;
    uint8_t inner[32];
    begin_keyed(&work, key, key_len, WT_HMAC_INNER_PAD);
    hash_padded(&work, data, len, (uint64_t)len + BLOCK_BYTES);
    store_hash(inner, &work);
    begin_keyed(&work, key, key_len, WT_HMAC_OUTER_PAD);
    hash_padded(&work, inner, sizeof inner, sizeof inner + BLOCK_BYTES);
    wt_wipe(inner, sizeof inner);
    return end(tag, &work);
}
