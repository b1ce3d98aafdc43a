/* Runs a script of generator calls and prints each 64-byte output on a line.
 * A call is a letter (Init, Reseed or Generate), then three fields, each with a length byte. */
#include "program/program.h"
#include "wattle/ctr_drbg.h"

int main(void) {
    size_t script_len;
    const uint8_t *at = wt_program_input(&script_len);
    const uint8_t *end = at + script_len;
    wt_ctr_drbg drbg = {0};
    wt_status status = WT_OK;
    while (at != end && status == WT_OK) {
        uint8_t call = *at++;
        const uint8_t *field[3];
        size_t len[3];
        for (unsigned n = 0; n < 3; n++) {
            len[n] = *at;
            field[n] = at + 1;
            at += 1 + len[n];
        }
        if (call == 'I') {
            status = wt_ctr_drbg_init(&drbg, field[0], len[0], field[1], len[1], field[2], len[2]);
        } else if (call == 'R') {
            status = wt_ctr_drbg_reseed(&drbg, field[0], len[0], field[1], len[1]);
        } else {
            uint8_t output[64];
            status = wt_ctr_drbg_generate(&drbg, output, sizeof output, field[0], len[0]);
            wt_print_hex(output, sizeof output);
            wt_print("\n");
        }
    }
    return status;
}
