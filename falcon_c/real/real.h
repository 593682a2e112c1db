/* The engine's number type: binary64, rounded to nearest even after every operation. It is a
 * struct, so that a stray `+` does not compile. Both versions give the same bits, in constant time,
 * while all values are zero or normal. Besides the arithmetic that its names spell out, each has:
 *
 *   REAL_IS_HARDWARE            whether sums and products are single instructions
 *   real_from_int(value)        for value > INT64_MIN
 *   real_floor(x, scale)        floor(x * 2^scale), for |x| * 2^scale < 2^63 and a public scale */
#ifndef FALCON_REAL_REAL_H
#define FALCON_REAL_REAL_H

#ifdef REAL_IS_EMULATED
#include "real/emulated.h"
#else
#include "real/native.h"
#endif

#define REAL_ZERO real_from_bits(0)
#define REAL_ONE real_from_bits((uint64_t)BINARY64_BIAS << 52)

FORCE_INLINE real real_square(real x)
{
    return real_mul(x, x);
}

/* Division and roots use integers on every engine: a CPU's own take a time that depends on the
 * operand. */
FORCE_INLINE real real_div(real a, real b)
{
    return real_from_bits(binary64_div(real_bits(a), real_bits(b)));
}

FORCE_INLINE real real_sqrt(real x)
{
    return real_from_bits(binary64_sqrt(real_bits(x)));
}

FORCE_INLINE real real_inverse(real x)
{
    return real_div(REAL_ONE, x);
}

/* The nearest integer, ties to even. Requires: |x| < 2^63. */
FORCE_INLINE int64_t real_round(real x)
{
    return binary64_round(real_bits(x));
}

/* The mask of a < b. */
FORCE_INLINE uint32_t real_less(real a, real b)
{
    uint64_t difference = real_bits(real_sub(a, b));
    return (uint32_t)(ct_sign64(difference) & binary64_nonzero(difference));
}

/* max(x, 0). */
FORCE_INLINE real real_at_least_zero(real x)
{
    return real_from_bits(real_bits(x) & ~ct_sign64(real_bits(x)));
}

#endif
