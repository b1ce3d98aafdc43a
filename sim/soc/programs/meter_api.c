/* Prints the meter's reading beside the CPU's own counters, open and then locked. */
#include "program/program.h"
#include "support/soc.h"
#include "wattle/meter.h"

#define READ_CSR(name) ({ uint32_t value; __asm__ volatile("csrr %0, " name : "=r"(value)); value; })

static void show(uint64_t number) {
    wt_print_number(number);
    wt_print(" ");
}

static void measure(void) {
    wt_meter_start();
    uint32_t cycles = READ_CSR("mcycle");
    uint32_t instructions = READ_CSR("minstret");
    for (volatile uint32_t turn = 0; turn < 5000; turn++) {
    }
    cycles = READ_CSR("mcycle") - cycles;
    instructions = READ_CSR("minstret") - instructions;
    wt_meter_reading reading = wt_meter_stop();
    show(cycles);
    show(reading.cycles);
    show(instructions);
    show(reading.instructions);
    show(reading.nanojoules);
    show(wt_meter_count(WT_EVENT_FLIPS_RESULT));
}

int main(void) {
    uint32_t weights[WT_EVENT_SLOTS] = {[WT_EVENT_CYCLE] = 3u << WT_METER_FRACTION_BITS};
    (void)wt_meter_stop();
    wt_meter_set_weights(weights, WT_EVENT_SLOTS);
    measure();
    wt_meter_lock();
    measure();
    return 0;
}
