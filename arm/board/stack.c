/* Measuring the stack that a call uses. */
#include "board/board.h"

#define PAINT 0xC5A3E19BU

extern uint32_t stack_bottom[];

static inline uint32_t *stack_pointer(void)
{
    uint32_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

void stack_paint(void)
{
    for (volatile uint32_t *word = stack_bottom; word < stack_pointer(); word++) {
        *word = PAINT;
    }
}

const volatile void *stack_deepest(void)
{
    const volatile uint32_t *word = stack_bottom;
    while (word < stack_pointer() && *word == PAINT) {
        word++;
    }
    return word;
}
