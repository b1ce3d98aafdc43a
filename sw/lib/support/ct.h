/* Choices without branches. A mask is all ones or all zeros. */
#ifndef WT_SUPPORT_CT_H
#define WT_SUPPORT_CT_H

#include "support/bytes.h"

/* Hides a value from the optimiser, which otherwise turns masks back into branches. */
WT_INLINE uint32_t wt_ct_barrier(uint32_t x) {
    __asm__("" : "+r"(x));
    return x;
}

/* The mask of a bit that is 0 or 1. */
WT_INLINE uint32_t wt_ct_mask(uint32_t bit) { return wt_ct_barrier(0u - wt_ct_barrier(bit)); }

/* 1 if x is zero, else 0. */
WT_INLINE uint32_t wt_ct_is_zero(uint32_t x) { return wt_ct_barrier(~x & (x - 1)) >> 31; }

/* a where the mask is set, else b. */
WT_INLINE uint32_t wt_ct_select(uint32_t mask, uint32_t a, uint32_t b) {
    return b ^ (wt_ct_barrier(mask) & (a ^ b));
}

/* Copies if the mask is set; the same accesses happen either way. */
void wt_ct_copy(uint32_t mask, void *to, const void *from, size_t len);

#endif
