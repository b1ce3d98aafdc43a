/* Tests the SoC, then runs a scheme on each core that it has, and prints the results. */
#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>
#include <libbase/uart.h>
#include <stdio.h>

#include "wattle/aes_gcm.h"
#include "wattle/ascon.h"
#include "wattle/bch.h"
#include "wattle/chacha20.h"
#include "wattle/ml_kem.h"
#include "wattle/random.h"
#include "wattle/selftest.h"
#include "wattle/sha2.h"
#include "wattle/sha3.h"
#include "wattle/x25519.h"

/* Long enough that even PicoRV32, which shares its bus with DMA, is asleep before AES ends. */
#define MESSAGE_BYTES 4000

/* At the start of main RAM's last 16 KiB, since LiteX's linker script keeps variables in SRAM. */
static struct {
    _Alignas(4) uint8_t in[MESSAGE_BYTES], out[4096], secret[2048];
} *const buffers = (void *)(MAIN_RAM_BASE + MAIN_RAM_SIZE - 0x4000);

static void show(const char *name, wt_status status, size_t len) {
    printf("%s: %d ", name, status);
    for (size_t at = 0; at < len; at++) {
        printf("%02x", buffers->out[at]);
    }
    puts("");
}

/* The cores will work on the stack, in SRAM, and on the buffers, in main RAM. */
static wt_status test_memories(void) {
    uint8_t on_stack[WT_SELFTEST_BYTES];
    wt_status status = wt_selftest(on_stack, sizeof on_stack);
    return status == WT_OK ? wt_selftest(buffers, sizeof *buffers) : status;
}

static void run_schemes(void) {
    uint8_t *in = buffers->in, *out = buffers->out;
    for (size_t at = 0; at < MESSAGE_BYTES; at++) {
        in[at] = (uint8_t)at;
    }
    show("before", WT_OK, 16); /* leaves the output in the cache, for a driver to drop */
#ifdef WATTLE_FIELD_BASE
    show("x25519", wt_x25519_agree(out, in, in + 32), 32);
#endif
#ifdef WATTLE_AES_BASE
    uint8_t *tag = out, *text = out + 16;
    wt_status sealed =
        wt_aes_gcm_encrypt(text, tag, 16, in, 16, in, 12, NULL, 0, in, MESSAGE_BYTES);
    show("aes-128-gcm", sealed, 64);
#endif
#ifdef WATTLE_BCH_BASE
    uint32_t errors;
    uint8_t word[16];
    wt_status encoded = wt_bch_127_64_encode(word, in);
    word[3] ^= 0xff;
    show("bch-127-64", encoded ? encoded : wt_bch_127_64_decode(out, &errors, word), 8);
#endif
#ifdef WATTLE_NTT_BASE
    show("ml-kem-512", wt_ml_kem_keygen(WT_ML_KEM_512, out, buffers->secret, in), 800);
#endif
#ifdef WATTLE_KECCAK_BASE
    show("shake128", wt_shake128(out, 200, in, MESSAGE_BYTES), 200);
#endif
#ifdef WATTLE_SHA256_BASE
    show("sha-256", wt_sha256(out, in, MESSAGE_BYTES), 32);
#endif
#ifdef WATTLE_ASCON_BASE
    show("ascon-xof128", wt_ascon_xof128(out, 200, in, MESSAGE_BYTES), 200);
#endif
#ifdef WATTLE_CHACHA_BASE
    show("chacha20", wt_chacha20(out, in, in, 0, in, MESSAGE_BYTES), 200);
#endif
#ifdef WATTLE_TRNG_BASE
    show("random", wt_random(out, 32), 32);
#endif
}

int main(void) {
    irq_setmask(0);
    irq_setie(1);
    uart_init();
    wt_status status = test_memories();
    show("selftest", status, 0);
    if (status == WT_OK) {
        run_schemes();
    }
    printf("slept %lu cycles in %lu naps\n", (unsigned long)naps_cycles_read(),
           (unsigned long)naps_count_read());
    uart_sync();
    finisher_finish_write(1);
    return 0;
}
