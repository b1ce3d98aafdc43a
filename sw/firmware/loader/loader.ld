/* The loader is read-only: it has no data of its own. */
ENTRY(_start)
SECTIONS {
    . = 0;
    .text : { KEEP(*(.text.start)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
    /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.text) <= WT_IMAGE_BASE, "the loader does not fit its ROM")
ASSERT(SIZEOF(.data) == 0, "the loader cannot have variables")
