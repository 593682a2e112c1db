/* The FFT in fixed point, at any scale. Constant-time.
 *
 * Slot k starts as coefficient k plus i times coefficient k + n/2. Transformed, slots 2k and 2k + 1
 * are the values at opposite roots, whose square is the root of slot k at half the degree. No
 * intermediate value is larger in modulus than the largest slot. */
#ifndef FALCON_BIGNUM_FIXED_FFT_H
#define FALCON_BIGNUM_FIXED_FFT_H

#include "base/kernels.h"
#include "base/scheme.h"
#include "bignum/fixed.h"
#include "tables/fixed_roots.h"

#define FIXED_SLOTS(logn) (DEGREE(logn) / 2)

/* Block b of a level with B blocks uses root B + b. Scale 63. */
FORCE_INLINE fixed_complex fixed_root(size_t index)
{
    return (fixed_complex){fixed_roots[2 * index], fixed_roots[2 * index + 1]};
}

static inline void fixed_fft_forward_portable(fixed_complex *a, unsigned logn)
{
    const fixed_complex *end = a + FIXED_SLOTS(logn);
    size_t index = 1;
    for (size_t half = FIXED_SLOTS(logn) / 2; half > 0; half /= 2) {
        for (fixed_complex *x = a; x != end; x += half) {
            fixed_complex root = fixed_root(index++);
            for (const fixed_complex *middle = x + half; x != middle; x++) {
                fixed_complex low = *x, high = fixed_complex_multiply_high(x[half], root);
                high = fixed_complex_add(high, high);
                x[0] = fixed_complex_add(low, high);
                x[half] = fixed_complex_sub(low, high);
            }
        }
    }
}

/* Requires: moduli below 2^62, since a sum is formed before it is halved. */
static inline void fixed_fft_inverse_portable(fixed_complex *a, unsigned logn)
{
    const fixed_complex *end = a + FIXED_SLOTS(logn);
    for (size_t half = 1, blocks = FIXED_SLOTS(logn) / 2; blocks > 0; half *= 2, blocks /= 2) {
        size_t index = blocks;
        for (fixed_complex *x = a; x != end; x += half) {
            fixed_complex root = fixed_complex_conj(fixed_root(index++));
            for (const fixed_complex *middle = x + half; x != middle; x++) {
                fixed_complex sum = fixed_complex_add(x[0], x[half]);
                x[half] = fixed_complex_multiply_high(fixed_complex_sub(x[0], x[half]), root);
                x[0] = (fixed_complex){fixed_shift_down(sum.re, 1), fixed_shift_down(sum.im, 1)};
            }
        }
    }
}

#include BIGNUM_FIXED_FFT_KERNELS

/* The scale of the values of f and g. They are below sqrt(n/2) ||f||, so below 2^12 for a key. */
#define SMALL_SCALE 51

/* Requires: a scale of 32 or more. */
static inline void fixed_fft_from_small(fixed_complex *out, const int8_t *a, unsigned logn,
                                        unsigned scale)
{
    for (size_t k = 0; k < FIXED_SLOTS(logn); k++) {
        out[k].re = (fixed)((uint32_t)a[k] << (scale - 32)) << 32;
        out[k].im = (fixed)((uint32_t)a[k + FIXED_SLOTS(logn)] << (scale - 32)) << 32;
    }
    fixed_fft_forward(out, logn);
}

#endif
