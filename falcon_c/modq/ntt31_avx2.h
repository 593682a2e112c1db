/* The 31-bit NTT with AVX2. The three levels within a vector work on two vectors at once, which are
 * transposed so that every butterfly has its operands in the same lane of each. */
#ifndef FALCON_MODQ_NTT31_AVX2_H
#define FALCON_MODQ_NTT31_AVX2_H

#include "modq/lanes32_avx2.h"
#include "modq/ntt31.h"

#define NTT31_AVX2_MIN_LOGN 4

typedef struct {
    __m256i p, p_inverse;
} prime31_lanes;

typedef struct {
    __m256i low, high;
} butterfly31;

FORCE_INLINE prime31_lanes prime31_spread(const prime31 *prime)
{
    return (prime31_lanes){_mm256_set1_epi32(prime->p), _mm256_set1_epi32((int)prime->p_inverse)};
}

FORCE_INLINE __m256i lanes31_positive(__m256i a, prime31_lanes prime)
{
    return _mm256_min_epu32(a, _mm256_add_epi32(a, prime.p));
}

FORCE_INLINE __m256i lanes31_add(__m256i a, __m256i b, prime31_lanes prime)
{
    __m256i sum = _mm256_add_epi32(a, b);
    return _mm256_min_epu32(sum, _mm256_sub_epi32(sum, prime.p));
}

FORCE_INLINE __m256i lanes31_reduce(__m256i products, prime31_lanes prime)
{
    return _mm256_sub_epi32(products,
                            _mm256_mul_epi32(_mm256_mul_epi32(products, prime.p_inverse), prime.p));
}

/* As mod31_multiply. */
FORCE_INLINE __m256i lanes31_signed_product(__m256i a, __m256i b, prime31_lanes prime)
{
    return lanes_high_halves(lanes31_reduce(_mm256_mul_epi32(a, b), prime),
                             lanes31_reduce(_mm256_mul_epi32(lanes_odd(a), lanes_odd(b)), prime));
}

FORCE_INLINE __m256i lanes31_multiply(__m256i a, __m256i b, prime31_lanes prime)
{
    return lanes31_positive(lanes31_signed_product(a, b, prime), prime);
}

FORCE_INLINE butterfly31 butterfly31_forward(butterfly31 x, __m256i roots, prime31_lanes prime)
{
    __m256i turned = lanes31_multiply(x.high, roots, prime);
    return (butterfly31){lanes31_add(x.low, turned, prime),
                         lanes31_positive(_mm256_sub_epi32(x.low, turned), prime)};
}

FORCE_INLINE butterfly31 butterfly31_inverse(butterfly31 x, __m256i roots, prime31_lanes prime)
{
    return (butterfly31){lanes31_add(x.low, x.high, prime),
                         lanes31_multiply(_mm256_sub_epi32(x.high, x.low), roots, prime)};
}

/* Exchanges the odd runs of 2^level lanes of low with the even runs of high. */
FORCE_INLINE butterfly31 butterfly31_transpose(butterfly31 x, unsigned level)
{
    if (level == 2) {
        return (butterfly31){_mm256_permute2x128_si256(x.low, x.high, 0x20),
                             _mm256_permute2x128_si256(x.low, x.high, 0x31)};
    }
    if (level == 1) {
        return (butterfly31){_mm256_unpacklo_epi64(x.low, x.high),
                             _mm256_unpackhi_epi64(x.low, x.high)};
    }
    return (butterfly31){lanes_low_halves(x.low, x.high), lanes_high_halves(x.low, x.high)};
}

/* The next 8 >> level roots, each in 2^level lanes; a flip of 7 reverses their order. */
FORCE_INLINE __m256i lanes31_roots(const int32_t *roots, unsigned level, int flip)
{
    __m256i lanes =
        _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(flip));
    return _mm256_permutevar8x32_epi32(lanes_load(roots), _mm256_srli_epi32(lanes, (int)level));
}

FORCE_INLINE butterfly31 butterfly31_load(const int32_t *at, size_t distance)
{
    return (butterfly31){lanes_load(at), lanes_load(at + distance)};
}

FORCE_INLINE void butterfly31_store(int32_t *at, size_t distance, butterfly31 x)
{
    lanes_store(at, x.low);
    lanes_store(at + distance, x.high);
}

NO_INLINE void ntt31_forward_avx2(int32_t *a, unsigned logn, const prime31 *modulus)
{
    if (logn < NTT31_AVX2_MIN_LOGN) {
        ntt31_forward_portable(a, logn, modulus);
        return;
    }
    const prime31_lanes prime = prime31_spread(modulus);
    const int32_t *roots = modulus->roots + 1;
    size_t n = DEGREE(logn);
    for (size_t i = 0; i < n; i += 8) {
        lanes_store(a + i, lanes31_positive(lanes_load(a + i), prime));
    }
    for (size_t half = n / 2; half >= 8; half /= 2) {
        for (int32_t *x = a; x != a + n; x += half) {
            __m256i root = _mm256_set1_epi32(*roots++);
            for (const int32_t *middle = x + half; x != middle; x += 8) {
                butterfly31_store(x, half,
                                  butterfly31_forward(butterfly31_load(x, half), root, prime));
            }
        }
    }
    UNROLL
    for (unsigned step = 0; step < 3; step++) {
        unsigned level = 2 - step;
        for (int32_t *x = a; x != a + n; x += 16, roots += 8 >> level) {
            butterfly31 pair = butterfly31_transpose(butterfly31_load(x, 8), level);
            pair = butterfly31_forward(pair, lanes31_roots(roots, level, 0), prime);
            if (level == 0) {
                pair = (butterfly31){_mm256_unpacklo_epi32(pair.low, pair.high),
                                     _mm256_unpackhi_epi32(pair.low, pair.high)};
                pair = butterfly31_transpose(pair, 2);
            }
            butterfly31_store(x, 8, pair);
        }
    }
}

NO_INLINE void ntt31_inverse_avx2(int32_t *a, unsigned logn, const prime31 *modulus)
{
    if (logn < NTT31_AVX2_MIN_LOGN) {
        ntt31_inverse_portable(a, logn, modulus);
        return;
    }
    const prime31_lanes prime = prime31_spread(modulus);
    size_t n = DEGREE(logn);
    const int32_t *roots = modulus->roots + n;
    UNROLL
    for (unsigned level = 0; level < 3; level++) {
        for (int32_t *x = a; x != a + n; x += 16) {
            butterfly31 pair = butterfly31_load(x, 8);
            if (level == 0) {
                pair = butterfly31_transpose(butterfly31_transpose(pair, 2), 1);
                pair = butterfly31_transpose(pair, 0);
            }
            roots -= 8 >> level;
            pair = butterfly31_inverse(pair, lanes31_roots(roots, level, 7), prime);
            butterfly31_store(x, 8, butterfly31_transpose(pair, level));
        }
    }
    for (size_t half = 8; half < n; half *= 2) {
        for (int32_t *x = a; x != a + n; x += half) {
            __m256i root = _mm256_set1_epi32(*--roots);
            for (const int32_t *middle = x + half; x != middle; x += 8) {
                butterfly31_store(x, half,
                                  butterfly31_inverse(butterfly31_load(x, half), root, prime));
            }
        }
    }
    const __m256i scale = _mm256_set1_epi32(modulus->scales[logn]);
    const __m256i middle = _mm256_set1_epi32(modulus->p >> 1);
    for (size_t i = 0; i < n; i += 8) {
        __m256i value = lanes31_multiply(lanes_load(a + i), scale, prime);
        lanes_store(a + i, _mm256_sub_epi32(lanes31_add(value, middle, prime), middle));
    }
}

static inline void ntt31_multiply_add_avx2(int32_t *sum, const int32_t *a, const int32_t *b,
                                           unsigned logn, const prime31 *modulus)
{
    if (logn < NTT31_AVX2_MIN_LOGN) {
        ntt31_multiply_add_portable(sum, a, b, logn, modulus);
        return;
    }
    const prime31_lanes prime = prime31_spread(modulus);
    for (size_t i = 0; i < DEGREE(logn); i += 8) {
        __m256i product = lanes31_multiply(lanes_load(a + i), lanes_load(b + i), prime);
        lanes_store(sum + i, lanes31_add(lanes_load(sum + i), product, prime));
    }
}

#endif
