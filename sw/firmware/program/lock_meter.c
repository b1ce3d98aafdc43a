/* Leaves the meter as a product would have it, until the next reset. */
#include "wattle/meter.h"

int main(void) {
    wt_meter_lock();
    return 0;
}
