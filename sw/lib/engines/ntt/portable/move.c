/* Moves in software, a batch of coefficients at a time. */
#include "engines/ntt/soft_hash.h"
#include "support/ct.h"
#include "wattle/memory.h"

_Static_assert(WT_NTT_BEYOND == 1, "wt_ntt_convert() sets bit 0 of the flags");

/* Cell `index` of a polynomial. */
static int32_t *cell(const wt_ntt_job *job, unsigned slot, size_t index, bool reversed) {
    if (reversed) {
        static const uint8_t five_bits[32] = {0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
                                              1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31};
        index = (size_t)five_bits[index % 32] << 5 | five_bits[index / 32];
    }
    return job->cells + (slot * WT_NTT_SLOT_SIZE ^ index);
}

static size_t batch_at(size_t done, const wt_ntt_format *format) {
    return wt_ntt_batch_for(format->count - done);
}

static size_t convert(wt_ntt_job *job, int32_t *values, size_t count, const uint8_t *hints,
                      const wt_ntt_format *format) {
    return wt_ntt_convert(values, count, format, (uint32_t)job->q, hints, &job->flags);
}

/* Copies the first `count` of the job's values into a polynomial, from `index` on. */
static void scatter(wt_ntt_job *job, unsigned slot, size_t index, size_t count, bool reversed) {
    if (!reversed && index % WT_NTT_SLOT_SIZE + count <= WT_NTT_SLOT_SIZE) {
        memcpy(cell(job, slot, index, false), job->values, count * sizeof *job->values);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        *cell(job, slot, index + i, reversed) = job->values[i];
    }
}

/* Converts a batch of a polynomial into the job's values, and returns its size. */
static size_t gather(wt_ntt_job *job, unsigned slot, size_t index, bool reversed,
                     const uint8_t *hints, const wt_ntt_format *format) {
    size_t count = batch_at(index, format);
    if (reversed) {
        for (size_t i = 0; i < count; i++) {
            job->values[i] = *cell(job, slot, index + i, true);
        }
    } else {
        memcpy(job->values, cell(job, slot, index, false), count * sizeof *job->values);
    }
    return convert(job, job->values, count, hints, format);
}

/* Packs a batch of a polynomial, and returns the number of bytes. */
static size_t pack_batch(wt_ntt_job *job, uint8_t *bytes, unsigned slot, size_t index,
                         const wt_ntt_format *format) {
    size_t count = gather(job, slot, index, format->reversed, NULL, format);
    wt_ntt_pack(bytes, job->values, count, wt_ntt_format_width(format));
    return count / 8 * wt_ntt_format_width(format);
}

/* Unpacks `fields` fields into a polynomial, keeps `missing` at most, and returns how many. */
static size_t unpack_batch(wt_ntt_job *job, unsigned slot, size_t index, const uint8_t *bytes,
                           size_t missing, const wt_ntt_format *format) {
    size_t fields = wt_ntt_batch_for(missing);
    bool in_place = !format->reversed && fields <= missing &&
                    index % WT_NTT_SLOT_SIZE + fields <= WT_NTT_SLOT_SIZE;
    int32_t *values = in_place ? cell(job, slot, index, false) : job->values;
    wt_ntt_unpack(values, bytes, fields, format);
    size_t kept = convert(job, values, fields, NULL, format);
    size_t count = kept < missing ? kept : missing;
    if (!in_place) {
        scatter(job, slot, index, count, format->reversed);
    }
    return count;
}

void wt_ntt_engine_load(wt_ntt_job *job, unsigned slot, const uint8_t *bytes,
                        const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count; done += WT_NTT_BATCH) {
        const uint8_t *batch = bytes + done / 8 * wt_ntt_format_width(format);
        unpack_batch(job, slot, done, batch, format->count - done, format);
    }
}

void wt_ntt_engine_sample(wt_ntt_job *job, unsigned slot, unsigned first,
                          const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count && job->status == WT_OK;) {
        size_t len = batch_at(done, format) / 8 * wt_ntt_format_width(format);
        wt_ntt_soft_squeeze(job, job->staging, len);
        done += unpack_batch(job, slot, first + done, job->staging, format->count - done, format);
    }
}

void wt_ntt_engine_store(wt_ntt_job *job, uint8_t *bytes, unsigned slot,
                         const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count; done += WT_NTT_BATCH) {
        bytes += pack_batch(job, bytes, slot, done, format);
    }
}

void wt_ntt_engine_compare(wt_ntt_job *job, const uint8_t *bytes, unsigned slot,
                           const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count; done += WT_NTT_BATCH) {
        size_t len = pack_batch(job, job->staging, slot, done, format);
        job->flags |= ~wt_ct_mask(wt_equal(job->staging, bytes, len)) & WT_NTT_DIFFERENT;
        bytes += len;
    }
}

void wt_ntt_engine_absorb_slot(wt_ntt_job *job, unsigned slot, const wt_ntt_format *format) {
    for (size_t done = 0; done < format->count; done += WT_NTT_BATCH) {
        wt_ntt_soft_absorb(job, job->staging, pack_batch(job, job->staging, slot, done, format));
    }
}

void wt_ntt_engine_convert(wt_ntt_job *job, unsigned to, unsigned from, const uint8_t *hints,
                           const wt_ntt_format *format) {
    int32_t mask = (1 << wt_ntt_format_width(format)) - 1;
    for (size_t done = 0; done < format->count; done += WT_NTT_BATCH) {
        size_t count = gather(job, from, done, false, hints ? hints + done / 8 : NULL, format);
        int32_t *cells = cell(job, to, done, false);
        for (size_t i = 0; i < count; i++) {
            cells[i] = job->values[i] & mask;
        }
    }
}

void wt_ntt_engine_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len) {
    wt_ntt_soft_absorb(job, bytes, len);
}

void wt_ntt_engine_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len) {
    wt_ntt_soft_squeeze(job, bytes, len);
}
