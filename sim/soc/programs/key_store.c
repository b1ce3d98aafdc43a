/* What signing promises its key store, on buffers at odd addresses. The input is a fresh key of any
 * stateful scheme; the output is the SHA-256 of its first signature. */
#include "program/program.h"
#include "schemes/stateful/frame.h"
#include "support/bytes.h"
#include "wattle/lamport.h"
#include "wattle/lms.h"
#include "wattle/memory.h"
#include "wattle/sha2.h"
#include "wattle/shorter_merkle.h"

enum { ROOM = WT_LAMPORT_SIGNATURE_BYTES, KEY_ROOM = WT_LMS_SECRET_BYTES(5) };

static const uint8_t DATA[] = "a reading";
static _Alignas(4) const uint8_t UNTOUCHED[ROOM];
static _Alignas(4) uint8_t output[ROOM + 4], key[KEY_ROOM + 1];
static uint8_t *const signature = output + 1, *const secret = key + 1;
static size_t secret_len, signature_len;

typedef struct {
    bool works;
    bool came_first;
    uint32_t calls;
    uint8_t key[KEY_ROOM];
} flash;

static bool nothing_is_written(void) { return wt_equal(output, UNTOUCHED, ROOM); }

static bool store(void *context, const uint8_t *advanced, size_t len) {
    flash *to = context;
    to->calls++;
    to->came_first = nothing_is_written();
    memcpy(to->key, advanced, len);
    return to->works;
}

static wt_status sign(const wt_key_store *keys, size_t room) {
    uint8_t coins[WT_LMS_SIGN_COINS_BYTES];
    for (uint8_t i = 0; i < sizeof coins; i++) {
        coins[i] = i;
    }
    size_t len = sizeof DATA - 1;
    signature_len = room;
    switch (secret[1]) {
    case WT_KEY_LAMPORT:
        return wt_lamport_sign(signature, secret, DATA, len, keys);
    case WT_KEY_LMS:
        return wt_lms_sign(signature, &signature_len, secret, secret_len, DATA, len, coins, keys);
    default:
        return wt_shorter_merkle_sign(signature, &signature_len, secret, secret_len, DATA, len,
                                      keys);
    }
}

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        wt_print(#condition);                                                                      \
        return 1;                                                                                  \
    }

int main(void) {
    const uint8_t *fresh = wt_program_input(&secret_len);
    flash memory = {.works = false};
    wt_key_store keys = {store, &memory};
    uint32_t before, after;
    memset(output, 0, sizeof output);
    memcpy(secret, fresh, secret_len);
    CHECK(wt_key_signatures_left(&before, secret, secret_len) == WT_OK);

    CHECK(sign(NULL, ROOM) == WT_ERR_STORE);
    CHECK(sign(&(wt_key_store){NULL, NULL}, ROOM) == WT_ERR_STORE);
    CHECK(secret[1] == WT_KEY_LAMPORT || sign(&keys, 1000) == WT_ERR_LENGTH);
    CHECK(memory.calls == 0 && wt_equal(secret, fresh, secret_len));

    /* A failed store may have been written all the same, so the leaf counts as spent. */
    CHECK(sign(&keys, ROOM) == WT_ERR_STORE && memory.calls == 1 && nothing_is_written());
    CHECK(wt_key_signatures_left(&after, secret, secret_len) == WT_OK && after == before - 1);

    memcpy(secret, fresh, secret_len);
    memory = (flash){.works = true};
    CHECK(sign(&keys, ROOM) == WT_OK && memory.calls == 1 && memory.came_first);
    CHECK(wt_equal(memory.key, secret, secret_len));
    CHECK(wt_key_signatures_left(&after, secret, secret_len) == WT_OK && after == before - 1);
    CHECK(output[0] == 0 && signature[signature_len] == 0);

    uint8_t digest[WT_SHA256_BYTES];
    CHECK(wt_sha256(digest, signature, signature_len) == WT_OK);
    wt_print_hex(digest, sizeof digest);
    return 0;
}
