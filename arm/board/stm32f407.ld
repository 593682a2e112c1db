/* The STM32F407VG. Its 64 kB of core-coupled memory stay empty, since QEMU has none. */
MEMORY
{
    FLASH (rx) : ORIGIN = DEFINED(image_start) ? image_start : 0x08000000, LENGTH = 510K
    SRAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

stack_size = 12K;

/* Flash sectors 8 to 11 are written separately: a signed image, or a test's input. */
payload_start = 0x08080000;
payload_end = 0x08100000;

INCLUDE board/sections.ld
