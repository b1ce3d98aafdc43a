/* Every step becomes a few writes to the core's queue. The core starts on the first while the CPU
 * writes the rest, and the CPU sleeps only at a sync. */
#include "engines/ntt/driver/queue.h"

#include "wattle/memory.h"

#define QUEUE_ENTRIES 1023
#define REFILL_ENTRIES 32
#define MAX_CYCLES (1u << 25) /* a full queue of the longest commands takes a quarter of this */

void wt_ntt_make_room(wt_ntt_job *job) {
    if (job->room == 0) {
        wt_ntt_push(WT_NTT_COMMAND, 0);
        job->room = QUEUE_ENTRIES;
        return;
    }
    for (uint32_t polls = 0; polls < MAX_CYCLES / 8; polls++) {
        job->room = wt_core_read(WT_NTT_BASE, WT_NTT_ROOM);
        if (job->room >= REFILL_ENTRIES) {
            return;
        }
    }
    /* The wipe closes the list, so the core ignores the rest of it. */
    wt_core_wipe(WT_NTT_BASE);
    job->status = WT_ERR_TIMEOUT;
    job->room = QUEUE_ENTRIES;
}

void wt_ntt_engine_open(wt_ntt_job *job, wt_ntt_ring ring, int32_t *storage, size_t slots) {
    (void)storage;
    (void)slots;
    job->flags = 0;
    job->status = WT_OK;
    job->room = 0;
    job->format = NULL;
    /* The wipe that follows a reset may still be running. */
    (void)wt_core_poll(WT_NTT_BASE);
    wt_ntt_engine_set_ring(job, ring);
}

void wt_ntt_engine_set_ring(wt_ntt_job *job, wt_ntt_ring ring) {
    job->ring = ring;
    wt_ntt_reserve(job, 1);
    wt_ntt_push(WT_NTT_RING, ring);
}

static void end_list(wt_ntt_job *job) {
    wt_ntt_push(WT_NTT_END, 0);
    wt_status status = wt_core_wait(WT_NTT_BASE, WT_NTT_IRQ, MAX_CYCLES);
    job->flags |= wt_core_read(WT_NTT_BASE, WT_NTT_FLAGS);
    job->room = 0;
    if (job->status == WT_OK) {
        job->status = status;
    }
}

wt_status wt_ntt_engine_sync(wt_ntt_job *job) {
    if (job->room != 0) {
        end_list(job);
        wt_dcache_invalidate();
    }
    return job->status;
}

wt_status wt_ntt_engine_close(wt_ntt_job *job) {
    if (job->room != 0) {
        end_list(job);
    }
    wt_ntt_push(WT_CORE_CONTROL, WT_CORE_CONTROL_WIPE);
    wt_dcache_invalidate();
#if !WT_HAS_KECCAK
    wt_wipe(&job->hash, sizeof job->hash);
    wt_wipe(job->staging, sizeof job->staging);
#endif
    wt_status wiped = wt_core_wait(WT_NTT_BASE, WT_NTT_IRQ, MAX_CYCLES);
    return job->status == WT_OK ? wiped : job->status;
}

void wt_ntt_engine_forward(wt_ntt_job *job, unsigned slot) {
    wt_ntt_reserve(job, 1);
    wt_ntt_push(WT_NTT_TRANSFORM, slot);
}

void wt_ntt_engine_inverse(wt_ntt_job *job, unsigned slot) {
    wt_ntt_engine_forward(job, slot | WT_NTT_TRANSFORM_INVERSE_MASK);
}

void wt_ntt_engine_multiply(wt_ntt_job *job, uint32_t form, uint32_t factor, uint32_t addend) {
    wt_ntt_reserve(job, 6);
    if (form & WT_NTT_MULTIPLY_TIMES_FACTOR) {
        wt_ntt_push(WT_NTT_FACTOR, factor);
    }
    if (form & WT_NTT_MULTIPLY_PLUS_ADDEND) {
        wt_ntt_push(WT_NTT_ADDEND, addend);
    }
    wt_ntt_push(WT_NTT_MULTIPLY, form);
    if (job->ring == WT_NTT_RING_12289) {
        for (unsigned quarter = 1; quarter < 4; quarter++) {
            wt_ntt_push(WT_NTT_MULTIPLY, form ^ quarter * wt_ntt_operands(1, 1, 1, 1));
        }
    }
}

void wt_ntt_queue_move(wt_ntt_job *job, uint32_t route, const uint8_t *bytes, size_t len,
                       size_t count, const wt_ntt_format *format) {
    wt_ntt_reserve(job, 7);
    if (format != job->format) {
        job->format = format;
        wt_ntt_push(WT_NTT_FORMAT, format->layout);
        wt_ntt_push(WT_NTT_OFFSET, (uint32_t)format->offset);
        wt_ntt_push(WT_NTT_SCALE, (uint32_t)format->scale);
        wt_ntt_push(WT_NTT_BOUND, format->bound);
    }
    if (bytes != NULL) {
        wt_ntt_push(WT_NTT_ADDRESS, wt_dma_address(bytes));
    }
    wt_ntt_push(WT_NTT_SIZE, count << WT_NTT_SIZE_COUNT_LSB | len);
    wt_ntt_push(WT_NTT_MOVE, route | (uint32_t)format->reversed << WT_NTT_MOVE_REVERSED_LSB);
}

static void move_bytes(wt_ntt_job *job, uint32_t route, const uint8_t *bytes,
                       const wt_ntt_format *format) {
    wt_ntt_queue_move(job, route, bytes, wt_ntt_format_bytes(format), format->count, format);
}

void wt_ntt_engine_load(wt_ntt_job *job, unsigned slot, const uint8_t *bytes,
                        const wt_ntt_format *format) {
    move_bytes(job, WT_NTT_MOVE_SOURCE_MEMORY | slot << WT_NTT_MOVE_TO_LSB, bytes, format);
}

void wt_ntt_engine_store(wt_ntt_job *job, uint8_t *bytes, unsigned slot,
                         const wt_ntt_format *format) {
    move_bytes(job, WT_NTT_MOVE_SINK_MEMORY | slot, bytes, format);
}

void wt_ntt_engine_compare(wt_ntt_job *job, const uint8_t *bytes, unsigned slot,
                           const wt_ntt_format *format) {
    move_bytes(job, WT_NTT_MOVE_SINK_COMPARE | slot, bytes, format);
}

void wt_ntt_engine_convert(wt_ntt_job *job, unsigned to, unsigned from, const uint8_t *hints,
                           const wt_ntt_format *format) {
    uint32_t route = from | to << WT_NTT_MOVE_TO_LSB;
    wt_ntt_queue_move(job, route, hints, format->count / 8u, format->count, format);
}
