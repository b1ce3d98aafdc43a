/* For AddressSanitizer, which sees nothing inside the one request buffer: every input and output
 * gets an allocation of its exact size. Linked with --wrap for each function here. */
#include <stdlib.h>
#include <string.h>

#include "image/image.h"
#include "image/request.h"

#define MAX_FIELDS 64

__typeof__(wt_request_bytes) __real_wt_request_bytes;
__typeof__(wt_request_reserve) __real_wt_request_reserve;
__typeof__(wt_image_serve) __real_wt_image_serve;

static void *fields[MAX_FIELDS];
static size_t count;

static uint8_t *fenced(size_t len) {
    if (count == MAX_FIELDS) {
        abort();
    }
    return fields[count++] = malloc(len);
}

const uint8_t *__wrap_wt_request_bytes(wt_request *request, size_t *len) {
    const uint8_t *bytes = __real_wt_request_bytes(request, len);
    return bytes == NULL ? NULL : memcpy(fenced(*len), bytes, *len);
}

uint8_t *__wrap_wt_request_reserve(wt_request *request, size_t len) {
    return __real_wt_request_reserve(request, len) == NULL ? NULL : fenced(len);
}

void __wrap_wt_image_serve(wt_reply *reply, uint8_t *buffer, size_t len) {
    __real_wt_image_serve(reply, buffer, len);
    while (count != 0) {
        free(fields[--count]);
    }
}
