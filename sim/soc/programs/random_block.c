/* Fills BYTES bytes from wt_random and prints their address. The host reads them straight from the
 * simulator's memory, which is far quicker than the link. */
#include "program/program.h"
#include "wattle/random.h"

#define REQUEST_BYTES 2500

static uint8_t block[BYTES];

int main(void) {
    wt_status status = WT_OK;
    for (size_t at = 0; at < BYTES && status == WT_OK; at += REQUEST_BYTES) {
        status = wt_random(block + at, REQUEST_BYTES);
    }
    wt_print_number((uintptr_t)block);
    return status;
}
