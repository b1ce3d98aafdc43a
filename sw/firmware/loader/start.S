/* Reset and traps. The loader keeps its state on its own stack, just below the request buffer. */
#include "support/soc.h"

    .section .text.start, "ax"
    .globl _start
_start:
    la t0, trap
    csrw mtvec, t0
    li sp, WT_REQUEST_BASE
    j wt_loader_main

    .balign 4
trap:
    li sp, WT_REQUEST_BASE
    csrr a0, mcause
    csrr a1, mepc
    csrr a2, mscratch
    j wt_loader_trap
