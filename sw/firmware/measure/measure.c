/* Runs a user's main, and stands in for wattle/meter.h. The meter is never cleared meanwhile: a
 * region is the difference of two readings, so one meter serves both main and its regions. */
#include "measure/measure.h"

#include "engines/meter/regs.h"
#include "image/image.h"
#include "support/core.h"
#include "wattle/meter.h"

#define REPORT WT_MEASURE_REPORT
#define PAINT 0x5AC3D00Du
#define ENERGY WT_EVENT_SLOTS
/* A mark looks this far below the last used word; only the end of main searches all the stack. */
#define GAP_WORDS 2048

extern uint32_t wt_stack_guard[], wt_stack_limit[], wt_stack_top[];

/* The host watches this; the loader zeroes it if the program jumps to the reset address. */
volatile enum { RESTARTED, RUNNING, REPORTING } wt_measure_phase;

static uint64_t last[WT_EVENT_SLOTS + 1];    /* the meter at the last mark */
static uint64_t counted[WT_EVENT_SLOTS + 1]; /* since wt_meter_start */
static const void *keys[WT_MEASURE_REGIONS]; /* a name, or the place of an unnamed start */
static wt_measure_tally *region;
static const uint32_t *region_stack;
static bool is_open;

static uint64_t read_pair(uint32_t offset) {
    return wt_core_read(WT_METER_BASE, offset) |
           (uint64_t)wt_core_read(WT_METER_BASE, offset + 4) << 32;
}

static void note_stack(wt_measure_tally *tally, const uint32_t *top, const uint32_t *deepest) {
    if (deepest < top && 4 * (uint32_t)(top - deepest) > tally->stack_bytes) {
        tally->stack_bytes = 4 * (uint32_t)(top - deepest);
    }
}

static void add(wt_measure_tally *tally, const uint64_t *counts) {
    tally->cycles += counts[WT_EVENT_CYCLE];
    tally->instructions += counts[WT_EVENT_INSTRUCTION];
    tally->energy += counts[ENERGY];
}

static void book(const uint32_t *deepest) {
    uint64_t since[WT_EVENT_SLOTS + 1];
    (void)wt_core_poll(WT_METER_BASE);
    for (unsigned slot = 0; slot <= WT_EVENT_SLOTS; slot++) {
        uint64_t now = read_pair(slot == ENERGY ? WT_METER_ENERGY : WT_METER_COUNT + 8 * slot);
        since[slot] = now - last[slot];
        last[slot] = now;
        counted[slot] += is_open ? since[slot] : 0;
    }
    add(&REPORT->main, since);
    note_stack(&REPORT->main, wt_stack_top, deepest);
    REPORT->overflowed |= deepest < wt_stack_limit;
    if (is_open) {
        add(region, since);
        note_stack(region, region_stack, deepest);
    }
}

/* Books what was used since the last mark, and paints the stack for the next. */
static void mark(uint32_t *stack_pointer) {
    if (stack_pointer < wt_stack_limit || stack_pointer > wt_stack_top) {
        REPORT->overflowed = true;
        wt_measure_leave(0, WT_MEASURE_ABORTED, 0);
    }
    uint32_t *deepest = stack_pointer;
    for (uint32_t *word = deepest; word > wt_stack_guard && deepest - word < GAP_WORDS;) {
        if (*--word != PAINT) {
            *word = PAINT;
            deepest = word;
        }
    }
    book(deepest);
}

static bool has_name(const wt_measure_tally *tally, const char *name) {
    size_t at = 0;
    while (at < sizeof tally->name && name[at] != '\0' && name[at] == tally->name[at]) {
        at++;
    }
    return at == sizeof tally->name || name[at] == tally->name[at];
}

void wt_measure_start_named(const char *name, uint32_t *stack_pointer, const void *caller) {
    mark(stack_pointer);
    const void *key = name ? NULL : caller;
    size_t index = 0;
    while (index < REPORT->region_count &&
           (keys[index] != key || (name && !has_name(&REPORT->regions[index], name)))) {
        index++;
    }
    if (index == WT_MEASURE_REGIONS) {
        wt_measure_leave(0, WT_MEASURE_TOO_MANY_REGIONS, 0);
    }
    REPORT->region_count += index == REPORT->region_count;
    keys[index] = key;
    region = &REPORT->regions[index];
    for (size_t at = 0; name && at < sizeof region->name && name[at] != '\0'; at++) {
        region->name[at] = name[at];
    }
    region->calls++;
    region_stack = stack_pointer;
    memset(counted, 0, sizeof counted);
    is_open = true;
}

void wt_measure_start(uint32_t unused, uint32_t *stack_pointer, const void *caller) {
    (void)unused;
    wt_measure_start_named(NULL, stack_pointer, caller);
}

void wt_measure_stop(wt_meter_reading *reading, uint32_t *stack_pointer) {
    mark(stack_pointer);
    is_open = false;
    *reading = (wt_meter_reading){
        .cycles = counted[WT_EVENT_CYCLE],
        .instructions = counted[WT_EVENT_INSTRUCTION],
        .nanojoules = counted[ENERGY] >> WT_METER_FRACTION_BITS,
        .fraction = counted[ENERGY] & ((1u << WT_METER_FRACTION_BITS) - 1),
    };
}

void wt_measure_resume(uint32_t unused, uint32_t *stack_pointer, const void *caller) {
    if (region == NULL) {
        wt_measure_start(unused, stack_pointer, caller);
    }
    mark(stack_pointer);
    is_open = true;
}

uint64_t wt_measure_count(unsigned slot) {
    (void)wt_core_poll(WT_METER_BASE);
    return slot < WT_EVENT_SLOTS ? counted[slot] : 0;
}

/* This is a measuring build: the flips stay open, and the host's profile gives the weights. */
void wt_meter_lock(void) {}
void wt_meter_set_weights(const uint32_t *weights, size_t slots) { (void)weights, (void)slots; }

void wt_image_serve(wt_reply *reply, uint8_t *buffer, size_t len) {
    (void)len;
    memset(REPORT, 0, sizeof *REPORT);
    wt_measure_phase = RUNNING;
    for (volatile uint32_t *word = wt_stack_guard; word < wt_stack_top; word++) {
        *word = PAINT;
    }
    wt_core_wipe(WT_METER_BASE);
    wt_dcache_invalidate();
    __asm__ volatile("fence.i" : : : "memory");
    wt_measure_enter();

    wt_measure_phase = REPORTING;
    const uint32_t *deepest = wt_stack_guard;
    while (deepest < wt_stack_top && *deepest == PAINT) {
        deepest++;
    }
    book(deepest);
    size_t room = WT_MEASURE_TEXT_BYTES, kept = REPORT->text_len < room ? REPORT->text_len : room;
    reply->bytes = buffer;
    reply->len = reply->buffer_used = sizeof *REPORT + kept;
}
