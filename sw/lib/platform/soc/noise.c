#include "support/core.h"
#include "support/platform.h"

bool wt_platform_noise(uint32_t *word) {
    *word = wt_core_read(WT_CSR_SYSTEM_NOISE, 0);
    return wt_core_read(WT_CSR_SYSTEM_HAS_NOISE, 0) != 0;
}
