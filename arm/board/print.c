/* Text and numbers on the console. */
#include "board/board.h"

void print(const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            console_put('\r');
        }
        console_put(*text);
    }
}

void print_number(uint32_t value)
{
    char digits[11] = {0};
    char *first = &digits[10];
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    print(first);
}

void print_hex(const uint8_t *bytes, size_t len)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < len; i++) {
        console_put(digits[bytes[i] >> 4]);
        console_put(digits[bytes[i] & 15]);
    }
}
