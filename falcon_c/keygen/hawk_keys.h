/* Hawk's parameter sets. The extra polynomials of a key are q00, q01 and q11. */
#ifndef FALCON_KEYGEN_HAWK_KEYS_H
#define FALCON_KEYGEN_HAWK_KEYS_H

#include "keygen/search.h"
#include "solver/gram.h"
#include "tables/ntru_bounds.h"

#define HAWK_MIN_LOGN 8
#define HAWK_INVERSE_MEAN(reciprocal) (((uint64_t)1 << INVERSE_MEAN_SCALE) / (reciprocal))

static const struct hawk_parameters {
    coefficient_distribution distribution;
    uint32_t min_sqnorm;
    uint64_t max_inverse_mean;
    uint8_t gram_bits[3];
} hawk_parameters[] = {
    {{.thresholds = hawk_thresholds_256, .range = HAWK_RANGE_256},
     556,
     HAWK_INVERSE_MEAN(250),
     {9, 11, 13}},
    {{.thresholds = hawk_thresholds_512, .range = HAWK_RANGE_512},
     2080,
     HAWK_INVERSE_MEAN(1000),
     {9, 12, 15}},
    {{.thresholds = hawk_thresholds_1024, .range = HAWK_RANGE_1024},
     7981,
     HAWK_INVERSE_MEAN(3000),
     {10, 14, 17}},
};

/* Hawk's verifier divides by q00 modulo the same two primes that we compute with. */
static inline uint32_t hawk_is_invertible(const ntru_basis *basis, const ntru_plan *plan,
                                          arena scratch)
{
    size_t n = DEGREE(plan->logn);
    int32_t *values = TAKE(&scratch, int32_t, 2 * n);
    gram_entry(values, basis, BASIS_SHORT_ROW, BASIS_SHORT_ROW, 1, plan->logn, scratch);
    memcpy(values + n, values, n * sizeof *values);
    ntt31_forward(values, plan->logn, &primes31[0]);
    ntt31_forward(values + n, plan->logn, &primes31[1]);
    uint32_t zero = 0;
    for (size_t i = 0; i < 2 * n; i++) {
        zero |= (uint32_t)values[i] - 1;
    }
    return ~ct_sign32(zero);
}

static inline uint32_t hawk_derive_gram(int32_t *out, const ntru_basis *basis, const ntru_set *set,
                                        arena scratch)
{
    static const basis_row rows[3][2] = {{BASIS_SHORT_ROW, BASIS_SHORT_ROW},
                                         {BASIS_LONG_ROW, BASIS_SHORT_ROW},
                                         {BASIS_LONG_ROW, BASIS_LONG_ROW}};
    unsigned logn = set->plan.logn;
    uint32_t within = UINT32_MAX;
    for (size_t k = 0; k < 3; k++, out += DEGREE(logn)) {
        gram_entry(out, basis, rows[k][0], rows[k][1], 1, logn, scratch);
        size_t skipped = rows[k][0] == rows[k][1]; /* that constant term is a squared norm */
        within &= all_within(out + skipped, DEGREE(logn) - skipped,
                             (1 << hawk_parameters[logn - HAWK_MIN_LOGN].gram_bits[k]) - 1);
    }
    return within;
}

static inline ntru_set hawk_key_set(unsigned logn)
{
    const struct hawk_parameters *parameters = &hawk_parameters[logn - HAWK_MIN_LOGN];
    return (ntru_set){.plan = {.logn = logn,
                               .q = 1,
                               .limit = INT8_MAX,
                               .least_resultant_bits = hawk_least_resultant_bits[logn],
                               .bits = hawk_tower_bits[logn]},
                      .distribution = parameters->distribution,
                      .f_weight = 1,
                      .min_sqnorm = parameters->min_sqnorm,
                      .max_sqnorm = INT16_MAX,
                      .max_inverse_mean = parameters->max_inverse_mean,
                      .is_invertible = hawk_is_invertible,
                      .derive_extras = hawk_derive_gram};
}

#endif
