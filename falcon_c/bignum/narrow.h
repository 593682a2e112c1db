/* Products of polynomials that are small enough for one prime. Constant-time. */
#ifndef FALCON_BIGNUM_NARROW_H
#define FALCON_BIGNUM_NARROW_H

#include "bignum/small.h"
#include "modq/ntt31.h"

/* Adds the values of a * b to a sum, for ntt31_inverse. Takes coefficients, and destroys them. */
static inline void narrow_multiply_add(int32_t *sum, int32_t *a, int32_t *b, unsigned logn,
                                       const prime31 *prime)
{
    ntt31_forward(a, logn, prime);
    ntt31_forward(b, logn, prime);
    ntt31_multiply_add(sum, a, b, logn, prime);
}

/* Replaces the first half of a by its field norm N, where N(x^2) = a(x) a(-x).
 * Requires: logn >= 1 and ||a||^2 < 2^29, which bounds the coefficients of N. */
static inline void narrow_norm(int32_t *a, unsigned logn)
{
    const prime31 prime = primes31[0];
    ntt31_forward(a, logn, primes31);
    for (size_t k = 0; k < DEGREE(logn - 1); k++) {
        a[k] = mod31_positive(mod31_multiply(a[2 * k], a[2 * k + 1], prime), prime);
    }
    ntt31_inverse(a, logn - 1, primes31);
}

#endif
