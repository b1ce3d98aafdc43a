/* Weighs what one operation pulls in from libwattle; the dispatcher's own code is set apart. */
SECTIONS {
    .dispatch : { *dispatch.o(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    .text : { *(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss (NOLOAD) : { *(.sbss .sbss.* .bss .bss.* COMMON) }
    /DISCARD/ : { *(.eh_frame) }
}
