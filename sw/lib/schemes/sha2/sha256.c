/* SHA-256's one-shot and streaming calls, over the engine. */
#include "engines/sha256/engine.h"
#include "support/bytes.h"
#include "wattle/memory.h"
#include "wattle/sha2.h"

#define BLOCK_BYTES WT_SHA256_BLOCK_BYTES

wt_status wt_sha256(uint8_t digest[32], const uint8_t *data, size_t len) {
    return wt_sha256_engine_finish(digest, NULL, data, len, len);
}

void wt_sha256_init(wt_sha256_context *context) {
    context->length = 0;
    context->status = WT_OK;
}

static const uint32_t *saved_state(const wt_sha256_context *context) {
    return context->length < BLOCK_BYTES ? NULL : context->state;
}

wt_status wt_sha256_update(wt_sha256_context *context, const uint8_t *data, size_t len) {
    while (len != 0 && context->status == WT_OK) {
        size_t used = context->length % BLOCK_BYTES;
        size_t step = len - len % BLOCK_BYTES;
        const uint8_t *blocks = data;
        if (used != 0 || step == 0) {
            step = len < BLOCK_BYTES - used ? len : BLOCK_BYTES - used;
            memcpy(context->pending + used, data, step);
            blocks = context->pending;
        }
        if (used + step >= BLOCK_BYTES) {
            context->status =
                wt_sha256_engine_blocks(context->state, saved_state(context), blocks, used + step);
        }
        context->length += step;
        data += step;
        len -= step;
    }
    return context->status;
}

wt_status wt_sha256_final(uint8_t digest[32], wt_sha256_context *context) {
    wt_status status = context->status;
    if (status == WT_OK) {
        status = wt_sha256_engine_finish(digest, saved_state(context), context->pending,
                                         context->length % BLOCK_BYTES, context->length);
    } else {
        wt_wipe(digest, WT_SHA256_BYTES);
    }
    wt_wipe(context, sizeof *context);
    return status;
}
