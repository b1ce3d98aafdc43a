/* The portable twin carries out each command at once. */
#include "engines/ntt/portable/twin.h"

#include "wattle/memory.h"

#define MAX_SLOTS 64 /* of both kinds together, since they lie on the caller's stack */

wt_status wt_ntt_engine_open(wt_ntt_job *job, wt_ntt_ring ring, int32_t *storage,
                             unsigned work_slots, unsigned input_slots) {
    job->flags = 0;
    job->status = WT_OK;
    job->marks = 0;
    job->twin.work = storage;
    job->twin.inputs = wt_ntt_work(job, work_slots);
    job->twin.roots = wt_ntt_input(job, input_slots);
    wt_ntt_set_ring(job, ring);
    return WT_OK;
}

unsigned wt_ntt_input_slots(unsigned work_slots) { return MAX_SLOTS - work_slots; }

void wt_ntt_run(wt_ntt_job *job, uint32_t command, uintptr_t operand) {
    uint32_t word = (uint32_t)operand;
    switch (command) {
    case WT_NTT_RING: wt_ntt_twin_set_ring(job, word); break;
    case WT_NTT_FACTOR: job->twin.factor = (int32_t)word; break;
    case WT_NTT_ADDEND: job->twin.addend = (int32_t)word; break;
    case WT_NTT_TRANSFORM: wt_ntt_twin_transform(job, word); break;
    case WT_NTT_MULTIPLY: wt_ntt_twin_multiply(job, word); break;
    case WT_NTT_MOVE: wt_ntt_twin_move(job, word); break;
    case WT_NTT_SECOND_ADDRESS: job->twin.second = (uint8_t *)operand; break;
    case WT_NTT_MARK: job->flags = word & WT_NTT_MARK_FORGET_MASK ? 0 : job->flags; break;
    default: break;
    }
}

uint32_t wt_ntt_engine_await(wt_ntt_job *job, uint32_t mark) {
    (void)mark;
    return job->flags;
}

void wt_ntt_engine_await_outputs(wt_ntt_job *job, uint32_t mark) {
    (void)wt_ntt_engine_await(job, mark);
}

void wt_ntt_engine_begin_close(wt_ntt_job *job) { (void)job; }

wt_status wt_ntt_engine_close(wt_ntt_job *job) {
    wt_wipe(job->twin.work, (size_t)(job->twin.roots - job->twin.work) * sizeof *job->twin.work);
    wt_wipe(&job->soft, sizeof job->soft);
    return job->status;
}
