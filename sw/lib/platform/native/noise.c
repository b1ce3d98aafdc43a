#include <sys/random.h>

#include "support/platform.h"

bool wt_platform_noise(uint32_t *word) { return getrandom(word, sizeof *word, 0) == sizeof *word; }
