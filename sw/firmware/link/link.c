#include "link/link.h"

#include "support/bytes.h"
#include "wattle/memory.h"

#define SYNC_0 0xA5
#define SYNC_1 0x57
#define HEADER_BYTES 12 /* sync, type, sequence, payload length, CRC of those eight */

/* CRC-32 as zlib has it. Keys pass through here, so no table is indexed by the data: `q` is the
 * byte's quotient by the polynomial, and the shifts are the polynomial's terms. */
static uint32_t crc32(const uint8_t *bytes, size_t len) {
    uint32_t crc = ~0u;
    for (size_t at = 0; at < len; at++) {
        crc ^= bytes[at];
        uint32_t q = (crc ^ crc << 6) << 24;
        uint32_t pair = q ^ q >> 1;
        crc = crc >> 8 ^ pair ^ q >> 2 ^ pair >> 4 ^ pair >> 7 ^ pair >> 10 ^ q >> 12 ^ q >> 16 ^
              pair >> 22 ^ q >> 26;
    }
    return ~crc;
}

static bool get_bytes(uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len; at++) {
        if (!wt_uart_get(bytes + at)) {
            return false;
        }
    }
    return true;
}

/* Returns the CRC, which must follow. */
static uint32_t put_bytes(const uint8_t *bytes, size_t len) {
    uint32_t crc = crc32(bytes, len);
    for (size_t at = 0; at < len; at++) {
        wt_uart_put(bytes[at]);
    }
    return crc;
}

static void put_crc(uint32_t crc) {
    for (int shift = 0; shift < 32; shift += 8) {
        wt_uart_put((uint8_t)(crc >> shift));
    }
}

static uint32_t send_all_but_crc(uint8_t type, uint8_t sequence, const void *payload, size_t len) {
    uint8_t header[8] = {SYNC_0, SYNC_1, type, sequence};
    wt_store32_le(header + 4, (uint32_t)len);
    put_crc(put_bytes(header, sizeof header));
    return put_bytes(payload, len);
}

void wt_link_reply(const wt_frame *request, const void *payload, size_t len) {
    wt_link_reply_and_wipe(request, payload, len, NULL, 0);
}

void wt_link_reply_and_wipe(const wt_frame *request, const void *payload, size_t len, void *buffer,
                            size_t used) {
    uint32_t crc = send_all_but_crc(request->type | WT_FRAME_REPLY, request->sequence, payload, len);
    wt_wipe(buffer, used);
    put_crc(crc);
}

void wt_link_fault(uint8_t sequence, wt_fault fault, uint32_t detail, uint32_t address) {
    const uint32_t payload[] = {fault, detail, address};
    put_crc(send_all_but_crc(WT_FRAME_FAULT, sequence, payload, sizeof payload));
}

/* Slides over the input until a header checks out, so that noise cannot hide the next frame. */
static void find_header(wt_frame *frame) {
    uint8_t header[HEADER_BYTES];
    size_t have = 0;
    for (;;) {
        if (!wt_uart_get(header + have)) {
            have = 0;
        } else if (++have == HEADER_BYTES) {
            if (header[0] == SYNC_0 && header[1] == SYNC_1 &&
                wt_load32_le(header + 8) == crc32(header, 8)) {
                break;
            }
            memmove(header, header + 1, --have);
        }
    }
    frame->type = header[2];
    frame->sequence = header[3];
    frame->len = wt_load32_le(header + 4);
}

void wt_link_receive(wt_frame *frame, uint8_t *payload, size_t capacity) {
    for (;;) {
        find_header(frame);
        if (frame->len > capacity) {
            wt_link_fault(frame->sequence, WT_FAULT_TOO_LARGE, (uint32_t)capacity, 0);
            continue;
        }
        uint8_t crc[4];
        if (get_bytes(payload, frame->len) && get_bytes(crc, sizeof crc) &&
            wt_load32_le(crc) == crc32(payload, frame->len)) {
            return;
        }
        wt_wipe(payload, frame->len);
        wt_link_fault(frame->sequence, WT_FAULT_CHECKSUM, 0, 0);
    }
}
