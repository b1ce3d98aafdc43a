/* The core erases its copy of the message by itself, and reading the state out erases that, so
 * only a failure needs a wipe. DMA only reads here, so the data cache stays valid. */
#include "engines/sha256/engine.h"
#include "engines/sha256/regs.h"
#include "support/core.h"
#include "wattle/memory.h"

#define FIRST WT_SHA256_COMMAND_FIRST_MASK
#define MAX_TRANSFER_BYTES 32768u
#define MAX_POLLED_BYTES 128u /* beyond this, polling would take bus cycles from the DMA */
#define TIMEOUT_CYCLES (16 * MAX_TRANSFER_BYTES)

WT_INLINE wt_status run(uint32_t command, const uint8_t *data, size_t len) {
    wt_core_write(WT_SHA256_BASE, WT_SHA256_SOURCE, wt_dma_address(data));
    wt_core_write(WT_SHA256_BASE, WT_SHA256_LENGTH, len);
    wt_core_write(WT_SHA256_BASE, WT_SHA256_COMMAND, command);
    if (len > MAX_POLLED_BYTES) {
        return wt_core_wait(WT_SHA256_BASE, WT_SHA256_IRQ, TIMEOUT_CYCLES);
    }
    return wt_core_poll(WT_SHA256_BASE);
}

/* For a call's first command, before any write: a reserved bit if the core is busy, so that it
 * refuses. This does what wt_core_is_taken does, without the cache lines of a second way out. */
WT_INLINE uint32_t refusal_if_taken(void) {
    return wt_core_read(WT_SHA256_BASE, WT_CORE_STATUS) << 31;
}

WT_INLINE void set_total(uint64_t total) {
    wt_core_write(WT_SHA256_BASE, WT_SHA256_TOTAL_LOW, (uint32_t)total);
    wt_core_write(WT_SHA256_BASE, WT_SHA256_TOTAL_HIGH, (uint32_t)(total >> 32));
}

/* Returns the command bits that make the core start from that state. */
WT_INLINE uint32_t restore(const uint32_t *from) {
    if (from == NULL) {
        return FIRST;
    }
#pragma clang loop unroll(disable)
    for (const uint32_t *word = from + 8; word != from;) {
        wt_core_write(WT_SHA256_BASE, WT_SHA256_STATE, *--word);
    }
    return 0;
}

static __attribute__((cold, noinline)) wt_status fail(uint8_t out[32], wt_status status) {
    wt_core_wipe(WT_SHA256_BASE);
    wt_wipe(out, 32);
    return status;
}

static __attribute__((noinline)) wt_status collect_unaligned(uint8_t out[32]) {
#pragma clang loop unroll(disable)
    for (uint8_t *at = out + 32; at != out;) {
        at -= 4;
        wt_store32_le(at, wt_core_read(WT_SHA256_BASE, WT_SHA256_STATE));
    }
    return WT_OK;
}

static wt_status hash_in_pieces(uint8_t out[32], uint32_t command, const uint8_t *data, size_t len);

/* Runs a command and takes the state out of the core. The common case is one short run of code,
 * since each cache line of it costs a quarter of a block. */
static __attribute__((noinline)) wt_status hash(uint8_t out[32], uint32_t command,
                                                const uint8_t *data, size_t len) {
    if (len > MAX_TRANSFER_BYTES) {
        return hash_in_pieces(out, command, data, len);
    }
    wt_status status = run(command, data, len);
    if (status != WT_OK) {
        return fail(out, status);
    }
    if (__builtin_expect(!wt_is_aligned(out), 0)) {
        return collect_unaligned(out);
    }
    uint32_t words[8]; /* all read first, since a read must wait for the store before it */
    for (size_t at = 8; at-- != 0;) {
        words[at] = wt_core_read(WT_SHA256_BASE, WT_SHA256_STATE);
    }
    for (size_t at = 0; at < 8; at++) {
        ((wt_word *)out)[at] = words[at];
    }
    return WT_OK;
}

static __attribute__((cold, noinline)) wt_status hash_in_pieces(uint8_t out[32], uint32_t command,
                                                                const uint8_t *data, size_t len) {
    for (; len > MAX_TRANSFER_BYTES; len -= MAX_TRANSFER_BYTES, data += MAX_TRANSFER_BYTES) {
        wt_status status =
            run((command & ~WT_SHA256_COMMAND_MODE_MASK) | WT_SHA256_COMMAND_MODE_BLOCKS, data,
                MAX_TRANSFER_BYTES);
        if (status != WT_OK) {
            return fail(out, status);
        }
        command &= ~FIRST;
    }
    return hash(out, command, data, len);
}

wt_status wt_sha256_engine_blocks(uint32_t to[8], const uint32_t *from, const uint8_t *data,
                                  size_t len) {
    uint32_t command = refusal_if_taken() | WT_SHA256_COMMAND_MODE_BLOCKS;
    return hash((uint8_t *)to, restore(from) | command, data, len);
}

wt_status wt_sha256_engine_finish(uint8_t digest[32], const uint32_t *from, const uint8_t *data,
                                  size_t len, uint64_t total) {
    uint32_t command = refusal_if_taken() | WT_SHA256_COMMAND_MODE_FINISH;
    set_total(total);
    return hash(digest, restore(from) | command, data, len);
}

wt_status wt_sha256_engine_key(uint32_t to[8], const uint8_t *key, size_t key_len, uint8_t pad) {
    uint32_t mode = pad == WT_HMAC_INNER_PAD ? WT_SHA256_COMMAND_MODE_INNER_KEY
                                             : WT_SHA256_COMMAND_MODE_OUTER_KEY;
    return hash((uint8_t *)to, refusal_if_taken() | FIRST | mode, key, key_len);
}

/* Both hashes run the same few cache lines. */
wt_status wt_sha256_engine_hmac(uint8_t tag[32], const uint8_t *key, size_t key_len,
                                const uint8_t *data, size_t len) {
    uint32_t words[8];
    uint8_t *out = (uint8_t *)words;
    wt_status status;
    uint32_t command = refusal_if_taken() | FIRST | WT_SHA256_COMMAND_MODE_INNER_KEY;
    __builtin_assume(key_len <= 64);
    wt_core_write(WT_SHA256_BASE, WT_SHA256_TOTAL_HIGH, 0); /* no message fills the address space */
#pragma clang loop unroll(disable)
    do {
        wt_core_write(WT_SHA256_BASE, WT_SHA256_TOTAL_LOW, len + 64);
        status = run(command, key, key_len);
        if (status == WT_OK) {
            status = hash(out, WT_SHA256_COMMAND_MODE_FINISH, data, len);
        }
        data = out;
        len = 32;
        out = tag;
    } while (command++ != (FIRST | WT_SHA256_COMMAND_MODE_OUTER_KEY) && status == WT_OK);
    for (size_t i = 0; i < 8; i++) {
        ((volatile uint32_t *)words)[i] = 0;
    }
    return status == WT_OK ? WT_OK : fail(tag, status);
}
