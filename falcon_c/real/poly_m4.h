/* The kernels of real/poly.h in poly_m4.S. */
#ifndef FALCON_REAL_POLY_M4_H
#define FALCON_REAL_POLY_M4_H

#include "real/poly.h"

void falcon_m4_poly_merge(cplx *first_half, cplx *second_half, const cplx *roots);
void falcon_m4_poly_split(cplx *first_half, cplx *second_half, const cplx *roots);
void falcon_m4_poly_sub(cplx *poly, const cplx *end, const cplx *subtrahend);
void falcon_m4_poly_add_product(cplx *poly, const cplx *end, const cplx *a, const cplx *b,
                                cplx *shift);
void falcon_m4_poly_split_ldl(real *first_half, real *second_half, cplx *factor, const cplx *roots);

FORCE_INLINE void poly_merge_m4(cplx *poly, size_t half)
{
    falcon_m4_poly_merge(poly, poly + half, fft_roots + half);
}

FORCE_INLINE void poly_split_m4(cplx *poly, size_t half)
{
    falcon_m4_poly_split(poly, poly + half, fft_roots + half);
}

FORCE_INLINE void poly_sub_m4(cplx *poly, const cplx *subtrahend, size_t count)
{
    falcon_m4_poly_sub(poly, poly + count, subtrahend);
}

FORCE_INLINE void poly_add_product_m4(cplx *poly, cplx *shift, const cplx *a, const cplx *b,
                                      size_t count)
{
    falcon_m4_poly_add_product(poly, poly + count, a, b, shift);
}

FORCE_INLINE void poly_split_ldl_m4(cplx *factor, real *d, size_t half)
{
    falcon_m4_poly_split_ldl(d, d + half, factor, fft_roots + half);
}

#endif
