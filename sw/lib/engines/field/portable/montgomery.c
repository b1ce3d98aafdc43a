#include "engines/field/portable/montgomery.h"

#include "support/bytes.h"
#include "support/ct.h"

void wt_montgomery_add(uint32_t *a, const uint32_t *b, const wt_montgomery *ring) {
    uint32_t carry = wt_words_add(a, b, ~0u, ring->words);
    wt_words_reduce_once(a, carry, ring->m, ring->words);
}

void wt_montgomery_sub(uint32_t *a, const uint32_t *b, const wt_montgomery *ring) {
    uint32_t borrow = wt_words_sub(a, b, ~0u, ring->words);
    wt_words_add(a, ring->m, wt_ct_mask(borrow), ring->words);
}

/* Each row adds a[i] * b and the multiple of m that clears the low word, then drops that word.
 * The sum stays below b + m < 2R, and ends below a * b / R + m < 2m. */
void wt_montgomery_mul(uint32_t *out, const uint32_t *a, const uint32_t *b,
                       const wt_montgomery *ring) {
    const uint32_t *m = ring->m;
    size_t words = ring->words;
    uint32_t *sum = __builtin_alloca(4 * words);
    uint32_t overflow = 0;
    memset(sum, 0, 4 * words);

    for (size_t i = 0; i < words; i++) {
        uint32_t factor = a[i];
        uint64_t product = (uint64_t)factor * b[0] + sum[0];
        uint32_t quotient = (uint32_t)product * ring->negated_inverse;
        uint64_t reduced = (uint64_t)quotient * m[0] + (uint32_t)product;
        _Pragma("GCC unroll 4") for (size_t j = 1; j < words; j++) {
            product = (uint64_t)factor * b[j] + sum[j] + (product >> 32);
            reduced = (uint64_t)quotient * m[j] + (uint32_t)product + (reduced >> 32);
            sum[j - 1] = (uint32_t)reduced;
        }
        uint64_t top = (product >> 32) + (reduced >> 32) + overflow;
        sum[words - 1] = (uint32_t)top;
        overflow = (uint32_t)(top >> 32);
    }
    wt_words_reduce_once(sum, overflow, m, words);
    memcpy(out, sum, 4 * words);
}

/* Doubling reaches R * 2^words, and five squarings raise 2^words to R. */
void wt_montgomery_init(wt_montgomery *ring, uint32_t *r_squared, const uint32_t *m, size_t words,
                        size_t floor_bits) {
    *ring = (wt_montgomery){m, r_squared, words, 0 - wt_word_inverse(m[0])};
    memset(r_squared, 0, 4 * words);
    r_squared[floor_bits / 32] = 1u << (floor_bits % 32);
    for (size_t power = floor_bits; power < 33 * words; power++) {
        wt_montgomery_add(r_squared, r_squared, ring);
    }
    for (int i = 0; i < 5; i++) {
        wt_montgomery_mul(r_squared, r_squared, r_squared, ring);
    }
}

/* Horner's rule in base R. */
void wt_montgomery_enter(uint32_t *out, uint32_t *scratch, wt_number number,
                         const wt_montgomery *ring) {
    size_t digit_bytes = 4 * ring->words;
    size_t taken = number.len == 0 ? 0 : (number.len - 1) % digit_bytes + 1;
    wt_words_from_be(out, ring->words, number.bytes, taken);
    wt_montgomery_mul(out, out, ring->r_squared, ring);
    for (; taken < number.len; taken += digit_bytes) {
        wt_words_from_be(scratch, ring->words, number.bytes + taken, digit_bytes);
        wt_montgomery_mul(scratch, scratch, ring->r_squared, ring);
        wt_montgomery_mul(out, out, ring->r_squared, ring);
        wt_montgomery_add(out, scratch, ring);
    }
}

void wt_montgomery_leave(uint32_t *a, uint32_t *scratch, const wt_montgomery *ring) {
    memset(scratch, 0, 4 * ring->words);
    scratch[0] = 1;
    wt_montgomery_mul(a, a, scratch, ring);
}

void wt_montgomery_pow(uint32_t *out, const uint32_t *base, wt_number exponent,
                       const wt_montgomery *ring) {
    int started = 0;
    for (size_t i = 0; i < 8 * exponent.len; i++) {
        int bit = (exponent.bytes[i / 8] >> (7 - i % 8)) & 1;
        if (started) {
            wt_montgomery_mul(out, out, out, ring);
            if (bit) {
                wt_montgomery_mul(out, out, base, ring);
            }
        } else if (bit) {
            memcpy(out, base, 4 * ring->words);
            started = 1;
        }
    }
}
