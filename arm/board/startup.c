/* From reset to main(), and back out, on any Cortex-M. */
#include <string.h>

#include "board/board.h"
#include "board/registers.h"
#include "board/semihosting.h"

extern char data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
int main(void);
_Noreturn void board_reset(void);

bool board_has_started;

void board_exit(int status)
{
    print("exit ");
    print_number((uint32_t)status);
    print("\n");
    console_flush();
    if (board_is_emulated()) {
        semihosting_call(SYS_EXIT_EXTENDED, (const uint32_t[]){APPLICATION_EXIT, (uint32_t)status});
    }
    for (;;) { /* awake, since a debugger may be unable to attach to a sleeping core */
    }
}

static __attribute__((noinline)) _Noreturn void run(void)
{
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    bool clocked = chip_start();
    board_has_started = true;
    board_exit(clocked ? main() : STATUS_NO_CLOCK);
}

void board_reset(void)
{
#ifdef __ARM_FP /* the compiler may then use the floating-point unit anywhere in run() */
    SCB_CPACR |= SCB_CPACR_FPU;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
#endif
    run();
}

static void fault(void)
{
    board_exit(STATUS_FAULT);
}

/* No interrupt is ever enabled, and every other fault escalates to a hard one. */
__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, board_reset, fault, fault};
