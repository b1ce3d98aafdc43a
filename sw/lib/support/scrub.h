/* Wipes what a finished computation left on the stack, the compiler's spills included. */
#ifndef WT_SUPPORT_SCRUB_H
#define WT_SUPPORT_SCRUB_H

#include <stddef.h>

/* Marks a function whose frame must lie below its caller's, where the scrub reaches it. */
#define WT_OWN_FRAME __attribute__((noinline))

/* Zeroes `depth` bytes below the caller's frame. */
void wt_scrub_stack(size_t depth);

#endif
