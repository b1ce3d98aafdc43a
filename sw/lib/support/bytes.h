/* Bytes and words. The CPU traps on a misaligned word, so the loads and stores take any address. */
#ifndef WT_SUPPORT_BYTES_H
#define WT_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *restrict to, const void *restrict from, size_t len);
void *memmove(void *to, const void *from, size_t len);
void *memset(void *to, int value, size_t len);
int memcmp(const void *a, const void *b, size_t len);
#endif

#define WT_INLINE static inline __attribute__((always_inline))

/* A word that may be laid over aligned bytes. */
typedef uint32_t __attribute__((may_alias)) wt_word;

WT_INLINE bool wt_is_aligned(const void *p) { return ((uintptr_t)p & 3) == 0; }

WT_INLINE uint32_t wt_rotl32(uint32_t x, unsigned n) { return x << (n & 31) | x >> (-n & 31); }
WT_INLINE uint32_t wt_rotr32(uint32_t x, unsigned n) { return x >> (n & 31) | x << (-n & 31); }

WT_INLINE uint32_t wt_load32_le(const uint8_t *p) {
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

WT_INLINE uint32_t wt_load32_be(const uint8_t *p) {
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

WT_INLINE void wt_store32_le(uint8_t *p, uint32_t x) {
    p[0] = (uint8_t)x;
    p[1] = (uint8_t)(x >> 8);
    p[2] = (uint8_t)(x >> 16);
    p[3] = (uint8_t)(x >> 24);
}

WT_INLINE void wt_store32_be(uint8_t *p, uint32_t x) {
    p[0] = (uint8_t)(x >> 24);
    p[1] = (uint8_t)(x >> 16);
    p[2] = (uint8_t)(x >> 8);
    p[3] = (uint8_t)x;
}

WT_INLINE uint64_t wt_load64_le(const uint8_t *p) {
    return wt_load32_le(p) | (uint64_t)wt_load32_le(p + 4) << 32;
}

WT_INLINE uint64_t wt_load64_be(const uint8_t *p) {
    return (uint64_t)wt_load32_be(p) << 32 | wt_load32_be(p + 4);
}

WT_INLINE void wt_store64_le(uint8_t *p, uint64_t x) {
    wt_store32_le(p, (uint32_t)x);
    wt_store32_le(p + 4, (uint32_t)(x >> 32));
}

WT_INLINE void wt_store64_be(uint8_t *p, uint64_t x) {
    wt_store32_be(p, (uint32_t)(x >> 32));
    wt_store32_be(p + 4, (uint32_t)x);
}

/* out = a ^ b; out may equal either. */
void wt_xor(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);

#endif
