/* Goes wrong in the way that the first input byte names. */
#include "program/program.h"
#include "support/core.h"

static __attribute__((noinline)) uint32_t descend(uint32_t depth) {
    volatile uint32_t frame[16] = {depth};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(void) {
    size_t len;
    const uint8_t *input = wt_program_input(&len);
    switch (input[0]) {
    case 'm':
        return (int)wt_core_read((uintptr_t)input + len, 0);
    case 's':
        return (int)descend(60);
    case 'l':
        for (;;) {
            __asm__ volatile("");
        }
    case 'w': /* a bus timeout reads as all ones, so this core never stops being busy */
        return wt_core_wait(WT_AES_BASE, WT_AES_IRQ, 5000);
    default:
        return 0;
    }
}
