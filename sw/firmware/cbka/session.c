#include "cbka/session.h"

#include "support/bytes.h"

wt_cbka wt_image_session;

wt_status wt_image_inspect_block(uint8_t block[16]) {
    for (int w = 0; w < 4; w++) {
        wt_store32_le(block + 4 * w, wt_image_session.state.block[w]);
    }
    return WT_OK;
}
