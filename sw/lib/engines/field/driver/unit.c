/* Commands, and numbers into and out of the core. */
#include "engines/field/driver/unit.h"

/* Twice the longest routine: a 4096-bit power of a 4096-bit number. */
#define MAX_CYCLES 30000000u
#define SLICES 8u /* whole 32-bit registers in a word; half of a ninth follows */

static void command(wt_field_unit *unit, uint32_t routine) {
    if (unit->status == WT_OK) {
        wt_field_write(WT_CORE_COMMAND, routine);
        unit->status = wt_core_poll(WT_FIELD_BASE);
    }
}

void wt_field_run(wt_field_unit *unit, uint32_t routine, uint32_t result, uint32_t a, uint32_t b) {
    WT_FIELD_SET(RESULT, result);
    WT_FIELD_SET(A, a);
    WT_FIELD_SET(B, b);
    command(unit, routine);
}

void wt_field_run_long(wt_field_unit *unit, uint32_t routine, uint32_t result, uint32_t a,
                       uint32_t b) {
    WT_FIELD_SET(RESULT, result);
    WT_FIELD_SET(A, a);
    WT_FIELD_SET(B, b);
    if (unit->status == WT_OK) {
        wt_field_write(WT_CORE_COMMAND, routine);
        unit->status = wt_core_wait(WT_FIELD_BASE, WT_FIELD_IRQ, MAX_CYCLES);
    }
}

wt_status wt_field_close(wt_field_unit *unit) {
    wt_core_wipe(WT_FIELD_BASE);
    return unit->status;
}

void wt_field_clear(wt_field_unit *unit, uint32_t place, uint32_t words) {
    WT_FIELD_SET(COUNT, words);
    wt_field_run(unit, WT_FIELD_DO_CLEAR, place, 0, 0);
}

void wt_field_copy(wt_field_unit *unit, uint32_t to, uint32_t from, uint32_t words) {
    WT_FIELD_SET(COUNT, words);
    wt_field_run(unit, WT_FIELD_DO_COPY, to, from, 0);
}

/* Removes up to `count` low bytes from a number and returns their value. */
static uint32_t take_bytes(wt_number *number, uint32_t count) {
    uint32_t value = 0;
    for (uint32_t at = 0; at < count && number->len != 0; at++) {
        value |= (uint32_t)number->bytes[--number->len] << 8 * at;
    }
    return value;
}

WT_INLINE uint32_t take_32(wt_number *number) {
    if (number->len < 4) {
        return take_bytes(number, 4);
    }
    number->len -= 4;
    return wt_load32_be(number->bytes + number->len);
}

void wt_field_put(wt_field_unit *unit, uint32_t place, uint32_t words, wt_number number) {
    WT_FIELD_SET(RESULT, place);
    for (uint32_t word = 0; word < words; word++) {
#pragma GCC unroll 1
        for (uint32_t slice = 0; slice < SLICES; slice++) {
            wt_field_write(WT_FIELD_INPUT + 4 * slice, take_32(&number));
        }
        wt_field_write(WT_FIELD_INPUT + 4 * SLICES, take_bytes(&number, 2));
        command(unit, word == 0 ? WT_FIELD_DO_TAKE : WT_FIELD_DO_TAKE_NEXT);
    }
}

static void write_256(uint32_t offset, const uint32_t value[WT_EC_WORDS]) {
    for (uint32_t slice = 0; slice < SLICES; slice++) {
        wt_field_write(offset + 4 * slice, value[slice]);
    }
    wt_field_write(offset + 4 * SLICES, 0);
}

void wt_field_put_256(wt_field_unit *unit, uint32_t place, const uint32_t value[WT_EC_WORDS]) {
    write_256(WT_FIELD_INPUT, value);
    WT_FIELD_SET(RESULT, place);
    command(unit, WT_FIELD_DO_TAKE);
}

void wt_field_put_exponent(wt_number exponent) {
    uint32_t offset = WT_FIELD_SCALAR;
    for (; exponent.len != 0; offset += 4) {
        wt_field_write(offset, take_32(&exponent));
    }
    wt_field_write(offset, 0);
}

void wt_field_put_scalar(const uint32_t scalar[WT_EC_WORDS]) { write_256(WT_FIELD_SCALAR, scalar); }

WT_INLINE uint32_t read_slice(uint32_t slice) {
    return wt_core_read(WT_FIELD_BASE, WT_FIELD_OUTPUT + 4 * slice);
}

static void give_bytes(wt_field_unit *unit, uint8_t *out, size_t len) {
    while (len != 0) {
        command(unit, WT_FIELD_DO_GIVE);
        uint32_t slice = 0;
#pragma GCC unroll 1
        for (; slice < SLICES && len >= 4; slice++) {
            len -= 4;
            wt_store32_be(out + len, read_slice(slice));
        }
        uint32_t rest = read_slice(slice);
        for (uint32_t count = slice == SLICES ? 2 : 3; count != 0 && len != 0; count--) {
            out[--len] = (uint8_t)rest;
            rest >>= 8;
        }
    }
}

void wt_field_get(wt_field_unit *unit, uint8_t *out, size_t len, uint32_t place) {
    wt_field_run(unit, WT_FIELD_DO_REDUCE, 0, place, 0);
    give_bytes(unit, out, len);
}

void wt_field_get_plain(wt_field_unit *unit, uint8_t *out, size_t len, uint32_t place) {
    WT_FIELD_SET(CURSOR, place - WT_FIELD_AT_ROW);
    give_bytes(unit, out, len);
}

void wt_field_get_256(wt_field_unit *unit, uint32_t out[WT_EC_WORDS], uint32_t place) {
    wt_field_run(unit, WT_FIELD_DO_REDUCE, 0, place, 0);
    command(unit, WT_FIELD_DO_GIVE);
    for (uint32_t slice = 0; slice < SLICES; slice++) {
        out[slice] = read_slice(slice);
    }
}

bool wt_field_is_zero(wt_field_unit *unit, uint32_t place) {
    uint32_t bits = 0;
    wt_field_run(unit, WT_FIELD_DO_REDUCE, 0, place, 0);
    for (uint32_t word = 0; word < unit->words; word++) {
        command(unit, WT_FIELD_DO_GIVE);
        for (uint32_t slice = 0; slice <= SLICES; slice++) {
            bits |= read_slice(slice);
        }
    }
    return bits == 0;
}

void wt_field_fail(wt_field_unit *unit, wt_status status) {
    if (unit->status == WT_OK) {
        unit->status = status;
    }
}
