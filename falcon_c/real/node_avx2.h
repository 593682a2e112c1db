/* The kernels of real/node.h with AVX2. */
#ifndef FALCON_REAL_NODE_AVX2_H
#define FALCON_REAL_NODE_AVX2_H

#include "real/node.h"
#include "real/poly_avx2.h"
#include "real/reals_avx2.h"

typedef struct {
    __m256d x, y;
} value_pairs;

/* Parts eight neighbouring values into the first and the second halves of their nodes, or joins
 * them again. The nodes have 2 or 4 values; those of 2 come out in the order 0, 2, 1, 3. */
FORCE_INLINE value_pairs pairs_transpose(value_pairs in, size_t half)
{
    if (half == 1) {
        return (value_pairs){_mm256_unpacklo_pd(in.x, in.y), _mm256_unpackhi_pd(in.x, in.y)};
    }
    return (value_pairs){_mm256_permute2f128_pd(in.x, in.y, 0x20),
                         _mm256_permute2f128_pd(in.x, in.y, 0x31)};
}

static inline void node_decompose_avx2(real *rho, real *d, size_t count, size_t half)
{
    if (count < 8) {
        node_decompose_portable(rho, d, count, half);
        return;
    }
    const __m256d one_half = _mm256_set1_pd(0.5);
    size_t distance = half < 4 ? 4 : half;
    for (size_t k = 0; k < count / 2; k += 4) {
        double *first = (double *)d + k + (k & (0U - distance));
        value_pairs in = {_mm256_loadu_pd(first), _mm256_loadu_pd(first + distance)};
        if (half < 4) {
            in = pairs_transpose(in, half);
        }
        __m256d mean = unfused_product(_mm256_add_pd(in.x, in.y), one_half);
        __m256d inverse = lanes_inverse(mean);
        __m256d difference = unfused_product(_mm256_sub_pd(in.x, in.y), one_half);
        __m256d ratio = unfused_product(difference, inverse);
        value_pairs out = {mean, unfused_product(unfused_product(in.x, in.y), inverse)};
        if (half < 4) {
            out = pairs_transpose(out, half);
        }
        if (half == 1) {
            ratio = _mm256_permute4x64_pd(ratio, _MM_SHUFFLE(3, 1, 2, 0));
        }
        _mm256_storeu_pd((double *)rho + k, ratio);
        _mm256_storeu_pd(first, out.x);
        _mm256_storeu_pd(first + distance, out.y);
    }
}

FORCE_INLINE __m256d node_shift_lanes(__m256d turned, const real *rho, size_t run, bool mirrored)
{
    __m256d sign = _mm256_castsi256_pd(_mm256_set1_epi64x((int64_t)((uint64_t)mirrored << 63)));
    return unfused_product(turned, _mm256_xor_pd(slots_spread(rho, run), sign));
}

FORCE_INLINE void node_shift_avx2(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    for (size_t k = 0; k < half; k += 2) {
        __m256d turned =
            slots_mul(slots_load(poly + half + k, half), slots_load(fft_roots + half + k, half));
        __m256d shift = node_shift_lanes(turned, rho + k, half, mirrored);
        slots_store(poly + half + k, turned, half);
        slots_store(poly + k, _mm256_add_pd(slots_load(poly + k, half), shift), half);
    }
}

FORCE_INLINE void node_merge_avx2(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    for (size_t k = 0; k < half; k += 2) {
        __m256d turned = slots_load(poly + half + k, half);
        __m256d shift = node_shift_lanes(turned, rho + k, half, mirrored);
        slots_store_merged(poly + k, _mm256_sub_pd(slots_load(poly + k, half), shift), turned,
                           half);
    }
}

#endif
