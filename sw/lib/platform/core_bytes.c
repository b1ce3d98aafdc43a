/* Moves bytes between memory and a core's registers, on any SoC. */
#include "support/core.h"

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
