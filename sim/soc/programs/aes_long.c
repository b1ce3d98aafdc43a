/* Messages too long for one command of the core, and for CCM's short length prefix.
 * Each step works in place on what the last one left, so the two tags cover them all. */
#include "program/program.h"
#include "wattle/aes_ccm.h"
#include "wattle/aes_gcm.h"

#define BYTES 65600

static uint8_t data[BYTES];

int main(void) {
    static const uint8_t key[] = "sixteen byte key", iv[] = "initial counter!";
    uint8_t tag[16];
    int failed = wt_aes_ctr(data, key, 16, iv, data, BYTES);
    failed |= wt_aes_cbc_decrypt(data, key, 16, iv, data, BYTES);
    failed |= wt_aes_gcm_encrypt(data, tag, 16, key, 16, iv, 12, NULL, 0, data, BYTES - 1);
    wt_print_hex(tag, sizeof tag);
    failed |= wt_aes_ccm_encrypt(NULL, tag, 16, key, 16, iv, 12, data, BYTES, NULL, 0);
    wt_print_hex(tag, sizeof tag);
    return failed;
}
