/* How coefficients are read from bytes, converted and written back. Fields are little-endian and
 * follow each other with no gaps. Each value x becomes
 *
 *     u = x + offset,    or offset - 1 - x with WT_NTT_COMPLEMENT
 *
 * and gains q if it is negative and the layout has WT_NTT_WRAP. The layout's rule looks at u, and
 * its point makes the result of it. A value that goes into a slot must end below 2^25. */
#ifndef WT_ENGINES_NTT_FORMAT_H
#define WT_ENGINES_NTT_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engines/ntt/regs.h"

typedef struct {
    /* the width, ORed with the options below; docs/cores/ntt.md lists the widths */
    uint32_t layout;
    int32_t offset;
    uint32_t scale;
    uint32_t bound;
} wt_ntt_format;

/* Reading bytes, the width is that of a field, which is unsigned unless it is one of these.
 * Writing bytes, it is the number of low bits that are kept. */
#define WT_NTT_FLIP_12 WT_NTT_FORMAT_FIELD_FLIP_12   /* 13 bits in two's complement, plus 4096 */
#define WT_NTT_DROP_23 WT_NTT_FORMAT_FIELD_DROP_23   /* bit 23 is ignored */
#define WT_NTT_MODULO_5 WT_NTT_FORMAT_FIELD_MODULO_5 /* of 4 bits; 15 stays 15 */
/* The low half's weight less the high half's, plus half the width; and so for 32 bits. */
#define WT_NTT_BINOMIAL WT_NTT_FORMAT_FIELD_BINOMIAL
#define WT_NTT_BINOMIAL_32 (16 | WT_NTT_FORMAT_FIELD_BINOMIAL_32)

/* For wt_ntt_sample alone: FIPS 204's SampleInBall with this many ones, each coefficient plus
 * 1. Its time depends on the hash, and so do its addresses in software. */
#define WT_NTT_BALL(tau) (8 | WT_NTT_FORMAT_FIELD_BALL | (tau) << WT_NTT_FORMAT_BUCKETS_LSB)

#define WT_NTT_COMPLEMENT WT_NTT_FORMAT_COMPLEMENT_MASK
#define WT_NTT_WRAP WT_NTT_FORMAT_WRAP_MASK

/* Without a point the result is u. With one it is 14 bits of a product; halves round up. */
#define WT_NTT_POINT_16 WT_NTT_FORMAT_POINT_AT_16 /* round((u mod 2^16) * scale / 2^16) */
#define WT_NTT_POINT_30 WT_NTT_FORMAT_POINT_AT_30 /* likewise over 2^30 */
#define WT_NTT_COARSE WT_NTT_FORMAT_POINT_COARSE  /* floor(floor(u / 256) * scale / 2^30) */

/* Rules for a u that is negative or not below the bound. Without one it is kept. */
#define WT_NTT_DROP WT_NTT_FORMAT_RULE_DROP /* skip it; for sampling only, with no point */
#define WT_NTT_FLAG WT_NTT_FORMAT_RULE_FLAG /* raise WT_NTT_BEYOND */
#define WT_NTT_ZERO WT_NTT_FORMAT_RULE_ZERO /* the result is 0 */
/* That, and then (result / 2 + hint * (result is odd ? 1 : -1)) mod buckets. It needs a point. */
#define WT_NTT_HINT(buckets) (WT_NTT_FORMAT_RULE_HINT | (buckets) << WT_NTT_FORMAT_BUCKETS_LSB)

/* A move has 256 values unless it is one of these. */
#define WT_NTT_64 WT_NTT_FORMAT_LENGTH_N64
#define WT_NTT_1024 WT_NTT_FORMAT_LENGTH_N1024
/* Modulo 12289, a slot is written in bit-reversed order. That takes a cycle for each value. */
#define WT_NTT_REVERSED WT_NTT_FORMAT_REVERSED_MASK

/* A move of 256 values can also write the low bits of each result at the second address. */
#define WT_NTT_ALSO_3 WT_NTT_FORMAT_SECOND_LOW_3 /* into a slot, but not expanded by SHAKE128 */
#define WT_NTT_ALSO_4 WT_NTT_FORMAT_SECOND_LOW_4 /* likewise */
#define WT_NTT_ALSO_12 WT_NTT_FORMAT_SECOND_LOW_12 /* in a store */
/* In a store of width 10: the low 13 bits go there inverted, and the rest is the result. */
#define WT_NTT_SPLIT_13 WT_NTT_FORMAT_SECOND_SPLIT_13

static inline unsigned wt_ntt_format_width(const wt_ntt_format *format) {
    return format->layout & WT_NTT_FORMAT_WIDTH_MASK;
}

static inline size_t wt_ntt_format_count(const wt_ntt_format *format) {
    return format->layout & WT_NTT_1024 ? 1024 : format->layout & WT_NTT_64 ? 64 : 256;
}

/* The bytes that `count` values take in a stream. */
static inline size_t wt_ntt_format_bytes(const wt_ntt_format *format, size_t count) {
    bool joined = (format->layout & WT_NTT_FORMAT_FIELD_MASK) == WT_NTT_FORMAT_FIELD_BINOMIAL_32;
    return count / 8 * wt_ntt_format_width(format) << joined;
}

/* The same steps in software, on `count` values, a multiple of 8. */

void wt_ntt_unpack(int32_t *values, const uint8_t *bytes, size_t count,
                   const wt_ntt_format *format);
void wt_ntt_pack(uint8_t *bytes, const int32_t *values, size_t count, unsigned width);

/* Converts in place, all but the hints, and returns how many values are left. Raises WT_NTT_BEYOND
 * in *flags. Only WT_NTT_DROP takes a time that depends on the values. */
size_t wt_ntt_convert(int32_t *values, size_t count, const wt_ntt_format *format, uint32_t q,
                      uint32_t *flags);
void wt_ntt_apply_hints(int32_t *values, size_t count, const uint8_t *hints, uint32_t buckets);

#endif
