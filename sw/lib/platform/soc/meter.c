#include "wattle/meter.h"

#include "engines/meter/regs.h"
#include "support/core.h"

static void command(uint32_t op) {
    wt_core_write(WT_METER_BASE, WT_METER_COMMAND, op);
    (void)wt_core_poll(WT_METER_BASE); /* no meter command can fail */
}

void wt_meter_start(void) {
    command(WT_METER_COMMAND_OP_CLEAR);
    wt_meter_resume();
}

void wt_meter_start_named(const char *name) {
    (void)name;
    wt_meter_start();
}

void wt_meter_resume(void) {
    wt_core_write(WT_METER_BASE, WT_METER_COMMAND, WT_METER_COMMAND_OP_START);
}

wt_meter_reading wt_meter_stop(void) {
    command(WT_METER_COMMAND_OP_STOP);
    uint32_t low = wt_core_read(WT_METER_BASE, WT_METER_ENERGY);
    uint64_t high = wt_core_read(WT_METER_BASE, WT_METER_ENERGY + 4) |
                    (uint64_t)wt_core_read(WT_METER_BASE, WT_METER_ENERGY + 8) << 32;
    return (wt_meter_reading){
        .cycles = wt_meter_count(WT_EVENT_CYCLE),
        .instructions = wt_meter_count(WT_EVENT_INSTRUCTION),
        .nanojoules = high << (32 - WT_METER_FRACTION_BITS) | low >> WT_METER_FRACTION_BITS,
        .fraction = low & ((1u << WT_METER_FRACTION_BITS) - 1),
    };
}

uint64_t wt_meter_count(unsigned slot) {
    if (slot >= WT_EVENT_SLOTS) {
        return 0;
    }
    uint32_t offset = WT_METER_COUNT + 8 * slot;
    return wt_core_read(WT_METER_BASE, offset) |
           (uint64_t)wt_core_read(WT_METER_BASE, offset + 4) << 32;
}

void wt_meter_set_weights(const uint32_t *weights, size_t slots) {
    for (size_t slot = 0; slot < slots && slot < WT_EVENT_SLOTS; slot++) {
        wt_core_write(WT_METER_BASE, WT_METER_WEIGHT + 4 * slot, weights[slot]);
    }
}

void wt_meter_lock(void) {
    command(WT_METER_COMMAND_OP_LOCK);
    command(WT_METER_COMMAND_OP_CLEAR);
}
