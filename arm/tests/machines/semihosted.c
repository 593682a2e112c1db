/* Stands in for the STM32F407's own files on QEMU's other machines, which need no setting up. */
#include "board/board.h"
#include "board/semihosting.h"

static char line[128];
static size_t line_len;

bool board_is_emulated(void)
{
    return true;
}

bool chip_start(void)
{
    return true;
}

void console_flush(void)
{
    line[line_len] = '\0';
    semihosting_call(SYS_WRITE0, line);
    line_len = 0;
}

void console_put(char character)
{
    line[line_len++] = character;
    if (line_len == sizeof line - 1) {
        console_flush();
    }
}
