/* NIST's Monte Carlo test (SHAVS, 6.4): prints its 100 checkpoints. The input is the seed, whose
 * length selects SHA-256 or SHA-512. */
#include "program/program.h"
#include "support/bytes.h"
#include "wattle/sha2.h"

int main(void) {
    size_t len;
    const uint8_t *seed = wt_program_input(&len);
    uint8_t recent[3 * 64], digest[64];
    memcpy(digest, seed, len);
    int failed = 0;
    for (unsigned checkpoint = 0; checkpoint < 100; checkpoint++) {
        for (unsigned n = 0; n < 3; n++) {
            memcpy(recent + n * len, digest, len);
        }
        for (unsigned step = 0; step < 1000; step++) {
            failed |= (len == 32 ? wt_sha256 : wt_sha512)(digest, recent, 3 * len);
            memmove(recent, recent + len, 2 * len);
            memcpy(recent + 2 * len, digest, len);
        }
        wt_print_hex(digest, len);
        wt_print("\n");
    }
    return failed;
}
