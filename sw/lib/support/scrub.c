#include "support/scrub.h"

#include "wattle/memory.h"

WT_OWN_FRAME void wt_scrub_stack(size_t depth) {
    wt_wipe(__builtin_alloca(depth), depth);
}
