/* Requests to an emulator or a debugger. On a chip that has neither, each is a fault. */
#ifndef BOARD_SEMIHOSTING_H
#define BOARD_SEMIHOSTING_H

#include <stdint.h>

enum {
    SYS_WRITE0 = 0x04,
    SYS_EXIT_EXTENDED = 0x20,
    APPLICATION_EXIT = 0x20026
};

static inline void semihosting_call(uint32_t operation, const void *block)
{
    register uint32_t call __asm__("r0") = operation;
    register const void *argument __asm__("r1") = block;
    __asm__ volatile("bkpt 0xAB" : "+r"(call) : "r"(argument) : "memory");
}

#endif
