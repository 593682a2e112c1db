/* The Cortex-M4 kernels of real/node.h, in poly_m4.S. */
#ifndef FALCON_REAL_NODE_M4_H
#define FALCON_REAL_NODE_M4_H

#include "real/node.h"

/* `sign` is 0, or 2^31 to negate rho. */
void falcon_m4_node_shift(cplx *first_half, cplx *second_half, const real *rho, uint32_t sign,
                          const cplx *roots);
void falcon_m4_node_merge(cplx *first_half, cplx *second_half, const real *rho, uint32_t sign);

FORCE_INLINE void node_shift_m4(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    falcon_m4_node_shift(poly, poly + half, rho, (uint32_t)mirrored << 31, fft_roots + half);
}

FORCE_INLINE void node_merge_m4(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    falcon_m4_node_merge(poly, poly + half, rho, (uint32_t)!mirrored << 31);
}

#endif
