/* A measured program. Its stack lies lowest, so that an overflow runs into the write-protected
 * loader and not into the code that must report it. */
ENTRY(_start)
SECTIONS {
    . = WT_IMAGE_BASE;
    .header : {
        KEEP(*(.image_header))
        . = ALIGN(32);
        wt_stack_guard = .;
        . += WT_GUARD_BYTES;
        wt_stack_limit = .;
        . += WT_STACK_BYTES;
        wt_stack_top = .;
    }
    .text : ALIGN(32) { *(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    .init_array : { KEEP(*(.init_array .init_array.*)) }
    .data : ALIGN(32) { *(.data .data.* .sdata .sdata.*) }
    .bss (NOLOAD) : ALIGN(32) {
        wt_bss_start = .;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        wt_bss_end = .;
    }
    /DISCARD/ : { *(.eh_frame) }
}
__heap_start = ALIGN(wt_bss_end, 16);
__heap_end = WT_IMAGE_END - 1024; /* the rest is the stack of the measuring code */
ASSERT(__heap_start <= __heap_end, "code, data and stack do not fit the RAM")
ASSERT(SIZEOF(.init_array) == 0, "constructors are not run; call them from main")
