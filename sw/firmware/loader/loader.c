/* The resident loader: serves the link, loads an image into RAM and hands it requests. */
#include "image/image.h"
#include "link/link.h"
#include "support/core.h"
#include "wattle/memory.h"
#include "wattle/meter.h"

#define IMAGE ((wt_image_header *)WT_IMAGE_BASE)
#define BUFFER ((uint8_t *)WT_REQUEST_BASE)
#define SILENCE_POLLS (1u << 17) /* about 25 ms at 50 MHz */

bool wt_uart_get(uint8_t *byte) {
    for (uint32_t left = SILENCE_POLLS; wt_core_read(WT_CSR_UART_RXEMPTY, 0);) {
        if (--left == 0) {
            return false;
        }
    }
    *byte = (uint8_t)wt_core_read(WT_CSR_UART_RXTX, 0);
    return true;
}

void wt_uart_put(uint8_t byte) {
    while (wt_core_read(WT_CSR_UART_TXFULL, 0)) {
    }
    wt_core_write(WT_CSR_UART_RXTX, 0, byte);
}

static void hello(const wt_frame *frame) {
    uint32_t reply[5 + WT_IMAGE_ID_WORDS] = {
        WT_LINK_VERSION,
        wt_core_read(WT_CSR_SYSTEM_CORES, 0),
        wt_core_read(WT_CSR_SYSTEM_CLOCK_HZ, 0),
        [3 + WT_IMAGE_ID_WORDS] = WT_RAM_BYTES,
        wt_core_read(WT_CSR_SYSTEM_NARROW, 0),
    };
    if (IMAGE->magic == WT_IMAGE_MAGIC) {
        memcpy(reply + 3, IMAGE->id, sizeof IMAGE->id);
    }
    wt_link_reply(frame, reply, frame->len != 0 ? sizeof reply : 4 * (3 + WT_IMAGE_ID_WORDS));
}

/* The image stays invalid until START, so a load that is cut short leaves nothing to run. */
static bool load(size_t len) {
    uint32_t address = wt_load32_le(BUFFER);
    if (len < 4 || address < WT_IMAGE_BASE || address > WT_IMAGE_END ||
        len - 4 > WT_IMAGE_END - address) {
        return false;
    }
    memcpy((void *)address, BUFFER + 4, len - 4);
    IMAGE->magic = 0;
    return true;
}

static bool start_image(void) {
    wt_dcache_invalidate(); /* the simulator writes images straight into memory */
    __asm__ volatile("fence.i" : : : "memory");
    if (IMAGE->bss_start < WT_IMAGE_BASE || IMAGE->bss_start > IMAGE->bss_end ||
        IMAGE->bss_end > WT_IMAGE_END) {
        return false;
    }
    memset((void *)IMAGE->bss_start, 0, IMAGE->bss_end - IMAGE->bss_start);
    IMAGE->magic = WT_IMAGE_MAGIC;
    return true;
}

static void run(const wt_frame *frame) {
    if (IMAGE->magic != WT_IMAGE_MAGIC) {
        wt_link_fault(frame->sequence, WT_FAULT_NO_IMAGE, 0, 0);
        wt_wipe(BUFFER, frame->len);
        return;
    }
    __asm__ volatile("csrw mscratch, %0" : : "r"(frame->sequence)); /* for wt_loader_trap */
    wt_reply reply;
    IMAGE->serve(&reply, BUFFER, frame->len);
    wt_link_reply_and_wipe(frame, reply.bytes, reply.len, BUFFER, reply.buffer_used);
}

static _Noreturn void serve(void) {
    for (;;) {
        wt_frame frame;
        wt_link_receive(&frame, BUFFER, WT_REQUEST_BYTES);
        if (frame.type == WT_FRAME_HELLO) {
            hello(&frame);
        } else if (frame.type == WT_FRAME_RUN) {
            run(&frame);
        } else if (frame.type == WT_FRAME_WEIGHTS) {
            wt_meter_set_weights((const uint32_t *)BUFFER, frame.len / 4);
            wt_link_reply(&frame, NULL, 0);
        } else if ((frame.type == WT_FRAME_LOAD && load(frame.len)) ||
                   (frame.type == WT_FRAME_START && start_image())) {
            wt_link_reply(&frame, NULL, 0);
        } else {
            wt_link_fault(frame.sequence, WT_FAULT_MALFORMED, frame.type, 0);
        }
    }
}

_Noreturn void wt_loader_main(void) {
    if (IMAGE->magic == WT_IMAGE_MAGIC && !start_image()) {
        IMAGE->magic = 0;
    }
    serve();
}

/* An image that trapped is not trusted again, and may have left secrets anywhere in its RAM. */
_Noreturn void wt_loader_trap(uint32_t cause, uint32_t address, uint32_t sequence) {
    uint32_t cores = wt_core_read(WT_CSR_SYSTEM_CORES, 0);
    for (uintptr_t base = WT_FIELD_BASE; cores != 0; cores >>= 1, base += WT_CORE_WINDOW_BYTES) {
        if (cores & 1) {
            wt_core_wipe(base);
        }
    }
    wt_wipe(IMAGE, WT_IMAGE_END - WT_IMAGE_BASE);
    wt_wipe(BUFFER, WT_REQUEST_BYTES);
    wt_link_fault((uint8_t)sequence, WT_FAULT_TRAP, cause, address);
    serve();
}
