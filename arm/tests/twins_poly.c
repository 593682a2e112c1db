/* The kernels on real polynomials against their portable twins. */
#include "tests/check.h"

#include "real/node.h"

#define SLOTS 512

static cplx a[SLOTS], b[SLOTS], ours[2][SLOTS], twins[2][SLOTS];

/* Small integers give zeros and exact cancellations. */
static real random_real(bool small)
{
    if (small) {
        real integer = real_from_int(random_below(3));
        return test_random() & 1 ? integer : real_neg(integer);
    }
    return real_mul(real_from_int((int64_t)test_random() >> (1 + random_below(24))),
                    real_from_bits((uint64_t)(BINARY64_BIAS - 48) << 52));
}

static void fill(bool small)
{
    for (size_t k = 0; k < SLOTS; k++) {
        cplx *const slots[] = {&a[k], &b[k], &ours[0][k], &ours[1][k]};
        for (size_t i = 0; i < 4; i++) {
            *slots[i] = (cplx){random_real(small), random_real(small)};
        }
    }
    memcpy(twins, ours, sizeof ours);
}

#define CHECK_TWINS(kernel, ...)                                                                   \
    do {                                                                                           \
        cplx(*out)[SLOTS] = ours;                                                                  \
        kernel(__VA_ARGS__);                                                                       \
        out = twins;                                                                               \
        kernel##_portable(__VA_ARGS__);                                                            \
        CHECK(memcmp(ours, twins, sizeof ours) == 0);                                              \
    } while (0)

int main(void)
{
    for (unsigned round = 0; round < 8; round++) {
        for (size_t half = 1; half < SLOTS; half *= 2) {
            fill(round % 2);
            CHECK_TWINS(poly_merge, out[1], half);
            CHECK_TWINS(poly_split, out[0], half);
            CHECK_TWINS(node_shift, out[0], (const real *)a, half, round & 2);
            CHECK_TWINS(node_merge, out[1], (const real *)b, half, round & 2);
        }
    }
    return 0;
}
