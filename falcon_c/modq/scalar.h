/* Arithmetic mod q, and mod a second prime p, on signed 16-bit values. Constant-time. It is written
 * with high and low halves of 16-bit products, which is what vector units offer. */
#ifndef FALCON_MODQ_SCALAR_H
#define FALCON_MODQ_SCALAR_H

#include "base/ct.h"
#include "base/scheme.h"
#include "tables/modq.h"

FORCE_INLINE int16_t modq_high_half(int16_t a, int16_t b)
{
    return (int16_t)((int32_t)a * b >> 16);
}

/* p = 18433 is the next prime after q with a root of x^1024 + 1. Residues mod both give the signer
 * exact products. An argument of this type is a constant wherever speed matters. */
typedef enum {
    MOD_Q,
    MOD_P
} modulus;

#define BY_MODULUS(m, name) ((m) == MOD_Q ? MODQ_##name : MODP_##name)

/* a * b / 2^16, of magnitude at most |ab| / 2^16 + (m + 1) / 2. With a centred b, that is at most
 * 3|a|/32 + 6145 <= 9217 mod q, and 13825 mod p. */
FORCE_INLINE int16_t mod_montgomery(int16_t a, int16_t b, modulus m)
{
    int16_t multiple = (int16_t)(a * (int16_t)(b * BY_MODULUS(m, INVERSE)));
    return (int16_t)(modq_high_half(a, b) - modq_high_half(multiple, BY_MODULUS(m, PRIME)));
}

/* a, of magnitude at most (m + 1) / 2; centred if |a| <= 27000 mod p, or 30000 mod q. */
FORCE_INLINE int16_t mod_centre(int16_t a, modulus m)
{
    int16_t quotient =
        (int16_t)((int16_t)(modq_high_half(a, BY_MODULUS(m, RECIPROCAL)) + 2048) >> 12);
    return (int16_t)(a - quotient * BY_MODULUS(m, PRIME));
}

FORCE_INLINE int16_t modq_montgomery(int16_t a, int16_t b)
{
    return mod_montgomery(a, b, MOD_Q);
}

FORCE_INLINE int16_t modq_centre(int16_t a)
{
    return mod_centre(a, MOD_Q);
}

/* Of magnitude at most 6938, from magnitudes below q: the first product is at most 8449. */
static inline int16_t modq_product(int16_t a, int16_t b)
{
    return modq_montgomery(modq_montgomery(a, b), MODQ_RADIX_SQUARED);
}

/* Of magnitude at most 11243, from magnitudes below p: the first product is at most 14401. */
static inline int16_t modp_product(int16_t a, int16_t b)
{
    return mod_montgomery(mod_montgomery(a, b, MOD_P), MODP_RADIX_SQUARED, MOD_P);
}

static inline int16_t modq_difference(int16_t a, int16_t b)
{
    return modq_centre((int16_t)(a - b));
}

#define MODQ_RUN 32 /* long enough that compilers vectorise a loop rather than unroll it */

/* out_i = operation(a_i, b_i). A run is read before it is written, so out may be a or b, and
 * compilers need not know whether it is. */
FORCE_INLINE void modq_map(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn,
                           int16_t (*operation)(int16_t, int16_t))
{
    size_t n = DEGREE(logn), done = 0;
    for (; done + MODQ_RUN <= n; done += MODQ_RUN) {
        int16_t run[MODQ_RUN];
        for (size_t i = 0; i < MODQ_RUN; i++) {
            run[i] = operation(a[done + i], b[done + i]);
        }
        memcpy(out + done, run, sizeof run);
    }
    for (; done < n; done++) {
        out[done] = operation(a[done], b[done]);
    }
}

/* The mask of "a = 0 mod q". Requires: |a| < q. */
FORCE_INLINE uint32_t modq_is_zero(int16_t a)
{
    return ~ct_nonzero32((uint32_t)a);
}

/* 2^32 / a mod q, or 0 for 0: the inverse, for values that carry a factor 2^16. It is the power
 * q - 2 = 10111111111111 in binary. Requires and returns magnitudes below q. */
static inline int16_t modq_montgomery_inverse(int16_t a)
{
    int16_t power = modq_montgomery(a, a);
    for (unsigned bit = 0; bit < 12; bit++) {
        power = modq_montgomery(modq_montgomery(power, power), a);
    }
    return power;
}

#endif
