/* Privacy amplification and key confirmation. The key and both tags come from HKDF over the pool.
 * The tags also depend on the options and on every message, so any difference shows in them. */
#include "schemes/cbka/stages.h"
#include "wattle/hkdf.h"
#include "wattle/memory.h"

#define TAG_BYTES(name) sizeof((wt_cbka_state *)0)->tags.name

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the pool is hashed in place");

wt_status wt_cbka_amplify(wt_cbka *session) {
    static const uint8_t SALT[] = "wattle cbka 1";
    static const uint8_t KEY_INFO[] = "key";
    wt_cbka_state *state = &session->state;
    uint8_t transcript[WT_SHA256_BYTES], extracted[WT_SHA256_BYTES];
    size_t pool_bytes = (BLOCK_BITS * session->progress.blocks + 7) / 8;

    wt_status status = wt_sha256_final(transcript, &state->transcript);
    if (status == WT_OK) {
        status = wt_hkdf_sha256_extract(extracted, SALT, sizeof SALT - 1,
                                        (const uint8_t *)state->pool, pool_bytes);
    }
    if (status == WT_OK) {
        status = wt_hkdf_sha256_expand(state->key, sizeof state->key, extracted, KEY_INFO,
                                       sizeof KEY_INFO - 1);
    }
    if (status == WT_OK) {
        status = wt_hkdf_sha256_expand((uint8_t *)&state->tags, sizeof state->tags, extracted,
                                       transcript, sizeof transcript);
    }
    wt_wipe(extracted, sizeof extracted);
    wt_cbka_plan(session, WT_CBKA_CONFIRM, EXCHANGE_TAGS);
    return status;
}

static wt_status send_tag(wt_cbka *session, uint8_t *request) {
    memcpy(request, session->state.tags.request, TAG_BYTES(request));
    return WT_OK;
}

/* Alice's tag alone settles that the keys are equal. Bob's only tells her that he has checked, so
 * it is shorter: every bit of a tag is charged to the budget. */
static wt_status check_tag(wt_cbka *session, uint8_t *reply, const uint8_t *request) {
    if (!wt_equal(request, session->state.tags.request, TAG_BYTES(request))) {
        return WT_ERR_AUTH;
    }
    memcpy(reply, session->state.tags.reply, TAG_BYTES(reply));
    return WT_OK;
}

static wt_status check_reply(wt_cbka *session, const uint8_t *request, const uint8_t *reply) {
    (void)request;
    if (!wt_equal(reply, session->state.tags.reply, TAG_BYTES(reply))) {
        return WT_ERR_AUTH;
    }
    wt_cbka_plan(session, WT_CBKA_DONE, EXCHANGE_NONE);
    return WT_OK;
}

const wt_cbka_exchange wt_cbka_tags_exchange = {TAG_BYTES(request), TAG_BYTES(reply),
                                                send_tag, check_tag, check_reply};
