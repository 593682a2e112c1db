/* NTRUSolve: the reduced (F, G) with fG - gF = q. Constant-time up to its verdict.
 *
 * It descends the tower of norms, solves for integers, and lifts the solution back, as Pornin and
 * Prest do: F(x) = F'(x^2) g(-x). But it carries the quotient F/f in place of F. Since
 * f'(x^2) = f(x) f(-x), the lift reads (F/f)(x) = (F'/f')(x^2) (fg)(-x), and reducing F modulo f is
 * dropping the integer part. So a level costs two products and no division, however ill-conditioned
 * f is. Each level uses up half of the precision, and Babai's rounding at the top takes the rest.
 * In this folder, "the fraction" is F/f modulo 1. */
#ifndef FALCON_SOLVER_SOLVE_H
#define FALCON_SOLVER_SOLVE_H

#include "solver/babai.h"
#include "solver/bezout.h"
#include "solver/tower.h"

/* An error in the fraction at some depth reaches the top multiplied by f g at that depth, and
 * divided by f g at the top. */
static inline size_t fraction_limbs(const ntru_plan *plan, unsigned depth)
{
    return depth == 1 ? BABAI_FRACTION_LIMBS : limbs_for(2 * (size_t)plan->bits[depth]) + 1;
}

/* The fraction at the bottom, in a block that holds it at every depth, and F and G after it. */
static inline wide_poly fraction_take(arena *memory, const ntru_plan *plan)
{
    size_t bytes = 0;
    for (unsigned depth = 1; depth <= plan->logn; depth++) {
        bytes = larger_size(bytes, wide_block(plan->logn - depth, fraction_limbs(plan, depth)));
    }
    return (wide_poly){arena_take(memory, bytes), 0, (uint16_t)fraction_limbs(plan, plan->logn)};
}

/* Lifts the fraction to this depth, in its own block. Should fg overflow, the equation fails. */
NO_INLINE void fraction_lift(wide_poly *fraction, ntru_tower *tower, unsigned depth)
{
    const ntru_plan *plan = tower->plan;
    unsigned logn = plan->logn - depth;
    size_t product_limbs = limbs_for(2 * (size_t)plan->bits[depth] + logn);
    size_t limbs = fraction_limbs(plan, depth);
    size_t reserve =
        wide_block(logn, product_limbs) +
        larger_size(product_scratch(logn, tower_limbs(plan, depth)),
                    wide_block(logn, limbs) + product_scratch(logn - 1, product_limbs));
    tower_level level;
    tower_get(&level, tower, depth, reserve);
    wide_product job = {
        .out = wide_take(&level.scratch, logn, product_limbs), .a = level.f, .b = level.g};
    wide_multiply(&job, level.scratch);
    job = (wide_product){.out = wide_take(&level.scratch, logn, limbs),
                         .a = *fraction,
                         .b = job.out,
                         .shape = PRODUCT_LIFT,
                         .dropped_limbs = fraction->limbs - (int)limbs,
                         .wraps = true};
    wide_multiply(&job, level.scratch);
    *fraction = wide_move(fraction->words, job.out);
}

/* Goes down the tower, and back up to depth 1. */
static inline ntru_verdict fraction_solve(wide_poly *fraction, const ntru_basis *basis,
                                          const ntru_plan *plan, arena scratch)
{
    ntru_tower tower = tower_over(plan, basis->f, basis->g, scratch);
    tower_level bottom;
    if (!candidate_passes(tower_get(&bottom, &tower, plan->logn, bezout_scratch(plan)))) {
        return NTRU_TOWER_TOO_LARGE;
    }
    if (!candidate_passes(
            bezout_fraction(*fraction, bottom.f, bottom.g, plan->q, plan, bottom.scratch))) {
        return NTRU_COMMON_FACTOR;
    }
    for (unsigned depth = plan->logn - 1; depth > 0; depth--) {
        fraction_lift(fraction, &tower, depth);
    }
    return NTRU_ACCEPTED;
}

/* The mask of fG - gF = q. It is tested modulo primes whose product the two sides cannot differ by:
 * within 127, a coefficient on the left is below 2^25. Takes three blocks of 4n bytes. */
NO_INLINE uint32_t ntru_equation_holds(const ntru_basis *basis, const ntru_plan *plan,
                                       arena scratch)
{
    unsigned logn = plan->logn;
    int32_t *sum = TAKE(&scratch, int32_t, DEGREE(logn));
    int32_t *a = TAKE(&scratch, int32_t, DEGREE(logn)), *b = TAKE(&scratch, int32_t, DEGREE(logn));
    uint32_t wrong = 0;
    for (size_t k = 0; k < (plan->limit <= INT8_MAX ? 1U : 2U); k++) {
        memset(sum, 0, sizeof(int32_t) << logn);
        narrow_from_int8(a, basis->f, logn);
        narrow_from_int16(b, basis->G, 1, logn);
        narrow_multiply_add(sum, a, b, logn, &primes31[k]);
        narrow_from_int8(a, basis->g, logn);
        narrow_from_int16(b, basis->F, -1, logn);
        narrow_multiply_add(sum, a, b, logn, &primes31[k]);
        ntt31_inverse(sum, logn, &primes31[k]);
        sum[0] -= plan->q;
        for (size_t i = 0; i < DEGREE(logn); i++) {
            wrong |= (uint32_t)sum[i];
        }
    }
    return ~ct_nonzero32(wrong);
}

/* NTRUSolve. From the basis' f and g, sets its F and G. Their block is taken from the arena
 * whatever the verdict. Requires: f has an odd sum. An accepted solution has been checked exactly.
 */
NO_INLINE ntru_verdict ntru_solve(ntru_basis *basis, const ntru_plan *plan, arena *memory)
{
    wide_poly fraction = fraction_take(memory, plan);
    basis->F = (int16_t *)fraction.words;
    basis->G = basis->F + DEGREE(plan->logn);
    ntru_verdict verdict = fraction_solve(&fraction, basis, plan, *memory);
    if (verdict != NTRU_ACCEPTED) {
        return verdict;
    }
    if (!candidate_passes(babai_reduce(basis, fraction, plan, *memory))) {
        return NTRU_SOLUTION_TOO_LARGE;
    }
    return candidate_passes(ntru_equation_holds(basis, plan, *memory)) ? NTRU_ACCEPTED
                                                                       : NTRU_WRONG_SOLUTION;
}

#endif
