/* QEMU's Cortex-M33, at the secure addresses that it starts from. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 512K
    SRAM (rw) : ORIGIN = 0x38000000, LENGTH = 128K
}

stack_size = 12K;
payload_start = 0x10080000;
payload_end = 0x10100000;

INCLUDE board/sections.ld
