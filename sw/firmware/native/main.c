/* One image as a program for the host, speaking the link protocol on stdin and stdout. */
#include <stdio.h>
#include <stdlib.h>

#include "image/image.h"
#include "link/link.h"
#include "support/soc.h"

bool wt_uart_get(uint8_t *byte) {
    int next = getchar();
    if (next == EOF) {
        exit(EXIT_SUCCESS);
    }
    *byte = (uint8_t)next;
    return true;
}

void wt_uart_put(uint8_t byte) { putchar(byte); }

/* Linked with --wrap=main, since the name `main` belongs to the program under test, if any. */
int __wrap_main(void) {
    static _Alignas(32) uint8_t buffer[WT_REQUEST_BYTES];
    for (;;) {
        wt_frame frame;
        wt_reply reply;
        wt_link_receive(&frame, buffer, sizeof buffer);
        wt_image_serve(&reply, buffer, frame.len);
        wt_link_reply_and_wipe(&frame, reply.bytes, reply.len, buffer, reply.buffer_used);
        fflush(stdout);
    }
}
