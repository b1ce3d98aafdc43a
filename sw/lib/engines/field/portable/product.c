/* The plain product of two numbers. */
#include "engines/field/engine.h"
#include "engines/field/words.h"
#include "support/bytes.h"
#include "wattle/memory.h"

wt_status wt_field_engine_product(uint8_t *out, wt_number a, wt_number b) {
    size_t a_words = wt_words_for(a.len);
    size_t b_words = wt_words_for(b.len);

    /* b starts as the high part of the product: each row uses up the word that it replaces. */
    uint32_t factor[WT_FIELD_MAX_WORDS];
    uint32_t product[2 * WT_FIELD_MAX_WORDS];
    wt_words_from_be(factor, a_words, a.bytes, a.len);
    memset(product, 0, 4 * a_words);
    wt_words_from_be(product + a_words, b_words, b.bytes, b.len);
    for (size_t i = 0; i < b_words; i++) {
        product[a_words + i] = wt_words_mul_add(product + i, factor, product[a_words + i], a_words);
    }
    wt_words_to_be(out, a.len + b.len, product);
    wt_wipe(factor, 4 * a_words);
    wt_wipe(product, 4 * (a_words + b_words));
    return WT_OK;
}
