#include "support/core.h"

#define MIE_EXTERNAL 0x800u

/* WFI wakes on a pending line even with interrupts disabled, so no handler runs. The caller's own
 * interrupts are held back until the wait ends. CSR 0xBC0 is VexRiscv's mask, 0xFC0 its pending lines. */
wt_status wt_core_wait(uintptr_t base, unsigned irq, uint32_t max_cycles) {
    uint32_t mstatus, mie, mask, pending, status;
    wt_core_write(WT_CSR_SYSTEM_ALARM, 0, max_cycles);
    __asm__ volatile("csrrc %0, mstatus, %1" : "=r"(mstatus) : "i"(WT_MSTATUS_MIE));
    __asm__ volatile("csrrw %0, mie, %1" : "=r"(mie) : "r"(MIE_EXTERNAL));
    __asm__ volatile("csrrw %0, 0xBC0, %1" : "=r"(mask) : "r"(1u << irq | 1u << WT_ALARM_IRQ));
    /* This read also waits out the posted writes, so the last command's interrupt is gone. */
    status = wt_core_read(base, WT_CORE_STATUS);
    pending = 0;
    while ((status & WT_CORE_STATUS_BUSY) && !(pending & 1u << WT_ALARM_IRQ)) {
        __asm__ volatile("wfi\n\tcsrr %0, 0xFC0" : "=r"(pending) : : "memory");
        status = wt_core_read(base, WT_CORE_STATUS);
    }
    wt_core_write(WT_CSR_SYSTEM_ALARM, 0, 0);
    __asm__ volatile("csrw 0xBC0, %0" : : "r"(mask));
    __asm__ volatile("csrw mie, %0" : : "r"(mie));
    __asm__ volatile("csrw mstatus, %0" : : "r"(mstatus) : "memory");
    if (__builtin_expect(status == WT_CORE_STATUS_DONE, 1)) {
        return WT_OK;
    }
    if (status & WT_CORE_STATUS_BUSY) {
        wt_core_wipe(base);
        return WT_ERR_TIMEOUT;
    }
    return WT_ERR_CORE;
}
