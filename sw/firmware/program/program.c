#include "program/program.h"

#if __STDC_HOSTED__
#define program_main __real_main /* the native build wraps main */
#else
#define program_main main
#endif
int program_main(void);

static struct {
    const uint8_t *input;
    size_t input_len;
    uint8_t *text;
    size_t text_len; /* counts on past the capacity, to tell that text was lost */
    size_t capacity;
} program;

const uint8_t *wt_program_input(size_t *len) {
    *len = program.input_len;
    return program.input;
}

static void put(char character) {
    if (program.text_len < program.capacity) {
        program.text[program.text_len] = (uint8_t)character;
    }
    program.text_len++;
}

void wt_print(const char *text) {
    while (*text != '\0') {
        put(*text++);
    }
}

/* Long division in 16-bit steps, since there is no 64-bit divide to link against. */
static unsigned divide_by_ten(uint64_t *number) {
    uint32_t high = (uint32_t)(*number >> 32);
    uint32_t middle = (high % 10) << 16 | (uint32_t)*number >> 16;
    uint32_t low = (middle % 10) << 16 | ((uint32_t)*number & 0xFFFF);
    *number = (uint64_t)(high / 10) << 32 | (middle / 10) << 16 | low / 10;
    return low % 10;
}

void wt_print_number(uint64_t number) {
    char digits[21] = {0};
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + divide_by_ten(&number));
    } while (number != 0);
    wt_print(first);
}

void wt_print_hex(const void *bytes, size_t len) {
    static const char digits[] = "0123456789abcdef";
    for (const uint8_t *byte = bytes; len != 0; len--, byte++) {
        put(digits[*byte >> 4]);
        put(digits[*byte & 15]);
    }
}

wt_status wt_program_run(uint8_t *text, size_t *text_len, uint32_t *exit_status,
                         const uint8_t *input, size_t input_len) {
    program.input = input;
    program.input_len = input_len;
    program.text = text;
    program.text_len = 0;
    program.capacity = *text_len;
    *exit_status = (uint32_t)program_main();
    if (program.text_len > program.capacity) {
        return WT_ERR_TOO_LARGE;
    }
    *text_len = program.text_len;
    return WT_OK;
}
