/* Whether the reference implementation's solver gets through a candidate. It gives up on some good
 * ones, and a seed yields its key only if we skip the same. So this follows its reduction: F and G
 * themselves are lifted, and quotients are estimated in binary64 on a fixed schedule. Only the
 * verdict is used. Constant-time up to that verdict. */
#ifndef FALCON_SOLVER_REFERENCE_RUN_H
#define FALCON_SOLVER_REFERENCE_RUN_H

#include "solver/bezout.h"
#include "solver/reference_digits.h"
#include "solver/tower.h"

#define BITS_PER_PASS 25
#define SHRINK_MARGIN 41

/* By depth: the digits of f, g and the reduced (F, G); those of the lifted (F, G); and the bits
 * that the reference assumes of f and g, at least and at most. These define its keys. */
static const struct {
    uint16_t reduced, lifted, least_bits, most_bits;
} reference_schedule[MAX_LOGN + 1] = {
    {1, 2, 4, 4},          {1, 2, 5, 17},          {2, 5, 18, 30},     {2, 7, 44, 56},
    {4, 12, 96, 108},      {7, 21, 190, 214},      {14, 40, 377, 425}, {27, 78, 764, 824},
    {53, 157, 1529, 1625}, {106, 308, 3060, 3216}, {209, 0, 0, 0}};

/* Cuts F and G down to this many digits, and returns the mask of "they fit". */
static inline uint32_t reference_shrink(wide_poly solution[2], size_t digits)
{
    uint32_t fits = UINT32_MAX;
    for (size_t k = 0; k < 2; k++) {
        fits &= reference_estimate(NULL, solution[k], digits);
        solution[k].limbs = (uint16_t)smaller_size(solution[k].limbs, limbs_for_digits(digits));
    }
    return fits;
}

/* The estimates of f and g, and of 1 / (f f* + g g*), at one depth. */
typedef struct {
    cplx *values[2];
    real *inverse_power;
} reference_divisor;

/* Gives -k * 2^shift, where k is the rounded quotient times 2^exponent. Returns the mask of "F and
 * G fit their digits, and no coefficient of k overflows". */
NO_INLINE uint32_t reference_quotient(wide_poly k, const wide_poly solution[2], size_t digits,
                                      const reference_divisor *divisor, int exponent,
                                      unsigned shift, arena scratch)
{
    size_t slots = FFT_SLOTS(k.logn);
    cplx *quotient = TAKE(&scratch, cplx, slots), *second = TAKE(&scratch, cplx, slots);
    uint32_t fits = reference_estimate(quotient, solution[0], digits);
    fits &= reference_estimate(second, solution[1], digits);
    for (size_t i = 0; i < slots; i++) {
        quotient[i] = cplx_scale(cplx_add(cplx_mul_conj(quotient[i], divisor->values[0][i]),
                                          cplx_mul_conj(second[i], divisor->values[1][i])),
                                 divisor->inverse_power[i]);
    }
    fft_inverse(quotient, k.logn);
    uint64_t within = UINT64_MAX, limit = real_bits(real_from_int(INT32_MAX));
    for (size_t i = 0; i < DEGREE(k.logn); i++) {
        uint64_t bits =
            real_bits(real_mul(*fft_coefficient(quotient, i, k.logn), real_power_of_two(exponent)));
        within &= ct_sign64((bits & INT64_MAX) - limit);
        int64_t rest =
            (int64_t)((0 - (uint64_t)real_round(real_from_bits(bits & within))) << shift);
        for (size_t limb = 0; limb < k.limbs; limb++) {
            wide_row(k, limb)[i] = limb_split(&rest);
        }
    }
    return fits & (uint32_t)within;
}

/* Subtracts 2^scale k (f, g), for the estimated k. */
static inline uint32_t reference_pass(wide_poly solution[2], size_t digits, size_t scale,
                                      const tower_level *level, const reference_divisor *divisor,
                                      unsigned depth, arena scratch)
{
    size_t whole = whole_limbs(scale), shift = scale - whole * LIMB_BITS;
    int cuts = (int)digits_cut(digits) - (int)digits_cut(reference_schedule[depth].reduced);
    wide_product job = {.a = wide_take(&scratch, level->f.logn, limbs_for(DIGIT_BITS + shift)),
                        .dropped_limbs = -(int)whole,
                        .adds = true};
    uint32_t fits = reference_quotient(job.a, solution, digits, divisor,
                                       DIGIT_BITS * cuts - (int)scale, (unsigned)shift, scratch);
    for (size_t k = 0; k < 2; k++) {
        solution[k].limbs = (uint16_t)limbs_for_digits(digits);
        job.out = solution[k];
        job.b = k == 0 ? level->f : level->g;
        fits &= wide_multiply(&job, scratch);
    }
    return fits;
}

NO_INLINE bool reference_reduce(wide_poly solution[2], const tower_level *level, unsigned depth)
{
    arena scratch = level->scratch;
    size_t slots = FFT_SLOTS(level->f.logn), reduced = reference_schedule[depth].reduced;
    reference_divisor divisor;
    for (size_t k = 0; k < 2; k++) {
        divisor.values[k] = TAKE(&scratch, cplx, slots);
        reference_estimate(divisor.values[k], k == 0 ? level->f : level->g, reduced);
    }
    divisor.inverse_power = TAKE(&scratch, real, slots);
    for (size_t i = 0; i < slots; i++) {
        divisor.inverse_power[i] = real_div(REAL_ONE, real_add(cplx_sqnorm(divisor.values[0][i]),
                                                               cplx_sqnorm(divisor.values[1][i])));
    }
    size_t digits = reference_schedule[depth].lifted;
    size_t scale = DIGIT_BITS * digits - reference_schedule[depth].least_bits;
    for (;; scale -= smaller_size(scale, BITS_PER_PASS)) {
        if (!candidate_passes(
                reference_pass(solution, digits, scale, level, &divisor, depth, scratch))) {
            return false;
        }
        digits -=
            DIGIT_BITS * digits >= scale + reference_schedule[depth].most_bits + SHRINK_MARGIN;
        if (scale == 0) {
            return candidate_passes(reference_shrink(solution, smaller_size(digits, reduced)));
        }
    }
}

/* (F, G) becomes (F(x^2) g(-x), G(x^2) f(-x)), and is reduced. */
NO_INLINE bool reference_climb(wide_poly solution[2], ntru_tower *tower, unsigned depth)
{
    unsigned logn = tower->plan->logn - depth;
    size_t product = product_scratch(logn, tower_limbs(tower->plan, depth));
    size_t values = 2 * wide_block(logn, 2), divisor = values + wide_block(logn, 1);
    size_t reserve = larger_size(divisor + wide_block(logn, 3) + larger_size(values, product),
                                 wide_block(logn - 1, solution[0].limbs) + product);
    tower_level level;
    tower_get(&level, tower, depth, reserve);
    uint32_t fits = UINT32_MAX;
    for (size_t k = 0; k < 2; k++) {
        arena scratch = level.scratch;
        wide_poly old =
            wide_move(wide_take(&scratch, logn - 1, solution[k].limbs).words, solution[k]);
        solution[k].logn = (uint16_t)logn;
        solution[k].limbs = (uint16_t)limbs_for_digits(reference_schedule[depth].lifted);
        fits &= wide_multiply(&(wide_product){.out = solution[k],
                                              .a = old,
                                              .b = k == 0 ? level.g : level.f,
                                              .shape = PRODUCT_LIFT},
                              scratch);
    }
    return candidate_passes(fits) && reference_reduce(solution, &level, depth);
}

/* The reference starts from q times the solution for 1 that has 0 <= F < f. With the fraction u
 * taken from 0 to 1, that is u (f, g), rounded. */
NO_INLINE ntru_verdict reference_start(wide_poly solution[2], ntru_tower *tower)
{
    const ntru_plan *plan = tower->plan;
    size_t limbs = tower_limbs(plan, plan->logn), precision = limbs + 1;
    size_t products = wide_block(0, limbs + 1) + product_scratch(0, limbs + 1);
    size_t reserve = wide_block(0, precision + 1) + larger_size(bezout_scratch(plan), products);
    tower_level bottom;
    if (!candidate_passes(tower_get(&bottom, tower, plan->logn, reserve))) {
        return NTRU_TOWER_TOO_LARGE;
    }
    wide_poly fraction = wide_take(&bottom.scratch, 0, precision + 1);
    fraction.limbs--;
    if (!candidate_passes(bezout_fraction(fraction, bottom.f, bottom.g, 1, plan, bottom.scratch))) {
        return NTRU_COMMON_FACTOR;
    }
    uint32_t negative = 0; /* the sign of the highest limb that is not zero */
    for (size_t i = 0; i < precision; i++) {
        uint32_t limb = (uint32_t)fraction.words[i];
        negative = ct_select32(ct_nonzero32(limb), limb >> 31, negative);
    }
    fraction.words[fraction.limbs++] = (int32_t)negative;
    int32_t q = plan->q;
    uint32_t fits = UINT32_MAX;
    wide_poly rounded = wide_take(&bottom.scratch, 0, limbs + 1);
    for (size_t k = 0; k < 2; k++) {
        wide_product job = {.out = rounded,
                            .a = fraction,
                            .b = k == 0 ? bottom.f : bottom.g,
                            .dropped_limbs = (int)precision};
        wide_multiply(&job, bottom.scratch);
        job = (wide_product){.out = solution[k], .a = {&q, 0, 1}, .b = rounded};
        fits &= wide_multiply(&job, bottom.scratch);
    }
    fits &= reference_shrink(solution, reference_schedule[plan->logn].reduced);
    return candidate_passes(fits) ? NTRU_ACCEPTED : NTRU_REFERENCE_GIVES_UP;
}

/* Requires: f has an odd sum; the floating-point environment is set. The reference treats the two
 * top levels in another way, which does not give up, unless there are no others. */
NO_INLINE ntru_verdict reference_run(const int8_t *f, const int8_t *g, const ntru_plan *plan,
                                     arena scratch)
{
    unsigned logn = plan->logn, last = logn > 2 ? 2 : 0;
    size_t limbs = limbs_for_digits(reference_schedule[logn].reduced), bytes = wide_block(0, limbs);
    for (unsigned depth = last; depth < logn; depth++) {
        size_t lifted = limbs_for_digits(reference_schedule[depth].lifted);
        bytes = larger_size(bytes, wide_block(logn - depth, lifted));
    }
    wide_poly solution[2];
    for (size_t k = 0; k < 2; k++) {
        solution[k] = (wide_poly){arena_take(&scratch, bytes), 0, (uint16_t)limbs};
    }
    ntru_tower tower = tower_over(plan, f, g, scratch);
    ntru_verdict verdict = reference_start(solution, &tower);
    for (unsigned depth = logn; verdict == NTRU_ACCEPTED && depth-- > last;) {
        if (!reference_climb(solution, &tower, depth)) {
            verdict = NTRU_REFERENCE_GIVES_UP;
        }
    }
    return verdict;
}

#endif
