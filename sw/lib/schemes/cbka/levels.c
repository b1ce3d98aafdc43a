/* The study's quantizers, which cut the level itself: benchmark-only. They work on bit slices, 32
 * samples at a time, since sorting and comparing one by one without branches is slow. */
#include "schemes/cbka/stages.h"
#include "wattle/memory.h"

#define SAMPLES WT_CBKA_ROUND_SAMPLES
#define WORDS WT_CBKA_ROUND_WORDS
#define GUARD_RANKS 4 /* Mathur's multi-bit guard band, on either side of each quartile */

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "slices are written a byte at a time");

/* bits[b] holds bit b of every sample + 128. */
typedef struct {
    uint32_t bits[8][WORDS];
} slices;

/* A sample above `upper` has passed this cut; one in (lower, upper] is in its guard band. */
typedef struct {
    int32_t lower, upper;
} cut;

/* A least-squares parabola through five samples (Savitzky-Golay), read at the middle one. */
static void smooth(int8_t out[SAMPLES], const int8_t in[SAMPLES]) {
    int32_t a, b = in[0], c = in[1], d = in[2], e = in[3];
    memcpy(out, in, SAMPLES);
    for (int at = 2; at < SAMPLES - 2; at++) {
        a = b, b = c, c = d, d = e, e = in[at + 2];
        /* The sum stays within 47 * 128 of zero, so the bias makes the division round. */
        int32_t level = (17 * c + 12 * (b + d) - 3 * (a + e) + 35 * 256 + 17) / 35 - 256;
        out[at] = (int8_t)wt_cbka_min(wt_cbka_max(level, INT8_MIN), INT8_MAX);
    }
}

static void slice(slices *out, const int8_t samples[SAMPLES]) {
    for (int group = 0; group < SAMPLES / 8; group++) {
        uint32_t low = wt_load32_le((const uint8_t *)samples + 8 * group) ^ 0x80808080;
        uint32_t high = wt_load32_le((const uint8_t *)samples + 8 * group + 4) ^ 0x80808080;
        for (int b = 0; b < 8; b++) {
            /* The product gathers these eight bits, in order, in its top byte. */
            uint32_t spread = (low >> b & 0x01010101) | (high >> b & 0x01010101) << 4;
            ((uint8_t *)out->bits[b])[group] = (uint8_t)(spread * 0x01020408 >> 24);
        }
    }
}

/* The sample that sorting would put at `rank`, from 1; found a bit at a time from the top. */
static int32_t ranked(const slices *s, int32_t rank) {
    uint32_t candidates[WORDS], value = 0;
    memset(candidates, 0xff, sizeof candidates);
    for (int b = 7; b >= 0; b--) {
        uint32_t zeros = 0;
        for (int w = 0; w < WORDS; w++) {
            zeros += wt_popcount32(candidates[w] & ~s->bits[b][w]);
        }
        uint32_t is_one = wt_ct_mask(wt_cbka_greater(rank, (int32_t)zeros));
        rank -= (int32_t)(zeros & is_one);
        value = value << 1 | (is_one & 1);
        for (int w = 0; w < WORDS; w++) {
            candidates[w] &= s->bits[b][w] ^ ~is_one;
        }
    }
    wt_wipe(candidates, sizeof candidates);
    return (int32_t)value - 128;
}

/* Which samples of word w exceed the level: those that carry out of a byte when 127 - level is
 * added. The two masks settle a level past either end of a byte. */
static uint32_t above(const slices *s, int w, int32_t level) {
    int32_t addend = INT8_MAX - level;
    uint32_t carry = 0;
    for (int b = 0; b < 8; b++) {
        uint32_t bit = wt_ct_barrier(0u - ((uint32_t)addend >> b & 1));
        carry = (s->bits[b][w] & bit) | (carry & (s->bits[b][w] | bit));
    }
    return (carry | wt_ct_mask(wt_cbka_greater(addend, 255))) &
           wt_ct_mask(wt_cbka_greater(addend, 0));
}

/* The mean and the standard deviation, in eighths of a dB. */
static void moments(int32_t *mean, int32_t *deviation, const int8_t samples[SAMPLES]) {
    int32_t sum = 0, squares = 0; /* at most 2^15 and 2^22 in size */
    for (int i = 0; i < SAMPLES; i++) {
        sum += samples[i];
        squares += samples[i] * samples[i];
    }
    *mean = sum >> 5;
    *deviation = (int32_t)wt_cbka_square_root((uint32_t)(SAMPLES * squares - sum * sum) >> 10);
}

/* Returns the number of cuts. Samples are whole, so rounding a cut down changes no comparison. */
static int place_cuts(cut cuts[3], uint8_t quantizer, const int8_t *samples, const slices *s) {
    if (quantizer == WT_CBKA_MATHUR_MULTI) {
        for (int k = 0; k < 3; k++) {
            cuts[k].lower = ranked(s, (k + 1) * SAMPLES / 4 - GUARD_RANKS);
            cuts[k].upper = ranked(s, (k + 1) * SAMPLES / 4 + GUARD_RANKS);
        }
        return 3;
    }
    if (quantizer == WT_CBKA_JANA) { /* four bins of equal width between the extremes */
        int32_t low = ranked(s, 1), high = ranked(s, SAMPLES);
        for (int k = 0; k < 3; k++) {
            cuts[k].lower = cuts[k].upper = low + ((k + 1) * (high - low) >> 2);
        }
        return 3;
    }
    int32_t mean, deviation;
    moments(&mean, &deviation, samples);
    if (quantizer == WT_CBKA_MATHUR_SINGLE) {
        cuts[0] = (cut){(mean - (deviation >> 1)) >> 3, (mean + (deviation >> 1)) >> 3};
        return 1;
    }
    /* Ambekar et al. Two thirds of a deviation makes the four levels about equally likely. */
    for (int k = 0; k < 3; k++) {
        cuts[k].lower = cuts[k].upper = (mean + (k - 1) * (2 * deviation / 3)) >> 3;
    }
    return 3;
}

void wt_cbka_quantize_levels(wt_cbka_source *source, uint8_t quantizer) {
    struct {
        slices sliced;
        int8_t smoothed[SAMPLES];
        cut cuts[3];
    } work;
    const int8_t *samples = source->samples;
    if (quantizer == WT_CBKA_AMBEKAR) {
        smooth(work.smoothed, samples);
        samples = work.smoothed;
    }
    slice(&work.sliced, samples);
    int cut_count = place_cuts(work.cuts, quantizer, samples, &work.sliced);

    for (int w = 0; w < WORDS; w++) {
        source->planes[0][w] = source->planes[1][w] = 0;
        source->offer[w] = ~0u;
        for (int k = 0; k < cut_count; k++) {
            /* In a Gray code the outer cuts flip the low bit, and the middle one the high bit. */
            uint32_t passed = above(&work.sliced, w, work.cuts[k].upper);
            source->planes[k % 2][w] ^= passed;
            source->offer[w] &= ~(passed ^ above(&work.sliced, w, work.cuts[k].lower));
        }
    }
    wt_wipe(&work, sizeof work);
}
