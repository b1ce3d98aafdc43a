/* Register access for the AES driver. A short message spends most of its time on instruction cache
 * misses, so these are inline, call nothing, and keep their rare cases out of the straight line. */
#ifndef WT_ENGINES_AES_DRIVER_ACCESS_H
#define WT_ENGINES_AES_DRIVER_ACCESS_H

#include "engines/aes/engine.h"
#include "engines/aes/regs.h"
#include "support/core.h"

#define WT_AES_WINDOW_BYTES (4 * WT_AES_DATA_WORDS)
#define WT_AES_MAX_COMMAND_BYTES 0xfff0u

WT_INLINE void wt_aes_write(uint32_t offset, uint32_t value) {
    wt_core_write(WT_AES_BASE, offset, value);
}

WT_INLINE uint32_t wt_aes_read(uint32_t offset) { return wt_core_read(WT_AES_BASE, offset); }

/* len is a multiple of four, and not zero. */
WT_INLINE void wt_aes_write_words(uint32_t offset, const uint8_t *from, size_t len) {
    if (__builtin_expect(wt_is_aligned(from), 1)) {
        for (size_t at = 0; at != len; at += 4) {
            wt_aes_write(offset + at, *(const wt_word *)(from + at));
        }
        return;
    }
#pragma GCC unroll 1
    for (size_t at = 0; at != len; at += 4) {
        wt_aes_write(offset + at, wt_load32_le(from + at));
    }
}

WT_INLINE void wt_aes_write_key(const uint8_t *key, size_t len) {
    wt_aes_write_words(WT_AES_KEY, key, 16);
    if (__builtin_expect(len != 16, 0)) {
        wt_aes_write_words(WT_AES_KEY + 16, key + 16, len - 16);
    }
}

WT_INLINE void wt_aes_read_block(uint32_t offset, uint8_t to[16]) {
    if (__builtin_expect(!wt_is_aligned(to), 0)) {
        wt_core_read_bytes(WT_AES_BASE, offset, to, 16);
        return;
    }
    for (size_t at = 0; at != 16; at += 4) {
        *(wt_word *)(to + at) = wt_aes_read(offset + at);
    }
}

/* The EXPAND field is 1, 2 or 3 for 16, 24 or 32 bytes. */
WT_INLINE uint32_t wt_aes_expand(size_t key_len) {
    return (key_len - 8) << (WT_AES_COMMAND_EXPAND_LSB - 3);
}

/* Spins until a short command has ended well. A failed one uses up the tries, which keeps the
 * loop to four instructions; wt_aes_fail then finds out what happened. */
WT_INLINE bool wt_aes_succeeds(void) {
    uint32_t tries = 1024;
    while (wt_aes_read(WT_AES_STATUS) != WT_AES_STATUS_DONE_MASK) {
        if (__builtin_expect(--tries == 0, 0)) {
            return false;
        }
    }
    __asm__ volatile("" : : : "memory");
    return true;
}

/* Wipes the core and says why a command did not succeed. */
__attribute__((cold)) wt_status wt_aes_fail(void);

WT_INLINE wt_status wt_aes_wipe(void) {
    wt_aes_write(WT_AES_CONTROL, WT_AES_CONTROL_WIPE_MASK);
    return wt_aes_succeeds() ? WT_OK : wt_aes_fail();
}

/* Wipes the core and returns the first failure, if any. */
wt_status wt_aes_wipe_after(wt_status status);

/* Waits for a command over len bytes: asleep, unless it is short. The limit is ten times what the
 * slowest mode needs, to allow for other masters on the bus. */
WT_INLINE wt_status wt_aes_await(size_t len) {
    if (len > WT_AES_WINDOW_BYTES) {
        return wt_core_wait(WT_AES_BASE, WT_AES_IRQ, 16 * len + 4096);
    }
    return wt_aes_succeeds() ? WT_OK : wt_aes_fail();
}

/* Runs `command` over at most WT_AES_MAX_COMMAND_BYTES and delivers its output, if out is not
 * null. A short output comes back through the registers, which saves dropping the data cache. */
wt_status wt_aes_transfer(uint8_t *out, const uint8_t *in, size_t len, uint32_t command);

#endif
