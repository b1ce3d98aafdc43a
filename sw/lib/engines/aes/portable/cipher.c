/* AES without tables or branches on secrets, bitsliced over two blocks.
 * Plane n holds bit n of all 32 bytes, at position 8 * row + 2 * column + block. A rotation by
 * eight bits therefore moves every byte up a row. */
#include "engines/aes/portable/portable.h"
#include "engines/aes/portable/sbox.h"

#define EACH_PLANE(n) _Pragma("GCC unroll 8") for (unsigned n = 0; n < 8; n++)

/* Exchanges the bits of *low under the mask with those of *high `distance` places up. */
WT_INLINE void exchange(uint32_t *high, uint32_t *low, uint32_t mask, unsigned distance) {
    uint32_t difference = (*high >> distance ^ *low) & mask;
    *low ^= difference;
    *high ^= difference << distance;
}

/* Transposes, in each byte lane, the eight words and the eight bits. Its own inverse. */
WT_INLINE void transpose(uint32_t words[8]) {
    static const uint32_t masks[5] = {[1] = 0x55555555, [2] = 0x33333333, [4] = 0x0f0f0f0f};
#pragma GCC unroll 8
    for (unsigned level = 0; level < 3; level++) {
        unsigned distance = 1u << level;
        EACH_PLANE(n) {
            if ((n & distance) == 0) {
                exchange(&words[n], &words[n + distance], masks[distance], distance);
            }
        }
    }
}

WT_INLINE void slice(uint32_t plane[8], const uint32_t first[4], const uint32_t second[4]) {
    EACH_PLANE(n) { plane[n] = (n & 1 ? second : first)[n / 2]; }
    transpose(plane);
}

WT_INLINE void unslice(uint32_t pair[8], uint32_t plane[8]) {
    transpose(plane);
    EACH_PLANE(n) { pair[4 * (n & 1) + n / 2] = plane[n]; }
}

WT_INLINE void add_round_key(uint32_t plane[8], const uint32_t round_key[8]) {
    EACH_PLANE(n) { plane[n] ^= round_key[n]; }
}

/* Rows 2 and 3 move by two columns, then rows 1 and 3 by one. */
WT_INLINE void shift_rows(uint32_t plane[8], bool inverse) {
    EACH_PLANE(n) {
        uint32_t x = plane[n];
        exchange(&x, &x, 0x0f0f0000, 4);
        uint32_t moved = inverse ? (x << 2 & 0xfc00fc00) | (x >> 6 & 0x03000300)
                                 : (x >> 2 & 0x3f003f00) | (x << 6 & 0xc000c000);
        plane[n] = (x & 0x00ff00ff) | moved;
    }
}

/* Multiplies every byte by x modulo x^8 + x^4 + x^3 + x + 1. */
WT_INLINE void xtime(uint32_t out[8], const uint32_t in[8]) {
    EACH_PLANE(n) { out[n] = (n > 0 ? in[n - 1] : 0) ^ (0x1b >> n & 1 ? in[7] : 0); }
}

WT_INLINE void mix_columns(uint32_t plane[8]) {
    uint32_t below[8], pairs[8], doubled[8];
    EACH_PLANE(n) {
        below[n] = wt_rotr32(plane[n], 8);
        pairs[n] = plane[n] ^ below[n];
    }
    xtime(doubled, pairs);
    EACH_PLANE(n) { plane[n] = doubled[n] ^ below[n] ^ wt_rotr32(pairs[n], 16); }
}

/* MixColumns after a multiplication by 04 x^2 + 05. */
WT_INLINE void inverse_mix_columns(uint32_t plane[8]) {
    uint32_t across[8], doubled[8], quadrupled[8];
    EACH_PLANE(n) { across[n] = plane[n] ^ wt_rotr32(plane[n], 16); }
    xtime(doubled, across);
    xtime(quadrupled, doubled);
    EACH_PLANE(n) { plane[n] ^= quadrupled[n]; }
    mix_columns(plane);
}

/* Undoes the S-box's affine map. The inverse S-box is this, the S-box, and this again. */
WT_INLINE void inverse_affine(uint32_t plane[8]) {
    uint32_t sum[8];
    EACH_PLANE(n) { sum[n] = plane[(n + 2) % 8] ^ plane[(n + 5) % 8] ^ plane[(n + 7) % 8]; }
    EACH_PLANE(n) { plane[n] = 0x05 >> n & 1 ? ~sum[n] : sum[n]; }
}

static unsigned rounds_of(const wt_aes_key *key) { return key->length / 4 + 6; }

void wt_aes_encrypt_pair(uint32_t pair[8], const wt_aes_key *key) {
    const uint32_t *round_key = key->words;
    const uint32_t *last = round_key + 8 * rounds_of(key);
    uint32_t plane[8];
    slice(plane, pair, pair + 4);
    for (;;) {
        add_round_key(plane, round_key);
        wt_aes_sub_bytes(plane);
        shift_rows(plane, false);
        round_key += 8;
        if (round_key == last) {
            break;
        }
        mix_columns(plane);
    }
    add_round_key(plane, last);
    unslice(pair, plane);
}

void wt_aes_decrypt_pair(uint32_t pair[8], const wt_aes_key *key) {
    const uint32_t *round_key = key->words + 8 * rounds_of(key);
    uint32_t plane[8];
    slice(plane, pair, pair + 4);
    add_round_key(plane, round_key);
    for (;;) {
        shift_rows(plane, true);
        inverse_affine(plane);
        wt_aes_sub_bytes(plane);
        inverse_affine(plane);
        round_key -= 8;
        add_round_key(plane, round_key);
        if (round_key == key->words) {
            break;
        }
        inverse_mix_columns(plane);
    }
    unslice(pair, plane);
}

/* One bit of each byte lane is enough for four bytes, and needs no transposition. */
WT_INLINE uint32_t sub_word(uint32_t word) {
    uint32_t plane[8];
    EACH_PLANE(n) { plane[n] = word >> n; }
    wt_aes_sub_bytes(plane);
    uint32_t result = 0;
    EACH_PLANE(n) { result |= (plane[n] & 0x01010101) << n; }
    return result;
}

/* FIPS 197, 5.2. The plain schedule fills the first half of key->words; slicing from the last
 * round down then doubles each round key over words that have already been read. */
void wt_aes_expand_key(wt_aes_key *key, const uint8_t *bytes, size_t len) {
    key->length = (uint32_t)len;
    uint32_t *words = key->words;
    unsigned key_words = key->length / 4;
    unsigned total = 4 * (rounds_of(key) + 1);
    for (unsigned i = 0; i < key_words; i++) {
        words[i] = wt_load32_le(bytes + 4 * i);
    }

    uint32_t word = words[key_words - 1];
    uint32_t rcon = 1;
    for (unsigned i = key_words, phase = 0; i < total; i++) {
        if (phase == 0 || (phase == 4 && key_words == 8)) {
            word = sub_word(word);
        }
        if (phase == 0) {
            word = wt_rotr32(word, 8) ^ rcon;
            rcon = rcon << 1 ^ (rcon >> 7) * 0x11b;
        }
        word ^= words[i - key_words];
        words[i] = word;
        phase = phase + 1 == key_words ? 0 : phase + 1;
    }

    while (total != 0) {
        total -= 4;
        uint32_t plane[8];
        slice(plane, words + total, words + total);
        EACH_PLANE(n) { words[2 * total + n] = plane[n]; }
    }
}
