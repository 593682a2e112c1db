/* The dot product of limbs with AVX2. */
#ifndef FALCON_BIGNUM_WIDE_AVX2_H
#define FALCON_BIGNUM_WIDE_AVX2_H

#include "bignum/wide.h"
#include "modq/lanes32_avx2.h"

FORCE_INLINE __m256i lanes_dot(__m256i a, __m256i b)
{
    return _mm256_add_epi64(_mm256_mul_epi32(a, b), _mm256_mul_epi32(lanes_odd(a), lanes_odd(b)));
}

/* A last partial vector overlaps the one before, with the lanes that they share cleared. */
FORCE_INLINE int64_t limbs_dot_avx2(const int32_t *a, const int32_t *b, size_t count)
{
    if (count < 8) {
        return limbs_dot_portable(a, b, count);
    }
    size_t last = count - 8;
    __m256i fresh = _mm256_cmpgt_epi32(_mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8),
                                       _mm256_set1_epi32((int)((0 - count) % 8)));
    __m256i sum = lanes_dot(_mm256_and_si256(lanes_load(a + last), fresh), lanes_load(b + last));
    for (size_t i = 0; i < last; i += 8) {
        sum = _mm256_add_epi64(sum, lanes_dot(lanes_load(a + i), lanes_load(b + i)));
    }
    return lanes_sum64(sum);
}

#endif
