/* These take a small part of a signature's time, so they are written for size. */
#include "schemes/sphincs256/blake.h"

#include "support/bytes.h"
#include "wattle/memory.h"

/* The first 1024 bits of the fraction of pi. BLAKE-256 takes the first 512 as 32-bit words. */
static const uint64_t PI[16] = {
    0x243F6A8885A308D3, 0x13198A2E03707344, 0xA4093822299F31D0, 0x082EFA98EC4E6C89,
    0x452821E638D01377, 0xBE5466CF34E90C6C, 0xC0AC29B7C97C50DD, 0x3F84D5B5B5470917,
    0x9216D5D98979FB1B, 0xD1310BA698DFB5AC, 0x2FFD72DBD01ADFB7, 0xB8E1AFED6A267E96,
    0xBA7C9045F12C7F99, 0x24A19947B3916CF7, 0x0801F2E2858EFC16, 0x636920D871574E69,
};

/* The start of SHA-512. The upper halves are that of SHA-256. */
static const uint64_t IV[8] = {
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
};

static const uint8_t SIGMA[10][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
};

/* One compression serves both sizes: BLAKE-256 keeps its words in the low halves. */
typedef struct {
    bool wide;
    uint8_t rounds;
    uint8_t rotations[2][2];
} variant;

static const variant BLAKE256 = {false, 14, {{16, 12}, {8, 7}}};
static const variant BLAKE512 = {true, 16, {{32, 25}, {16, 11}}};

static uint64_t constant(const variant *blake, size_t index) {
    if (blake->wide) {
        return PI[index];
    }
    return (uint32_t)(index % 2 ? PI[index / 2] : PI[index / 2] >> 32);
}

static uint64_t rotate_right(const variant *blake, uint64_t word, unsigned distance) {
    if (blake->wide) {
        return word >> distance | word << (64 - distance);
    }
    return wt_rotr32((uint32_t)word, distance);
}

/* G number `step` of a round: four columns, then four diagonals. */
static void mix(const variant *blake, uint64_t v[16], const uint64_t message[16],
                const uint8_t sigma[16], size_t step) {
    size_t slant = step / 4;
    uint64_t *a = &v[step % 4];
    uint64_t *b = &v[4 + (step + slant) % 4];
    uint64_t *c = &v[8 + (step + 2 * slant) % 4];
    uint64_t *d = &v[12 + (step + 3 * slant) % 4];
    for (size_t half = 0; half < 2; half++) {
        size_t at = 2 * step + half;
        *a += *b + (message[sigma[at]] ^ constant(blake, sigma[at ^ 1]));
        *d = rotate_right(blake, *d ^ *a, blake->rotations[half][0]);
        *c += *d;
        *b = rotate_right(blake, *b ^ *c, blake->rotations[half][1]);
    }
}

/* `bits` counts the message up to the end of this block, and fits one word. */
static void compress(const variant *blake, uint64_t state[8], const uint8_t *block, uint64_t bits) {
    uint64_t message[16];
    uint64_t v[16];
    for (size_t i = 0; i < 16; i++) {
        message[i] = blake->wide ? wt_load64_be(block + 8 * i) : wt_load32_be(block + 4 * i);
        v[i] = i < 8 ? state[i] : constant(blake, i - 8);
    }
    v[12] ^= bits;
    v[13] ^= bits;
    for (size_t round = 0; round < blake->rounds; round++) {
        for (size_t step = 0; step < 8; step++) {
            mix(blake, v, message, SIGMA[round % 10], step);
        }
    }
    for (size_t i = 0; i < 8; i++) {
        state[i] ^= v[i] ^ v[i + 8];
    }
    wt_wipe(message, sizeof message);
    wt_wipe(v, sizeof v);
}

void wt_blake256_40(uint8_t digest[32], const uint8_t data[40]) {
    uint8_t block[64] = {[40] = 0x80, [55] = 0x01};
    uint64_t state[8];
    memcpy(block, data, 40);
    wt_store64_be(block + 56, 8 * 40);
    for (size_t i = 0; i < 8; i++) {
        state[i] = IV[i] >> 32;
    }
    compress(&BLAKE256, state, block, 8 * 40);
    for (size_t i = 0; i < 8; i++) {
        wt_store32_be(digest + 4 * i, (uint32_t)state[i]);
    }
    wt_wipe(block, sizeof block);
    wt_wipe(state, sizeof state);
}

void wt_blake512_init(wt_blake512 *hash) {
    memcpy(hash->state, IV, sizeof IV);
    hash->length = 0;
}

void wt_blake512_update(wt_blake512 *hash, const uint8_t *data, size_t len) {
    for (size_t at = 0; at < len; at++) {
        hash->block[hash->length++ % sizeof hash->block] = data[at];
        if (hash->length % sizeof hash->block == 0) {
            compress(&BLAKE512, hash->state, hash->block, 8 * hash->length);
        }
    }
}

/* A block that holds nothing but padding is compressed with a count of zero. */
void wt_blake512_final(uint8_t digest[64], wt_blake512 *hash) {
    const size_t length_at = sizeof hash->block - 16;
    size_t used = hash->length % sizeof hash->block;
    uint64_t bits = used != 0 ? 8 * hash->length : 0;
    memset(hash->block + used, 0, sizeof hash->block - used);
    hash->block[used] = 0x80;
    if (used >= length_at) {
        compress(&BLAKE512, hash->state, hash->block, bits);
        memset(hash->block, 0, sizeof hash->block);
        bits = 0;
    }
    hash->block[length_at - 1] |= 0x01;
    wt_store64_be(hash->block + length_at + 8, 8 * hash->length);
    compress(&BLAKE512, hash->state, hash->block, bits);
    for (size_t i = 0; i < 8; i++) {
        wt_store64_be(digest + 8 * i, hash->state[i]);
    }
    wt_wipe(hash, sizeof *hash);
}
