/* The Cortex-M4 kernels of bignum/fixed_fft.h, in fixed_fft_m4.S. */
#ifndef FALCON_BIGNUM_FIXED_FFT_M4_H
#define FALCON_BIGNUM_FIXED_FFT_M4_H

#include "bignum/fixed_fft.h"

typedef void fixed_fft_level(fixed_complex *a, const fixed_complex *end, size_t half_bytes,
                             const uint64_t *roots);
fixed_fft_level falcon_m4_fixed_fft_forward_level, falcon_m4_fixed_fft_inverse_level;

static inline void fixed_fft_forward_m4(fixed_complex *a, unsigned logn)
{
    for (size_t half = FIXED_SLOTS(logn) / 2, blocks = 1; half > 0; half /= 2, blocks *= 2) {
        falcon_m4_fixed_fft_forward_level(a, a + FIXED_SLOTS(logn), half * sizeof *a,
                                          fixed_roots + 2 * blocks);
    }
}

static inline void fixed_fft_inverse_m4(fixed_complex *a, unsigned logn)
{
    for (size_t half = 1, blocks = FIXED_SLOTS(logn) / 2; blocks > 0; half *= 2, blocks /= 2) {
        falcon_m4_fixed_fft_inverse_level(a, a + FIXED_SLOTS(logn), half * sizeof *a,
                                          fixed_roots + 2 * blocks);
    }
}

#endif
