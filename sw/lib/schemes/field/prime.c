/* Random probable primes (after FIPS 186-5, A.1.3). Every candidate is drawn afresh, so giving up
 * early on one says nothing about the prime that is kept, whose tests take a fixed time. */
#include "engines/field/engine.h"
#include "engines/field/words.h"
#include "support/ct.h"
#include "support/scrub.h"
#include "wattle/memory.h"
#include "wattle/random.h"

#define MIN_BYTES 8
#define SIEVE_LIMIT 2048
/* Enough for any e but once in 2^100 searches, so running out means a broken generator. */
#define CANDIDATES_PER_BYTE 1024

/* Bit i is set if 2i + 1 is composite. */
typedef struct {
    uint32_t composite[SIEVE_LIMIT / 64];
} sieve;

static void fill_sieve(sieve *odd) {
    *odd = (sieve){{0}};
    for (uint32_t factor = 3; factor * factor < SIEVE_LIMIT; factor += 2) {
        for (uint32_t i = factor * factor / 2; i < SIEVE_LIMIT / 2; i += factor) {
            odd->composite[i / 32] |= 1u << (i % 32);
        }
    }
}

/* Hensel division by an odd word, from the low end, with no divide instruction. It returns zero
 * exactly if the division is exact, and only then is the quotient, which may be null, of use. */
static inline uint32_t divide_exactly(uint32_t *quotient, const uint32_t *a, size_t count,
                                      uint32_t divisor) {
    uint32_t inverse = wt_word_inverse(divisor);
    uint32_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t difference = (uint64_t)a[i] - carry;
        uint32_t digit = (uint32_t)difference * inverse;
        carry = (uint32_t)((uint64_t)digit * divisor >> 32) + (uint32_t)(difference >> 63);
        if (quotient != NULL) {
            quotient[i] = digit;
        }
    }
    return carry;
}

/* The limit grows with the cost of the exponentiation that a small factor saves. */
static bool has_small_factor(const uint32_t *candidate, size_t count, const sieve *odd) {
    for (uint32_t i = 1; i < SIEVE_LIMIT / 2 && i < 16 * count; i++) {
        if (!wt_words_bit(odd->composite, i) &&
            divide_exactly(NULL, candidate, count, 2 * i + 1) == 0) {
            return true;
        }
    }
    return false;
}

/* a - b mod m, for a < m and b <= m. */
static uint32_t subtract_mod(uint32_t a, uint32_t b, uint32_t m) {
    return a - b + (m & wt_ct_mask(a < b));
}

static uint32_t remainder_of(const uint32_t *a, size_t count, uint32_t m) {
    uint32_t rest = 0;
    for (size_t i = 32 * count; i-- > 0;) {
        rest = subtract_mod(rest, m - rest - wt_words_bit(a, i), m);
    }
    return rest;
}

/* -1 / a mod m for an odd m > a, or zero if they share a factor: the binary extended Euclid, run
 * for its worst case. It keeps a = -u * (first a) and b = -v * (first a) mod m, with b odd. */
static uint32_t negated_inverse(uint32_t a, uint32_t m) {
    uint32_t b = m;
    uint32_t u = m - 1;
    uint32_t v = 0;
    for (int step = 0; step < 64; step++) {
        uint32_t odd = wt_ct_mask(a & 1);
        uint32_t swap = odd & wt_ct_mask(a < b);
        uint32_t values = (a ^ b) & swap;
        uint32_t factors = (u ^ v) & swap;
        b ^= values;
        v ^= factors;
        a = ((a ^ values) - (b & odd)) >> 1;
        u = subtract_mod(u ^ factors, v & odd, m);
        u = (u >> 1) + ((m / 2 + 1) & wt_ct_mask(u & 1));
    }
    return v & wt_ct_mask(wt_ct_is_zero(b ^ 1));
}

/* Tries the cheap tests. Returns the u for which e divides 1 + u (p - 1), or zero to reject p. */
static WT_OWN_FRAME uint32_t screen(wt_number p, uint32_t e, const sieve *odd) {
    uint32_t words[WT_FIELD_MAX_WORDS];
    size_t count = wt_words_for(p.len);
    wt_words_from_be(words, count, p.bytes, p.len);
    uint32_t u = 0;
    if (!has_small_factor(words, count, odd)) {
        words[0] -= 1;
        u = negated_inverse(remainder_of(words, count, e), e);
    }
    wt_wipe(words, 4 * count);
    return u;
}

/* 1 / e mod (p - 1) is (1 + u (p - 1)) / e. */
static WT_OWN_FRAME void invert_exponent(uint8_t *out, wt_number p, uint32_t e, uint32_t u) {
    uint32_t totient[WT_FIELD_MAX_WORDS];
    uint32_t inverse[WT_FIELD_MAX_WORDS] = {1};
    size_t count = wt_words_for(p.len);
    wt_words_from_be(totient, count, p.bytes, p.len);
    totient[0] -= 1;
    /* The quotient has `count` words, so the word that is carried out does not affect it. */
    wt_words_mul_add(inverse, totient, u, count);
    divide_exactly(inverse, inverse, count, e);
    wt_words_to_be(out, p.len, inverse);
    wt_wipe(totient, sizeof totient);
    wt_wipe(inverse, sizeof inverse);
}

/* Rounds after which a random candidate is composite with probability below 2^-100. */
static unsigned miller_rabin_rounds(size_t len) {
    return len >= 128 ? 5 : len >= 64 ? 8 : len >= 32 ? 20 : 50;
}

/* Whether x is 1 or p - 1. */
static bool is_unit(const uint8_t *x, wt_number p) {
    size_t last = p.len - 1;
    uint32_t from_one = x[last] ^ 1u;
    uint32_t from_minus_one = x[last] ^ p.bytes[last] ^ 1u;
    for (size_t i = 0; i < last; i++) {
        from_one |= x[i];
        from_minus_one |= x[i] ^ p.bytes[i];
    }
    return wt_ct_barrier(wt_ct_is_zero(from_one) | wt_ct_is_zero(from_minus_one));
}

/* With p = 3 mod 4 a round is one exponentiation, by (p - 1) / 2. */
static WT_OWN_FRAME wt_status miller_rabin(bool *passed, wt_number p) {
    uint8_t half[WT_FIELD_MAX_BYTES];
    uint8_t witness[WT_FIELD_MAX_BYTES];
    uint32_t pair = 0;
    for (size_t i = 0; i < p.len; i++) {
        pair = pair << 8 | p.bytes[i];
        half[i] = (uint8_t)(pair >> 1);
    }

    wt_status status = WT_OK;
    *passed = true;
    for (unsigned round = miller_rabin_rounds(p.len); round > 0 && *passed; round--) {
        status = wt_random(witness, p.len);
        if (status == WT_OK) {
            status = wt_field_engine_exp_secret(witness, p, WT_NUMBER(witness, p.len),
                                                WT_NUMBER(half, p.len));
        }
        *passed = status == WT_OK && is_unit(witness, p);
    }
    wt_wipe(half, p.len);
    wt_wipe(witness, p.len);
    return status;
}

wt_status wt_field_generate_prime(uint8_t *prime, uint8_t *inverse, size_t len, uint32_t e) {
    if (len < MIN_BYTES || len > WT_FIELD_MAX_BYTES) {
        return WT_ERR_LENGTH;
    }
    if (e < 3 || e % 2 == 0) {
        return WT_ERR_INPUT;
    }
    sieve odd;
    fill_sieve(&odd);
    wt_number p = WT_NUMBER(prime, len);

    wt_status status = WT_OK;
    for (size_t left = CANDIDATES_PER_BYTE * len; left > 0 && status == WT_OK; left--) {
        status = wt_random(prime, len);
        prime[0] |= 0xc0;
        prime[len - 1] |= 3;
        uint32_t u = status == WT_OK ? screen(p, e, &odd) : 0;
        bool passed = false;
        if (u != 0) {
            status = miller_rabin(&passed, p);
        }
        if (passed) {
            if (inverse != NULL) {
                invert_exponent(inverse, p, e, u);
            }
            return WT_OK;
        }
    }
    wt_wipe(prime, len);
    return status == WT_OK ? WT_ERR_NO_ENTROPY : status;
}
