/* Keccak-f[1600] (FIPS 202, 3.3) for RV32 without a rotate instruction, where bit interleaving
 * gains nothing. One unrolled round fills half the instruction cache, so it is not unrolled more. */
#include "engines/keccak/portable/permute.h"

#include "support/bytes.h"

#define LANES 25
#define ROUNDS 24
#define UNROLL _Pragma("GCC unroll 25")

typedef uint64_t __attribute__((may_alias, aligned(4))) lane;

static const uint64_t ROUND_CONSTANTS[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808A, 0x8000000080008000,
    0x000000000000808B, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008A, 0x0000000000000088, 0x0000000080008009, 0x000000008000000A,
    0x000000008000808B, 0x800000000000008B, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800A, 0x800000008000000A,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t RHO[LANES] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

/* These lanes are kept inverted between rounds, which lets most of chi's NOTs cancel (the lane
 * complementing of the Keccak team). The masks below are constants that the compiler folds away. */
#define INVERTED_LANES (1u << 1 | 1u << 2 | 1u << 8 | 1u << 12 | 1u << 17 | 1u << 20)

WT_INLINE uint64_t lane_mask(int index) { return -(uint64_t)(INVERTED_LANES >> index & 1); }

WT_INLINE uint64_t column_mask(int x) {
    return lane_mask(x) ^ lane_mask(x + 5) ^ lane_mask(x + 10) ^ lane_mask(x + 15) ^
           lane_mask(x + 20);
}

WT_INLINE uint64_t rotate_left(uint64_t value, unsigned distance) {
    return value << distance | value >> (-distance & 63);
}

/* Keeps the compiler from moving a row's loads up, which would spill registers. */
WT_INLINE void end_of_row(void) { __asm__ volatile("" : : : "memory"); }

WT_INLINE void apply_round(lane *out, const lane *in, const uint64_t *constant) {
    uint64_t parity[5];
    uint64_t effect[5];
    UNROLL for (int x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    }
    UNROLL for (int x = 0; x < 5; x++) {
        effect[x] = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
    }
    UNROLL for (int y = 0; y < 5; y++) {
        uint64_t row[5];
        end_of_row();
        UNROLL for (int x = 0; x < 5; x++) {
            int column = (x + 3 * y) % 5;
            int from = column + 5 * x;
            row[x] = rotate_left(in[from] ^ effect[column], RHO[from]);
            row[x] ^= lane_mask(from) ^ column_mask((column + 4) % 5) ^ column_mask((column + 1) % 5);
        }
        UNROLL for (int x = 0; x < 5; x++) {
            uint64_t chi = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
            out[x + 5 * y] = chi ^ lane_mask(x + 5 * y) ^ (x + y == 0 ? *constant : 0);
        }
    }
}

WT_INLINE void invert_lanes(lane *state) {
    UNROLL for (int index = 0; index < LANES; index++) {
        state[index] ^= lane_mask(index);
    }
}

void wt_keccak_permute(uint32_t state[WT_KECCAK_WORDS], uint32_t scratch[WT_KECCAK_WORDS]) {
    lane *in = (lane *)state;
    lane *out = (lane *)scratch;
    invert_lanes(in);
    for (const uint64_t *constant = ROUND_CONSTANTS; constant != ROUND_CONSTANTS + ROUNDS;
         constant++) {
        apply_round(out, in, constant);
        lane *next_out = in;
        in = out;
        out = next_out;
    }
    invert_lanes(in);
}
