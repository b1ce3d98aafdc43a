/* SKIPJACK (NSA, 1998). Benchmark only, and not constant-time: secrets index the F table. */
#include "schemes/vintage/modes.h"
#include "support/bytes.h"

enum { KEY_BYTES = 10, STEPS = 32 };

static const uint8_t f_table[256] = {
    0xa3, 0xd7, 0x09, 0x83, 0xf8, 0x48, 0xf6, 0xf4, 0xb3, 0x21, 0x15, 0x78, 0x99, 0xb1, 0xaf, 0xf9,
    0xe7, 0x2d, 0x4d, 0x8a, 0xce, 0x4c, 0xca, 0x2e, 0x52, 0x95, 0xd9, 0x1e, 0x4e, 0x38, 0x44, 0x28,
    0x0a, 0xdf, 0x02, 0xa0, 0x17, 0xf1, 0x60, 0x68, 0x12, 0xb7, 0x7a, 0xc3, 0xe9, 0xfa, 0x3d, 0x53,
    0x96, 0x84, 0x6b, 0xba, 0xf2, 0x63, 0x9a, 0x19, 0x7c, 0xae, 0xe5, 0xf5, 0xf7, 0x16, 0x6a, 0xa2,
    0x39, 0xb6, 0x7b, 0x0f, 0xc1, 0x93, 0x81, 0x1b, 0xee, 0xb4, 0x1a, 0xea, 0xd0, 0x91, 0x2f, 0xb8,
    0x55, 0xb9, 0xda, 0x85, 0x3f, 0x41, 0xbf, 0xe0, 0x5a, 0x58, 0x80, 0x5f, 0x66, 0x0b, 0xd8, 0x90,
    0x35, 0xd5, 0xc0, 0xa7, 0x33, 0x06, 0x65, 0x69, 0x45, 0x00, 0x94, 0x56, 0x6d, 0x98, 0x9b, 0x76,
    0x97, 0xfc, 0xb2, 0xc2, 0xb0, 0xfe, 0xdb, 0x20, 0xe1, 0xeb, 0xd6, 0xe4, 0xdd, 0x47, 0x4a, 0x1d,
    0x42, 0xed, 0x9e, 0x6e, 0x49, 0x3c, 0xcd, 0x43, 0x27, 0xd2, 0x07, 0xd4, 0xde, 0xc7, 0x67, 0x18,
    0x89, 0xcb, 0x30, 0x1f, 0x8d, 0xc6, 0x8f, 0xaa, 0xc8, 0x74, 0xdc, 0xc9, 0x5d, 0x5c, 0x31, 0xa4,
    0x70, 0x88, 0x61, 0x2c, 0x9f, 0x0d, 0x2b, 0x87, 0x50, 0x82, 0x54, 0x64, 0x26, 0x7d, 0x03, 0x40,
    0x34, 0x4b, 0x1c, 0x73, 0xd1, 0xc4, 0xfd, 0x3b, 0xcc, 0xfb, 0x7f, 0xab, 0xe6, 0x3e, 0x5b, 0xa5,
    0xad, 0x04, 0x23, 0x9c, 0x14, 0x51, 0x22, 0xf0, 0x29, 0x79, 0x71, 0x7e, 0xff, 0x8c, 0x0e, 0xe2,
    0x0c, 0xef, 0xbc, 0x72, 0x75, 0x6f, 0x37, 0xa1, 0xec, 0xd3, 0x8e, 0x62, 0x8b, 0x86, 0x10, 0xe8,
    0x08, 0x77, 0x11, 0xbe, 0x92, 0x4f, 0x24, 0xc5, 0x32, 0x36, 0x9d, 0xcf, 0xf3, 0xa6, 0xbb, 0xac,
    0x5e, 0x6c, 0xa9, 0x13, 0x57, 0x25, 0xb5, 0xe3, 0xbd, 0xa8, 0x3a, 0x01, 0x05, 0x59, 0x2a, 0x46,
};

/* Step k uses four key bytes from index 4k mod 10. The schedule repeats the first two at its end,
 * so that the four are always adjacent. */
static inline const uint8_t *step_key(const wt_block64_schedule *schedule, unsigned step) {
    static const uint8_t start[STEPS] = {
        0, 4, 8, 2, 6, 0, 4, 8, 2, 6, 0, 4, 8, 2, 6, 0,
        4, 8, 2, 6, 0, 4, 8, 2, 6, 0, 4, 8, 2, 6, 0, 4,
    };
    return &schedule->skipjack[start[step]];
}

/* The specification's words are big-endian. Here they stay as they were loaded, with the
 * "high" byte at the bottom, and the step counter is moved to match. */
static inline uint32_t counter(unsigned step) {
    return (step + 1) << 8;
}

static inline uint32_t g(uint32_t word, const uint8_t key[4]) {
    uint32_t high = word & 0xff;
    uint32_t low = word >> 8;
    high ^= f_table[low ^ key[0]];
    low ^= f_table[high ^ key[1]];
    high ^= f_table[low ^ key[2]];
    low ^= f_table[high ^ key[3]];
    return high | low << 8;
}

static inline uint32_t g_inverse(uint32_t word, const uint8_t key[4]) {
    uint32_t high = word & 0xff;
    uint32_t low = word >> 8;
    low ^= f_table[high ^ key[3]];
    high ^= f_table[low ^ key[2]];
    low ^= f_table[high ^ key[1]];
    high ^= f_table[low ^ key[0]];
    return high | low << 8;
}

static void encrypt(uint32_t block[2], const wt_block64_schedule *schedule) {
    uint32_t w1 = block[0] & 0xffff;
    uint32_t w2 = block[0] >> 16;
    uint32_t w3 = block[1] & 0xffff;
    uint32_t w4 = block[1] >> 16;
#pragma GCC unroll 1
    for (unsigned first = 0; first < STEPS; first += 16) {
#pragma GCC unroll 4
        for (unsigned step = first; step < first + 8; step++) { /* rule A */
            uint32_t mixed = g(w1, step_key(schedule, step));
            w1 = mixed ^ w4 ^ counter(step);
            w4 = w3;
            w3 = w2;
            w2 = mixed;
        }
#pragma GCC unroll 4
        for (unsigned step = first + 8; step < first + 16; step++) { /* rule B */
            uint32_t mixed = g(w1, step_key(schedule, step));
            uint32_t third = w1 ^ w2 ^ counter(step);
            w1 = w4;
            w4 = w3;
            w3 = third;
            w2 = mixed;
        }
    }
    block[0] = w1 | w2 << 16;
    block[1] = w3 | w4 << 16;
}

static void decrypt(uint32_t block[2], const wt_block64_schedule *schedule) {
    uint32_t w1 = block[0] & 0xffff;
    uint32_t w2 = block[0] >> 16;
    uint32_t w3 = block[1] & 0xffff;
    uint32_t w4 = block[1] >> 16;
#pragma GCC unroll 1
    for (int last = STEPS - 1; last > 0; last -= 16) {
#pragma GCC unroll 4
        for (int step = last; step > last - 8; step--) { /* rule B, undone */
            uint32_t first = g_inverse(w2, step_key(schedule, step));
            w2 = first ^ w3 ^ counter(step);
            w3 = w4;
            w4 = w1;
            w1 = first;
        }
#pragma GCC unroll 4
        for (int step = last - 8; step > last - 16; step--) { /* rule A, undone */
            uint32_t fourth = w1 ^ w2 ^ counter(step);
            w1 = g_inverse(w2, step_key(schedule, step));
            w2 = w3;
            w3 = w4;
            w4 = fourth;
        }
    }
    block[0] = w1 | w2 << 16;
    block[1] = w3 | w4 << 16;
}

wt_status wt_skipjack_init(wt_block64_ctx *ctx, wt_block64_mode mode, const uint8_t key[10],
                           const uint8_t *iv) {
    uint8_t *schedule = ctx->schedule.skipjack;
    wt_status status =
        wt_block64_start(ctx, mode, iv, encrypt, decrypt, sizeof ctx->schedule.skipjack);
    if (status == WT_OK) {
        memcpy(schedule, key, KEY_BYTES);
        schedule[KEY_BYTES] = key[0];
        schedule[KEY_BYTES + 1] = key[1];
    }
    return status;
}

wt_status wt_skipjack(uint8_t *out, wt_block64_mode mode, const uint8_t key[10], const uint8_t *iv,
                      const uint8_t *in, size_t len) {
    wt_block64_ctx ctx;
    wt_status status = wt_skipjack_init(&ctx, mode, key, iv);
    return status == WT_OK ? wt_block64_run(&ctx, out, in, len) : status;
}
