/* The NTT modulo either of two primes just below 2^31. Constant-time.
 *
 * Values lie in 0..p-1. Those at 2k and 2k + 1 belong to opposite roots, whose square is the root
 * of value k at half the degree. */
#ifndef FALCON_MODQ_NTT31_H
#define FALCON_MODQ_NTT31_H

#include "base/ct.h"
#include "base/kernels.h"
#include "base/scheme.h"
#include "tables/ntt31.h"

typedef struct {
    int32_t p;
    uint32_t p_inverse;    /* mod 2^32 */
    const int32_t *roots;  /* block b of a level with B blocks uses roots[B + b] */
    const int32_t *scales; /* by logn, the last factor of the inverse transform */
} prime31;

static const prime31 primes31[2] = {{NTT31_P0, NTT31_P0_INVERSE, ntt31_roots0, ntt31_scales0},
                                    {NTT31_P1, NTT31_P1_INVERSE, ntt31_roots1, ntt31_scales1}};

/* a * b / 2^32 mod p, of magnitude at most |ab| / 2^32 + p/2. */
FORCE_INLINE int32_t mod31_multiply(int32_t a, int32_t b, prime31 prime)
{
    int64_t product = (int64_t)a * b;
    int32_t multiple = (int32_t)((uint32_t)product * prime.p_inverse);
    return (int32_t)((product - (int64_t)multiple * prime.p) >> 32);
}

/* From -p..p-1 to 0..p-1. */
FORCE_INLINE int32_t mod31_positive(int32_t a, prime31 prime)
{
    return a + (int32_t)((uint32_t)prime.p & ct_sign32((uint32_t)a));
}

FORCE_INLINE int32_t mod31_add(int32_t a, int32_t b, prime31 prime)
{
    return mod31_positive(a - prime.p + b, prime);
}

/* From coefficients of magnitude below p to values, in place. */
static inline void ntt31_forward_portable(int32_t *a, unsigned logn, const prime31 *modulus)
{
    const prime31 prime = *modulus;
    const int32_t *end = a + DEGREE(logn), *roots = prime.roots + 1;
    for (int32_t *x = a; x != end; x++) {
        *x = mod31_positive(*x, prime);
    }
    for (size_t half = DEGREE(logn) / 2; half > 0; half /= 2) {
        for (int32_t *x = a; x != end; x += half) {
            int32_t root = *roots++;
            for (const int32_t *middle = x + half; x != middle; x++) {
                int32_t low = *x,
                        high = mod31_positive(mod31_multiply(x[half], root, prime), prime);
                x[0] = mod31_add(low, high, prime);
                x[half] = mod31_positive(low - high, prime);
            }
        }
    }
}

/* sum += a * b / 2^32, on values. */
static inline void ntt31_multiply_add_portable(int32_t *sum, const int32_t *a, const int32_t *b,
                                               unsigned logn, const prime31 *modulus)
{
    const prime31 prime = *modulus;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        sum[i] = mod31_add(sum[i], mod31_positive(mod31_multiply(a[i], b[i], prime), prime), prime);
    }
}

/* From values to centred coefficients, in place, times the 2^32 that a product has lost.
 * The inverses of a level's roots are the same roots, negated and in reverse order. */
static inline void ntt31_inverse_portable(int32_t *a, unsigned logn, const prime31 *modulus)
{
    const prime31 prime = *modulus;
    const int32_t *end = a + DEGREE(logn), *roots = prime.roots + DEGREE(logn);
    for (size_t half = 1; half < DEGREE(logn); half *= 2) {
        for (int32_t *x = a; x != end; x += half) {
            int32_t root = *--roots;
            for (const int32_t *middle = x + half; x != middle; x++) {
                int32_t low = x[0], high = x[half];
                x[0] = mod31_add(low, high, prime);
                x[half] = mod31_positive(mod31_multiply(high - low, root, prime), prime);
            }
        }
    }
    const int32_t scale = prime.scales[logn], middle = prime.p >> 1;
    for (int32_t *x = a; x != end; x++) {
        int32_t value = mod31_positive(mod31_multiply(*x, scale, prime), prime);
        *x = mod31_add(value, middle, prime) - middle;
    }
}

#include MODQ_NTT31_KERNELS

#endif
