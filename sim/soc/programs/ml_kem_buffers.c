/* ML-KEM-768 with every buffer at each offset in a word, between guard bytes and already cached.
 * The input is the coins and then the expected keys, ciphertext and shared secret. */
#include "program/program.h"
#include "support/bytes.h"
#include "wattle/ml_kem.h"

#define SET WT_ML_KEM_768
#define GUARD 0xA5

typedef struct {
    uint8_t coins[96];
    uint8_t public_key[WT_ML_KEM_PUBLIC_BYTES(SET)];
    uint8_t secret[WT_ML_KEM_SECRET_BYTES(SET)];
    uint8_t ciphertext[WT_ML_KEM_CIPHERTEXT_BYTES(SET)];
    uint8_t shared[WT_ML_KEM_SHARED_BYTES];
} exchange;

static _Alignas(4) uint8_t arena[sizeof(exchange) + 8];

static bool filled_with(const uint8_t *bytes, size_t len, uint8_t value) {
    uint8_t difference = 0;
    for (size_t i = 0; i < len; i++) {
        difference |= ((const volatile uint8_t *)bytes)[i] ^ value;
    }
    return difference == 0;
}

#define CHECK(condition)          \
    if (!(condition)) {           \
        wt_print(#condition);     \
        return 1;                 \
    }

int main(void) {
    size_t len;
    const exchange *expected = (const exchange *)wt_program_input(&len);
    CHECK(len == sizeof *expected);

    for (size_t offset = 1; offset <= 4; offset++) {
        exchange *x = (exchange *)(arena + offset);
        memset(arena, GUARD, sizeof arena);
        CHECK(wt_ml_kem_keygen(5, x->public_key, x->secret, x->coins) == WT_ERR_INPUT);
        CHECK(filled_with(arena, sizeof arena, GUARD));

        memcpy(x->coins, expected->coins, sizeof x->coins);
        CHECK(wt_ml_kem_keygen(SET, x->public_key, x->secret, x->coins) == WT_OK);
        CHECK(filled_with(x->ciphertext, sizeof x->ciphertext, GUARD));
        CHECK(wt_ml_kem_encaps(SET, x->ciphertext, x->shared, x->public_key, x->coins + 64) == WT_OK);
        CHECK(memcmp(x, expected, sizeof *x) == 0);
        memset(x->shared, 0, sizeof x->shared);
        CHECK(wt_ml_kem_decaps(SET, x->shared, x->secret, x->ciphertext) == WT_OK);
        CHECK(memcmp(x, expected, sizeof *x) == 0);

        x->secret[sizeof x->secret - 33] ^= 1;
        CHECK(wt_ml_kem_decaps(SET, x->shared, x->secret, x->ciphertext) == WT_ERR_KEY);
        CHECK(filled_with(x->shared, sizeof x->shared, 0));
        memset(x->public_key, 0xFF, 2);
        CHECK(wt_ml_kem_encaps(SET, x->ciphertext, x->shared, x->public_key, x->coins) == WT_ERR_KEY);
        CHECK(filled_with(x->ciphertext, sizeof x->ciphertext + sizeof x->shared, 0));

        CHECK(filled_with(arena, offset, GUARD));
        CHECK(filled_with(arena + offset + sizeof *x, 8 - offset, GUARD));
    }
    return 0;
}
