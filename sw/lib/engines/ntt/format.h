/* How coefficients are read from bytes, converted and written back. Fields are little-endian and
 * follow each other with no gaps. Each value x becomes
 *
 *     y = round((x + offset) * scale / 2^point)      halves round up
 *
 * then gains q if it is negative and the layout has WT_NTT_WRAP, then meets the layout's rule.
 * A value that goes into a polynomial must end between 0 and 2^25 - 1. */
#ifndef WT_ENGINES_NTT_FORMAT_H
#define WT_ENGINES_NTT_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engines/ntt/regs.h"

typedef struct {
    uint32_t layout; /* the width, 1 to 25, ORed with the options below */
    int32_t offset;
    int32_t scale;
    uint32_t bound;
    uint16_t count; /* a multiple of 8 that fills whole 32-bit words */
    bool reversed;  /* 1024 coefficients only: the stream is in bit-reversed order */
} wt_ntt_format;

/* Reading bytes, the width is that of a field, which is unsigned unless it is one of these.
 * Reading a polynomial, it is the number of low bits of y that are kept. */
#define WT_NTT_SIGNED WT_NTT_FORMAT_FIELD_SIGNED
#define WT_NTT_BINOMIAL WT_NTT_FORMAT_FIELD_BINOMIAL /* low half's weight less high half's; <= 16 */
#define WT_NTT_DROP_TOP WT_NTT_FORMAT_FIELD_DROP_TOP /* the top bit is ignored */

/* The point is 16 unless it is one of these. */
#define WT_NTT_POINT_30 WT_NTT_FORMAT_POINT_AT_30
#define WT_NTT_POINT_43 WT_NTT_FORMAT_POINT_AT_43
#define WT_NTT_UNIT (1 << 16) /* the scale that changes nothing */

#define WT_NTT_WRAP WT_NTT_FORMAT_WRAP_MASK

/* Rules for a y that is negative or not below the bound. Without one it is kept. */
#define WT_NTT_DROP WT_NTT_FORMAT_RULE_DROP         /* skip it; for sampling only */
#define WT_NTT_FLAG WT_NTT_FORMAT_RULE_FLAG         /* raise WT_NTT_BEYOND */
#define WT_NTT_ZERO WT_NTT_FORMAT_RULE_ZERO         /* make it 0 */
#define WT_NTT_INDICATE WT_NTT_FORMAT_RULE_INDICATE /* make it 1, and any other y 0 */
/* For y <= 2 * bound < 128: (y / 2 + hint * (y is odd ? 1 : -1)) mod bound. */
#define WT_NTT_HINT WT_NTT_FORMAT_RULE_HINT

static inline unsigned wt_ntt_format_width(const wt_ntt_format *format) {
    return format->layout & WT_NTT_FORMAT_WIDTH_MASK;
}

static inline size_t wt_ntt_format_bytes(const wt_ntt_format *format) {
    return format->count / 8u * wt_ntt_format_width(format);
}

/* The same steps in software, on `count` values, a multiple of 8. */

void wt_ntt_unpack(int32_t *values, const uint8_t *bytes, size_t count, const wt_ntt_format *format);
void wt_ntt_pack(uint8_t *bytes, const int32_t *values, size_t count, unsigned width);

/* Converts in place and returns how many values are left. Sets *beyond to 1 where the rule is
 * WT_NTT_FLAG and applies. Only WT_NTT_DROP takes a time that depends on the values. */
size_t wt_ntt_convert(int32_t *values, size_t count, const wt_ntt_format *format, uint32_t q,
                      const uint8_t *hints, uint32_t *beyond);

#endif
