/* Kernels on real polynomials in the Fourier domain.
 *
 * A polynomial of degree m is held in m/2 slots: slot k is its value at exp(i pi (4k + 1) / m).
 * Slots k and k + m/4 then belong to opposite roots, so splitting and merging work in place, on
 * runs of neighbours. A self-adjoint polynomial has real values, and is an array of reals.
 * `half` and `count` are numbers of slots, and powers of two. Every version of a kernel rounds
 * exactly as the portable one. Secret: all values. */
#ifndef FALCON_REAL_POLY_H
#define FALCON_REAL_POLY_H

#include "base/kernels.h"
#include "real/complex.h"
#include "tables/fft_roots.h"

/* mergefft: from u in the first half and v in the second, makes u(x^2) + x v(x^2). */
FORCE_INLINE void poly_merge_portable(cplx *poly, size_t half)
{
    for (size_t k = 0; k < half; k++) {
        cplx turned = cplx_mul(poly[half + k], fft_roots[half + k]);
        cplx_add_sub(poly[k], turned, &poly[k], &poly[half + k]);
    }
}

/* splitfft: the inverse of merging. */
FORCE_INLINE void poly_split_portable(cplx *poly, size_t half)
{
    for (size_t k = 0; k < half; k++) {
        cplx sum, difference;
        cplx_add_sub(poly[k], poly[half + k], &sum, &difference);
        poly[k] = cplx_half(sum);
        poly[half + k] = cplx_half(cplx_mul_conj(difference, fft_roots[half + k]));
    }
}

static inline void poly_mul_portable(cplx *poly, const cplx *factor, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        poly[k] = cplx_mul(poly[k], factor[k]);
    }
}

/* The same for a self-adjoint factor. */
static inline void poly_scale_portable(cplx *poly, const real *factor, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        poly[k] = cplx_scale(poly[k], factor[k]);
    }
}

/* slot += (re + i im) * scale. */
FORCE_INLINE void slot_add_scaled_portable(cplx *slot, int32_t re, int32_t im, real scale)
{
    *slot = cplx_add(*slot, cplx_scale(cplx_from_ints(re, im), scale));
}

/* In the same pieces as the other kernels use, so that a compiler can see through it. */
FORCE_INLINE void poly_copy_portable(cplx *out, const cplx *poly, size_t count)
{
    memcpy(out, poly, count * sizeof *poly);
}

#include REAL_POLY_KERNELS

#endif
