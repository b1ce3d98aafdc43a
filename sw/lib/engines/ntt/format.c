#include "engines/ntt/format.h"

#include "support/ct.h"

/* The weight of each of the two low bytes, in that byte. */
WT_INLINE uint32_t byte_weights(uint32_t x) {
    x -= x >> 1 & 0x5555;
    x = (x & 0x3333) + (x >> 2 & 0x3333);
    return (x + (x >> 4)) & 0x0F0F;
}

static void read_fields(int32_t *values, const uint8_t *bytes, size_t count, unsigned width,
                        uint32_t mask) {
    const int32_t *end = values + count;
    if (width == 12 && mask == 0xFFF) {
        for (; values != end; values += 2, bytes += 3) {
            uint32_t middle = bytes[1];
            values[0] = (int32_t)(bytes[0] | (middle & 15) << 8);
            values[1] = (int32_t)(middle >> 4 | (uint32_t)bytes[2] << 4);
        }
        return;
    }
    uint32_t buffer = 0;
    unsigned held = 0; /* below 8 between fields, so a field of 25 bits still fits */
    for (; values != end; values++) {
        for (; held < width; held += 8) {
            buffer |= (uint32_t)*bytes++ << held;
        }
        *values = (int32_t)(buffer & mask);
        buffer >>= width;
        held -= width;
    }
}

void wt_ntt_unpack(int32_t *values, const uint8_t *bytes, size_t count,
                   const wt_ntt_format *format) {
    unsigned width = wt_ntt_format_width(format);
    uint32_t field = format->layout & WT_NTT_FORMAT_FIELD_MASK;
    read_fields(values, bytes, count, width, (1u << (width - (field == WT_NTT_DROP_TOP))) - 1);
    if (field == WT_NTT_SIGNED) {
        int32_t sign = 1 << (width - 1);
        for (size_t i = 0; i < count; i++) {
            values[i] = (values[i] ^ sign) - sign;
        }
    } else if (field == WT_NTT_BINOMIAL) {
        unsigned half = width / 2;
        for (size_t i = 0; i < count; i++) {
            uint32_t x = (uint32_t)values[i];
            uint32_t weights = byte_weights((x & ((1u << half) - 1)) | x >> half << 8);
            values[i] = (int32_t)(weights & 0xFF) - (int32_t)(weights >> 8);
        }
    }
}

void wt_ntt_pack(uint8_t *bytes, const int32_t *values, size_t count, unsigned width) {
    uint32_t mask = (1u << width) - 1;
    uint32_t buffer = 0;
    unsigned held = 0;
    for (size_t i = 0; i < count; i++) {
        buffer |= ((uint32_t)values[i] & mask) << held;
        for (held += width; held >= 8; held -= 8) {
            *bytes++ = (uint8_t)buffer;
            buffer >>= 8;
        }
    }
}

WT_INLINE int32_t wrap(int32_t y, int32_t q) {
    return y + ((int32_t)wt_ct_barrier((uint32_t)(y >> 31)) & q);
}

WT_INLINE void scale_at(int32_t *values, size_t count, const wt_ntt_format *format, int32_t q,
                        unsigned point) {
    int32_t offset = format->offset;
    int32_t scale = format->scale;
    for (size_t i = 0; i < count; i++) {
        int32_t halves = (int32_t)((int64_t)(values[i] + offset) * scale >> (point - 1));
        values[i] = wrap((halves + 1) >> 1, q);
    }
}

static void scale_values(int32_t *values, size_t count, const wt_ntt_format *format, int32_t q) {
    uint32_t point = format->layout & WT_NTT_FORMAT_POINT_MASK;
    if (point == WT_NTT_POINT_43) {
        scale_at(values, count, format, q, 43);
    } else if (point == WT_NTT_POINT_30) {
        scale_at(values, count, format, q, 30);
    } else if (format->scale % WT_NTT_UNIT != 0) {
        scale_at(values, count, format, q, 16);
    } else if (format->scale != WT_NTT_UNIT || format->offset != 0 || q != 0) {
        int32_t offset = format->offset;
        int32_t whole = format->scale / WT_NTT_UNIT;
        for (size_t i = 0; i < count; i++) {
            values[i] = wrap((values[i] + offset) * whole, q);
        }
    }
}

WT_INLINE uint32_t is_beyond(int32_t y, uint32_t bound) {
    return wt_ct_barrier((uint32_t)y >= bound);
}

size_t wt_ntt_convert(int32_t *values, size_t count, const wt_ntt_format *format, uint32_t q,
                      const uint8_t *hints, uint32_t *beyond) {
    uint32_t bound = format->bound;
    uint32_t rule = format->layout & WT_NTT_FORMAT_RULE_MASK;
    scale_values(values, count, format, format->layout & WT_NTT_WRAP ? (int32_t)q : 0);

    if (rule == WT_NTT_DROP) {
        int32_t *kept = values;
        for (size_t i = 0; i < count; i++) {
            *kept = values[i];
            kept += (uint32_t)*kept < bound;
        }
        return (size_t)(kept - values);
    }
    if (rule == WT_NTT_HINT) {
        for (size_t i = 0; i < count; i++) {
            int32_t hint = hints[i / 8] >> i % 8 & 1;
            values[i] = wrap((values[i] >> 1) + hint * (2 * (values[i] & 1) - 1), (int32_t)bound);
        }
    }
    if (rule == WT_NTT_FLAG) {
        uint32_t any = 0;
        for (size_t i = 0; i < count; i++) {
            any |= is_beyond(values[i], bound);
        }
        *beyond |= any;
    } else if (rule == WT_NTT_INDICATE) {
        for (size_t i = 0; i < count; i++) {
            values[i] = (int32_t)is_beyond(values[i], bound);
        }
    } else if (rule == WT_NTT_ZERO || rule == WT_NTT_HINT) {
        for (size_t i = 0; i < count; i++) {
            values[i] &= (int32_t)is_beyond(values[i], bound) - 1;
        }
    }
    return count;
}
