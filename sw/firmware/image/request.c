/* Unpacks a RUN payload, runs its operation and packs the reply; docs/link.md gives both. */
#include "image/request.h"

#include "image/image.h"
#include "image/stopwatch.h"
#include "support/bytes.h"
#include "support/soc.h"

#define ABSENT 0xFFFFFFFFu
#define TRAILER_BYTES (4 * WT_STOPWATCH_REPORT_WORDS)
#define HEADER_BYTES 8 /* the status, and the length of the outputs */

static size_t padded(size_t len) { return (len + 3) & ~(size_t)3; }

static uint32_t take_word(wt_request *request) {
    if (request->input_end - request->input < 4) {
        request->status = WT_ERR_LENGTH;
        return 0;
    }
    request->input += 4;
    return wt_load32_le(request->input - 4);
}

const uint8_t *wt_request_bytes(wt_request *request, size_t *len) {
    uint32_t claimed = take_word(request);
    *len = 0;
    if (claimed == ABSENT) {
        return NULL;
    }
    if (claimed > (size_t)(request->input_end - request->input)) {
        request->status = WT_ERR_LENGTH;
        return NULL;
    }
    *len = claimed;
    request->input += padded(claimed);
    return request->input - padded(claimed);
}

uint32_t wt_request_integer(wt_request *request) {
    size_t len;
    const uint8_t *bytes = wt_request_bytes(request, &len);
    if (len != 4) {
        request->status = WT_ERR_LENGTH;
        return 0;
    }
    return wt_load32_le(bytes);
}

uint8_t *wt_request_reserve(wt_request *request, size_t len) {
    size_t room = (size_t)(request->buffer_end - request->reserved);
    if (room < 4 || len > room - 4) {
        request->status = WT_ERR_TOO_LARGE;
        return NULL;
    }
    request->reserved += 4 + padded(len);
    return request->reserved - padded(len);
}

void wt_request_finish(wt_request *request, const void *output, size_t len) {
    uint8_t *place = request->output + 4;
    if (place != output) {
        memmove(place, output, len);
    }
    wt_store32_le(request->output, (uint32_t)len);
    memset(place + len, 0, padded(len) - len);
    request->output = place + padded(len);
}

static wt_status dispatch(wt_request *request) {
    uint32_t index = take_word(request);
    if (request->status != WT_OK || index >= wt_operation_count) {
        return WT_ERR_INPUT;
    }
    return wt_operations[index](request);
}

void wt_image_serve(wt_reply *reply, uint8_t *buffer, size_t len) {
    bool fits = len <= WT_REQUEST_BYTES - HEADER_BYTES - TRAILER_BYTES;
    uint8_t *header = buffer + (fits ? padded(len) : 0);
    uint8_t *outputs = header + HEADER_BYTES;
    wt_request request = {
        .input = buffer,
        .input_end = buffer + (len & ~(size_t)3),
        .output = outputs,
        .reserved = outputs,
        .buffer_end = buffer + WT_REQUEST_BYTES - TRAILER_BYTES,
    };
    wt_stopwatch_reset();
    wt_status status = fits ? dispatch(&request) : WT_ERR_TOO_LARGE;
    uint8_t *trailer = status == WT_OK ? request.output : outputs;
    wt_store32_le(header, status);
    wt_store32_le(header + 4, (uint32_t)(trailer - outputs));
    reply->bytes = header;
    reply->len = (size_t)(trailer - header) + 4 * wt_stopwatch_report((uint32_t *)trailer);
    reply->buffer_used = fits ? (size_t)(request.reserved - buffer) + TRAILER_BYTES : len;
}
