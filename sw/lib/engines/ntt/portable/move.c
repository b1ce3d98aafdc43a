/* Moves in software, a batch of values at a time. */
#include "engines/ntt/portable/twin.h"
#include "support/ct.h"
#include "wattle/memory.h"

static size_t convert(wt_ntt_job *job, int32_t *values, size_t count) {
    return wt_ntt_convert(values, count, &job->soft.format, job->soft.q, &job->flags);
}

/* Copies the first `count` of the job's values into a polynomial, from `index` on. */
static void scatter(const wt_ntt_job *job, int32_t *cells, size_t index, size_t count) {
    static const uint8_t five_bits[32] = {
        0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
        1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31};
    const int32_t *values = job->soft.values;
    if (!(job->soft.format.layout & WT_NTT_REVERSED)) {
        memcpy(cells + index, values, count * sizeof *values);
        return;
    }
    for (size_t end = index + count; index < end; index++) {
        cells[five_bits[index % 32] << 5 | five_bits[index / 32]] = *values++;
    }
}

static void store_second(wt_ntt_job *job, const int32_t *values, size_t count, unsigned width) {
    wt_ntt_pack(job->twin.second, values, count, width);
    job->twin.second += count / 8 * width;
}

/* For an input slot that has just been filled. */
static void also_store(wt_ntt_job *job, const int32_t *cells) {
    uint32_t second = job->soft.format.layout & WT_NTT_FORMAT_SECOND_MASK;
    if (second != WT_NTT_FORMAT_SECOND_NONE) {
        store_second(job, cells, WT_NTT_SLOT_SIZE, second == WT_NTT_ALSO_3 ? 3 : 4);
    }
}

static void split_batch(wt_ntt_job *job) {
    int32_t *values = job->soft.values;
    for (size_t i = 0; i < WT_NTT_BATCH; i++) {
        values[i] = ~values[i];
    }
    store_second(job, values, WT_NTT_BATCH, 13);
    for (size_t i = 0; i < WT_NTT_BATCH; i++) {
        values[i] = ~values[i] >> 13;
    }
}

/* Unpacks a batch into a polynomial, keeps `missing` values at most, and returns how many. */
static size_t unpack_batch(wt_ntt_job *job, int32_t *cells, size_t index, const uint8_t *bytes,
                           size_t missing) {
    size_t fields = wt_ntt_batch_for(missing);
    bool in_place = !(job->soft.format.layout & WT_NTT_REVERSED) && fields <= missing;
    int32_t *values = in_place ? cells + index : job->soft.values;
    wt_ntt_unpack(values, bytes, fields, &job->soft.format);
    size_t kept = convert(job, values, fields);
    size_t count = kept < missing ? kept : missing;
    if (!in_place) {
        scatter(job, cells, index, count);
    }
    return count;
}

void wt_ntt_run_sample(wt_ntt_job *job, unsigned input, size_t first) {
    const wt_ntt_format *format = &job->soft.format;
    size_t count = wt_ntt_format_count(format);
    for (size_t done = 0; done < count && job->status == WT_OK;) {
        size_t len = wt_ntt_format_bytes(format, wt_ntt_batch_for(count - done));
        wt_ntt_soft_squeeze(job, job->soft.staging, len);
        done += unpack_batch(job, wt_ntt_input(job, input), first + done, job->soft.staging,
                             count - done);
    }
    also_store(job, wt_ntt_input(job, input));
}

void wt_ntt_twin_move(wt_ntt_job *job, uint32_t operand) {
    wt_ntt_soft_state *soft = &job->soft;
    uint32_t sink = operand & WT_NTT_MOVE_SINK_MASK;
    uint32_t second = soft->format.layout & WT_NTT_FORMAT_SECOND_MASK;
    size_t count = wt_ntt_format_count(&soft->format);
    size_t len = wt_ntt_format_bytes(&soft->format, WT_NTT_BATCH);
    int32_t *to = wt_ntt_input(job, WT_NTT_FIELD(operand, MOVE_TO));
    const int32_t *from = wt_ntt_work(job, WT_NTT_FIELD(operand, MOVE_FROM));

    for (size_t done = 0; done < count; done += WT_NTT_BATCH) {
        uint8_t *bytes = (uint8_t *)(soft->address + done / WT_NTT_BATCH * len);
        if ((operand & WT_NTT_MOVE_SOURCE_MASK) == WT_NTT_MOVE_SOURCE_MEMORY) {
            unpack_batch(job, to, done, bytes, count - done);
            continue;
        }
        memcpy(soft->values, from + done, sizeof soft->values);
        convert(job, soft->values, WT_NTT_BATCH);
        if (second == WT_NTT_ALSO_12) {
            store_second(job, soft->values, WT_NTT_BATCH, 12);
        } else if (second == WT_NTT_SPLIT_13) {
            split_batch(job);
        }
        if (sink == WT_NTT_MOVE_SINK_SLOT) {
            scatter(job, to, done, WT_NTT_BATCH);
        } else if (sink != WT_NTT_MOVE_SINK_NONE) {
            wt_ntt_pack(sink == WT_NTT_STORE ? bytes : soft->staging, soft->values, WT_NTT_BATCH,
                        wt_ntt_format_width(&soft->format));
        }
        if (sink == WT_NTT_COMPARE) {
            job->flags |= ~wt_ct_mask(wt_equal(soft->staging, bytes, len)) & WT_NTT_DIFFERENT;
        }
    }
    if (sink == WT_NTT_MOVE_SINK_SLOT) {
        also_store(job, to);
    }
}
