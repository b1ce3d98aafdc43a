/* The seam on the AES core. */
#include "engines/aes/driver/access.h"
#include "wattle/memory.h"

_Static_assert(WT_AES_PASS_ECB_ENCRYPT == WT_AES_COMMAND_OP_ECB_ENCRYPT &&
                   WT_AES_PASS_ECB_DECRYPT == WT_AES_COMMAND_OP_ECB_DECRYPT &&
                   WT_AES_PASS_CBC_ENCRYPT == WT_AES_COMMAND_OP_CBC_ENCRYPT &&
                   WT_AES_PASS_CBC_DECRYPT == WT_AES_COMMAND_OP_CBC_DECRYPT &&
                   WT_AES_PASS_CBC_MAC == WT_AES_COMMAND_OP_CBC_MAC &&
                   WT_AES_PASS_CTR == WT_AES_COMMAND_OP_CTR &&
                   WT_AES_PASS_CTR32 == WT_AES_COMMAND_OP_CTR32 &&
                   WT_AES_PASS_GHASH == WT_AES_COMMAND_OP_GHASH,
               "a pass is its own command");

wt_status wt_aes_fail(void) {
    bool stuck = wt_aes_read(WT_AES_STATUS) & WT_AES_STATUS_BUSY_MASK;
    wt_core_wipe(WT_AES_BASE);
    return stuck ? WT_ERR_TIMEOUT : WT_ERR_CORE;
}

wt_status wt_aes_wipe_after(wt_status status) {
    wt_status wiped = wt_aes_wipe();
    return status == WT_OK ? wiped : status;
}

wt_status wt_aes_transfer(uint8_t *out, const uint8_t *in, size_t len, uint32_t command) {
    bool by_dma = len > WT_AES_WINDOW_BYTES;
    wt_aes_write(WT_AES_SOURCE, wt_dma_address(in));
    wt_aes_write(WT_AES_DESTINATION, wt_dma_address(out));
    wt_aes_write(WT_AES_COMMAND, command | len << WT_AES_COMMAND_LENGTH_LSB |
                                     WT_AES_COMMAND_DMA_READ_MASK |
                                     (uint32_t)by_dma << WT_AES_COMMAND_DMA_WRITE_LSB);
    wt_status status = wt_aes_await(len);
    if (out != NULL && by_dma) {
        wt_dcache_invalidate();
    } else if (out != NULL) {
        wt_core_read_bytes(WT_AES_BASE, WT_AES_DATA, out, len);
    }
    return status;
}

static wt_status transfer_all(uint8_t *out, const uint8_t *in, size_t len, uint32_t command) {
    while (__builtin_expect(len > WT_AES_MAX_COMMAND_BYTES, 0)) {
        wt_status status = wt_aes_transfer(out, in, WT_AES_MAX_COMMAND_BYTES, command);
        if (status != WT_OK) {
            return status;
        }
        out = out == NULL ? NULL : out + WT_AES_MAX_COMMAND_BYTES;
        in += WT_AES_MAX_COMMAND_BYTES;
        len -= WT_AES_MAX_COMMAND_BYTES;
    }
    return wt_aes_transfer(out, in, len, command);
}

WT_INLINE uint32_t expansion(size_t key_len, uint32_t purpose) {
    bool inverse = purpose == WT_AES_FOR_DECRYPTION;
    return wt_aes_expand(key_len) | (uint32_t)inverse << WT_AES_COMMAND_INVERSE_LSB;
}

/* The core expands a key faster than the bus could bring it a schedule, so only the key is kept. */
void wt_aes_engine_set_key(wt_aes_key *key, const uint8_t *bytes, size_t len,
                           wt_aes_purpose purpose) {
    key->length = len;
    key->purpose = purpose;
    memcpy(key->words, bytes, len);
}

void wt_aes_engine_wipe_key(wt_aes_key *key) {
    key->length = 0;
    wt_wipe(key->words, 4 * WT_AES_KEY_WORDS);
}

static void run_short(wt_aes_session *session, uint32_t command) {
    wt_aes_write(WT_AES_COMMAND, command);
    session->status = wt_aes_succeeds() ? WT_OK : wt_aes_fail();
}

void wt_aes_engine_open(wt_aes_session *session, const wt_aes_key *key) {
    session->key = key;
    if (!wt_aes_is_key_length(key->length)) {
        session->status = WT_ERR_KEY;
        return;
    }
    wt_aes_write_key((const uint8_t *)key->words, key->length);
    run_short(session, expansion(key->length, key->purpose));
}

wt_status wt_aes_engine_close(wt_aes_session *session) {
    return wt_aes_wipe_after(session->status);
}

static void restore_hash(wt_aes_session *session, const uint8_t hash[16]) {
    wt_aes_write_words(WT_AES_DATA, hash, 16);
    run_short(session, WT_AES_COMMAND_HASH_START_MASK | WT_AES_COMMAND_OP_GHASH |
                           16 << WT_AES_COMMAND_LENGTH_LSB);
}

void wt_aes_engine_run(wt_aes_session *session, wt_aes_pass pass, uint8_t chain[16], uint8_t *out,
                       const uint8_t *in, size_t len) {
    if (session->status != WT_OK || len == 0) {
        return;
    }
    if (pass == WT_AES_PASS_GHASH) {
        restore_hash(session, chain);
    } else if (chain != NULL) {
        wt_aes_write_words(WT_AES_IV, chain, 16);
    }
    if (session->status == WT_OK) {
        session->status = transfer_all(out, in, len, pass);
    }
    if (chain != NULL) {
        wt_aes_read_block(pass == WT_AES_PASS_GHASH ? WT_AES_HASH : WT_AES_IV, chain);
    }
}

void wt_aes_engine_encrypt_and_hash(wt_aes_session *session, uint8_t counter[16], uint8_t hash[16],
                                    uint8_t *out, const uint8_t *in, size_t len) {
    if (session->status != WT_OK || len == 0) {
        return;
    }
    restore_hash(session, hash);
    wt_aes_engine_run(session, (wt_aes_pass)WT_AES_COMMAND_OP_GCM, counter, out, in, len);
    wt_aes_read_block(WT_AES_HASH, hash);
}

wt_status wt_aes_engine_run_once(uint8_t *out, const uint8_t *key, size_t key_len,
                                 const uint8_t *iv, const uint8_t *in, size_t len,
                                 wt_aes_pass pass) {
    wt_aes_write_key(key, key_len);
    wt_aes_write(WT_AES_COMMAND, expansion(key_len, wt_aes_purpose_of(pass)));
    if (iv != NULL) {
        wt_aes_write_words(WT_AES_IV, iv, 16);
    }
    if (!wt_aes_succeeds()) {
        return wt_aes_fail();
    }
    return wt_aes_wipe_after(transfer_all(out, in, len, pass));
}

wt_status wt_aes_engine_encrypt_block(uint8_t out[16], const uint8_t *key, size_t key_len,
                                      const uint8_t in[16]) {
    wt_aes_write_key(key, key_len);
    wt_aes_write_words(WT_AES_DATA, in, 16);
    wt_aes_write(WT_AES_COMMAND, wt_aes_expand(key_len) | WT_AES_COMMAND_OP_ECB_ENCRYPT |
                                     16 << WT_AES_COMMAND_LENGTH_LSB);
    if (!wt_aes_succeeds()) {
        return wt_aes_fail();
    }
    wt_aes_read_block(WT_AES_DATA, out);
    return wt_aes_wipe();
}
