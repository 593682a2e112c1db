/* The GCD's matrix products with AVX2, eight limbs at a time. Carries stop after one limb. */
#ifndef FALCON_BIGNUM_DIVSTEPS_AVX2_H
#define FALCON_BIGNUM_DIVSTEPS_AVX2_H

#include "bignum/divsteps.h"
#include "modq/lanes32_avx2.h"

/* The limbs of a x + b y. Lane 0 of `carries` comes in from the last call, and goes to the next. */
FORCE_INLINE __m256i gcd_row_avx2(__m256i x, __m256i y, __m256i a, __m256i b, __m256i *carries)
{
    __m256i even = _mm256_add_epi64(_mm256_mul_epi32(x, a), _mm256_mul_epi32(y, b));
    __m256i odd =
        _mm256_add_epi64(_mm256_mul_epi32(lanes_odd(x), a), _mm256_mul_epi32(lanes_odd(y), b));
    __m256i raised = _mm256_slli_epi32(lanes_low_halves(even, odd), 32 - LIMB_BITS);
    __m256i floors = _mm256_blend_epi32(_mm256_srli_epi64(even, LIMB_BITS),
                                        _mm256_slli_epi64(odd, 32 - LIMB_BITS), 0xAA);
    __m256i outgoing =
        _mm256_permutevar8x32_epi32(_mm256_add_epi32(floors, _mm256_srli_epi32(raised, 31)),
                                    _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
    __m256i incoming = _mm256_blend_epi32(outgoing, *carries, 1);
    *carries = outgoing;
    return _mm256_add_epi32(_mm256_srai_epi32(raised, 32 - LIMB_BITS), incoming);
}

FORCE_INLINE void gcd_combine_avx2(int32_t *x, int32_t *y, size_t limbs, size_t dropped,
                                   const gcd_matrix *matrix)
{
    const __m256i xx = _mm256_set1_epi32(matrix->xx), xy = _mm256_set1_epi32(matrix->xy);
    const __m256i yx = _mm256_set1_epi32(matrix->yx), yy = _mm256_set1_epi32(matrix->yy);
    __m256i x_carries = _mm256_setzero_si256(), y_carries = x_carries;
    for (size_t i = 0; i <= limbs; i += 8) {
        __m256i old_x = lanes_load(x + i), old_y = lanes_load(y + i);
        lanes_store(x + i - dropped, gcd_row_avx2(old_x, old_y, xx, xy, &x_carries));
        lanes_store(y + i - dropped, gcd_row_avx2(old_x, old_y, yx, yy, &y_carries));
    }
}

#endif
