/* Counting bits in constant time; the CPU has no instruction for it. */
#ifndef WT_SUPPORT_BITS_H
#define WT_SUPPORT_BITS_H

#include <stdint.h>

static inline uint32_t wt_popcount32(uint32_t x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

#endif
