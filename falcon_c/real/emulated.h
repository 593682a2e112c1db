/* The number type of real/real.h, computed with integers. */
#ifndef FALCON_REAL_EMULATED_H
#define FALCON_REAL_EMULATED_H

#ifndef REAL_IS_EMULATED
#define REAL_IS_EMULATED
#endif

#include "base/real_type.h"
#include "real/binary64.h"

#define REAL_IS_HARDWARE 0

FORCE_INLINE uint64_t real_bits(real x)
{
    return x.bits;
}

FORCE_INLINE real real_from_bits(uint64_t bits)
{
    return (real){bits};
}

FORCE_INLINE real real_from_int(int64_t value)
{
    return (real){binary64_from_int(value)};
}

FORCE_INLINE int64_t real_floor(real x, uint32_t scale)
{
    return binary64_floor(x.bits, scale);
}

FORCE_INLINE real real_neg(real x)
{
    return (real){x.bits ^ BINARY64_SIGN};
}

FORCE_INLINE real real_half(real x)
{
    return (real){binary64_half(x.bits)};
}

FORCE_INLINE real real_add(real a, real b)
{
    return (real){binary64_add(a.bits, b.bits)};
}

FORCE_INLINE real real_sub(real a, real b)
{
    return real_add(a, real_neg(b));
}

FORCE_INLINE void real_add_sub(real a, real b, real *sum, real *difference)
{
    binary64_add_sub(a.bits, b.bits, &sum->bits, &difference->bits);
}

FORCE_INLINE real real_mul(real a, real b)
{
    return (real){binary64_mul(a.bits, b.bits)};
}

#endif
