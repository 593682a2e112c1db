/* Small integers, and loops over the small polynomials of a key. Constant-time. */
#ifndef FALCON_BIGNUM_SMALL_H
#define FALCON_BIGNUM_SMALL_H

#include "base/scheme.h"

static inline void narrow_from_int8(int32_t *out, const int8_t *a, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        out[i] = (int32_t)a[i];
    }
}

static inline void narrow_from_int16(int32_t *out, const int16_t *a, int32_t sign, unsigned logn)
{
    for (size_t i = 0; i < DEGREE(logn); i++) {
        out[i] = sign * a[i];
    }
}

/* The squared norm of a polynomial. */
static inline uint32_t small_sqnorm(const int8_t *a, unsigned logn)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        sum += (uint32_t)(a[i] * a[i]);
    }
    return sum;
}

/* Negative if |value| > limit, to be gathered with |. Requires: 0 <= limit < 2^30. */
FORCE_INLINE uint32_t excess_over(int32_t value, int32_t limit)
{
    return ((uint32_t)limit - (uint32_t)value) | ((uint32_t)limit + (uint32_t)value);
}

#endif
