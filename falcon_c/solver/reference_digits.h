/* Wide polynomials as the reference implementation sees them: in two's complement digits of 31
 * bits, of which the leading ones are rounded to binary64. Constant-time. */
#ifndef FALCON_SOLVER_REFERENCE_DIGITS_H
#define FALCON_SOLVER_REFERENCE_DIGITS_H

#include "bignum/wide.h"
#include "real/fft.h"

#define DIGIT_BITS 31
#define DIGIT_MASK 0x7FFFFFFFU
#define ESTIMATE_DIGITS 10 /* the leading digits that an estimate looks at */

FORCE_INLINE size_t limbs_for_digits(size_t digits)
{
    return limbs_for(DIGIT_BITS * digits);
}

FORCE_INLINE size_t digits_cut(size_t digits)
{
    return larger_size(digits, ESTIMATE_DIGITS) - ESTIMATE_DIGITS;
}

FORCE_INLINE real real_power_of_two(int exponent)
{
    return real_from_bits((uint64_t)(BINARY64_BIAS + exponent) << 52);
}

/* Writes the digits of coefficient i from digits_cut() up. Returns 0 if it fits that many digits.
 */
static inline uint32_t leading_digits(uint32_t *leading, wide_poly a, size_t i, size_t digits)
{
    size_t limb = 0, cut = digits_cut(digits);
    uint32_t extension = 0, lost = 0;
    int64_t rest = 0;
    int held = 0; /* the next limb has weight 2^held in rest */
    for (size_t k = 0; k < digits || limb < a.limbs; k++, held -= DIGIT_BITS) {
        for (; held < DIGIT_BITS && limb < a.limbs; held += LIMB_BITS) {
            rest += (int64_t)((uint64_t)wide_row(a, limb++)[i] << held);
        }
        uint32_t digit = (uint32_t)rest & DIGIT_MASK;
        rest >>= DIGIT_BITS;
        if (k >= digits) {
            lost |= (digit ^ extension) & DIGIT_MASK;
        } else if (k >= cut) {
            leading[k - cut] = digit;
            extension = ct_sign32(digit << 1);
        }
    }
    return lost | ((uint32_t)rest ^ extension);
}

/* Adds up the digits of the magnitude, lowest first and rounding each time. */
static inline real real_from_digits(const uint32_t *digits, size_t count)
{
    uint32_t negative = ct_sign32(digits[count - 1] << 1), carry = negative & 1;
    real sum = real_from_bits(0);
    for (size_t k = 0; k < count; k++) {
        uint32_t digit = ((digits[k] ^ negative) & DIGIT_MASK) + carry;
        carry = digit >> DIGIT_BITS;
        sum = real_add(sum, real_mul(real_from_int(digit & DIGIT_MASK),
                                     real_power_of_two(DIGIT_BITS * (int)k)));
    }
    return real_from_bits(real_bits(sum) | (uint64_t)negative << 63);
}

/* Returns the mask of "a fits that many digits". Unless null, `values` gets the FFT of the leading
 * ones. */
NO_INLINE uint32_t reference_estimate(cplx *values, wide_poly a, size_t digits)
{
    uint32_t leading[ESTIMATE_DIGITS] = {0}, lost = 0;
    for (size_t i = 0; i < DEGREE(a.logn); i++) {
        lost |= leading_digits(leading, a, i, digits);
        if (values != NULL) {
            *fft_coefficient(values, i, a.logn) =
                real_from_digits(leading, digits - digits_cut(digits));
        }
    }
    wipe(leading, sizeof leading);
    if (values != NULL) {
        fft_forward(values, a.logn);
    }
    return ~ct_nonzero32(lost);
}

#endif
