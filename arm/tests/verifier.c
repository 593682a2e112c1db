/* Serves requests to verify, with libfalcon_verify.a and in the memory of a Cortex-M0. */
#define WORK_BYTES FALCON_SIZE(WORK_VERIFY, FALCON_SCHEME_FALCON, 10)
#include "tests/requests.h"

static void before_call(void)
{
}

static falcon_status after_call(const char *name, falcon_status status, bool saw_secret)
{
    (void)name;
    (void)saw_secret;
    return status;
}

int main(void)
{
    next = payload_start;
    while (take_word() == VERIFY) {
        answer(verify());
    }
    return 0;
}
