/* Wiping and comparing secrets. */
#ifndef WATTLE_MEMORY_H
#define WATTLE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroes len bytes, even where the compiler can see that nothing reads them again. */
void wt_wipe(void *secret, size_t len);

/* Whether the two buffers are equal, in a time that depends on len and alignment only. */
bool wt_equal(const void *a, const void *b, size_t len);

#endif
