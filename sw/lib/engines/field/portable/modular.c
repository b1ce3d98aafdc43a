/* Multiplication, exponentiation and RSA for any odd modulus. */
#include "engines/field/engine.h"
#include "engines/field/portable/montgomery.h"
#include "support/bytes.h"
#include "support/ct.h"
#include "support/scrub.h"
#include "wattle/memory.h"

/* Half of the data cache: windows of 4 bits to 1024-bit moduli, 3 to 2048 and 2 to 4096. */
#define TABLE_WORDS 512
#define FRAMES_STACK 384

/* A modulus and three values beside it, on the stack of the function that opens it. */
typedef struct {
    wt_montgomery ring;
    uint32_t *a, *b, *scratch;
} workspace;

#define WORKSPACE_VALUES 5
#define OPEN_WORKSPACE(modulus)                                                                    \
    open_workspace(__builtin_alloca(4 * WORKSPACE_VALUES * wt_words_for((modulus).len)), modulus)

static workspace open_workspace(uint32_t *memory, wt_number modulus) {
    size_t words = wt_words_for(modulus.len);
    workspace work = {.a = memory, .b = memory + words, .scratch = memory + 2 * words};
    uint32_t *m = memory + 3 * words;
    wt_words_from_be(m, words, modulus.bytes, modulus.len);
    wt_montgomery_init(&work.ring, m + words, m, words, 8 * (modulus.len - 1));
    return work;
}

/* The stack under a function with a workspace; a multiplication holds one more value. */
static size_t workspace_stack(wt_number modulus) {
    return 4 * (WORKSPACE_VALUES + 1) * wt_words_for(modulus.len) + FRAMES_STACK;
}

static WT_OWN_FRAME void multiply(uint8_t *out, wt_number modulus, wt_number a, wt_number b) {
    workspace work = OPEN_WORKSPACE(modulus);
    wt_montgomery_enter(work.a, work.scratch, a, &work.ring);
    wt_words_from_be(work.b, work.ring.words, b.bytes, b.len);
    wt_montgomery_mul(work.a, work.a, work.b, &work.ring);
    wt_words_to_be(out, modulus.len, work.a);
}

wt_status wt_field_engine_mul(uint8_t *out, wt_number modulus, wt_number a, wt_number b) {
    multiply(out, modulus, a, b);
    wt_scrub_stack(workspace_stack(modulus));
    return WT_OK;
}

static WT_OWN_FRAME void power_public(uint8_t *out, wt_number modulus, wt_number base,
                                      wt_number exponent) {
    workspace work = OPEN_WORKSPACE(modulus);
    wt_montgomery_enter(work.b, work.scratch, base, &work.ring);
    wt_montgomery_pow(work.a, work.b, exponent, &work.ring);
    wt_montgomery_leave(work.a, work.scratch, &work.ring);
    wt_words_to_be(out, modulus.len, work.a);
}

wt_status wt_field_engine_exp_public(uint8_t *out, wt_number modulus, wt_number base,
                                     wt_number exponent) {
    power_public(out, modulus, base, exponent);
    wt_scrub_stack(workspace_stack(modulus));
    return WT_OK;
}

/* The `width` bits from bit `position` up; bits past the end are zero. */
static uint32_t exponent_window(wt_number exponent, size_t position, size_t width) {
    size_t index = exponent.len - 1 - position / 8;
    uint32_t bits = exponent.bytes[index];
    if (index > 0) {
        bits |= (uint32_t)exponent.bytes[index - 1] << 8;
    }
    return (bits >> (position % 8)) & ((1u << width) - 1);
}

static void look_up(uint32_t *out, const uint32_t *table, size_t words, uint32_t entries,
                    uint32_t index) {
    memset(out, 0, 4 * words);
    for (uint32_t entry = 0; entry < entries; entry++) {
        uint32_t mask = wt_ct_mask(wt_ct_is_zero(entry ^ index));
        for (size_t i = 0; i < words; i++) {
            out[i] |= *table++ & mask;
        }
    }
}

static WT_OWN_FRAME void power_secret(uint8_t *out, wt_number modulus, wt_number base,
                                      wt_number exponent) {
    static const uint8_t one = 1;
    workspace work = OPEN_WORKSPACE(modulus);
    const wt_montgomery *ring = &work.ring;
    size_t words = ring->words;
    size_t width = 4;
    while (words << width > TABLE_WORDS) {
        width--;
    }
    uint32_t entries = 1u << width;

    uint32_t table[TABLE_WORDS];
    wt_montgomery_enter(table, work.scratch, WT_NUMBER(&one, 1), ring);
    wt_montgomery_enter(table + words, work.scratch, base, ring);
    for (size_t i = 2; i < entries; i++) {
        wt_montgomery_mul(table + i * words, table + (i - 1) * words, table + words, ring);
    }

    size_t position = (8 * exponent.len - 1) / width * width;
    look_up(work.a, table, words, entries, exponent_window(exponent, position, width));
    while (position > 0) {
        position -= width;
        for (size_t i = 0; i < width; i++) {
            wt_montgomery_mul(work.a, work.a, work.a, ring);
        }
        look_up(work.b, table, words, entries, exponent_window(exponent, position, width));
        wt_montgomery_mul(work.a, work.a, work.b, ring);
    }
    wt_montgomery_leave(work.a, work.scratch, ring);
    wt_words_to_be(out, modulus.len, work.a);
}

wt_status wt_field_engine_exp_secret(uint8_t *out, wt_number modulus, wt_number base,
                                     wt_number exponent) {
    power_secret(out, modulus, base, exponent);
    wt_scrub_stack(workspace_stack(modulus) + 4 * TABLE_WORDS);
    return WT_OK;
}

/* h = (m1 - m2) * qinv mod p, written over m1. m2 may be far larger than p. */
static WT_OWN_FRAME void crt_coefficient(uint8_t *m1, wt_number m2, const wt_rsa_private_key *key) {
    workspace work = OPEN_WORKSPACE(key->p);
    wt_montgomery_enter(work.a, work.scratch, WT_NUMBER(m1, key->p.len), &work.ring);
    wt_montgomery_enter(work.b, work.scratch, m2, &work.ring);
    wt_montgomery_sub(work.a, work.b, &work.ring);
    wt_words_from_be(work.b, work.ring.words, key->qinv.bytes, key->qinv.len);
    wt_montgomery_mul(work.a, work.a, work.b, &work.ring);
    wt_words_to_be(m1, key->p.len, work.a);
}

/* m2 + h * q, which is below n. `out` may overlap h and m2. */
static WT_OWN_FRAME void crt_combine(uint8_t *out, size_t len, wt_number h, wt_number m2,
                                     wt_number q) {
    size_t h_words = wt_words_for(h.len);
    size_t q_words = wt_words_for(q.len);
    uint32_t factors[WT_FIELD_MAX_WORDS + 2];
    uint32_t sum[WT_FIELD_MAX_WORDS + 2];
    wt_words_from_be(factors, q_words, q.bytes, q.len);
    wt_words_from_be(factors + q_words, h_words, h.bytes, h.len);
    wt_words_from_be(sum, q_words, m2.bytes, m2.len);
    for (size_t i = 0; i < h_words; i++) {
        sum[q_words + i] = wt_words_mul_add(sum + i, factors, factors[q_words + i], q_words);
    }
    wt_words_to_be(out, len, sum);
}

static WT_OWN_FRAME uint32_t is_root(wt_number root, wt_number n, wt_number e, wt_number data) {
    workspace work = OPEN_WORKSPACE(n);
    wt_montgomery_enter(work.b, work.scratch, root, &work.ring);
    wt_montgomery_pow(work.a, work.b, e, &work.ring);
    wt_montgomery_enter(work.b, work.scratch, data, &work.ring);
    return wt_words_equal(work.a, work.b, work.ring.words);
}

wt_status wt_field_engine_rsa_private(uint8_t *out, wt_number n, const wt_rsa_private_key *key,
                                      wt_number data) {
    /* First m1 || m2, then the result. The primes are together at most one byte longer than n. */
    uint8_t result[WT_FIELD_MAX_BYTES + 1];
    uint8_t *m1 = result;
    uint8_t *m2 = result + key->p.len;
    power_secret(m1, key->p, data, key->dp);
    power_secret(m2, key->q, data, key->dq);
    crt_coefficient(m1, WT_NUMBER(m2, key->q.len), key);
    crt_combine(result, n.len, WT_NUMBER(m1, key->p.len), WT_NUMBER(m2, key->q.len), key->q);

    wt_status status = WT_ERR_SELF_CHECK;
    if (is_root(WT_NUMBER(result, n.len), n, key->e, data)) {
        memcpy(out, result, n.len);
        status = WT_OK;
    }
    wt_wipe(result, sizeof result);
    wt_scrub_stack(workspace_stack(n) + 4 * TABLE_WORDS);
    return status;
}
