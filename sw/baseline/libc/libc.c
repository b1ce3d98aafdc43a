/* PQClean keeps each SHAKE state on the heap, one or two at a time. A few fixed slots make that
 * cost it next to nothing. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define SLOTS 4

typedef struct {
    uint64_t words[26];
    bool taken;
} slot;

static slot slots[SLOTS];

void *malloc(size_t len) {
    for (slot *next = slots; next != slots + SLOTS && len <= sizeof next->words; next++) {
        if (!next->taken) {
            next->taken = true;
            return next;
        }
    }
    return NULL;
}

void free(void *block) { ((slot *)block)->taken = false; }

void exit(int status) {
    (void)status;
    __builtin_trap();
}
