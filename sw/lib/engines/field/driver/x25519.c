/* X25519 is a single routine, so this file needs nothing of the rest of the driver's code. */
#include "engines/field/driver/unit.h"

#define MAX_CYCLES 150000u /* the narrow core takes a third of it */
#define LAST (WT_EC_WORDS - 1)

WT_INLINE uint32_t load(const uint8_t *bytes) {
    bool aligned = __builtin_expect(wt_is_aligned(bytes), 1);
    return aligned ? *(const wt_word *)bytes : wt_load32_le(bytes);
}

wt_status wt_field_engine_x25519_start(wt_x25519_job *job, const uint8_t scalar[32],
                                       const uint8_t u[32]) {
    (void)job;
    if (wt_core_is_taken(WT_FIELD_BASE)) {
        return wt_core_reclaim(WT_FIELD_BASE);
    }
    /* The ladder wants k ^ k >> 1: whether each bit differs from the one above it. */
    uint32_t above = 0;
    uint32_t keep = 0x7FFFFFFFu;
#pragma GCC unroll 1
    for (int at = LAST; at >= 0; at--) {
        uint32_t k = (load(scalar + 4 * at) & keep) | (~keep >> 1);
        k &= ~(7u * (at == 0));
        wt_field_write(WT_FIELD_SCALAR + 4 * (uint32_t)at, k ^ (k >> 1 | above << 31));
        wt_field_write(WT_FIELD_INPUT + 4 * (uint32_t)at, load(u + 4 * at) & keep);
        above = k;
        keep = 0xFFFFFFFFu;
    }
    wt_field_write(WT_FIELD_INPUT + 4 * WT_EC_WORDS, 0);
    wt_field_write(WT_CORE_COMMAND, WT_FIELD_DO_X25519);
    return WT_OK;
}

wt_status wt_field_engine_x25519_finish(uint8_t out[32], wt_x25519_job *job) {
    (void)job;
    wt_status status = wt_core_wait(WT_FIELD_BASE, WT_FIELD_IRQ, MAX_CYCLES);
    wt_core_read_bytes(WT_FIELD_BASE, WT_FIELD_OUTPUT, out, 32);
    wt_core_wipe(WT_FIELD_BASE);
    return status;
}
