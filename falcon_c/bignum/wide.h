/* Polynomials with big integer coefficients. Constant-time: lengths are public, limbs secret.
 *
 * Limbs are signed, from -2^25 to 2^25. So a value is extended with zeros whatever its sign, and
 * dropping low limbs rounds it, while dropping high ones leaves a centred remainder. Thousands of
 * limb products add up in 64 bits, so no inner loop carries. */
#ifndef FALCON_BIGNUM_WIDE_H
#define FALCON_BIGNUM_WIDE_H

#include "base/arena.h"
#include "base/ct.h"
#include "base/kernels.h"
#include "bignum/small.h"

#define LIMB_BITS 26
#define LIMB_HALF (1 << (LIMB_BITS - 1))
#define LIMB_MASK ((1 << LIMB_BITS) - 1)

/* Limbs are interleaved: limb l of coefficient i is words[(l << logn) + i]. */
typedef struct {
    int32_t *words;
    uint16_t logn, limbs;
} wide_poly;

/* bits / LIMB_BITS, with no division instruction. Requires: bits < 2^17. */
FORCE_INLINE size_t whole_limbs(size_t bits)
{
    return bits * 20165 >> 19;
}

/* The limbs for a magnitude of this many bits, and a sign. */
FORCE_INLINE size_t limbs_for(size_t bits)
{
    return whole_limbs(bits) + 1;
}

/* The limb that is congruent to this value. */
FORCE_INLINE int32_t limb_of(uint32_t value)
{
    return (int32_t)(value << (32 - LIMB_BITS)) >> (32 - LIMB_BITS);
}

/* Takes the low limb off a sum, which becomes the carry. */
FORCE_INLINE int32_t limb_split(int64_t *sum)
{
    int32_t limb = limb_of((uint32_t)*sum);
    *sum = (*sum + LIMB_HALF) >> LIMB_BITS;
    return limb;
}

/* What wide_take takes from an arena. */
FORCE_INLINE size_t wide_block(unsigned logn, size_t limbs)
{
    return ARENA_BLOCK(limbs * sizeof(int32_t) << logn);
}

static inline wide_poly wide_take(arena *from, unsigned logn, size_t limbs)
{
    return (wide_poly){TAKE(from, int32_t, limbs << logn), (uint16_t)logn, (uint16_t)limbs};
}

FORCE_INLINE int32_t *wide_row(wide_poly a, size_t limb)
{
    return a.words + (limb << a.logn);
}

/* Moves a polynomial to other memory, which may overlap its own. */
static inline wide_poly wide_move(int32_t *to, wide_poly a)
{
    memmove(to, a.words, a.limbs * sizeof(int32_t) << a.logn);
    a.words = to;
    return a;
}

/* The sum of a[i] * b[i]. Requires: no partial sum overflows. The count may be 0. */
static inline int64_t limbs_dot_portable(const int32_t *a, const int32_t *b, size_t count)
{
    int64_t sum = 0;
    for (const int32_t *end = a + (count & ~(size_t)3); a != end; a += 4, b += 4) {
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            sum += (int64_t)a[i] * b[i];
        }
    }
    for (size_t i = 0; i < (count & 3); i++) {
        sum += (int64_t)a[i] * b[i];
    }
    return sum;
}

#include BIGNUM_WIDE_KERNELS

#endif
