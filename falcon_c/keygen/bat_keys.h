/* BAT's parameter sets. The extra polynomial of a key is w, with a second one as scratch. */
#ifndef FALCON_KEYGEN_BAT_KEYS_H
#define FALCON_KEYGEN_BAT_KEYS_H

#include "keygen/search.h"
#include "solver/gram.h"
#include "tables/ntru_bounds.h"

#define BAT_MIN_LOGN 8
#define BAT_Q_PRIME 64513
#define BAT_MAX_W 65536
#define BAT_MAX_SOLUTION 31
#define BAT_GRAM_SCALE 42 /* the values of the Gram entries are near 2^14, and far below 2^21 */
#define BAT_W_SCALE 36    /* those of w are near 2^19, and far below 2^26 */
#define BAT_MODULUS(q) (q), (int32_t)(((int64_t)1 << 32) / (q))

static const struct bat_parameters {
    coefficient_distribution distribution;
    int32_t q, q_reciprocal;
    uint32_t weight, max_sqnorm; /* the weight is gamma^2 */
    uint64_t max_error_sqnorm;
} bat_parameters[] = {
    {{.thresholds = bat_thresholds_256, .range = BAT_RANGE_256},
     BAT_MODULUS(128),
     1,
     181,
     756381852074},
    {{.thresholds = bat_thresholds_512, .range = BAT_RANGE_512},
     BAT_MODULUS(257),
     1,
     363,
     1524693345421},
    {{.thresholds = bat_thresholds_1024, .range = BAT_RANGE_1024},
     BAT_MODULUS(769),
     5,
     2671,
     11296783533487},
};

/* A polynomial is invertible mod q if its resultant is. That is found by norms, each reduced to
 * within 5q/8, which needs no NTT mod q. For q = 128, the odd sum has settled it. */
static inline uint32_t bat_is_invertible(const ntru_basis *basis, const ntru_plan *plan,
                                         arena scratch)
{
    int64_t reciprocal = bat_parameters[plan->logn - BAT_MIN_LOGN].q_reciprocal;
    int32_t *a = TAKE(&scratch, int32_t, DEGREE(plan->logn));
    uint32_t invertible = UINT32_MAX;
    for (size_t column = 0; column < 2; column++) {
        gram_load(a, basis, BASIS_SHORT_ROW, column, plan->logn);
        for (unsigned logn = plan->logn; logn > 0; logn--) {
            narrow_norm(a, logn);
            for (size_t i = 0; i < DEGREE(logn - 1); i++) {
                a[i] -= plan->q * (int32_t)((a[i] * reciprocal + ((int64_t)1 << 31)) >> 32);
            }
        }
        invertible &= ct_nonzero32((uint32_t)a[0]);
    }
    return invertible;
}

static inline fixed_complex *bat_take_values(arena *memory, const int32_t *a, unsigned logn)
{
    size_t slots = FIXED_SLOTS(logn);
    fixed_complex *values = TAKE(memory, fixed_complex, slots);
    for (size_t k = 0; k < slots; k++) {
        values[k] =
            (fixed_complex){(fixed)a[k] << BAT_GRAM_SCALE, (fixed)a[k + slots] << BAT_GRAM_SCALE};
    }
    fixed_fft_forward(values, logn);
    return values;
}

/* w = round(q' (weight F f* + G g*) / (weight f f* + g g*)). */
static inline void bat_round_w(int32_t *w, const ntru_basis *basis, int32_t weight, unsigned logn,
                               arena scratch)
{
    size_t slots = FIXED_SLOTS(logn);
    int32_t *divisor = w + DEGREE(logn);
    gram_entry(w, basis, BASIS_LONG_ROW, BASIS_SHORT_ROW, weight, logn, scratch);
    gram_entry(divisor, basis, BASIS_SHORT_ROW, BASIS_SHORT_ROW, weight, logn, scratch);
    fixed_complex *values = bat_take_values(&scratch, w, logn);
    const fixed_complex *powers = bat_take_values(&scratch, divisor, logn);
    for (size_t k = 0; k < slots; k++) {
        fixed_ratio ratio = fixed_ratio_of(BAT_Q_PRIME, powers[k].re, BAT_W_SCALE);
        values[k] = fixed_complex_times_ratio(values[k], ratio);
    }
    fixed_fft_inverse(values, logn);
    for (size_t k = 0; k < slots; k++) {
        w[k] = fixed_round(values[k].re, BAT_W_SCALE);
        w[k + slots] = fixed_round(values[k].im, BAT_W_SCALE);
    }
}

/* ||q' F - f w||^2 for column 0, and the same with G and g for column 1. */
static inline uint64_t bat_error_sqnorm(const int32_t *w, const ntru_basis *basis, size_t column,
                                        unsigned logn, arena scratch)
{
    size_t n = DEGREE(logn);
    int32_t *product = memset(TAKE(&scratch, int32_t, n), 0, n * sizeof *w);
    int32_t *w_copy = memcpy(TAKE(&scratch, int32_t, n), w, n * sizeof *w);
    int32_t *small = TAKE(&scratch, int32_t, n);
    gram_load(small, basis, BASIS_SHORT_ROW, column, logn);
    narrow_multiply_add(product, small, w_copy, logn, primes31);
    ntt31_inverse(product, logn, primes31);
    const int16_t *solution = column == 0 ? basis->F : basis->G;
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        int64_t error = BAT_Q_PRIME * solution[i] - product[i];
        sum += (uint64_t)(error * error);
    }
    return sum;
}

static inline uint32_t bat_derive_w(int32_t *w, const ntru_basis *basis, const ntru_set *set,
                                    arena scratch)
{
    unsigned logn = set->plan.logn;
    bat_round_w(w, basis, (int32_t)set->f_weight, logn, scratch);
    uint64_t sqnorm = set->f_weight * bat_error_sqnorm(w, basis, 0, logn, scratch) +
                      bat_error_sqnorm(w, basis, 1, logn, scratch);
    uint64_t room = bat_parameters[logn - BAT_MIN_LOGN].max_error_sqnorm - sqnorm;
    return all_within(w, DEGREE(logn), BAT_MAX_W) & ~(uint32_t)ct_sign64(room | sqnorm);
}

static inline ntru_set bat_key_set(unsigned logn)
{
    const struct bat_parameters *parameters = &bat_parameters[logn - BAT_MIN_LOGN];
    return (ntru_set){.plan = {.logn = logn,
                               .q = parameters->q,
                               .limit = BAT_MAX_SOLUTION,
                               .least_resultant_bits = bat_least_resultant_bits[logn],
                               .bits = bat_tower_bits[logn]},
                      .distribution = parameters->distribution,
                      .f_weight = parameters->weight,
                      .max_sqnorm = parameters->max_sqnorm,
                      .solves_swapped = true,
                      .is_invertible = bat_is_invertible,
                      .derive_extras = bat_derive_w};
}

#endif
