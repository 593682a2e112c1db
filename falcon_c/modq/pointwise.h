/* Arithmetic on NTT values (see ntt.h), in constant time. An output may be one of the inputs. */
#ifndef FALCON_MODQ_POINTWISE_H
#define FALCON_MODQ_POINTWISE_H

#include "base/kernels.h"
#include "modq/scalar.h"

NO_INLINE void ntt_multiply_portable(int16_t *out, const int16_t *a, const int16_t *b,
                                     unsigned logn)
{
    modq_map(out, a, b, logn, modq_product);
}

NO_INLINE void modp_multiply_portable(int16_t *out, const int16_t *a, const int16_t *b,
                                      unsigned logn)
{
    modq_map(out, a, b, logn, modp_product);
}

/* The mask of "no value is zero". */
static inline uint32_t ntt_invertible_portable(const int16_t *a, unsigned logn)
{
    uint32_t zero = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        zero |= (uint32_t)(uint16_t)a[i] - 1;
    }
    return ~ct_sign32(zero);
}

#define NTT_DIVIDE_RUN 32 /* values that share one inversion */

/* out = a / b. Returns the mask of "b is invertible"; without that, out is arbitrary NTT values.
 * It inverts the product of a run of divisors, then peels them off one by one.
 * Bounds: every factor is below q, so every product is at most 8449. */
static inline uint32_t ntt_divide_portable(int16_t *out, const int16_t *a, const int16_t *b,
                                           unsigned logn)
{
    size_t n = DEGREE(logn), run = n < NTT_DIVIDE_RUN ? n : NTT_DIVIDE_RUN;
    int16_t scaled[NTT_DIVIDE_RUN]; /* a_i times the divisors before it */
    uint32_t singular = 0;
    for (size_t first = 0; first < n; first += run) {
        int16_t product = MODQ_RADIX;
        for (size_t i = 0; i < run; i++) {
            scaled[i] = modq_montgomery(a[first + i], product);
            product = modq_montgomery(b[first + i], product);
        }
        singular |= modq_is_zero(product);
        int16_t inverse = modq_montgomery(modq_montgomery_inverse(product), 1);
        for (size_t i = run; i-- > 0;) {
            int16_t divisor = b[first + i];
            out[first + i] = modq_montgomery(scaled[i], inverse);
            inverse = modq_montgomery(inverse, divisor);
        }
    }
    wipe(scaled, sizeof scaled);
    return ~singular;
}

#include MODQ_POINTWISE_KERNELS

#endif
