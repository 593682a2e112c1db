/* Support for the STM32F407 Discovery board, and for QEMU's netduinoplus2 from the same image.
 * Start-up sets the clock to BOARD_MHZ (24 or 168), opens the console and calls main(). */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Keeps a function whole and under its own name, so that a tool can find it in the image. */
#ifdef __clang__
#define MEASURED __attribute__((noinline, used))
#else
#define MEASURED __attribute__((noipa))
#endif

enum {
    STATUS_NO_CLOCK = 100,
    STATUS_FAULT = 101
};

/* Starts the clock and the console. False if the clock fails. */
bool chip_start(void);

/* Start-up sets this. The cycle model calls main() directly, and has no peripherals. */
extern bool board_has_started;
bool board_is_emulated(void);

/* The half of flash that is written apart from the program. */
extern _Alignas(8) const uint8_t payload_start[], payload_end[];

/* Hands the core to another image, given its vector table. The clocks, the peripherals and the
 * floating-point unit are first put back as a reset leaves them. */
_Noreturn void board_start_image(const uint32_t *vector_table);

/* Prints the status. QEMU then exits with it, and a board waits for a reset. */
_Noreturn void board_exit(int status);

/* False if the crystal or the PLL does not start. The core then stays at 16 MHz. */
bool clock_start(void);
/* Back to the 16 MHz of a reset. False if the clock controller does not follow. */
bool clock_stop(void);
uint32_t clock_apb1_hz(void);

/* The console is USART2, at 115200 baud with 8 bits and no parity. It writes on pin PA2, and after
 * console_listen() also reads on PA3. Bytes that come while console_get() is not waiting are lost.
 */
void console_start(void);
void console_listen(void);
void console_stop(void);
void console_put(char character);
uint8_t console_get(void);
void console_flush(void);
void print(const char *text);
void print_number(uint32_t value);
void print_hex(const uint8_t *bytes, size_t len);

/* Bytes from the hardware generator. On any fault, and always on QEMU, it zeroes the output and
 * returns false. */
bool board_random(uint8_t *out, size_t len);

/* A counter that wraps at 2^32: cycles on a board, instructions under `qemu -icount shift=0`. */
void counter_start(void);
uint32_t counter_read(void);

/* stack_deepest() is the lowest word of stack written since stack_paint(). */
void stack_paint(void);
const volatile void *stack_deepest(void);

/* The bytes from there up to the frame of the caller. */
static inline __attribute__((always_inline)) size_t stack_used(void)
{
    uintptr_t pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer - (uintptr_t)stack_deepest();
}

/* One line: the name, a difference of the counter, its unit, and the bytes of stack. */
void print_measurement(const char *name, uint32_t count, size_t stack);

#endif
