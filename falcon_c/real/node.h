/* Kernels on one node of the Falcon tree, in the Fourier domain (see real/poly.h).
 *
 * Below the root, a node comes from a self-adjoint, positive polynomial d. Let x and y be the
 * values of d at two opposite roots, w and -w. Splitting d and taking the LDL* decomposition gives
 *
 *     D00 = (x + y) / 2,    D11 = 2xy / (x + y),    L10 = rho w,    where rho = (x - y) / (x + y).
 *
 * So a node needs one real, rho, for each pair, and its children are the arithmetic and the
 * harmonic mean. Putting a constant over d in its place negates rho, which is what `mirrored` asks
 * for. Every version of a kernel rounds exactly as the portable one. Secret: all values. */
#ifndef FALCON_REAL_NODE_H
#define FALCON_REAL_NODE_H

#include "real/poly.h"

/* LDL*, for each of the nodes that lie side by side in `count` values of d. A node's 2 half values
 * become D00 and then D11, and it takes the next half entries of rho. */
static inline void node_decompose_portable(real *rho, real *d, size_t count, size_t half)
{
    for (const real *end = d + count; d != end; d += half) {
        for (const real *middle = d + half; d != middle; d++) {
            real sum, difference, product = real_mul(d[0], d[half]);
            real_add_sub(d[0], d[half], &sum, &difference);
            d[0] = real_half(sum);
            real inverse = real_inverse(d[0]);
            d[half] = real_mul(product, inverse);
            *rho++ = real_half(real_mul(difference, inverse));
        }
    }
}

FORCE_INLINE cplx node_shift_of(cplx turned, real rho, bool mirrored)
{
    return cplx_scale(turned, real_from_bits(real_bits(rho) ^ (uint64_t)mirrored << 63));
}

/* Between a node's two children. From t0 in the first half and the residual e1 = t1 - z1 in the
 * second, makes t0 + e1 L10, and e1 w for node_merge. */
FORCE_INLINE void node_shift_portable(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    for (size_t k = 0; k < half; k++) {
        cplx turned = cplx_mul(poly[half + k], fft_roots[half + k]);
        poly[half + k] = turned;
        poly[k] = cplx_add(poly[k], node_shift_of(turned, rho[k], mirrored));
    }
}

/* After both children. Takes the shift back out of the first half, which leaves e0 = t0 - z0, and
 * makes mergefft(e0, e1). */
FORCE_INLINE void node_merge_portable(cplx *poly, const real *rho, size_t half, bool mirrored)
{
    for (size_t k = 0; k < half; k++) {
        cplx turned = poly[half + k];
        cplx even = cplx_sub(poly[k], node_shift_of(turned, rho[k], mirrored));
        cplx_add_sub(even, turned, &poly[k], &poly[half + k]);
    }
}

#include REAL_NODE_KERNELS

#endif
