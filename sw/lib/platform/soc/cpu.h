/* What drivers need of Wattle's own VexRiscv. */
#ifndef WT_PLATFORM_SOC_CPU_H
#define WT_PLATFORM_SOC_CPU_H

#define WT_MSTATUS_MIE 0x8u

/* Drops the whole data cache, so that the CPU sees what DMA wrote. */
WT_INLINE void wt_dcache_invalidate(void) { __asm__ volatile(".word 0x500f" : : : "memory"); }

WT_INLINE uint32_t wt_interrupts_hold(void) {
    uint32_t held;
    __asm__ volatile("csrrc %0, mstatus, %1" : "=r"(held) : "i"(WT_MSTATUS_MIE) : "memory");
    return held;
}

WT_INLINE void wt_interrupts_restore(uint32_t held) {
    __asm__ volatile("csrw mstatus, %0" : : "r"(held) : "memory");
}

#endif
