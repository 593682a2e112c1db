/* The search for an NTRU key of any parameter set: draw, filter, solve, and start again on any
 * failure. It uses integers only. */
#ifndef FALCON_KEYGEN_SEARCH_H
#define FALCON_KEYGEN_SEARCH_H

#include "keygen/candidate.h"
#include "solver/solve.h"

/* One candidate in twenty or more is accepted, so a sound generator never gets here. */
#define MAX_CANDIDATES 4096

#define INVERSE_MEAN_SCALE 50

typedef struct ntru_set ntru_set;
struct ntru_set {
    ntru_plan plan;
    coefficient_distribution distribution;
    uint32_t f_weight, min_sqnorm, max_sqnorm; /* on f_weight ||f||^2 + ||g||^2 */
    uint32_t leaky_sqnorm;                     /* a value that it must not take, or 0 */
    uint64_t max_inverse_mean;                 /* see inverse_mean; 0 if there is no such test */
    bool solves_swapped;                       /* the equation is gF - fG = q */
    /* Masks. The second may be null; it writes the polynomials that the key has besides. */
    uint32_t (*is_invertible)(const ntru_basis *basis, const ntru_plan *plan, arena scratch);
    uint32_t (*derive_extras)(int32_t *extras, const ntru_basis *basis, const ntru_set *set,
                              arena scratch);
};

/* The mean of 1 / (|f|^2 + |g|^2) over the roots, at INVERSE_MEAN_SCALE. Times q^2, it is the
 * squared norm of the second Gram-Schmidt vector. A divisor below 1 fails every set's bound by
 * itself, and is raised to 1. Takes two blocks of 8n bytes. */
NO_INLINE uint64_t inverse_mean(const int8_t *f, const int8_t *g, unsigned logn, arena scratch)
{
    const int32_t scale = 2 * SMALL_SCALE - 64;
    const fixed one = (fixed)1 << scale;
    fixed_complex *f_values = TAKE(&scratch, fixed_complex, FIXED_SLOTS(logn));
    fixed_complex *g_values = TAKE(&scratch, fixed_complex, FIXED_SLOTS(logn));
    fixed_fft_from_small(f_values, f, logn, SMALL_SCALE);
    fixed_fft_from_small(g_values, g, logn, SMALL_SCALE);
    uint64_t sum = 0;
    for (size_t k = 0; k < FIXED_SLOTS(logn); k++) {
        fixed power = fixed_complex_sqnorm(f_values[k]) + fixed_complex_sqnorm(g_values[k]);
        fixed_ratio ratio =
            fixed_ratio_of(1, ct_select64(ct_sign64(power - one), one, power), scale);
        sum += fixed_shift(ratio.mantissa, ratio.exponent + INVERSE_MEAN_SCALE - 64);
    }
    return sum >> (logn - 1);
}

/* NTRUGen's tests on f and g, cheapest first. */
static inline ntru_verdict ntru_filter(const ntru_basis *basis, const ntru_set *set, arena scratch)
{
    unsigned logn = set->plan.logn;
    uint32_t sqnorm = set->f_weight * small_sqnorm(basis->f, logn) + small_sqnorm(basis->g, logn);
    if (!candidate_passes(~ct_sign32((sqnorm - set->min_sqnorm) | (set->max_sqnorm - sqnorm)))) {
        return NTRU_BAD_NORM;
    }
    if (!candidate_passes(ct_nonzero32(sqnorm ^ set->leaky_sqnorm))) {
        return NTRU_LEAKY_LEAF;
    }
    if (set->max_inverse_mean != 0) {
        uint64_t mean = inverse_mean(basis->f, basis->g, logn, scratch);
        if (!candidate_passes(~(uint32_t)ct_sign64(set->max_inverse_mean - mean))) {
            return NTRU_BAD_DUAL_NORM;
        }
    }
    return candidate_passes(set->is_invertible(basis, &set->plan, scratch)) ? NTRU_ACCEPTED
                                                                            : NTRU_NOT_INVERTIBLE;
}

static inline ntru_verdict ntru_draw_candidate(const ntru_basis *basis, const ntru_set *set,
                                               key_stream *stream, arena scratch)
{
    ntru_verdict verdict =
        draw_polynomial(basis->f, &set->distribution, set->plan.logn, stream, scratch);
    if (verdict == NTRU_ACCEPTED) {
        verdict = draw_polynomial(basis->g, &set->distribution, set->plan.logn, stream, scratch);
    }
    return verdict == NTRU_ACCEPTED ? ntru_filter(basis, set, scratch) : verdict;
}

FORCE_INLINE ntru_basis ntru_basis_swapped(ntru_basis basis, bool swap)
{
    return swap ? (ntru_basis){basis.g, basis.f, basis.G, basis.F} : basis;
}

static inline ntru_verdict ntru_complete(ntru_basis *basis, int32_t *extras, const ntru_set *set,
                                         arena *memory)
{
    *basis = ntru_basis_swapped(*basis, set->solves_swapped);
    ntru_verdict verdict = ntru_solve(basis, &set->plan, memory);
    *basis = ntru_basis_swapped(*basis, set->solves_swapped);
    if (verdict == NTRU_ACCEPTED && set->derive_extras != NULL &&
        !candidate_passes(set->derive_extras(extras, basis, set, *memory))) {
        return NTRU_BAD_EXTRAS;
    }
    return verdict;
}

static inline ntru_basis ntru_basis_take(arena *memory, unsigned logn)
{
    int8_t *pair = TAKE(memory, int8_t, 2 * DEGREE(logn));
    return (ntru_basis){.f = pair, .g = pair + DEGREE(logn)};
}

/* NTRUGen. Finds a key, in blocks taken from the arena. Unless null, counts[v] grows by the number
 * of candidates with verdict v. */
static inline falcon_status ntru_search(ntru_basis *basis, int32_t *extras, uint32_t *counts,
                                        const ntru_set *set, key_stream *stream, arena *memory)
{
    *basis = ntru_basis_take(memory, set->plan.logn);
    const arena scratch = *memory;
    for (unsigned candidate = 0; candidate < MAX_CANDIDATES; candidate++) {
        *memory = scratch;
        ntru_verdict verdict = ntru_draw_candidate(basis, set, stream, scratch);
        if (verdict == NTRU_ACCEPTED) {
            verdict = ntru_complete(basis, extras, set, memory);
        }
        if (counts != NULL) {
            counts[verdict]++;
        }
        if (verdict == NTRU_ACCEPTED || verdict == NTRU_NO_RANDOMNESS) {
            return verdict == NTRU_ACCEPTED ? FALCON_OK : FALCON_ERR_RANDOM;
        }
    }
    return FALCON_ERR_GAVE_UP;
}

#endif
