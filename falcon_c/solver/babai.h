/* The top of the tower: Babai's rounding, in fixed point. Constant-time.
 *
 * With d = f f* + g g*, every solution is (F, G) = t (f, g) + q (-g*, f*) / d, where
 * t = F/f + q g* / (f d). The reduced one has the coefficients of t within 1/2. */
#ifndef FALCON_SOLVER_BABAI_H
#define FALCON_SOLVER_BABAI_H

#include "bignum/fixed_fft.h"
#include "bignum/wide.h"
#include "solver/plan.h"

/* The fraction at depth 1 has this many limbs. Its values are below n/4. */
#define BABAI_FRACTION_LIMBS 2
#define BABAI_FRACTION_SCALE 54

/* The scale of t, F and G. Before it is reduced, a value of t is typically 2^15; the limit of 2^21
 * is beyond one key in 2^35. */
#define BABAI_SCALE 41

typedef struct {
    unsigned small, t; /* SMALL_SCALE and BABAI_SCALE, less the plan's headroom */
    uint64_t q;
} babai_scales;

FORCE_INLINE babai_scales babai_scales_of(const ntru_plan *plan)
{
    return (babai_scales){SMALL_SCALE - plan->headroom, BABAI_SCALE - 2 * plan->headroom,
                          (uint64_t)plan->q};
}

/* q / d, as the factor that takes a value of f or g to the scale of t. */
static inline fixed_ratio babai_gain(fixed_complex f, fixed_complex g, const babai_scales *scales)
{
    fixed d = fixed_complex_sqnorm(f) + fixed_complex_sqnorm(g);
    return fixed_ratio_of(scales->q, d, (int32_t)(scales->t + scales->small) - 64);
}

/* q g* / (f d). */
static inline fixed_complex babai_offset(fixed_complex f, fixed_complex g,
                                         const babai_scales *scales)
{
    fixed_complex dual = fixed_complex_times_ratio(fixed_complex_conj(g), babai_gain(f, g, scales));
    return fixed_complex_divide(dual, f, (int32_t)scales->small);
}

/* The value of F/f, from the fraction's at the squared root and from f and g at the opposite one.
 */
static inline fixed_complex babai_lift(fixed_complex fraction, fixed_complex f, fixed_complex g,
                                       const babai_scales *scales)
{
    unsigned product_scale = 2 * scales->small - 63;
    return fixed_complex_multiply(fraction, fixed_complex_multiply(f, g, 63),
                                  BABAI_FRACTION_SCALE + product_scale - scales->t);
}

/* F and G need f and g to 32 bits only. Packed into one slot, they leave the other to t. */
FORCE_INLINE fixed_complex babai_pack(fixed_complex f, fixed_complex g)
{
    return (fixed_complex){f.re >> 32 << 32 | g.re >> 32, f.im >> 32 << 32 | g.im >> 32};
}

/* Transforms the fraction where it lies, by way of a spare block of that size. */
static inline fixed_complex *babai_fraction_values(wide_poly fraction, fixed_complex *spare)
{
    size_t slots = larger_size(FIXED_SLOTS(fraction.logn), 1);
    const int32_t *low = wide_row(fraction, 0), *high = wide_row(fraction, 1);
    spare[0].im = 0; /* degree 1 has no second half */
    for (size_t i = 0; i < DEGREE(fraction.logn); i++) {
        fixed value = (((fixed)high[i] << LIMB_BITS) + (fixed)low[i])
                      << (BABAI_FRACTION_SCALE - 2 * LIMB_BITS);
        *(i < slots ? &spare[i].re : &spare[i - slots].im) = value;
    }
    fixed_fft_forward(spare, fraction.logn);
    return memcpy(fraction.words, spare, slots * sizeof *spare);
}

/* Turns the values of f into those of t, and packs f and g where g was. */
NO_INLINE void babai_combine(fixed_complex *f, fixed_complex *g, const fixed_complex *fraction,
                             unsigned logn, const babai_scales *scales)
{
    size_t width = logn > 1 ? 2 : 1;
    fixed_complex lifted[2];
    for (size_t pair = 0; pair < FIXED_SLOTS(logn); pair += 2, f += width, g += width) {
        if (width == 2) {
            lifted[0] = babai_lift(fraction[pair / 2], f[1], g[1], scales);
            lifted[1] = babai_lift(fraction[pair / 2], f[0], g[0], scales);
        } else { /* the opposite of the root i is its conjugate */
            lifted[0] =
                babai_lift(fraction[0], fixed_complex_conj(f[0]), fixed_complex_conj(g[0]), scales);
        }
        for (size_t k = 0; k < width; k++) {
            fixed_complex t = fixed_complex_add(lifted[k], babai_offset(f[k], g[k], scales));
            g[k] = babai_pack(f[k], g[k]);
            f[k] = t;
        }
    }
    wipe(lifted, sizeof lifted);
}

/* Gives the values of some solution's t, and f and g packed. Destroys the fraction. */
static inline void babai_quotient(fixed_complex *t, fixed_complex *packed, wide_poly fraction,
                                  const ntru_basis *basis, const ntru_plan *plan)
{
    const babai_scales scales = babai_scales_of(plan);
    const fixed_complex *fraction_values = babai_fraction_values(fraction, t);
    fixed_fft_from_small(t, basis->f, plan->logn, scales.small);
    fixed_fft_from_small(packed, basis->g, plan->logn, scales.small);
    babai_combine(t, packed, fraction_values, plan->logn, &scales);
}

/* Subtracts the nearest integer from each coefficient of t. */
static inline void babai_centre(fixed_complex *t, unsigned logn, unsigned scale)
{
    fixed_fft_inverse(t, logn);
    for (size_t k = 0; k < FIXED_SLOTS(logn); k++) {
        t[k].re = fixed_shift_down(t[k].re << (64 - scale), 64 - scale);
        t[k].im = fixed_shift_down(t[k].im << (64 - scale), 64 - scale);
    }
    fixed_fft_forward(t, logn);
}

/* Turns the values of t into those of F, and the packed ones into those of G. */
NO_INLINE void babai_solution(fixed_complex *t, fixed_complex *packed, unsigned logn,
                              const babai_scales *scales)
{
    for (size_t k = 0; k < FIXED_SLOTS(logn); k++) {
        fixed_complex f = packed[k], g = {f.re << 32, f.im << 32};
        fixed_ratio gain = babai_gain(f, g, scales);
        packed[k] = fixed_complex_add(fixed_complex_multiply(t[k], g, scales->small),
                                      fixed_complex_times_ratio(fixed_complex_conj(f), gain));
        t[k] = fixed_complex_sub(fixed_complex_multiply(t[k], f, scales->small),
                                 fixed_complex_times_ratio(fixed_complex_conj(g), gain));
    }
}

/* Rounds to integers, and returns the mask of "all are within the limit". */
static inline uint32_t babai_round(int16_t *out, fixed_complex *values, const ntru_plan *plan,
                                   unsigned scale)
{
    size_t slots = FIXED_SLOTS(plan->logn);
    uint32_t excess = 0;
    fixed_fft_inverse(values, plan->logn);
    for (size_t i = 0; i < 2 * slots; i++) {
        int32_t value = fixed_round(i < slots ? values[i].re : values[i - slots].im, scale);
        out[i] = (int16_t)value;
        excess |= excess_over(value, plan->limit);
    }
    return ~ct_sign32(excess);
}

/* Reduce, which this solver needs only here. From the fraction at depth 1, writes the basis' F and
 * G, which may lie where the fraction does. Returns the mask of "within the plan's limit". Takes
 * two blocks of 8n bytes. */
NO_INLINE uint32_t babai_reduce(const ntru_basis *basis, wide_poly fraction, const ntru_plan *plan,
                                arena scratch)
{
    const babai_scales scales = babai_scales_of(plan);
    fixed_complex *first = TAKE(&scratch, fixed_complex, FIXED_SLOTS(plan->logn));
    fixed_complex *second = TAKE(&scratch, fixed_complex, FIXED_SLOTS(plan->logn));
    babai_quotient(first, second, fraction, basis, plan);
    babai_centre(first, plan->logn, scales.t);
    babai_solution(first, second, plan->logn, &scales);
    uint32_t within = babai_round(basis->F, first, plan, scales.t);
    return within & babai_round(basis->G, second, plan, scales.t);
}

#endif
