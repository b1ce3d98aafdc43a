#include "support/platform.h"

/* A program with a noise source of its own, and no trng core, defines this function itself. */
__attribute__((weak)) bool wt_platform_noise(uint32_t *word) {
    *word = 0;
    return false;
}
