/* IEEE 754 binary64 arithmetic on bit patterns, in constant time and with integers only.
 *
 * Requires: every operand and every exact result is zero or normal, and no divisor is zero.
 * Returns:  the bits that hardware gives when it rounds to nearest, ties to even.
 * Outside that domain a result is meaningless, but nothing traps and the time is the same.
 *
 * Unrounded significands have their leading one at bit 62. That leaves ten bits below the result's
 * last, the lowest of which also records whether anything nonzero was dropped. */
#ifndef FALCON_REAL_BINARY64_H
#define FALCON_REAL_BINARY64_H

#include "base/ct.h"
#include "base/kernels.h"

#define BINARY64_SIGN ((uint64_t)1 << 63)
#define BINARY64_BIAS 1023U

FORCE_INLINE uint32_t binary64_exponent(uint64_t x)
{
    return (uint32_t)(x >> 52) & 0x7FF;
}

/* The mask of "x is not a zero". */
FORCE_INLINE uint64_t binary64_nonzero(uint64_t x)
{
    return ct_sign64(0U - (x & ~BINARY64_SIGN));
}

/* The significand of a normal x, with its leading one at bit 63. */
FORCE_INLINE uint64_t binary64_significand(uint64_t x)
{
    return x << 11 | BINARY64_SIGN;
}

FORCE_INLINE uint64_t binary64_sticky(uint64_t dropped)
{
    return ct_nonzero64(dropped) & 1;
}

/* Rounds to a positive value. The leading one, and any carry, add to the exponent field. */
FORCE_INLINE uint64_t binary64_pack(uint32_t exponent, uint64_t unrounded)
{
    uint64_t rounded = (unrounded + 0x1FF + (unrounded >> 10 & 1)) >> 10;
    return ((uint64_t)(exponent - 1) << 52) + rounded;
}

/* The same for any value below 2^63, where `exponent` is that of bit 62. */
FORCE_INLINE uint64_t binary64_normalise(uint32_t exponent, uint64_t value)
{
    uint32_t zeros = ct_leading_zeros(value | 1);
    uint64_t unrounded = ct_shift_left_nonzero(value, zeros) >> 1;
    return binary64_pack(exponent + 1 - zeros, unrounded) & ct_sign64(0U - value);
}

/* Requires: value > INT64_MIN. */
static inline uint64_t binary64_from_int_portable(int64_t value)
{
    uint64_t negative = ct_sign64((uint64_t)value);
    uint64_t magnitude = ((uint64_t)value ^ negative) - negative;
    return (negative & BINARY64_SIGN) | binary64_normalise(BINARY64_BIAS + 62, magnitude);
}

/* Two magnitudes on one scale, the larger with its leading one at bit 61. */
typedef struct {
    uint64_t larger, smaller;
    uint64_t larger_is_second; /* a mask */
    uint32_t exponent;         /* of bit 62 */
} binary64_aligned;

FORCE_INLINE binary64_aligned binary64_align(uint64_t a, uint64_t b)
{
    a &= ~BINARY64_SIGN;
    b &= ~BINARY64_SIGN;
    uint64_t exchange = ct_sign64(a - b), moved = (a - b) & exchange;
    uint64_t high = a - moved, low = b + moved;

    /* A zero has no leading one: the sign of its negation supplies none. The smaller starts one bit
     * too high, so that it always moves. */
    uint64_t larger = (high << 11 | ((0U - high) & BINARY64_SIGN)) >> 2;
    uint64_t smaller = (low << 11 | ((0U - low) & BINARY64_SIGN)) >> 1;
    uint32_t distance = (uint32_t)(high >> 52) - (uint32_t)(low >> 52) + 1;
    distance = (distance | ct_sign32(63 - distance)) & 63;
    uint64_t kept = ct_shift_right_nonzero(smaller, distance);
    kept |= (ct_shift_left_nonzero(kept, distance) - smaller) >> 63;
    return (binary64_aligned){larger, kept, exchange, (uint32_t)(high >> 52) + 1};
}

static inline uint64_t binary64_add_portable(uint64_t a, uint64_t b)
{
    binary64_aligned terms = binary64_align(a, b);
    uint64_t opposed = ct_sign64(a ^ b);
    uint64_t total = terms.larger + ((terms.smaller ^ opposed) - opposed);
    /* Opposed terms take the larger one's sign, except that a full cancellation gives +0. */
    uint64_t sign = (a ^ (opposed & terms.larger_is_second)) & (~opposed | (0U - total));
    return (sign & BINARY64_SIGN) | binary64_normalise(terms.exponent, total);
}

/* a + b and a - b, which share the alignment. */
static inline void binary64_add_sub_portable(uint64_t a, uint64_t b, uint64_t *sum,
                                             uint64_t *difference)
{
    binary64_aligned terms = binary64_align(a, b);
    uint64_t gap = terms.larger - terms.smaller;
    uint64_t outer = binary64_normalise(terms.exponent, terms.larger + terms.smaller);
    uint64_t inner = binary64_normalise(terms.exponent, gap);
    outer |= a & BINARY64_SIGN;
    inner |= (a ^ terms.larger_is_second) & (0U - gap) & BINARY64_SIGN;
    *sum = ct_select64(ct_sign64(a ^ b), inner, outer);
    *difference = *sum ^ inner ^ outer;
}

/* Packs a value whose leading one is at bit 62, or at bit 61 with this exponent. */
FORCE_INLINE uint64_t binary64_pack_product(uint32_t exponent, uint64_t value, uint64_t dropped)
{
    uint64_t is_long = ct_sign64(value << 1);
    value += value & ~is_long;
    return binary64_pack(exponent - (uint32_t)is_long, value | binary64_sticky(dropped));
}

static inline uint64_t binary64_mul_portable(uint64_t a, uint64_t b)
{
    uint64_t x = binary64_significand(a), y = binary64_significand(b) >> 1;
    uint32_t exponent = binary64_exponent(a) + binary64_exponent(b) - BINARY64_BIAS;
    uint64_t product = binary64_pack_product(exponent, ct_multiply_high(x, y), x * y);
    return ((a ^ b) & BINARY64_SIGN) | (product & binary64_nonzero(a) & binary64_nonzero(b));
}

/* 2^126 / divisor to within 16, for a divisor of 2^63 or more. The line 48/17 - 32/17 d is within
 * 1/17 of 1/d on [1/2, 1), and four Newton steps square that error down to 2^-65. */
FORCE_INLINE uint64_t binary64_reciprocal(uint64_t divisor)
{
    const uint64_t seventeenth = ((uint64_t)1 << 62) / 17;
    uint64_t estimate = 48 * seventeenth - ct_multiply_high(32 * seventeenth, divisor);
    for (int step = 0; step < 4; step++) {
        uint64_t correction = BINARY64_SIGN - ct_multiply_high(divisor, estimate);
        estimate = ct_multiply_high(estimate, correction) << 2;
    }
    return estimate;
}

static inline uint64_t binary64_div_portable(uint64_t a, uint64_t b)
{
    uint64_t x = binary64_significand(a), y = binary64_significand(b), divisor = y >> 11;
    /* floor(2^55 x / y) or one less, which the exact remainder then tells apart. */
    uint64_t quotient = (ct_multiply_high(x, binary64_reciprocal(y)) - 64) >> 7;
    uint64_t remainder = (x << 44) - quotient * divisor;
    uint64_t fell_short = ~ct_sign64(remainder - divisor);
    quotient -= fell_short;
    remainder -= divisor & fell_short;
    uint32_t exponent = binary64_exponent(a) - binary64_exponent(b) + BINARY64_BIAS - 1;
    uint64_t result = binary64_pack_product(exponent, quotient << 7, remainder);
    return ((a ^ b) & BINARY64_SIGN) | (result & binary64_nonzero(a));
}

/* 2^63 / sqrt(y) to within 2^4, where y = radicand / 2^62 is in [1, 4). The line 16/15 - 16/105 y
 * is within 9% of that, and five Newton steps leave only their own rounding. */
FORCE_INLINE uint64_t binary64_reciprocal_root(uint64_t radicand)
{
    uint64_t estimate = BINARY64_SIGN / 15 * 16 - ct_multiply_high(UINT64_MAX / 105 * 32, radicand);
    for (int step = 0; step < 5; step++) {
        uint64_t near_one = ct_multiply_high(ct_multiply_high(estimate, estimate), radicand);
        estimate = ct_multiply_high(estimate, ((uint64_t)3 << 60) - near_one) << 3;
    }
    return estimate;
}

/* Requires: x is not below zero. */
static inline uint64_t binary64_sqrt_portable(uint64_t x)
{
    uint32_t exponent = binary64_exponent(x) + BINARY64_BIAS;
    uint64_t radicand = binary64_significand(x) >> 1;
    radicand += radicand & ct_sign64((uint64_t)exponent << 63);

    /* floor(2^53 sqrt(y)) or one less, which the exact remainder then tells apart. */
    uint64_t root = (ct_multiply_high(radicand, binary64_reciprocal_root(radicand)) - 128) >> 8;
    uint64_t remainder = (radicand << 44) - root * root;
    uint64_t fell_short = ct_sign64(2 * root - remainder);
    remainder -= (2 * root + 1) & fell_short;
    root -= fell_short;
    uint64_t result = binary64_pack(exponent >> 1, root << 9 | binary64_sticky(remainder));
    return (x & BINARY64_SIGN) | (result & binary64_nonzero(x));
}

FORCE_INLINE uint64_t binary64_half(uint64_t x)
{
    return x - (binary64_nonzero(x) & (uint64_t)1 << 52);
}

/* |x| * 2^scale, parted at the point. The fraction has 64 bits, is even, and is zero only if the
 * true one is. Requires: |x| * 2^scale < 2^63. */
typedef struct {
    uint64_t whole, fraction;
} binary64_parts;

FORCE_INLINE binary64_parts binary64_part(uint64_t x, uint32_t scale)
{
    uint32_t point = BINARY64_BIAS + 62 - scale - binary64_exponent(x);
    uint64_t below_half = ct_sign64(63 - (uint64_t)point);
    uint64_t digits =
        ct_select64(below_half, binary64_nonzero(x) & 1, binary64_significand(x) >> 1);
    point = (point | (uint32_t)below_half) & 63;
    return (binary64_parts){ct_shift_right(digits, point), ct_shift_left(digits << 1, 63 - point)};
}

FORCE_INLINE int64_t binary64_with_sign(uint64_t magnitude, uint64_t x)
{
    return (int64_t)((magnitude ^ ct_sign64(x)) + (x >> 63));
}

/* floor(x * 2^scale). Requires: |x| * 2^scale < 2^63. */
static inline int64_t binary64_floor_portable(uint64_t x, uint32_t scale)
{
    binary64_parts parts = binary64_part(x, scale);
    return binary64_with_sign(parts.whole + (binary64_sticky(parts.fraction) & x >> 63), x);
}

/* The nearest integer, ties to even. Requires: |x| < 2^63. */
static inline int64_t binary64_round(uint64_t x)
{
    binary64_parts parts = binary64_part(x, 0);
    uint64_t excess = parts.fraction | (parts.whole & 1);
    return binary64_with_sign(parts.whole + ((excess & (excess - 1)) >> 63), x);
}

#include REAL_BINARY64_KERNELS

#endif
