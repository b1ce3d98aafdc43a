/* Passes between the measured program and the code that measures it, which has a stack of its own
 * and runs with the meter stopped. */
#include "measure/measure.h"
#include "support/soc.h"

#define METER_COMMAND 0x0c
#define START 1
#define STOP 2

.macro meter command
    li t0, WT_METER_BASE
    li t1, \command
    sw t1, METER_COMMAND(t0)
.endm

.macro saved_registers move
    .set offset, 0
    .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, a7
    \move \register, offset(sp)
    .set offset, offset + 4
    .endr
.endm

    .text
    .globl wt_measure_enter, wt_measure_leave
wt_measure_enter:
    la t0, trap
    csrrw a7, mtvec, t0
    addi sp, sp, -64
    saved_registers sw
    sw sp, own_stack, t0
    la sp, wt_stack_top
    li a0, 1
    la a1, arguments
    .balign 32
    meter START
    call main
    li a1, WT_MEASURE_RETURNED
wt_measure_leave:
    meter STOP
    li t0, WT_REQUEST_BASE
    sw a1, 0(t0)
    sw a0, 4(t0)
    sw a2, 8(t0)
    lw sp, own_stack
    saved_registers lw
    csrw mtvec, a7
    addi sp, sp, 64
    ret

    .balign 4
trap:
    csrr a0, mcause
    li a1, WT_MEASURE_TRAPPED
    csrr a2, mepc
    j wt_measure_leave

/* Each function of wattle/meter.h calls its handler with its own argument, the caller's stack
 * pointer and the return address. */
.irp function, start, start_named, stop, resume, count
    .globl wt_meter_\function
wt_meter_\function:
    meter STOP
    la t2, wt_measure_\function
    j mark
.endr

mark:
    mv a1, sp
    mv a2, ra
    lw sp, own_stack
    addi sp, sp, -16
    sw a1, 0(sp)
    sw a2, 4(sp)
    jalr t2
    lw ra, 4(sp)
    lw sp, 0(sp)
    meter START
    ret

    .section .rodata
    .balign 4
arguments:
    .word name, 0
name:
    .asciz "main"

    .bss
    .balign 4
own_stack:
    .zero 4
