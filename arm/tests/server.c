/* Serves the requests in the payload, and checks that each call on a secret wipes its stack. */
#define WORK_BYTES (100 * 1024)
#include "tests/requests.h"

static void before_call(void)
{
    stack_paint();
}

/* Whether the wipe reached the deepest stack that a call wrote. Only the frame of memset lies
 * below the zeros, and only those of calls made after the wipe overwrite their top. */
static falcon_status after_call(const char *name, falcon_status status, bool saw_secret)
{
    enum {
#ifdef __OPTIMIZE_SIZE__ /* where a helper's frame lies above memset's */
        MEMSET_FRAME = 32,
#else
        MEMSET_FRAME = 16,
#endif
        LATER_FRAMES = 64
    };
    const volatile uint8_t *deepest = stack_deepest();
    if (saw_secret && status == FALCON_OK) {
        for (size_t i = MEMSET_FRAME; i < FALCON_STACK_WIPE_BYTES - LATER_FRAMES; i++) {
            if (deepest[i] != 0) {
                print(name);
                print(" goes deeper than the stack wipe\n");
                board_exit(1);
            }
        }
    }
    return status;
}

int main(void)
{
    next = payload_start;
    for (uint32_t command = take_word(); command != END; command = take_word()) {
        answer(carry_out(command));
    }
    return 0;
}
