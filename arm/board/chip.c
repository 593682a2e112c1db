/* Taking the STM32F407 from its reset state, and handing it to another image in that state. */
#include "board/board.h"
#include "board/registers.h"

/* QEMU has no clock controller, while a running chip has some oscillator switched on. */
bool board_is_emulated(void)
{
    return RCC_CR == 0;
}

bool chip_start(void)
{
    bool clocked = board_is_emulated() || clock_start();
    console_start();
    return clocked;
}

/* Start-up code counts on the reset state. ST's HAL, for one, refuses to set up a PLL that is in
 * use. And with CONTROL.FPCA left set, every exception would save floating-point registers. */
void board_start_image(const uint32_t *vector_table)
{
    console_stop();
    if (!clock_stop()) {
        console_start();
        board_exit(STATUS_NO_CLOCK);
    }
    SCB_VTOR = (uintptr_t)vector_table;
    __asm__ volatile("msr control, %[zero]\n\t"
                     "str %[zero], %[cpacr]\n\t"
                     "dsb\n\t"
                     "isb\n\t"
                     "msr msp, %[stack]\n\t"
                     "bx %[entry]"
                     : [cpacr] "=m"(SCB_CPACR)
                     : [zero] "r"(0), [stack] "r"(vector_table[0]), [entry] "r"(vector_table[1])
                     : "memory");
    __builtin_unreachable();
}
