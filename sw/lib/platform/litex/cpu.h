/* What drivers need of another SoC's CPU. */
#ifndef WT_PLATFORM_LITEX_CPU_H
#define WT_PLATFORM_LITEX_CPU_H

#include <generated/mem.h>
#include <system.h>

WT_INLINE void wt_dcache_invalidate(void) {
    __asm__ volatile("" : : : "memory");
    flush_cpu_dcache();
    __asm__ volatile("" : : : "memory");
}

/* Every wait ends by dropping the cache, so an interrupt's loads do no harm. */
WT_INLINE uint32_t wt_interrupts_hold(void) { return 0; }
WT_INLINE void wt_interrupts_restore(uint32_t held) { (void)held; }

#endif
