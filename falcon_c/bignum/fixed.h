/* Signed 64-bit fixed-point numbers. Each use states its scale: how many of the bits are
 * fractional. Overflow wraps. Constant-time, and exactly the same on every CPU. */
#ifndef FALCON_BIGNUM_FIXED_H
#define FALCON_BIGNUM_FIXED_H

#include "base/ct.h"

typedef uint64_t fixed;

typedef struct {
    fixed re, im;
} fixed_complex;

/* floor(a * b / 2^64). */
FORCE_INLINE fixed fixed_multiply_high(fixed a, fixed b)
{
#if FALCON_WIDE_MULTIPLY
    return (fixed)((int128)(int64_t)a * (int64_t)b >> 64);
#else
    return ct_multiply_high(a, b) - (ct_sign64(a) & b) - (ct_sign64(b) & a);
#endif
}

/* floor(a * b / 2^dropped), for a public count from 1 to 63. */
FORCE_INLINE fixed fixed_multiply(fixed a, fixed b, unsigned dropped)
{
    return fixed_multiply_high(a, b) << (64 - dropped) | a * b >> dropped;
}

FORCE_INLINE uint64_t fixed_magnitude(fixed a)
{
    uint64_t sign = ct_sign64(a);
    return (a ^ sign) - sign;
}

/* floor(a / 2^count), for a public count. */
FORCE_INLINE fixed fixed_shift_down(fixed a, unsigned count)
{
    return (fixed)((int64_t)a >> count);
}

/* floor(a * 2^exponent), for a secret exponent from -63 to 63. */
FORCE_INLINE fixed fixed_shift(fixed a, int32_t exponent)
{
    uint32_t down = ct_sign32((uint32_t)exponent);
    uint64_t sign = ct_sign64(a);
    a = ct_shift_right(a ^ sign, (0U - (uint32_t)exponent) & down & 63) ^ sign;
    return ct_shift_left(a, (uint32_t)exponent & ~down & 63);
}

/* The low 32 bits of the nearest integer. */
FORCE_INLINE int32_t fixed_round(fixed a, unsigned scale)
{
    return (int32_t)fixed_shift_down(a + ((fixed)1 << (scale - 1)), scale);
}

/* A positive quotient to 55 bits: mantissa * 2^(exponent - 64). */
typedef struct {
    fixed mantissa;
    int32_t exponent;
} fixed_ratio;

/* numerator * 2^gain / denominator, for unsigned operands. Arbitrary if the denominator is 0. */
FORCE_INLINE fixed_ratio fixed_ratio_of(uint64_t numerator, uint64_t denominator, int32_t gain)
{
    uint32_t above = ct_leading_zeros(numerator | 1), below = ct_leading_zeros(denominator | 1);
    uint64_t x = ct_shift_left(denominator, below); /* from 1/2 to 1, at scale 64 */
    /* The line 2.9142 - 2x is within 9% of 1/x, and Newton's step squares the error. Scale 62. */
    uint64_t inverse = ((uint64_t)0xBA82 << 48) - (x >> 1);
    for (unsigned round = 0; round < 4; round++) {
        inverse = ct_multiply_high(inverse, ((uint64_t)1 << 63) - ct_multiply_high(x, inverse))
                  << 2;
    }
    return (fixed_ratio){ct_multiply_high(ct_shift_left(numerator, above), inverse) >> 1,
                         gain + 3 + (int32_t)below - (int32_t)above};
}

FORCE_INLINE fixed fixed_times_ratio(fixed a, fixed_ratio ratio)
{
    return fixed_shift(fixed_multiply_high(a, ratio.mantissa), ratio.exponent);
}

FORCE_INLINE fixed_complex fixed_complex_add(fixed_complex a, fixed_complex b)
{
    return (fixed_complex){a.re + b.re, a.im + b.im};
}

FORCE_INLINE fixed_complex fixed_complex_sub(fixed_complex a, fixed_complex b)
{
    return (fixed_complex){a.re - b.re, a.im - b.im};
}

FORCE_INLINE fixed_complex fixed_complex_conj(fixed_complex a)
{
    return (fixed_complex){a.re, 0 - a.im};
}

/* a * b / 2^64. The unit makes up, on average, for two roundings down. */
FORCE_INLINE fixed_complex fixed_complex_multiply_high(fixed_complex a, fixed_complex b)
{
    return (fixed_complex){fixed_multiply_high(a.re, b.re) - fixed_multiply_high(a.im, b.im),
                           fixed_multiply_high(a.re, b.im) + fixed_multiply_high(a.im, b.re) + 1};
}

/* a * b / 2^dropped. */
static inline fixed_complex fixed_complex_multiply(fixed_complex a, fixed_complex b,
                                                   unsigned dropped)
{
    return (fixed_complex){
        fixed_multiply(a.re, b.re, dropped) - fixed_multiply(a.im, b.im, dropped),
        fixed_multiply(a.re, b.im, dropped) + fixed_multiply(a.im, b.re, dropped) + 1};
}

/* |a|^2 / 2^64. */
FORCE_INLINE fixed fixed_complex_sqnorm(fixed_complex a)
{
    return fixed_multiply_high(a.re, a.re) + fixed_multiply_high(a.im, a.im) + 1;
}

static inline fixed_complex fixed_complex_times_ratio(fixed_complex a, fixed_ratio ratio)
{
    return (fixed_complex){fixed_times_ratio(a.re, ratio), fixed_times_ratio(a.im, ratio)};
}

/* a / b * 2^gain. The divisor is normalised first, so that a small one keeps its precision. */
static inline fixed_complex fixed_complex_divide(fixed_complex a, fixed_complex b, int32_t gain)
{
    uint64_t magnitudes = fixed_magnitude(b.re) | fixed_magnitude(b.im);
    uint32_t shift = ct_leading_zeros(magnitudes << 1 | 1);
    b = (fixed_complex){ct_shift_left(b.re, shift), ct_shift_left(b.im, shift)};
    fixed_ratio ratio = fixed_ratio_of(1, fixed_complex_sqnorm(b), gain + (int32_t)shift);
    return fixed_complex_times_ratio(fixed_complex_multiply_high(a, fixed_complex_conj(b)), ratio);
}

#endif
