/* What every driver needs: register access, waiting, wiping and the data cache. */
#ifndef WT_SUPPORT_CORE_H
#define WT_SUPPORT_CORE_H

#include "support/bytes.h"
#include "support/soc.h"
#include "wattle/status.h"

#define WT_CORE_STATUS 0x04u
#define WT_CORE_STATUS_BUSY 0x01u
#define WT_CORE_STATUS_DONE 0x02u
#define WT_CORE_STATUS_ERROR_LSB 4
#define WT_CORE_CONTROL 0x08u
#define WT_CORE_CONTROL_WIPE 0x01u
#define WT_CORE_COMMAND 0x0Cu

/* Some 40,000 cycles: more than any wipe, and than any command that is worth polling for. */
#define WT_CORE_POLL_LIMIT 4096

WT_INLINE void wt_core_write(uintptr_t base, uint32_t offset, uint32_t value) {
    *(volatile uint32_t *)(base + offset) = value;
}

WT_INLINE uint32_t wt_core_read(uintptr_t base, uint32_t offset) {
    return *(volatile uint32_t *)(base + offset);
}

/* Copy little-endian words between a buffer of any alignment and consecutive registers.
 * A last partial word is written with zeros above it. */
void wt_core_write_bytes(uintptr_t base, uint32_t offset, const void *from, size_t len);
void wt_core_read_bytes(uintptr_t base, uint32_t offset, void *to, size_t len);

/* The error code of the last command, for drivers that tell a core's own codes apart. */
WT_INLINE uint32_t wt_core_error(uintptr_t base) {
    return wt_core_read(base, WT_CORE_STATUS) >> WT_CORE_STATUS_ERROR_LSB;
}

/* Spins until a short command ends. Returns WT_OK, WT_ERR_CORE or WT_ERR_TIMEOUT. */
WT_INLINE wt_status wt_core_poll(uintptr_t base) {
    for (uint32_t left = WT_CORE_POLL_LIMIT; left != 0; left--) {
        uint32_t status = wt_core_read(base, WT_CORE_STATUS);
        if (!(status & WT_CORE_STATUS_BUSY)) {
            __asm__ volatile("" : : : "memory");
            return status == WT_CORE_STATUS_DONE ? WT_OK : WT_ERR_CORE;
        }
    }
    return WT_ERR_TIMEOUT;
}

/* Sleeps until the command ends, leaving the bus to DMA. After max_cycles it wipes the core, which
 * aborts the command. Returns WT_OK, WT_ERR_CORE or WT_ERR_TIMEOUT. */
wt_status wt_core_wait(uintptr_t base, unsigned irq, uint32_t max_cycles);

/* Aborts any command, zeroes the core's secrets and waits until that is done. */
WT_INLINE void wt_core_wipe(uintptr_t base) {
    wt_core_write(base, WT_CORE_CONTROL, WT_CORE_CONTROL_WIPE);
    (void)wt_core_poll(base);
}

/* A busy core drops writes, and the next command clears its report of that. So a driver asks this
 * before its first write, or a command that ended among the writes would spoil the answer. */
WT_INLINE bool wt_core_is_taken(uintptr_t base) {
    return __builtin_expect(wt_core_read(base, WT_CORE_STATUS) & WT_CORE_STATUS_BUSY, 0);
}

/* Wipes a core that was found busy, so that the next call can have it. Returns WT_ERR_CORE. */
__attribute__((cold)) wt_status wt_core_reclaim(uintptr_t base);

/* A buffer's address for DMA. The cache writes through, so it is enough that the compiler has
 * emitted the stores that fill the buffer. */
WT_INLINE uint32_t wt_dma_address(const void *buffer) {
    __asm__ volatile("" : : "r"(buffer) : "memory");
    return (uint32_t)(uintptr_t)buffer;
}

#ifdef WT_GUEST
#include "platform/litex/cpu.h"
#else
#include "platform/soc/cpu.h"
#endif

#endif
