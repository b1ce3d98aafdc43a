/* Wraps a catalogue operation's call, in the dispatcher, in things that go on around it. */
#include "engines/aes/regs.h"
#include "engines/bch/regs.h"
#include "engines/field/regs.h"
#include "engines/keccak/regs.h"
#include "engines/ntt/regs.h"
#include "engines/sha256/regs.h"
#include "engines/trng/regs.h"
#include "image/request.h"
#include "support/core.h"

#define UNMAPPED ((void *)0x40000000)

/* Someone else's command, of about 600 cycles where the core has one that long. */
static void occupy(uintptr_t base) {
    if (base == WT_AES_BASE) {
        wt_core_write(base, WT_AES_SOURCE, 0);
        wt_core_write(base, WT_AES_COMMAND,
                      768 << WT_AES_COMMAND_LENGTH_LSB | WT_AES_COMMAND_DMA_READ_MASK |
                          WT_AES_COMMAND_OP_GHASH);
    } else if (base == WT_SHA256_BASE) {
        wt_core_write(base, WT_SHA256_SOURCE, 0);
        wt_core_write(base, WT_SHA256_LENGTH, 512);
        wt_core_write(base, WT_SHA256_COMMAND, WT_SHA256_COMMAND_MODE_BLOCKS);
    } else if (base == WT_KECCAK_BASE) {
        wt_core_write(base, WT_KECCAK_IN_ADDRESS, 0);
        wt_core_write(base, WT_KECCAK_IN_LENGTH, 1024);
        wt_core_write(base, WT_KECCAK_OUT_LENGTH, 0);
        wt_core_write(base, WT_KECCAK_COMMAND, WT_KECCAK_COMMAND_OP_HASH);
    } else if (base == WT_FIELD_BASE) { /* as long as the wipe after a reset */
        wt_core_write(base, WT_FIELD_SCALAR + 4 * (WT_FIELD_SCALAR_WORDS - 1), 1);
        wt_core_write(base, WT_CORE_CONTROL, WT_CORE_CONTROL_WIPE);
    } else if (base == WT_NTT_BASE) {
        wt_core_write(base, WT_NTT_COMMAND, 0);
        wt_core_write(base, WT_NTT_TRANSFORM, 0);
        wt_core_write(base, WT_NTT_END, 0);
    } else {
        wt_core_write(base, WT_BCH_COMMAND, 10);
    }
}

/* Also clears them, so that one call's answer cannot stand in for the next one's. */
static uint32_t take_outputs(wt_request *request) {
    uint32_t sum = 0;
    for (wt_word *word = (wt_word *)request->output; word != (wt_word *)request->reserved; word++) {
        sum = sum * 0x01000193 + *word;
        *word = 0;
    }
    return sum;
}

/* Makes the call ever later after `occupy`, so that the foreign command ends at each moment of it,
 * and counts the answers that differ from an undisturbed one. The last call is undisturbed too. */
#define WHILE_BUSY(base, step, call)                                                               \
    ({                                                                                             \
        wt_status status = WT_OK;                                                                  \
        uint32_t right = 0;                                                                        \
        for (int delay = -(step); delay < 300 + (step); delay += (step)) {                         \
            bool disturbed = delay >= 0 && delay < 300;                                            \
            uint32_t last = take_outputs(request_);                                                \
            right = delay == 0 ? last : right;                                                     \
            out_wrong += delay > 0 && status == WT_OK && last != right;                            \
            out_struck += status == WT_ERR_CORE;                                                   \
            out_wrong += status != WT_OK && status != WT_ERR_CORE;                                 \
            if (disturbed) {                                                                       \
                occupy(base);                                                                      \
                for (int left = delay; left != 0; left--) {                                        \
                    __asm__ volatile("");                                                          \
                }                                                                                  \
            }                                                                                      \
            status = (call);                                                                       \
        }                                                                                          \
        status;                                                                                    \
    })

static volatile uint32_t interrupts;
static wt_request *interrupted;

/* The noise source serves as a timer. The loads stand for variables that share a cache line with
 * a buffer that DMA is writing. */
static __attribute__((interrupt("machine"))) void handle(void) {
    interrupts++;
    (void)*(volatile uint8_t *)interrupted->output;
    (void)*(volatile uint8_t *)(interrupted->reserved - 1);
    wt_core_write(WT_TRNG_BASE, WT_TRNG_COMMAND, WT_TRNG_COMMAND_OP_RAW);
    (void)wt_core_read(WT_TRNG_BASE, WT_CORE_STATUS);
}

#define INTERRUPTED(interval, call)                                                                \
    ({                                                                                             \
        uint32_t vector;                                                                           \
        interrupts = 0;                                                                            \
        interrupted = request_;                                                                    \
        wt_core_write(WT_TRNG_BASE, WT_TRNG_COMMAND,                                               \
                      WT_TRNG_COMMAND_OP_START | (interval) << WT_TRNG_COMMAND_INTERVAL_LSB);      \
        (void)wt_core_poll(WT_TRNG_BASE);                                                          \
        __asm__ volatile("csrrw %0, mtvec, %1" : "=r"(vector) : "r"(handle));                      \
        __asm__ volatile("csrw 0xBC0, %0\n csrw mie, %1" : : "r"(1 << WT_TRNG_IRQ), "r"(0x800));   \
        wt_interrupts_restore(wt_interrupts_hold() | WT_MSTATUS_MIE);                              \
        wt_status status = (call);                                                                 \
        out_wrong = !(wt_interrupts_hold() & WT_MSTATUS_MIE);                                      \
        out_struck = interrupts;                                                                   \
        __asm__ volatile("csrw mtvec, %0" : : "r"(vector));                                        \
        wt_core_wipe(WT_TRNG_BASE);                                                                \
        status;                                                                                    \
    })
