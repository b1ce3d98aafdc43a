/* Hashing is queued like any step if there is a Keccak core. Otherwise the CPU hashes, and the
 * bytes pass through the job's staging buffer. */
#include "engines/ntt/driver/queue.h"
#include "engines/ntt/soft_hash.h"
#include "wattle/memory.h"

WT_INLINE uint32_t route_to(unsigned slot, size_t first) {
    return slot << WT_NTT_MOVE_TO_LSB | first << WT_NTT_MOVE_FIRST_LSB;
}

#if WT_HAS_KECCAK

#define MAX_ABSORB_BYTES 16384
#define ABSORB (WT_NTT_MOVE_SOURCE_MEMORY | WT_NTT_MOVE_SINK_HASH)

WT_INLINE void push_copy(uint32_t route, const uint8_t *bytes, size_t len) {
    wt_ntt_push(WT_NTT_ADDRESS, wt_dma_address(bytes));
    wt_ntt_push(WT_NTT_SIZE, len << (WT_NTT_SIZE_COUNT_LSB - 2) | len);
    wt_ntt_push(WT_NTT_MOVE, route);
}

void wt_ntt_hash_seed(wt_ntt_job *job, wt_ntt_hash function, const uint8_t *seed, size_t len,
                      uint32_t tail, unsigned tail_len) {
    wt_ntt_reserve(job, 5);
    wt_ntt_push(WT_NTT_HASH, function);
    push_copy(ABSORB, seed, len);
    wt_ntt_push(WT_NTT_HASH_END, tail | tail_len << WT_NTT_HASH_END_BYTES_LSB);
}

WT_INLINE void push_counter_hash(wt_ntt_hash function, const uint8_t *seed, uint32_t counter) {
    if (counter != 0) {
        wt_ntt_push(WT_NTT_HASH, function | WT_NTT_HASH_AGAIN_MASK);
    } else {
        wt_ntt_push(WT_NTT_HASH, function);
        push_copy(ABSORB, seed, 32);
    }
    uint32_t tail_len = wt_ntt_counter_bytes(function);
    wt_ntt_push(WT_NTT_HASH_END, counter | tail_len << WT_NTT_HASH_END_BYTES_LSB);
}

void wt_ntt_expand_ahead(wt_ntt_job *job, wt_ntt_hash function, const uint8_t *seed,
                         uint32_t counter) {
    wt_ntt_reserve(job, 5);
    push_counter_hash(function, seed, counter);
}

void wt_ntt_expand(wt_ntt_job *job, unsigned slot, wt_ntt_hash function, const uint8_t *seed,
                   uint32_t counter, const wt_ntt_format *format) {
    wt_ntt_reserve(job, 11);
    push_counter_hash(function, seed, counter);
    wt_ntt_push_format(job, format);
    wt_ntt_push(WT_NTT_SIZE, WT_NTT_SLOT_SIZE << WT_NTT_SIZE_COUNT_LSB);
    wt_ntt_push(WT_NTT_MOVE, WT_NTT_MOVE_SOURCE_HASH | route_to(slot, 0));
}

/* HASH leaves the queue only once the mover is free. 29 commands at least follow it, of which
 * the queue fetches two ahead. */
void wt_ntt_engine_await_earlier_outputs(wt_ntt_job *job) {
    (void)wt_core_read(WT_NTT_BASE, WT_NTT_ROOM); /* gives the last write time to arrive */
    job->room = wt_ntt_await_room(job, WT_NTT_QUEUE_ENTRIES - 27);
    wt_dcache_invalidate();
}

void wt_ntt_engine_hash_start(wt_ntt_job *job, wt_ntt_hash function) {
    wt_ntt_reserve(job, 1);
    wt_ntt_push(WT_NTT_HASH, function);
}

void wt_ntt_engine_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len) {
    while (len != 0) {
        size_t piece = len < MAX_ABSORB_BYTES ? len : MAX_ABSORB_BYTES;
        wt_ntt_reserve(job, 3);
        push_copy(ABSORB, bytes, piece);
        bytes += piece;
        len -= piece;
    }
}

void wt_ntt_engine_absorb_slot(wt_ntt_job *job, unsigned slot, const wt_ntt_format *format) {
    wt_ntt_queue_move(job, WT_NTT_MOVE_SINK_HASH | slot, NULL, 0, format->count, format);
}

void wt_ntt_engine_absorb_hinted(wt_ntt_job *job, unsigned slot, const uint8_t *hints,
                                 const wt_ntt_format *format) {
    size_t count = format->count;
    wt_ntt_queue_move(job, WT_NTT_MOVE_SINK_HASH | slot, hints, count / 8, count, format);
}

void wt_ntt_engine_hash_end(wt_ntt_job *job, uint32_t tail, unsigned tail_len) {
    wt_ntt_reserve(job, 1);
    wt_ntt_push(WT_NTT_HASH_END, tail | tail_len << WT_NTT_HASH_END_BYTES_LSB);
}

void wt_ntt_engine_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len) {
    wt_ntt_reserve(job, 3);
    push_copy(WT_NTT_MOVE_SOURCE_HASH | WT_NTT_MOVE_SINK_MEMORY, bytes, len);
}

void wt_ntt_engine_sample(wt_ntt_job *job, unsigned slot, unsigned first,
                          const wt_ntt_format *format) {
    uint32_t route = WT_NTT_MOVE_SOURCE_HASH | route_to(slot, first);
    wt_ntt_queue_move(job, route, NULL, 0, format->count, format);
}

#else

void wt_ntt_engine_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len) {
    (void)wt_ntt_engine_sync(job);
    wt_ntt_soft_absorb(job, bytes, len);
}

void wt_ntt_engine_absorb_slot(wt_ntt_job *job, unsigned slot, const wt_ntt_format *format) {
    wt_ntt_engine_store(job, job->staging, slot, format);
    wt_ntt_engine_absorb(job, job->staging, wt_ntt_format_bytes(format));
}

void wt_ntt_engine_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len) {
    (void)wt_ntt_engine_sync(job);
    wt_ntt_soft_squeeze(job, bytes, len);
}

/* The core has to be told how many coefficients the staged fields will give. */
static size_t count_kept(const wt_ntt_job *job, size_t fields, const wt_ntt_format *format) {
    if ((format->layout & WT_NTT_FORMAT_RULE_MASK) != WT_NTT_DROP) {
        return fields;
    }
    int32_t values[WT_NTT_BATCH];
    wt_ntt_unpack(values, job->staging, fields, format);
    size_t kept = wt_ntt_convert(values, fields, format, wt_ntt_ring_modulus(job->ring), NULL, NULL);
    wt_wipe(values, sizeof values);
    return kept;
}

void wt_ntt_engine_sample(wt_ntt_job *job, unsigned slot, unsigned first,
                          const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count && job->status == WT_OK;) {
        size_t missing = format->count - done;
        size_t fields = wt_ntt_batch_for(missing);
        size_t len = fields / 8 * wt_ntt_format_width(format);
        wt_ntt_engine_squeeze(job, job->staging, len);
        size_t kept = count_kept(job, fields, format);
        size_t count = kept < missing ? kept : missing;
        uint32_t route = WT_NTT_MOVE_SOURCE_MEMORY | route_to(slot, first + done);
        wt_ntt_queue_move(job, route, job->staging, len, count, format);
        done += count;
    }
}

#endif
