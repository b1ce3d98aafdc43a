#include "support/core.h"

#define MSTATUS_MIE 0x8u
#define MIE_EXTERNAL 0x800u

void wt_core_write_bytes(uintptr_t base, uint32_t offset, const void *from, size_t len) {
    const uint8_t *bytes = from;
    volatile uint32_t *to = (volatile uint32_t *)(base + offset);
    if (wt_is_aligned(from)) {
        for (; len >= 4; len -= 4, bytes += 4) {
            *to++ = *(const wt_word *)bytes;
        }
    }
    for (size_t at = 0; at < len;) {
        uint32_t word = 0;
#pragma clang loop unroll(disable)
        do {
            word |= (uint32_t)bytes[at] << 8 * (at & 3);
        } while (++at < len && (at & 3) != 0);
        *to++ = word;
    }
}

void wt_core_read_bytes(uintptr_t base, uint32_t offset, void *to, size_t len) {
    uint8_t *bytes = to;
    const volatile uint32_t *from = (const volatile uint32_t *)(base + offset);
    if (wt_is_aligned(to)) {
        for (; len >= 4; len -= 4, bytes += 4) {
            *(wt_word *)bytes = *from++;
        }
    }
    uint32_t word = 0;
    for (size_t at = 0; at < len; at++) {
        word = (at & 3) == 0 ? *from++ : word >> 8;
        bytes[at] = (uint8_t)word;
    }
}

/* WFI wakes on a pending line even with interrupts disabled, so no handler runs. The caller's own
 * interrupts are held back until the wait ends. CSR 0xBC0 is VexRiscv's mask, 0xFC0 its pending lines. */
wt_status wt_core_wait(uintptr_t base, unsigned irq, uint32_t max_cycles) {
    uint32_t mstatus, mie, mask, pending, status;
    wt_core_write(WT_CSR_SYSTEM_ALARM, 0, max_cycles);
    __asm__ volatile("csrrc %0, mstatus, %1" : "=r"(mstatus) : "i"(MSTATUS_MIE));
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
