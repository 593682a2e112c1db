/* The arithmetic of BerExp: the 64-bit threshold that a trial's uniform number must be below. With
 * the base table it defines the distribution of both samplers; a screen only anticipates it.
 * Secret: every argument and result, but for sigma_min. */
#ifndef FALCON_SAMPLER_THRESHOLD_H
#define FALCON_SAMPLER_THRESHOLD_H

#include "real/real.h"
#include "tables/threshold_constants.h"

/* 2 floor(2^63 x) for x in [0, 1), and 2^64 - 1 from 1 upwards, where that would overflow. */
static inline uint64_t unit_to_fixed_point(real x)
{
    uint64_t below_one = ct_sign64(real_bits(x) - real_bits(REAL_ONE));
    return 2 * (uint64_t)real_floor(real_from_bits(real_bits(x) & below_one), 63) | ~below_one;
}

/* ApproxExp: 2^63 ccs exp(-x), for x in [0, ln 2] and ccs in [0, 1]. */
static inline uint64_t approx_exp(real x, real ccs)
{
    uint64_t argument = unit_to_fixed_point(x), sum = 0;
    for (size_t k = sizeof exp_coefficients / sizeof *exp_coefficients; k-- > 0;) {
        sum = exp_coefficients[k] - ct_multiply_high(argument, sum);
    }
    return ct_multiply_high(unit_to_fixed_point(ccs), sum);
}

/* 2^64 times the probability of accepting the proposal z, made from the base sample z0:
 *
 *     ccs exp(z0^2 / (2 sigma_max^2) - (z - r)^2 / (2 sigma^2)),  where ccs = sigma_min / sigma
 *
 * and r is the centre's fraction. The factor ccs makes the rate of acceptance the same at every
 * width. Requires: r in [0, 1]; sigma in [sigma_min, sigma_max], up to rounding. */
static inline uint64_t acceptance_threshold(int32_t z0, int32_t z, real r, real inverse_sigma,
                                            real sigma_min)
{
    real wanted =
        real_mul(real_square(real_sub(real_from_int(z), r)), real_half(real_square(inverse_sigma)));
    real proposed = real_mul(real_from_int((int64_t)z0 * z0), base_half_inverse_variance);

    /* x = halvings * ln 2 + rest. Rounding can take x, or the rest, just below zero. */
    real x = real_at_least_zero(real_sub(wanted, proposed));
    int64_t halvings = real_floor(real_mul(x, inverse_ln_2), 0);
    real rest = real_at_least_zero(real_sub(x, real_mul(real_from_int(halvings), ln_2)));
    uint32_t shift = ((uint32_t)halvings | ct_sign32(63 - (uint32_t)halvings)) & 63;
    return ct_shift_right(2 * approx_exp(rest, real_mul(inverse_sigma, sigma_min)) - 1, shift);
}

#endif
