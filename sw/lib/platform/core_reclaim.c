#include "support/core.h"

wt_status wt_core_reclaim(uintptr_t base) {
    wt_core_wipe(base);
    return WT_ERR_CORE;
}
