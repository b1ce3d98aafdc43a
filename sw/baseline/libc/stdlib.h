#include <stddef.h>

void *malloc(size_t len);
void free(void *block);
_Noreturn void exit(int status);
