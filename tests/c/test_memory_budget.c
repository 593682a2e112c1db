/* A build with only the emulated engine needs no more memory than release 0.1.0 did, since firmware
 * may have built those sizes in. They are all within what section 5.1 of Pornin's "New Efficient,
 * Constant-Time Implementations of Falcon" (2019) lists. */
#define FALCON_WITH_NATIVE 0
#include "api/misc.c" /* that build's falcon_size, in place of the library's */

#include "check.h"

int main(void)
{
    static const struct {
        falcon_item item;
        size_t most[2]; /* at degrees 512 and 1024 */
    } budgets[] = {
        {FALCON_SIZE_LOADED_PUBLIC_KEY, {1120, 2144}},
        {FALCON_SIZE_LOADED_PRIVATE_KEY, {3200, 6272}},
        {FALCON_SIZE_EXPANDED_KEY, {28000, 60000}},
        {FALCON_SIZE_WORK_KEYGEN, {11295, 22559}},
        {FALCON_SIZE_WORK_KEYGEN_FROM_SEED, {15647, 31007}},
        {FALCON_SIZE_WORK_LOAD, {12319, 24607}},
        {FALCON_SIZE_WORK_EXPAND, {8223, 16415}},
        {FALCON_SIZE_WORK_MAKE_PUBLIC, {1055, 2079}},
        {FALCON_SIZE_WORK_SIGN_EXPANDED, {18431, 35839}},
        {FALCON_SIZE_WORK_SIGN_LOW_MEMORY, {26623, 52223}},
        {FALCON_SIZE_WORK_SIGN_MANY, {30847, 59519}},
        {FALCON_SIZE_WORK_VERIFY, {2079, 4127}},
        {FALCON_SIZE_WORK_VERIFY_MANY, {5151, 10271}},
    };
    CHECK(!falcon_engine_available(FALCON_ENGINE_NATIVE));
    for (size_t i = 0; i < sizeof budgets / sizeof *budgets; i++) {
        for (falcon_scheme scheme = 0; scheme_exists(scheme); scheme++) {
            for (unsigned logn = 9; logn <= 10; logn++) {
                size_t size = falcon_size(budgets[i].item, scheme, logn);
                CHECK(size > 0 && size <= budgets[i].most[logn - 9]);
            }
        }
    }
    return 0;
}
