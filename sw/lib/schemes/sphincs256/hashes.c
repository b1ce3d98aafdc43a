#include "schemes/sphincs256/hashes.h"

#include "support/bytes.h"

#define DOUBLE_ROUNDS 6
#define UNROLL _Pragma("GCC unroll 16")

static const union {
    char text[33];
    uint32_t words[8];
} HASH_CONSTANT = {"expand 32-byte to 64-byte state!"}, STREAM_CONSTANT = {"expand 32-byte k"};

/* Half a quarter round on each of the four columns, or diagonals if slant is 1. */
WT_INLINE void mix(uint32_t x[16], int slant, unsigned first_rotation, unsigned second_rotation) {
    UNROLL for (int a = 0; a < 4; a++) {
        int b = 4 + (a + slant) % 4;
        int c = 8 + (a + 2 * slant) % 4;
        int d = 12 + (a + 3 * slant) % 4;
        x[a] += x[b];
        x[d] = wt_rotl32(x[d] ^ x[a], first_rotation);
        x[c] += x[d];
        x[b] = wt_rotl32(x[b] ^ x[c], second_rotation);
    }
}

/* Twelve rounds of ChaCha, without its final addition. The state stays in registers. */
WT_INLINE void permute(uint32_t x[16]) {
    _Pragma("GCC unroll 1") for (int round = 0; round < DOUBLE_ROUNDS; round++) {
        UNROLL for (int slant = 0; slant < 2; slant++) {
            mix(x, slant, 16, 12);
            mix(x, slant, 8, 7);
        }
    }
}

/* F has one input and H two, each with its mask. They share this code to share the cache. */
static void sponge(wt_sphincs_node *out, const wt_sphincs_node *first,
                   const wt_sphincs_node *second, const wt_sphincs_node *mask) {
    uint32_t x[16];
    UNROLL for (int i = 0; i < 8; i++) {
        x[i] = 0;
        x[i + 8] = HASH_CONSTANT.words[i];
    }
    for (const wt_sphincs_node *in = first; in != NULL; mask++) {
        UNROLL for (int i = 0; i < 8; i++) {
            x[i] ^= in->words[i] ^ mask->words[i];
        }
        permute(x);
        in = second;
        second = NULL;
    }
    UNROLL for (int i = 0; i < 8; i++) {
        out->words[i] = x[i];
    }
}

void wt_sphincs_f(wt_sphincs_node *out, const wt_sphincs_node *in, const wt_sphincs_node *mask) {
    sponge(out, in, NULL, mask);
}

void wt_sphincs_h(wt_sphincs_node *out, const wt_sphincs_node *left, const wt_sphincs_node *right,
                  const wt_sphincs_node masks[2]) {
    sponge(out, left, right, masks);
}

WT_INLINE uint32_t stream_input(int i, const wt_sphincs_node *key, uint32_t block) {
    if (i < 4) {
        return STREAM_CONSTANT.words[i];
    }
    return i < 12 ? key->words[i - 4] : i == 12 ? block : 0;
}

void wt_sphincs_stream(wt_sphincs_node out[2], const wt_sphincs_node *key, uint32_t block) {
    uint32_t x[16];
    UNROLL for (int i = 0; i < 16; i++) {
        x[i] = stream_input(i, key, block);
    }
    permute(x);
    /* Reading the key again keeps the compiler from spilling it to the stack. */
    __asm__ volatile("" : : : "memory");
    UNROLL for (int i = 0; i < 16; i++) {
        out[i / 8].words[i % 8] = x[i] + stream_input(i, key, block);
    }
}
