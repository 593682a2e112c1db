/* Polynomials mod q as coefficients, in constant time. An output may be an input of its type. */
#ifndef FALCON_MODQ_COEFFICIENTS_H
#define FALCON_MODQ_COEFFICIENTS_H

#include "base/kernels.h"
#include "modq/scalar.h"

static inline void modq_from_small_portable(int16_t *out, const int8_t *a, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        out[i] = (int16_t)a[i];
    }
}

/* out = a - b, centred. Requires: magnitudes below q. */
NO_INLINE void modq_subtract_portable(int16_t *out, const int16_t *a, const int16_t *b,
                                      unsigned logn)
{
    modq_map(out, a, b, logn, modq_difference);
}

/* Takes magnitudes below q to the range 0..q-1, in place. */
static inline void modq_make_positive(int16_t *a, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        a[i] = (int16_t)(a[i] + (int32_t)(FALCON_Q & ct_sign32((uint32_t)a[i])));
    }
}

#define SQNORM_OUT_OF_RANGE ((uint64_t)1 << 48)

/* The exact sum of squares of any values, at most 2^40; plus SQNORM_OUT_OF_RANGE if a magnitude
 * exceeds the limit. Requires: limit >= 0. */
static inline uint64_t bounded_sqnorm_portable(const int16_t *a, int16_t limit, unsigned logn)
{
    uint64_t sum = 0;
    uint32_t excess = 0, max_square = (uint32_t)(limit * limit);
    for (size_t i = 0; i < DEGREE(logn); i++) {
        uint32_t square = (uint32_t)(a[i] * a[i]);
        sum += square;
        excess |= max_square - square;
    }
    return sum | (uint64_t)(excess >> 31) * SQNORM_OUT_OF_RANGE;
}

#include MODQ_COEFFICIENTS_KERNELS

#endif
