/* Another SoC has no alarm for drivers, and its interrupts are its own, so a wait polls. */
#include "support/core.h"

/* A poll takes several cycles; this also allows for slow memory and other masters. */
#define POLLS_PER_CYCLE 8

wt_status wt_core_wait(uintptr_t base, unsigned irq, uint32_t max_cycles) {
    (void)irq;
    for (uint64_t left = POLLS_PER_CYCLE * (uint64_t)max_cycles; left != 0; left--) {
        uint32_t status = wt_core_read(base, WT_CORE_STATUS);
        if (!(status & WT_CORE_STATUS_BUSY)) {
            wt_dcache_invalidate();
            return status == WT_CORE_STATUS_DONE ? WT_OK : WT_ERR_CORE;
        }
    }
    wt_core_wipe(base);
    return WT_ERR_TIMEOUT;
}
