/* For a program with its own `int main(void)` that the host runs as one request. */
#ifndef WT_PROGRAM_H
#define WT_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

#include "wattle/status.h"

/* The bytes that the host sent along, word-aligned. */
const uint8_t *wt_program_input(size_t *len);

/* Text for the host, which receives it when main returns. Text that does not fit the request
 * buffer fails the request with WT_ERR_TOO_LARGE. */
void wt_print(const char *text);
void wt_print_number(uint64_t number);
void wt_print_hex(const void *bytes, size_t len);

/* The operation that the host calls. */
wt_status wt_program_run(uint8_t *text, size_t *text_len, uint32_t *exit_status,
                         const uint8_t *input, size_t input_len);

#endif
