/* What the C library needs of a system: the standard streams, and a way out. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "measure/measure.h"

static int put(char character, FILE *file) {
    (void)file;
    uint32_t at = WT_MEASURE_REPORT->text_len++;
    if (at < WT_MEASURE_TEXT_BYTES) {
        WT_MEASURE_REPORT->text[at] = character;
    }
    return (unsigned char)character;
}

static int get(FILE *file) {
    (void)file;
    return _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console;
FILE *const stdout = &console;
FILE *const stderr = &console;

void _exit(int status) { wt_measure_leave((uint32_t)status, WT_MEASURE_RETURNED, 0); }
void exit(int status) { _exit(status); }
void abort(void) { wt_measure_leave(0, WT_MEASURE_ABORTED, 0); }
