/* What the dispatch code, which is generated from the catalogue, is written against. */
#ifndef WT_REQUEST_H
#define WT_REQUEST_H

#include <stddef.h>
#include <stdint.h>

#include "wattle/status.h"

typedef struct {
    const uint8_t *input; /* the next field to take */
    const uint8_t *input_end;
    uint8_t *output;   /* where the next finished output goes */
    uint8_t *reserved; /* the end of the space that outputs have been promised */
    uint8_t *buffer_end;
    wt_status status; /* the first thing that went wrong while unpacking */
} wt_request;

/* The next input field; NULL, with a length of zero, if it is absent. */
const uint8_t *wt_request_bytes(wt_request *request, size_t *len);
uint32_t wt_request_integer(wt_request *request);

/* Outputs are all reserved before the call, and finished after it in the same order. */
uint8_t *wt_request_reserve(wt_request *request, size_t len);
void wt_request_finish(wt_request *request, const void *output, size_t len);

typedef wt_status (*wt_operation)(wt_request *request);
extern const wt_operation wt_operations[];
extern const size_t wt_operation_count;

#endif
