/* Exact products in Z[x] / (x^n + 1), by the NTT modulo a prime p just below 2^31. A sum of
 * products comes out right if its coefficients are below p / 2. Constant-time. */
#ifndef FALCON_SIGN_EXACT_H
#define FALCON_SIGN_EXACT_H

#include "modq/ntt31.h"

/* By itself, so that signing does not link the tables of the other prime. */
static const prime31 exact_prime = {NTT31_P0, NTT31_P0_INVERSE, ntt31_roots0, ntt31_scales0};

static inline void exact_values(int32_t *a, unsigned logn)
{
    ntt31_forward(a, logn, &exact_prime);
}

NO_INLINE void exact_from_small(int32_t *restrict values, const int8_t *restrict a, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        values[i] = (int32_t)a[i];
    }
    exact_values(values, logn);
}

static inline void exact_multiply_add(int32_t *sum, const int32_t *a, const int32_t *b,
                                      unsigned logn)
{
    ntt31_multiply_add(sum, a, b, logn, &exact_prime);
}

static inline void exact_negate(int32_t *values, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        values[i] = mod31_positive(-values[i], exact_prime);
    }
}

/* Each value of a sum of products that equals this constant. */
static inline int32_t exact_constant(int32_t constant)
{
    return mod31_positive(mod31_multiply(constant, 1, exact_prime), exact_prime);
}

/* The centred coefficients of a sum of products. */
static inline void exact_coefficients(int32_t *sum, unsigned logn)
{
    ntt31_inverse(sum, logn, &exact_prime);
}

#endif
