/* The layout of an image, given the regions FLASH and SRAM and a stack_size. */
ENTRY(board_reset)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
    } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH

    /* The stack comes first, so that an overflow faults rather than overwrites data. */
    .stack (NOLOAD) : {
        stack_bottom = .;
        . += stack_size;
        stack_top = .;
    } > SRAM
    .data : ALIGN(8) {
        data_start = .;
        *(.data .data.*)
        data_end = .;
    } > SRAM AT > FLASH
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : ALIGN(8) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        bss_end = .;
    } > SRAM
}
