/* What libwattle needs from the machine that it runs on; see platform/soc and platform/native. */
#ifndef WT_SUPPORT_PLATFORM_H
#define WT_SUPPORT_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

/* 32 raw noise samples, for builds without the trng core: from the simulator or the operating
 * system. A board has no such source, and returns false. */
bool wt_platform_noise(uint32_t *word);

#endif
