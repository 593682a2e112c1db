/* The kernels of real/poly.h, two slots to a vector. */
#ifndef FALCON_REAL_POLY_AVX2_H
#define FALCON_REAL_POLY_AVX2_H

#include <immintrin.h>

#include "real/poly.h"

/* A run of a single slot uses the low lane alone: a wide load after narrow stores would stall. */
FORCE_INLINE __m256d slots_load(const cplx *from, size_t run)
{
    const double *values = (const double *)from;
    return run == 1 ? _mm256_zextpd128_pd256(_mm_loadu_pd(values)) : _mm256_loadu_pd(values);
}

FORCE_INLINE void slots_store(cplx *to, __m256d slots, size_t run)
{
    if (run == 1) {
        _mm_storeu_pd((double *)to, _mm256_castpd256_pd128(slots));
    } else {
        _mm256_storeu_pd((double *)to, slots);
    }
}

FORCE_INLINE __m256d unfused_product(__m256d a, __m256d b)
{
    __m256d product = _mm256_mul_pd(a, b);
    KEEP_UNFUSED(product);
    return product;
}

FORCE_INLINE __m256d slots_mul(__m256d a, __m256d b)
{
    __m256d straight = unfused_product(a, _mm256_movedup_pd(b));
    __m256d crossed = unfused_product(_mm256_permute_pd(a, 5), _mm256_permute_pd(b, 15));
    return _mm256_addsub_pd(straight, crossed);
}

FORCE_INLINE __m256d slots_conj(__m256d a)
{
    return _mm256_xor_pd(a, _mm256_setr_pd(0.0, -0.0, 0.0, -0.0));
}

FORCE_INLINE void poly_copy_avx2(cplx *out, const cplx *poly, size_t count)
{
    for (size_t k = 0; k < count; k += 2) {
        slots_store(out + k, slots_load(poly + k, count), count);
    }
}

/* Two reals, each in both parts of its slot. */
FORCE_INLINE __m256d slots_spread(const real *from, size_t run)
{
    const double *values = (const double *)from;
    if (run == 1) {
        return _mm256_broadcast_sd(values);
    }
    __m128d pair = _mm_loadu_pd(values);
    return _mm256_permute_pd(_mm256_set_m128d(pair, pair), 12);
}

/* Stores the sum at `to`, and the difference half slots after it. */
FORCE_INLINE void slots_store_merged(cplx *to, __m256d even, __m256d turned, size_t half)
{
    __m256d sum = _mm256_add_pd(even, turned), difference = _mm256_sub_pd(even, turned);
    if (half == 1) { /* one wide store, for the wide load that comes next */
        slots_store(to, _mm256_insertf128_pd(sum, _mm256_castpd256_pd128(difference), 1), 2);
    } else {
        slots_store(to, sum, half);
        slots_store(to + half, difference, half);
    }
}

FORCE_INLINE void poly_merge_avx2(cplx *poly, size_t half)
{
    for (size_t k = 0; k < half; k += 2) {
        __m256d even = slots_load(poly + k, half), odd = slots_load(poly + half + k, half);
        __m256d turned = slots_mul(odd, slots_load(fft_roots + half + k, half));
        slots_store_merged(poly + k, even, turned, half);
    }
}

/* Halving is exact, so it may be applied to the root, where it delays nothing. */
FORCE_INLINE void poly_split_avx2(cplx *poly, size_t half)
{
    const __m256d one_half = _mm256_set1_pd(0.5), conj_half = slots_conj(one_half);
    for (size_t k = 0; k < half; k += 2) {
        __m256d a = slots_load(poly + k, half), b = slots_load(poly + half + k, half);
        __m256d root = _mm256_mul_pd(slots_load(fft_roots + half + k, half), conj_half);
        slots_store(poly + k, unfused_product(_mm256_add_pd(a, b), one_half), half);
        slots_store(poly + half + k, slots_mul(_mm256_sub_pd(a, b), root), half);
    }
}

static inline void poly_mul_avx2(cplx *poly, const cplx *factor, size_t count)
{
    for (size_t k = 0; k < count; k += 2) {
        __m256d product = slots_mul(slots_load(poly + k, count), slots_load(factor + k, count));
        slots_store(poly + k, product, count);
    }
}

static inline void poly_scale_avx2(cplx *poly, const real *factor, size_t count)
{
    for (size_t k = 0; k < count; k += 2) {
        __m256d values = slots_load(poly + k, count);
        slots_store(poly + k, unfused_product(values, slots_spread(factor + k, count)), count);
    }
}

FORCE_INLINE void slot_add_scaled_avx2(cplx *slot, int32_t re, int32_t im, real scale)
{
    __m128d term = _mm_cvtepi32_pd(_mm_setr_epi32(re, im, 0, 0));
    term = _mm_mul_pd(term, _mm_set1_pd(scale.value));
    KEEP_UNFUSED(term);
    _mm_storeu_pd((double *)slot, _mm_add_pd(_mm_loadu_pd((const double *)slot), term));
}

#endif
