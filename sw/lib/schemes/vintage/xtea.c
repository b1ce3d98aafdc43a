/* XTEA (Needham and Wheeler, 1997). Benchmark only. */
#include "schemes/vintage/modes.h"
#include "support/bytes.h"
#include "wattle/memory.h"

enum { ROUNDS = 64 };

#define DELTA UINT32_C(0x9e3779b9)

static inline uint32_t mix(uint32_t half, uint32_t round_key) {
    return ((half << 4 ^ half >> 5) + half) ^ round_key;
}

static void encrypt(uint32_t block[2], const wt_block64_schedule *schedule) {
    uint32_t y = __builtin_bswap32(block[0]);
    uint32_t z = __builtin_bswap32(block[1]);
#pragma GCC unroll 4
    for (unsigned round = 0; round < ROUNDS; round += 2) {
        y += mix(z, schedule->xtea[round]);
        z += mix(y, schedule->xtea[round + 1]);
    }
    block[0] = __builtin_bswap32(y);
    block[1] = __builtin_bswap32(z);
}

static void decrypt(uint32_t block[2], const wt_block64_schedule *schedule) {
    uint32_t y = __builtin_bswap32(block[0]);
    uint32_t z = __builtin_bswap32(block[1]);
#pragma GCC unroll 4
    for (unsigned round = ROUNDS; round > 0; round -= 2) {
        z -= mix(y, schedule->xtea[round - 1]);
        y -= mix(z, schedule->xtea[round - 2]);
    }
    block[0] = __builtin_bswap32(y);
    block[1] = __builtin_bswap32(z);
}

wt_status wt_xtea_init(wt_block64_ctx *ctx, wt_block64_mode mode, const uint8_t key[16],
                       const uint8_t *iv) {
    wt_status status = wt_block64_start(ctx, mode, iv, encrypt, decrypt, sizeof ctx->schedule.xtea);
    if (status != WT_OK) {
        return status;
    }
    uint32_t words[4];
    for (size_t i = 0; i < 4; i++) {
        words[i] = wt_load32_be(key + 4 * i);
    }
    uint32_t sum = 0;
#pragma GCC unroll 1
    for (unsigned round = 0; round < ROUNDS; round += 2) {
        ctx->schedule.xtea[round] = sum + words[sum & 3];
        sum += DELTA;
        ctx->schedule.xtea[round + 1] = sum + words[sum >> 11 & 3];
    }
    wt_wipe(words, sizeof words);
    return WT_OK;
}

wt_status wt_xtea(uint8_t *out, wt_block64_mode mode, const uint8_t key[16], const uint8_t *iv,
                  const uint8_t *in, size_t len) {
    wt_block64_ctx ctx;
    wt_status status = wt_xtea_init(&ctx, mode, key, iv);
    return status == WT_OK ? wt_block64_run(&ctx, out, in, len) : status;
}
