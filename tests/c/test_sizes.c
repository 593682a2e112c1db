/* falcon_sizes.h against falcon_size(), in this build. After changing a size, run `make tables`. */
#include "check.h"
#include "falcon_sizes.h"

/* clang-format off */
#define EACH_ITEM(X)                                                                               \
    X(PUBLIC_KEY) X(PRIVATE_KEY) X(SIGNATURE_COMPRESSED) X(SIGNATURE_PADDED) X(SIGNATURE_CT)       \
    X(LOADED_PUBLIC_KEY) X(LOADED_PRIVATE_KEY) X(EXPANDED_KEY) X(SIGNER) X(VERIFIER)               \
    X(WORK_KEYGEN) X(WORK_KEYGEN_FROM_SEED) X(WORK_LOAD) X(WORK_EXPAND) X(WORK_MAKE_PUBLIC)        \
    X(WORK_SIGN_EXPANDED) X(WORK_SIGN_LOW_MEMORY) X(WORK_SIGN_MANY) X(WORK_VERIFY)                 \
    X(WORK_VERIFY_MANY)
/* clang-format on */

_Static_assert(FALCON_SIZE(PUBLIC_KEY, FALCON_SCHEME_FALCON, 9) == 897, "a constant expression");

/* With no default, the compiler names an item that the list above lacks. */
static size_t size_by_macro(falcon_item item, falcon_scheme scheme, unsigned logn)
{
#define CASE(name)                                                                                 \
    case FALCON_SIZE_##name:                                                                       \
        return FALCON_SIZE(name, scheme, logn);
    switch (item) {
        EACH_ITEM(CASE)
    }
    return 0;
}

int main(void)
{
    /* Each range goes past its last valid value, where both give 0. */
    for (int item = 0; item < 64; item++) {
        for (int scheme = 0; scheme < 8; scheme++) {
            for (unsigned logn = 0; logn < 13; logn++) {
                size_t wanted = falcon_size((falcon_item)item, (falcon_scheme)scheme, logn);
                size_t found = size_by_macro((falcon_item)item, (falcon_scheme)scheme, logn);
                if (found != wanted) {
                    fprintf(stderr,
                            "item %d, scheme %d, logn %u: %zu, not %zu: run `make tables`\n", item,
                            scheme, logn, found, wanted);
                }
                CHECK(found == wanted);
            }
        }
    }
    return 0;
}
