/* Eight 32-bit lanes, and their 64-bit products. */
#ifndef FALCON_MODQ_LANES32_AVX2_H
#define FALCON_MODQ_LANES32_AVX2_H

#include <immintrin.h>

#include "base/compiler.h"

FORCE_INLINE __m256i lanes_load(const void *from)
{
    return _mm256_loadu_si256((const __m256i *)from);
}

FORCE_INLINE void lanes_store(void *to, __m256i value)
{
    _mm256_storeu_si256((__m256i *)to, value);
}

/* Moves the odd lanes to where _mm256_mul_epi32 reads. */
FORCE_INLINE __m256i lanes_odd(__m256i a)
{
    return _mm256_shuffle_epi32(a, 0xF5);
}

/* The low halves of the 64-bit results for the even and for the odd lanes, back in order. */
FORCE_INLINE __m256i lanes_low_halves(__m256i even, __m256i odd)
{
    return _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA);
}

FORCE_INLINE __m256i lanes_high_halves(__m256i even, __m256i odd)
{
    return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
}

FORCE_INLINE int64_t lanes_sum64(__m256i a)
{
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return _mm_cvtsi128_si64(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

#endif
