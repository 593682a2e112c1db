/* Counting the cycles of a call. */
#include "board/board.h"
#include "board/registers.h"

/* QEMU has no cycle counter, but its TIM2 ticks once for each instruction. */
void counter_start(void)
{
    if (board_is_emulated()) {
        TIM2_ARR = UINT32_MAX;
        TIM2_CR1 = TIM_CR1_CEN;
    } else {
        DEMCR |= DEMCR_TRCENA;
        DWT_CYCCNT = 0;
        DWT_CTRL |= DWT_CTRL_CYCCNTENA;
    }
}

uint32_t counter_read(void)
{
    return board_is_emulated() ? TIM2_CNT : DWT_CYCCNT;
}

void print_measurement(const char *name, uint32_t count, size_t stack)
{
    print(name);
    print(" ");
    print_number(count);
    print(board_is_emulated() ? " instructions, " : " cycles, ");
    print_number(stack);
    print(" bytes of stack\n");
}
