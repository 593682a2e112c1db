/* Complex numbers. The order of operations here is part of the one arithmetic of all engines. */
#ifndef FALCON_REAL_COMPLEX_H
#define FALCON_REAL_COMPLEX_H

#include "real/real.h"

FORCE_INLINE cplx cplx_from_ints(int32_t re, int32_t im)
{
    return (cplx){real_from_int(re), real_from_int(im)};
}

FORCE_INLINE cplx cplx_add(cplx a, cplx b)
{
    return (cplx){real_add(a.re, b.re), real_add(a.im, b.im)};
}

FORCE_INLINE cplx cplx_sub(cplx a, cplx b)
{
    return (cplx){real_sub(a.re, b.re), real_sub(a.im, b.im)};
}

FORCE_INLINE void cplx_add_sub(cplx a, cplx b, cplx *sum, cplx *difference)
{
    real_add_sub(a.re, b.re, &sum->re, &difference->re);
    real_add_sub(a.im, b.im, &sum->im, &difference->im);
}

FORCE_INLINE cplx cplx_neg(cplx a)
{
    return (cplx){real_neg(a.re), real_neg(a.im)};
}

FORCE_INLINE cplx cplx_conj(cplx a)
{
    return (cplx){a.re, real_neg(a.im)};
}

FORCE_INLINE cplx cplx_half(cplx a)
{
    return (cplx){real_half(a.re), real_half(a.im)};
}

FORCE_INLINE cplx cplx_scale(cplx a, real factor)
{
    return (cplx){real_mul(a.re, factor), real_mul(a.im, factor)};
}

FORCE_INLINE cplx cplx_mul(cplx a, cplx b)
{
    return (cplx){real_sub(real_mul(a.re, b.re), real_mul(a.im, b.im)),
                  real_add(real_mul(a.re, b.im), real_mul(a.im, b.re))};
}

/* a times the conjugate of b. */
FORCE_INLINE cplx cplx_mul_conj(cplx a, cplx b)
{
    return cplx_mul(a, cplx_conj(b));
}

/* The real part of that product. */
FORCE_INLINE real cplx_dot(cplx a, cplx b)
{
    return real_add(real_mul(a.re, b.re), real_mul(a.im, b.im));
}

FORCE_INLINE real cplx_sqnorm(cplx a)
{
    return cplx_dot(a, a);
}

#endif
