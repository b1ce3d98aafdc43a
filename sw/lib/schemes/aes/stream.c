#include "schemes/aes/stream.h"

#include "wattle/memory.h"

void wt_aes_stream_absorb(wt_aes_session *session, wt_aes_stream *stream, wt_aes_pass pass,
                          const uint8_t *in, size_t len) {
    size_t head = wt_aes_stream_head(stream, len);
    size_t tail = (len - head) % 16;
    if (head != 0) {
        memcpy(stream->block + stream->used, in, head);
        stream->used += (uint32_t)head;
    }
    if (stream->used == 16) {
        wt_aes_stream_pad(session, stream, pass);
    }
    if (len != head) {
        wt_aes_engine_run(session, pass, stream->chain, NULL, in + head, len - head - tail);
        memcpy(stream->block, in + len - tail, tail);
        stream->used = (uint32_t)tail;
    }
}

void wt_aes_stream_pad(wt_aes_session *session, wt_aes_stream *stream, wt_aes_pass pass) {
    if (stream->used != 0) {
        memset(stream->block + stream->used, 0, 16 - stream->used);
        wt_aes_engine_run(session, pass, stream->chain, NULL, stream->block, 16);
        stream->used = 0;
    }
}

void wt_aes_stream_xor(wt_aes_session *session, wt_aes_stream *stream, wt_aes_pass pass,
                       uint8_t *out, const uint8_t *in, size_t len) {
    if (len == 0 || session->status != WT_OK) {
        return;
    }
    size_t head = wt_aes_stream_head(stream, len);
    size_t tail = (len - head) % 16;
    wt_xor(out, in, stream->block + stream->used, head);
    wt_aes_engine_run(session, pass, stream->chain, out + head, in + head, len - head - tail);
    if (tail != 0) {
        memset(stream->block, 0, 16);
        wt_aes_engine_run(session, pass, stream->chain, stream->block, stream->block, 16);
    }
    /* Without a key stream, the XOR would copy plaintext to the output. */
    if (session->status == WT_OK) {
        wt_xor(out + len - tail, in + len - tail, stream->block, tail);
    }
    stream->used = (uint32_t)((stream->used + len) % 16);
}

void wt_aes_wipe_context(wt_aes_key *context, size_t size) {
    wt_aes_engine_wipe_key(context);
    wt_wipe((uint8_t *)context + sizeof *context, size - sizeof *context);
}
