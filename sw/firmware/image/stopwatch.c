#include "image/stopwatch.h"

#include "wattle/meter.h"

#define PAINT 0x5AC3D00Du

extern uint32_t wt_stack_guard[], wt_stack_limit[]; /* from image.ld */

static uint32_t *stack_at_call;
static const uint32_t *deepest;

void wt_stopwatch_reset(void) {
    deepest = stack_at_call = wt_stack_limit;
    wt_core_wipe(WT_METER_BASE);
}

void wt_stopwatch_prepare(uint32_t *stack_pointer) {
    stack_at_call = stack_pointer;
    /* Both ends are multiples of 16 bytes. */
    for (volatile uint32_t *word = wt_stack_guard; word < stack_pointer; word += 4) {
        word[0] = PAINT;
        word[1] = PAINT;
        word[2] = PAINT;
        word[3] = PAINT;
    }
    wt_dcache_invalidate();
    __asm__ volatile("fence.i" : : : "memory");
    (void)wt_core_read(WT_METER_BASE, WT_CORE_STATUS); /* returns once the caches are empty */
}

void wt_stopwatch_find_stack_use(void) {
    const uint32_t *word = wt_stack_guard;
    const uint32_t *top = stack_at_call;
    while (word < top &&
           ((word[0] ^ PAINT) | (word[1] ^ PAINT) | (word[2] ^ PAINT) | (word[3] ^ PAINT)) == 0) {
        word += 4;
    }
    deepest = word;
}

size_t wt_stopwatch_report(uint32_t *words) {
    (void)wt_core_poll(WT_METER_BASE);
    wt_meter_reading reading = wt_meter_stop();
    uint32_t *next = words;
    *next++ = 4 * (uint32_t)(stack_at_call - deepest);
    *next++ = deepest < wt_stack_limit;
    *next++ = reading.fraction;
    *next++ = (uint32_t)reading.nanojoules;
    *next++ = (uint32_t)(reading.nanojoules >> 32);
    for (unsigned slot = 0; slot < WT_EVENT_SLOTS; slot++) {
        uint64_t count = wt_meter_count(slot);
        if (count != 0) {
            *next++ = (uint32_t)count;
            *next++ = (uint32_t)(count >> 32) | slot << 16;
        }
    }
    return (size_t)(next - words);
}
