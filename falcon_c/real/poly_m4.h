/* The kernels of real/poly.h in poly_m4.S. */
#ifndef FALCON_REAL_POLY_M4_H
#define FALCON_REAL_POLY_M4_H

#include "real/poly.h"

void falcon_m4_poly_merge(cplx *first_half, cplx *second_half, const cplx *roots);
void falcon_m4_poly_split(cplx *first_half, cplx *second_half, const cplx *roots);

FORCE_INLINE void poly_merge_m4(cplx *poly, size_t half)
{
    falcon_m4_poly_merge(poly, poly + half, fft_roots + half);
}

FORCE_INLINE void poly_split_m4(cplx *poly, size_t half)
{
    falcon_m4_poly_split(poly, poly + half, fft_roots + half);
}

#endif
