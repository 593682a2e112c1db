/* Products in Z[x] / (x^n + 1), mod q or mod p, and exactly from the two. Constant-time. */
#ifndef FALCON_MODQ_EXACT_H
#define FALCON_MODQ_EXACT_H

#include "modq/modq.h"

/* The NTT values of a small polynomial. */
NO_INLINE void mod_values_of(int16_t *values, const int8_t *a, unsigned logn, modulus m)
{
    modq_from_small(values, a, logn);
    m == MOD_Q ? ntt_forward(values, logn) : modp_forward(values, logn);
}

static inline void mod_multiply(int16_t *values, const int16_t *factor, unsigned logn, modulus m)
{
    m == MOD_Q ? ntt_multiply(values, values, factor, logn)
               : modp_multiply(values, values, factor, logn);
}

static inline int16_t modq_sum(int16_t a, int16_t b)
{
    return mod_centre((int16_t)(a + b), MOD_Q);
}

static inline int16_t modp_sum(int16_t a, int16_t b)
{
    return mod_centre((int16_t)(a + b), MOD_P);
}

/* From the NTT values of two products, the centred coefficients of their sum. */
NO_INLINE void mod_sum_coefficients(int16_t *first, const int16_t *second, unsigned logn, modulus m)
{
    if (m == MOD_Q) {
        modq_map(first, first, second, logn, modq_sum);
        ntt_inverse(first, logn);
    } else {
        modq_map(first, first, second, logn, modp_sum);
        modp_inverse(first, logn);
    }
}

/* The integer with these centred residues, if its magnitude is below 2^26. */
FORCE_INLINE int32_t exact_from_residues(int16_t mod_q, int16_t mod_p)
{
    int16_t multiple = mod_montgomery((int16_t)(mod_p - mod_q), MODP_RADIX_OVER_Q, MOD_P);
    return mod_q + FALCON_Q * mod_centre(multiple, MOD_P);
}

#endif
