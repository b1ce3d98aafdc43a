/* Short Weierstrass curves (rtl/field/programs/weierstrass.py and ecdsa.py). */
#include "engines/field/driver/combs.h"
#include "engines/field/driver/curve.h"
#include "engines/field/words.h"
#include "support/context.h"

#define P224_NON_SQUARE 11u

__attribute__((noinline)) wt_field_slice *
wt_field_put_element(wt_field_slice *to, const wt_curve *curve, const uint32_t *number) {
    size_t count = wt_ec_words(&curve->order);
    return wt_field_put_words(to, count == WT_EC_WORDS ? wt_field_slices(2) : wt_field_slices(1),
                              number, count);
}

__attribute__((noinline)) void wt_field_use_curve(wt_field_unit *unit, const wt_curve *curve) {
    size_t count = wt_ec_words(&curve->order);
    const uint32_t *radixes = wt_field_curve_constants[curve->order.id];
    uint32_t digits = curve->order.bits / WT_FIELD_DIGIT_BITS + 1;
    bool is_koblitz = curve->order.id == WT_GROUP_SECP256K1;
    WT_FIELD_SET(WORDS, unit->words = count == WT_EC_WORDS ? 2 : 1);
    WT_FIELD_SET(METHODS, unit->words == 2                 ? WT_FIELD_DO_KIND_2
                          : wt_field_has_nist_prime(curve) ? WT_FIELD_DO_KIND_P224
                          : is_koblitz                     ? WT_FIELD_DO_KIND_SECP256K1
                                                           : WT_FIELD_DO_KIND_1);
    WT_FIELD_SET(SKEW, is_koblitz ? WT_FIELD_AT_ZERO : WT_FIELD_AT_SUM_ZZ);
    WT_FIELD_SET(SIZE, digits);
    WT_FIELD_SET(STEPS, 0 - digits);
    wt_field_describe_modulus(unit->words, curve->field_bytes);
    const uint32_t *numbers[] = {curve->order.n.words, radixes, curve->p, radixes + count,
                                 curve->b};
    wt_field_slice *to = WT_FIELD_SLICES;
#pragma GCC unroll 1
    for (size_t at = 0; at < sizeof numbers / sizeof *numbers; at++) {
        to = wt_field_put_element(to, curve, numbers[at]);
    }
    wt_field_run(unit, WT_FIELD_DO_USE_CURVE, 0, 0, 0);
    if (is_koblitz) {
        wt_field_put_words(WT_FIELD_SLICES, WT_FIELD_SPLITTING_SLICES, wt_field_secp256k1_splitting,
                           WT_FIELD_SPLITTING_SLICES);
        wt_field_run(unit, WT_FIELD_DO_TAKE_SPLITTING, 0, 0, 0);
    }
}

__attribute__((noinline)) void wt_field_use_comb(wt_field_unit *unit, const wt_curve *curve) {
    size_t count = wt_ec_words(&curve->order);
    const uint32_t *points = wt_field_curve_constants[curve->order.id] + 2 * count;
    wt_field_slice *to = WT_FIELD_SLICES;
#pragma GCC unroll 1
    for (size_t number = 0; number < 2 * WT_FIELD_COMB_POINTS; number++) {
        to = wt_field_put_element(to, curve, points + number * count);
    }
    wt_field_run_long(unit, WT_FIELD_DO_TAKE_COMB);
}

/* Runs a routine, reads the numbers for which there is a place, and closes the unit. */
static __attribute__((noinline)) wt_status finish(wt_field_unit *unit, uint32_t routine,
                                                  uint32_t *first, uint32_t *second) {
    const wt_field_slice *from = WT_FIELD_SLICES;
    wt_field_run_long(unit, routine);
#pragma GCC unroll 1
    for (; first != NULL && unit->status == WT_OK; first = second, second = NULL) {
        for (size_t at = WT_EC_SHORT_WORDS; at < WT_EC_WORDS; at++) {
            first[at] = 0;
        }
        wt_field_get_words(first, unit->words == 1 ? WT_EC_SHORT_WORDS : WT_EC_WORDS, from);
        from += wt_field_slices(unit->words);
    }
    return wt_field_close(unit);
}

/* A whole operation. The list of operands ends with a null. */
static wt_status operate(const wt_curve *curve, uint32_t routine, bool with_comb,
                         const uint32_t *const *operands, uint32_t *first, uint32_t *second) {
    wt_field_unit unit;
    if (!wt_field_open_curve(&unit, curve, with_comb)) {
        return unit.status;
    }
#pragma GCC unroll 1
    for (wt_field_slice *to = WT_FIELD_SLICES; *operands != NULL; operands++) {
        to = wt_field_put_element(to, curve, *operands);
    }
    return finish(&unit, routine, first, second);
}

#define OPERANDS(...) ((const uint32_t *const[]){__VA_ARGS__, NULL})

wt_status wt_field_engine_ec_check(const wt_curve *curve, const wt_ec_point *point) {
    return operate(curve, WT_FIELD_DO_CURVE_CHECK, false, OPERANDS(point->x, point->y), NULL, NULL);
}

wt_status wt_field_engine_ec_mul(wt_ec_point *out, const wt_curve *curve, const wt_ec_scalar *k,
                                 const wt_ec_point *point) {
    return operate(curve, WT_FIELD_DO_CURVE_MULTIPLY, false, OPERANDS(point->x, point->y, k->words),
                   out->x, out->y);
}

wt_status wt_field_engine_ec_mul_base(wt_ec_point *out, const wt_curve *curve,
                                      const wt_ec_scalar *k) {
    return operate(curve, WT_FIELD_DO_CURVE_BASE, true, OPERANDS(k->words), out->x, out->y);
}

wt_status wt_field_engine_ec_add(wt_ec_point *out, const wt_curve *curve, const wt_ec_point *a,
                                 const wt_ec_point *b) {
    return operate(curve, WT_FIELD_DO_CURVE_ADD, false, OPERANDS(a->x, a->y, b->x, b->y), out->x,
                   out->y);
}

wt_status wt_field_engine_scalar_mul_add(wt_ec_scalar *out, const wt_curve *curve,
                                         const wt_ec_scalar *a, const wt_ec_scalar *b,
                                         const wt_ec_scalar *c) {
    return operate(curve, WT_FIELD_DO_SCALAR_MULTIPLY_ADD, false,
                   OPERANDS(a->words, b->words, c->words), out->words, NULL);
}

/* A whole operation on bytes. Its results, of equal width, follow one another. */
typedef struct {
    uint16_t routine;
    uint8_t operands, results;
    bool with_comb;
} operation;

WT_INLINE void put_operands(const wt_field_unit *unit, const wt_number *operands, size_t count) {
    wt_field_slice *to = WT_FIELD_SLICES;
#pragma GCC unroll 1
    for (size_t at = 0; at < count; at++) {
        to = wt_field_put_number(to, wt_field_slices(unit->words), operands[at]);
    }
}

static wt_status operate_on_bytes(uint8_t *out, size_t width, const wt_curve *curve,
                                  const operation *job, const wt_number *operands) {
    wt_field_unit unit;
    if (!wt_field_open_curve(&unit, curve, job->with_comb)) {
        return unit.status;
    }
    uint32_t slices = wt_field_slices(unit.words);
    put_operands(&unit, operands, job->operands);
    wt_field_run_long(&unit, job->routine);
    if (__builtin_expect(unit.status != WT_OK, 0)) {
        return wt_field_close(&unit);
    }
#pragma GCC unroll 1
    for (size_t at = 0; at < job->results; at++) {
        wt_field_get_number(out + at * width, width, WT_FIELD_SLICES + at * slices);
    }
    wt_status status = wt_field_close(&unit);
    return job->results == 0 ? status : wt_withhold(status, out, job->results * width);
}

wt_status wt_field_engine_ec_public(uint8_t *point, const wt_curve *curve, wt_number secret) {
    static const operation job = {WT_FIELD_DO_CURVE_BASE, 1, 2, true};
    return operate_on_bytes(point, curve->field_bytes, curve, &job, &secret);
}

wt_status wt_field_engine_ecdh(uint8_t *x, const wt_curve *curve, wt_number secret,
                               const uint8_t *point) {
    static const operation job = {WT_FIELD_DO_CURVE_AGREE, 3, 1, false};
    size_t width = curve->field_bytes;
    const wt_number operands[] = {{point, width}, {point + width, width}, secret};
    return operate_on_bytes(x, width, curve, &job, operands);
}

wt_status wt_field_engine_ecdsa_sign(uint8_t *signature, const wt_curve *curve, wt_number secret,
                                     const uint8_t *nonce, wt_number digest) {
    static const operation job = {WT_FIELD_DO_ECDSA_SIGN, 3, 2, true};
    const wt_number operands[] = {secret, {nonce, curve->order.bytes}, digest};
    return operate_on_bytes(signature, curve->order.bytes, curve, &job, operands);
}

static __attribute__((noinline)) wt_status verify_guided(const wt_curve *curve,
                                                         const wt_number *operands, size_t count) {
    wt_field_unit unit;
    if (!wt_field_open_curve(&unit, curve, false)) {
        return unit.status;
    }
    put_operands(&unit, operands, count);
    wt_field_verify_guided(&unit, curve);
    return wt_field_close(&unit);
}

wt_status wt_field_engine_ecdsa_verify(const wt_curve *curve, const uint8_t *point,
                                       const uint8_t *signature, wt_number digest) {
    static const operation job = {WT_FIELD_DO_ECDSA_VERIFY, 5, 0, true};
    size_t width = curve->field_bytes, half = curve->order.bytes;
    const wt_number operands[] = {
        {point, width}, {point + width, width}, {signature, half}, {signature + half, half}, digest,
    };
    /* Guiding pays where the core's sums are slow, and it has no shortcut of its own. */
    if (!wt_field_is_p256(curve) && !wt_field_has_nist_prime(curve) &&
        curve->order.id != WT_GROUP_SECP256K1) {
        wt_status status = verify_guided(curve, operands, job.operands);
        if (status != WT_ERR_SELF_CHECK) {
            return status;
        }
    }
    return operate_on_bytes(NULL, 0, curve, &job, operands);
}

/* Square roots. Every number is in Montgomery form. */
enum { SIDE = WT_FIELD_AT_SIDE, UNITY = WT_FIELD_AT_UNIT, POWER = WT_FIELD_X };
enum { ROOT = WT_FIELD_AT_TABLE, DEFECT = ROOT + 2, UNITY_ROOT = ROOT + 4, SPARE = ROOT + 6 };

/* By the product that leaves less than the modulus, which that for NIST's primes does not. */
static void leave(wt_field_unit *unit, uint32_t result, uint32_t a) {
    uint32_t routine = unit->words == 1 ? WT_FIELD_DO_MULTIPLY_1 : WT_FIELD_DO_MULTIPLY_2;
    wt_field_run(unit, routine, result, a, WT_FIELD_AT_ONE);
}

static bool spare_differs(wt_field_unit *unit, uint32_t place) {
    wt_field_run(unit, WT_FIELD_DO_SUBTRACT, SPARE, SPARE, place);
    leave(unit, SPARE, SPARE);
    wt_field_run(unit, WT_FIELD_DO_EXPECT_ZERO, 0, SPARE, 0);
    if (unit->status != WT_ERR_SELF_CHECK) {
        return false;
    }
    unit->status = WT_OK;
    return true;
}

/* POWER = base^(p >> shift) */
static void raise(wt_field_unit *unit, const wt_curve *curve, uint32_t base, uint32_t shift) {
    uint32_t words[WT_EC_WORDS];
    _Alignas(4) uint8_t exponent[WT_EC_MAX_BYTES];
    size_t count = curve->field_bytes / 4 - shift / 32;
    memcpy(words, curve->p + shift / 32, 4 * count);
    wt_words_shift_right(words, shift % 32, count);
    wt_words_to_be(exponent, 4 * count, words);
    wt_field_power(unit, UNITY, base, WT_NUMBER(exponent, 4 * count));
}

/* Tonelli and Shanks, for p - 1 = 2^twos * odd. ROOT^2 = SIDE * DEFECT throughout, and each round
 * halves the order that DEFECT can have. Only P-224's prime has more than one two. */
static void square_root(wt_field_unit *unit, const wt_curve *curve) {
    uint32_t twos = 1;
    while (!wt_words_bit(curve->p, twos)) {
        twos++;
    }
    raise(unit, curve, SIDE, twos + 1);
    wt_field_multiply(unit, ROOT, POWER, SIDE);
    if (twos == 1) {
        return;
    }
    wt_field_multiply(unit, DEFECT, POWER, ROOT);
    wt_field_store(unit, SPARE, WT_NUMBER(&(const uint8_t){P224_NON_SQUARE}, 1));
    wt_field_multiply(unit, SPARE, SPARE, WT_FIELD_AT_R_SQUARED);
    raise(unit, curve, SPARE, twos);
    wt_field_copy(unit, UNITY_ROOT, POWER);
    while (--twos != 0) {
        wt_field_copy(unit, SPARE, DEFECT);
        if (twos > 1) {
            wt_field_square(unit, SPARE, twos - 1);
        }
        bool corrects = spare_differs(unit, UNITY);
        if (corrects) {
            wt_field_multiply(unit, ROOT, ROOT, UNITY_ROOT);
        }
        wt_field_multiply(unit, UNITY_ROOT, UNITY_ROOT, UNITY_ROOT);
        if (corrects) {
            wt_field_multiply(unit, DEFECT, DEFECT, UNITY_ROOT);
        }
    }
}

wt_status wt_field_engine_ec_decompress(wt_ec_point *point, const wt_curve *curve, uint32_t odd) {
    wt_field_unit unit;
    if (!wt_field_open_curve(&unit, curve, false)) {
        return unit.status;
    }
    wt_field_put_element(WT_FIELD_SLICES, curve, point->x);
    wt_field_run(&unit, WT_FIELD_DO_CURVE_SIDE, 0, 0, 0);
    if (wt_field_has_nist_prime(curve)) {
        WT_FIELD_SET(METHODS, WT_FIELD_DO_SIZE_NIST);
    }
    square_root(&unit, curve);
    wt_field_multiply(&unit, SPARE, ROOT, ROOT);
    if (spare_differs(&unit, SIDE)) {
        unit.status = WT_ERR_POINT;
    }
    leave(&unit, ROOT, ROOT);
    wt_field_run(&unit, WT_FIELD_DO_GIVE, 0, ROOT, 0);
    if ((WT_FIELD_SLICES[0] & 1) != odd) {
        wt_field_run(&unit, WT_FIELD_DO_CLEAR, SPARE, 0, 0);
        wt_field_run(&unit, WT_FIELD_DO_SUBTRACT, ROOT, SPARE, ROOT);
    }
    wt_field_write(WT_FIELD_OPERANDS, wt_field_operands(0, ROOT, 0));
    return finish(&unit, WT_FIELD_DO_GIVE, point->y, NULL);
}
