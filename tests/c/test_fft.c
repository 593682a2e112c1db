/* The FFT against schoolbook products, and the vector kernels against their portable twins. */
#include "base/cpu.h"
#include "check.h"
#include "real/fft.h"

#define MAX_SLOTS FFT_SLOTS(MAX_LOGN)

static void check_product(unsigned logn)
{
    static int8_t a[DEGREE(MAX_LOGN)], b[DEGREE(MAX_LOGN)];
    static cplx a_values[MAX_SLOTS], b_values[MAX_SLOTS];
    size_t n = DEGREE(logn);
    test_random_bytes(a, n);
    test_random_bytes(b, n);
    fft_from_small(a_values, a, logn);
    fft_from_small(b_values, b, logn);
    poly_mul_scaled(a_values, a_values, b_values, REAL_ONE, n / 2);
    fft_inverse(a_values, logn);
    for (size_t k = 0; k < n; k++) {
        int64_t expected = 0;
        for (size_t i = 0; i < n; i++) {
            expected += i <= k ? a[i] * b[k - i] : -a[i] * b[n + k - i];
        }
        real error = real_sub(*fft_coefficient(a_values, k, logn), real_from_int(expected));
        CHECK(real_round(real_mul(error, real_from_int(1 << 28))) == 0);
    }
}

#if FALCON_WITH_AVX2
#include <immintrin.h>
AVX2_BEGIN
#include "real/poly_avx2.h"

typedef struct {
    cplx a[MAX_SLOTS], b[MAX_SLOTS], c[MAX_SLOTS];
    real d[MAX_SLOTS];
} operands;

#define RUN_ALL(version, x, half)                                                                  \
    do {                                                                                           \
        poly_split_##version((x).a, half);                                                         \
        poly_add_product_##version((x).a, (x).c, (x).a + (half), (x).b, half);                     \
        poly_sub_##version((x).b, (x).c, half);                                                    \
        poly_copy_##version((x).b + (half), (x).a, half);                                          \
        poly_merge_##version((x).b, half);                                                         \
        poly_mul_scaled_##version((x).a, (x).a, (x).b, (x).d[0], half);                            \
        poly_split_ldl_##version((x).c + (half), (x).d, half);                                     \
    } while (0)

/* Zeros are frequent, since their signs must agree too. */
static real random_real(void)
{
    double value = (double)(int64_t)test_random() * 0x1p-60;
    return (real){test_random() % 4 == 0 ? value * 0 : value};
}

static void check_twins(size_t half)
{
    static operands portable, vector;
    for (size_t k = 0; k < MAX_SLOTS; k++) {
        portable.a[k] = (cplx){random_real(), random_real()};
        portable.b[k] = (cplx){random_real(), random_real()};
        portable.d[k] = (real){9 + random_real().value};
    }
    vector = portable;
    RUN_ALL(portable, portable, half);
    RUN_ALL(avx2, vector, half);
    CHECK(memcmp((const uint8_t *)&portable, (const uint8_t *)&vector, sizeof vector) == 0);
}
AVX2_END
#endif

int main(void)
{
    for (unsigned logn = 1; logn <= MAX_LOGN; logn++) {
        check_product(logn);
    }
#if FALCON_WITH_AVX2
    for (size_t i = 0; i < 900 && cpu_has_avx2(); i++) {
        check_twins((size_t)1 << i % 9);
    }
#endif
    return 0;
}
