/* Without a Keccak core the CPU hashes, and the bytes pass through the job's staging buffer. */
#include "engines/ntt/soft_hash.h"
#include "support/core.h"

#if WT_NTT_SOFT_HASH

void wt_ntt_run(wt_ntt_job *job, uint32_t command, uintptr_t operand) {
    (void)job;
    bool points = command == WT_NTT_ADDRESS || command == WT_NTT_SECOND_ADDRESS;
    wt_core_write(WT_NTT_BASE, command, points ? wt_dma_address((const void *)operand) : operand);
}

/* Packs `count` values that the rule keeps into the staging. Up to 7 more may be left waiting
 * in the job's values, and their number is returned for the next call. */
static size_t draw_kept_values(wt_ntt_job *job, size_t count, size_t waiting) {
    wt_ntt_soft_state *soft = &job->soft;
    const wt_ntt_format *format = &soft->format;
    int32_t *kept = soft->values;
    for (size_t done = 0; done < count && job->status == WT_OK;) {
        uint8_t *next = soft->staging + wt_ntt_format_bytes(format, done);
        size_t fields = wt_ntt_batch_for(count - done - waiting);
        fields = fields < WT_NTT_BATCH - 8 ? fields : WT_NTT_BATCH - 8;
        wt_ntt_soft_squeeze(job, next, wt_ntt_format_bytes(format, fields));
        wt_ntt_unpack(kept + waiting, next, fields, format);
        waiting += wt_ntt_convert(kept + waiting, fields, format, soft->q, NULL);

        size_t whole = waiting / 8 * 8;
        wt_ntt_pack(next, kept, whole, wt_ntt_format_width(format));
        done += whole;
        waiting -= whole;
        for (size_t i = 0; i < waiting; i++) {
            kept[i] = kept[whole + i];
        }
    }
    return waiting;
}

/* The core reads only whole moves from memory, so 1024 values go as 16 moves of 64. */
void wt_ntt_run_sample(wt_ntt_job *job, unsigned input, size_t first) {
    wt_ntt_soft_state *soft = &job->soft;
    uint32_t layout = soft->format.layout;
    size_t total = wt_ntt_format_count(&soft->format);
    bool drops = (layout & WT_NTT_FORMAT_RULE_MASK) == WT_NTT_DROP;
    size_t count = total > WT_NTT_SLOT_SIZE ? WT_NTT_BATCH : total;
    uint32_t staged = layout & ~WT_NTT_FORMAT_LENGTH_MASK;

    if (drops) {
        staged &= WT_NTT_FORMAT_WIDTH_MASK | WT_NTT_REVERSED | WT_NTT_FORMAT_SECOND_MASK;
        wt_ntt_run(job, WT_NTT_OFFSET, 0);
    }
    wt_ntt_run(job, WT_NTT_FORMAT, staged | (count == WT_NTT_BATCH ? WT_NTT_64 : 0));
    for (size_t done = 0, waiting = 0; done < total; done += count) {
        wt_ntt_engine_await_outputs(job, wt_ntt_mark(job, false));
        if (drops) {
            waiting = draw_kept_values(job, count, waiting);
        } else {
            wt_ntt_soft_squeeze(job, soft->staging, wt_ntt_format_bytes(&soft->format, count));
        }
        uint32_t part = (uint32_t)(first + done) / 64 << WT_NTT_MOVE_BYTES_LSB;
        wt_ntt_run(job, WT_NTT_ADDRESS, (uintptr_t)soft->staging);
        wt_ntt_run(job, WT_NTT_MOVE,
                   WT_NTT_MOVE_SOURCE_MEMORY | input << WT_NTT_MOVE_TO_LSB | part);
    }
    wt_ntt_run(job, WT_NTT_FORMAT, layout);
    wt_ntt_run(job, WT_NTT_OFFSET, (uint32_t)soft->format.offset);
}

#endif
