/* As much of a C library as the compared libraries need; see libc.c. */
#include "support/bytes.h"
