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

/* From u in the first half and v in the second, makes u(x^2) + x v(x^2). */
FORCE_INLINE void poly_merge_portable(cplx *poly, size_t half)
{
    for (size_t k = 0; k < half; k++) {
        cplx turned = cplx_mul(poly[half + k], fft_roots[half + k]);
        cplx_add_sub(poly[k], turned, &poly[k], &poly[half + k]);
    }
}

/* The inverse of merging. */
FORCE_INLINE void poly_split_portable(cplx *poly, size_t half)
{
    for (size_t k = 0; k < half; k++) {
        cplx sum, difference;
        cplx_add_sub(poly[k], poly[half + k], &sum, &difference);
        poly[k] = cplx_half(sum);
        poly[half + k] = cplx_half(cplx_mul_conj(difference, fft_roots[half + k]));
    }
}

FORCE_INLINE void poly_sub_portable(cplx *poly, const cplx *subtrahend, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        poly[k] = cplx_sub(poly[k], subtrahend[k]);
    }
}

/* out = (a * b) * factor. out may be a or b. */
static inline void poly_mul_scaled_portable(cplx *out, const cplx *a, const cplx *b, real factor,
                                            size_t count)
{
    for (size_t k = 0; k < count; k++) {
        out[k] = cplx_scale(cplx_mul(a[k], b[k]), factor);
    }
}

/* shift = a * adjoint(b), then poly += shift. shift may be b. */
FORCE_INLINE void poly_add_product_portable(cplx *poly, cplx *shift, const cplx *a, const cplx *b,
                                            size_t count)
{
    for (size_t k = 0; k < count; k++) {
        cplx product = cplx_mul_conj(a[k], b[k]);
        shift[k] = product;
        poly[k] = cplx_add(poly[k], product);
    }
}

/* One slot of the LDL* decomposition of the Gram matrix [[a, b], [b*, e]]: sets the factor b / a,
 * and returns the second diagonal entry. */
FORCE_INLINE real ldl_slot(cplx *factor, real a, cplx b, real e)
{
    *factor = cplx_scale(b, real_div(REAL_ONE, a));
    return real_sub(e, cplx_dot(*factor, b));
}

/* Splits the self-adjoint, positive d into (d0, d1), and decomposes [[d0, d1], [d1*, d0]]. The two
 * diagonal entries replace the halves of d. */
static inline void poly_split_ldl_portable(cplx *factor, real *d, size_t half)
{
    for (size_t k = 0; k < half; k++) {
        real sum, difference;
        real_add_sub(d[k], d[half + k], &sum, &difference);
        cplx odd = cplx_scale(cplx_conj(fft_roots[half + k]), real_half(difference));
        d[k] = real_half(sum);
        d[half + k] = ldl_slot(&factor[k], d[k], odd, d[k]);
    }
}

/* In the same pieces as the other kernels use, so that a compiler can see through it. */
FORCE_INLINE void poly_copy_portable(cplx *out, const cplx *poly, size_t count)
{
    memcpy(out, poly, count * sizeof *poly);
}

#include REAL_POLY_KERNELS

#endif
