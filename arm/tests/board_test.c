/* Serves requests from the serial port for tools/board_test.py, and prints what each call costs. */
#define WORK_BYTES (100 * 1024)
#include "tests/requests.h"

static uint32_t start;

static void before_call(void)
{
    if (board_has_started) {
        stack_paint();
        start = counter_read();
    }
}

static falcon_status after_call(const char *name, falcon_status status, bool saw_secret)
{
    (void)saw_secret;
    if (board_has_started) {
        uint32_t count = counter_read() - start;
        print_measurement(name, count, stack_used());
    }
    return status;
}

/* Reads a frame as RFC 1055 marks them, so that noise on the line spoils one frame only. False if
 * it is empty or too long. */
static bool receive(uint8_t *frame, size_t room)
{
    enum {
        FRAME_END = 0xC0,
        ESCAPE = 0xDB,
        ESCAPED_END = 0xDC
    };
    size_t len = 0;
    memset(frame, 0, room);
    for (uint8_t byte = console_get(); byte != FRAME_END; byte = console_get()) {
        if (byte == ESCAPE) {
            byte = console_get() == ESCAPED_END ? FRAME_END : ESCAPE;
        }
        if (len < room) {
            frame[len] = byte;
        }
        len++;
    }
    return len > 0 && len <= room;
}

int main(void)
{
    if (!board_has_started) { /* the cycle model gives one request, as the payload */
        next = payload_start;
        return (int)carry_out(take_word());
    }
    static _Alignas(8) uint8_t frame[6 * 1024];
    counter_start();
    console_listen();
    for (;;) {
        if (receive(frame, sizeof frame)) {
            next = frame;
            answer(carry_out(take_word()));
        }
    }
}
