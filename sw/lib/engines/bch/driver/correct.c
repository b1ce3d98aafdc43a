/* Most of a cold call goes on fetching its code, so the loops here stay rolled. */
#include "engines/bch/engine.h"
#include "engines/bch/regs.h"
#include "support/core.h"

wt_status wt_bch_engine_correct(uint8_t *out, uint32_t *errors, const uint8_t received[16],
                                uint32_t strength, uint32_t words, uint32_t shift) {
    const uint32_t top = WT_BCH_WORD + 12;
#pragma GCC unroll 1
    for (uint32_t at = 0; at < 16; at += 4) {
        wt_core_write(WT_BCH_BASE, top - at, wt_load32_be(received + at));
    }
    wt_core_write(WT_BCH_BASE, WT_BCH_COMMAND, strength);
    wt_status status = wt_core_poll(WT_BCH_BASE);
    if (status == WT_ERR_CORE && wt_core_error(WT_BCH_BASE) == WT_BCH_ERROR_DECODE) {
        status = WT_ERR_DECODE;
    }

    /* After a failure, and while it is busy, the core reads as zero. */
    *errors = wt_core_read(WT_BCH_BASE, WT_BCH_ERRORS);
    uint32_t high = wt_core_read(WT_BCH_BASE, top);
#pragma GCC unroll 1
    for (uint32_t at = 0; at != 4 * words; at += 4) {
        /* Below the last word lies COMMAND, which reads as zero. */
        uint32_t low = wt_core_read(WT_BCH_BASE, top - 4 - at);
        wt_store32_be(out + at, high << shift | (low >> 31 & shift));
        high = low;
    }

    /* This wipe takes four cycles: it is over before any caller can reach the core again. */
    wt_core_write(WT_BCH_BASE, WT_CORE_CONTROL, WT_CORE_CONTROL_WIPE);
    return status;
}
