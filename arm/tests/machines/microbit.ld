/* QEMU's Cortex-M0. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0, LENGTH = 64K
    SRAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

stack_size = 5K;
payload_start = 0x10000;
payload_end = 0x40000;

INCLUDE board/sections.ld
