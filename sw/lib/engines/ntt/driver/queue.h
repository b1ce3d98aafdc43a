/* Appending to the core's command list. */
#ifndef WT_ENGINES_NTT_DRIVER_QUEUE_H
#define WT_ENGINES_NTT_DRIVER_QUEUE_H

#include "engines/ntt/engine.h"
#include "support/core.h"

/* Opens a list if none is open, and waits until the queue has room for any one step. */
void wt_ntt_make_room(wt_ntt_job *job);

/* Must come before a step's pushes, with at least their number. Room for END always remains. */
WT_INLINE void wt_ntt_reserve(wt_ntt_job *job, uint32_t commands) {
    if (__builtin_expect(job->room <= commands, 0)) {
        wt_ntt_make_room(job);
    }
    job->room -= commands;
}

WT_INLINE void wt_ntt_push(uint32_t command, uint32_t operand) {
    wt_core_write(WT_NTT_BASE, command, operand);
}

/* Queues a MOVE of `count` coefficients; `bytes` is its end in memory, if it has one. */
void wt_ntt_queue_move(wt_ntt_job *job, uint32_t route, const uint8_t *bytes, size_t len,
                       size_t count, const wt_ntt_format *format);

#endif
