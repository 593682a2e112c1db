/* The kernels of real/reals.h, four at a time, and without the CPU's division or square root, whose
 * time depends on the operand.
 *
 * Newton's method brings the significand to within 3/2 units of the exact result. The remainder is
 * then small, so its low 64 bits, which integers give exactly, say which way to move by one unit.
 * Neither a reciprocal nor a root ever lies halfway between two values. */
#ifndef FALCON_REAL_REALS_AVX2_H
#define FALCON_REAL_REALS_AVX2_H

#include "real/poly_avx2.h"
#include "real/reals.h"

/* An exponent field, in each lane. Field 1 is also the leading bit of a significand. */
FORCE_INLINE __m256i lanes_field(int64_t exponent)
{
    return _mm256_set1_epi64x((int64_t)((uint64_t)exponent << 52));
}

FORCE_INLINE __m256i lanes_fraction(__m256d x)
{
    return _mm256_and_si256(_mm256_castpd_si256(x), _mm256_set1_epi64x(((int64_t)1 << 52) - 1));
}

/* a b mod 2^64. */
FORCE_INLINE __m256i lanes_low_product(__m256i a, __m256i b)
{
    __m256i cross = _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(a, 32), b),
                                     _mm256_mul_epu32(a, _mm256_srli_epi64(b, 32)));
    return _mm256_add_epi64(_mm256_mul_epu32(a, b), _mm256_slli_epi64(cross, 32));
}

/* a - b c. */
FORCE_INLINE __m256d lanes_less_product(double a, __m256d b, __m256d c)
{
    return _mm256_sub_pd(_mm256_set1_pd(a), unfused_product(b, c));
}

/* With y the significand, in [1, 2): the line is within 1/17 of 1/y, and each step squares that.
 * The last step errs by half a unit in its sum, and in its product by half a unit near y = 1, where
 * that is below 1, and by 1/y units at most elsewhere. */
FORCE_INLINE __m256d lanes_inverse(__m256d x)
{
    __m256i fraction = lanes_fraction(x), y_bits = _mm256_or_si256(fraction, lanes_field(1023));
    __m256d y = _mm256_castsi256_pd(y_bits);
    __m256d r = lanes_less_product(24.0 / 17, y, _mm256_set1_pd(8.0 / 17));
    UNROLL
    for (int step = 0; step < 3; step++) {
        r = unfused_product(r, lanes_less_product(2, y, r));
    }
    __m256i r_bits =
        _mm256_castpd_si256(_mm256_add_pd(r, unfused_product(r, lanes_less_product(1, y, r))));

    /* Twice the excess of (2^53 r)(2^52 y) over 2^105, against 2^52 y. */
    __m256i divisor = _mm256_or_si256(fraction, lanes_field(1));
    __m256i excess = lanes_low_product(_mm256_sub_epi64(r_bits, lanes_field(1021)), divisor);
    excess = _mm256_add_epi64(excess, excess);
    __m256i too_high = _mm256_cmpgt_epi64(excess, divisor);
    __m256i too_low = _mm256_cmpgt_epi64(_mm256_setzero_si256(), _mm256_add_epi64(excess, divisor));
    r_bits = _mm256_add_epi64(r_bits, _mm256_sub_epi64(too_high, too_low));
    return _mm256_castsi256_pd(
        _mm256_add_epi64(r_bits, _mm256_sub_epi64(y_bits, _mm256_castpd_si256(x))));
}

/* With x = 4^k y and y in [1, 4): the line is within 9% of 1/sqrt(y), and four steps bring that to
 * 2^-47. One step on the root itself then errs by less than a unit. */
FORCE_INLINE __m256d lanes_sqrt(__m256d x)
{
    const __m256d one_half = _mm256_set1_pd(0.5);
    __m256i doubling = _mm256_andnot_si256(_mm256_castpd_si256(x), lanes_field(1));
    __m256i fraction = lanes_fraction(x);
    __m256i y_bits = _mm256_add_epi64(_mm256_or_si256(fraction, lanes_field(1023)), doubling);
    __m256d y = _mm256_castsi256_pd(y_bits), half_y = unfused_product(y, one_half);
    __m256d r = lanes_less_product(16.0 / 15, y, _mm256_set1_pd(16.0 / 105));
    UNROLL
    for (int step = 0; step < 4; step++) {
        r = unfused_product(r, lanes_less_product(1.5, half_y, unfused_product(r, r)));
    }
    __m256d s = unfused_product(y, r), lack = _mm256_sub_pd(y, unfused_product(s, s));
    s = _mm256_add_pd(s, unfused_product(lack, unfused_product(r, one_half)));

    /* The remainder 2^104 y - root^2, for root = 2^52 s: (root + 1/2)^2 = root^2 + root + 1/4. */
    __m256i root = _mm256_sub_epi64(_mm256_castpd_si256(s), lanes_field(1022));
    __m256i again = _mm256_and_si256(fraction, _mm256_cmpeq_epi64(doubling, lanes_field(1)));
    __m256i remainder = _mm256_sub_epi64(_mm256_slli_epi64(_mm256_add_epi64(fraction, again), 52),
                                         lanes_low_product(root, root));
    __m256i too_low = _mm256_cmpgt_epi64(remainder, root);
    __m256i too_high = _mm256_cmpgt_epi64(_mm256_set1_epi64x(1), _mm256_add_epi64(remainder, root));
    root = _mm256_add_epi64(root, _mm256_sub_epi64(too_high, too_low));

    /* The leading one of the root adds to this exponent field, which is k + 1022. */
    __m256i twice_k = _mm256_sub_epi64(_mm256_castpd_si256(x), y_bits);
    __m256i exponent = _mm256_srli_epi64(_mm256_add_epi64(twice_k, lanes_field(2044)), 1);
    return _mm256_castsi256_pd(_mm256_add_epi64(exponent, root));
}

static inline void reals_invert_avx2(real *values, size_t count)
{
    if (count < 4) {
        reals_invert_portable(values, count);
        return;
    }
    for (double *at = (double *)values; count > 0; count -= 4, at += 4) {
        _mm256_storeu_pd(at, lanes_inverse(_mm256_loadu_pd(at)));
    }
}

static inline void reals_sqrt_avx2(real *values, size_t count)
{
    if (count < 4) {
        reals_sqrt_portable(values, count);
        return;
    }
    for (double *at = (double *)values; count > 0; count -= 4, at += 4) {
        _mm256_storeu_pd(at, lanes_sqrt(_mm256_loadu_pd(at)));
    }
}

#endif
