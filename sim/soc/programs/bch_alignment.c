/* Decodes the input with the word and the data at each offset in a word, overlapping, between guard
 * bytes. Prints the data each time. */
#include "program/program.h"
#include "support/bytes.h"
#include "wattle/bch.h"

#define GUARD 0xA5

int main(void) {
    size_t len;
    const uint8_t *word = wt_program_input(&len);
    for (size_t from = 4; from < 8; from++) {
        for (size_t to = 4; to < 8; to++) {
            _Alignas(4) uint8_t arena[28], expected[28];
            uint32_t errors;
            memset(arena, GUARD, sizeof arena);
            memcpy(arena + from, word, WT_BCH_WORD_BYTES);
            memcpy(expected, arena, sizeof arena);
            if (wt_bch_127_64_decode(arena + to, &errors, arena + from) != WT_OK) {
                return 1;
            }
            memcpy(expected + to, arena + to, 8);
            if (memcmp(arena, expected, sizeof arena) != 0) {
                return 2;
            }
            wt_print_hex(arena + to, 8);
        }
    }
    return 0;
}
