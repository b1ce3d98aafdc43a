#include "schemes/newhope/reconcile.h"

#include "schemes/newhope/ring.h"

#define Q WT_NEWHOPE_Q
#define BITS 256
#define LANES 4
#define LAST (LANES - 1)
#define LANE_BYTES (WT_NEWHOPE_HINT_BYTES / LANES)

/* x / q for x below 2^17. A division instruction might take a time that depends on x. */
WT_INLINE uint32_t over_q(uint32_t x) {
    return (uint32_t)((uint64_t)x * (UINT32_MAX / Q + 1) >> 32);
}

/* The size of a number in two's complement. */
WT_INLINE uint32_t magnitude(uint32_t x) {
    uint32_t negative = wt_ct_barrier((uint32_t)((int32_t)x >> 31));
    return (x ^ negative) - negative;
}

/* Finds the point of the lattice D4 nearest to each group: among those with whole coordinates or,
 * if that one is too far, among those with halves. */
void wt_newhope_make_hints(uint8_t *hints, const uint16_t *v, const uint8_t dither[32]) {
    memset(hints, 0, WT_NEWHOPE_HINT_BYTES);
    for (size_t i = 0; i < BITS; i++) {
        uint32_t shift = 4 * (dither[i / 8] >> i % 8 & 1u);
        uint32_t halves[LANES];
        uint32_t distance = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t x = 8u * v[i + BITS * lane] + shift;
            halves[lane] = over_q(x);
            distance += magnitude(x - Q * ((halves[lane] + 1) & ~1u));
        }
        uint32_t near = wt_ct_barrier(distance - 2 * Q) >> 31;
        uint32_t last = (halves[LAST] + near) / 2;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t hint = lane == LAST ? 1 - near + 2 * last : (halves[lane] + near) / 2 - last;
            hints[i / 4 + LANE_BYTES * lane] |= (uint8_t)(hint % 4 << i % 4 * 2);
        }
    }
}

WT_INLINE uint32_t hint_at(const uint8_t *hints, size_t i, size_t lane) {
    return hints[i / 4 + LANE_BYTES * lane] >> i % 4 * 2 & 3u;
}

/* Modulo 8 q, a value's distances from 0 and from 4 q add up to 4 q. So four values are less than
 * 8 q from 0, which makes the bit 1, just when they are more than 8 q from 4 q. */
void wt_newhope_reconcile(uint8_t bits[32], const uint16_t *v, const uint8_t *hints) {
    memset(bits, 0, BITS / 8);
    for (size_t i = 0; i < BITS; i++) {
        uint32_t last = hint_at(hints, i, LAST);
        uint32_t distance = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t centre = lane == LAST ? last : (2 * hint_at(hints, i, lane) + last) % 8;
            distance += magnitude(4 * Q - magnitude(8u * v[i + BITS * lane] - Q * centre));
        }
        bits[i / 8] |= (uint8_t)(wt_ct_barrier(8 * Q - distance) >> 31 << i % 8);
    }
}
