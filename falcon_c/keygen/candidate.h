/* Drawing a polynomial with an odd sum. Constant-time in what is kept. */
#ifndef FALCON_KEYGEN_CANDIDATE_H
#define FALCON_KEYGEN_CANDIDATE_H

#include "keygen/stream.h"
#include "keygen/thresholds.h"
#include "solver/plan.h"

#define MAX_PARITY_ATTEMPTS 64

/* The distribution of a coefficient. */
typedef struct {
    const uint16_t *thresholds; /* 2 * range of them */
    uint8_t range;
    uint8_t log_draws; /* a coefficient is the sum of 2^log_draws draws */
    uint8_t limit;     /* the largest magnitude that such a sum may have */
    bool mends_parity; /* an even sum redraws the last coefficient alone. Only for single draws,
                          and for a distribution so wide that both parities are as likely */
} coefficient_distribution;

static inline uint32_t has_odd_sum(const int8_t *a, unsigned logn)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        sum += (uint32_t)a[i];
    }
    return ct_sign32(sum << 31);
}

/* Replaces the last coefficient by one spare draw after another, until the sum is odd. */
static inline uint32_t mend_parity(int8_t *a, const int8_t *spares, uint32_t odd, unsigned logn)
{
    uint32_t last = (uint32_t)a[DEGREE(logn) - 1];
    for (size_t i = 0; i < THRESHOLD_RUN; i++) {
        uint32_t next = ct_select32(odd, last, (uint32_t)spares[i]);
        odd |= ct_sign32((next ^ last) << 31);
        last = next;
    }
    a[DEGREE(logn) - 1] = (int8_t)last;
    return odd;
}

/* Returns the mask of "all sums are within the limit". */
static inline uint32_t sum_draws(int8_t *a, const int8_t *draws,
                                 const coefficient_distribution *distribution, unsigned logn)
{
    if (distribution->log_draws == 0) {
        memcpy(a, draws, DEGREE(logn));
        return UINT32_MAX;
    }
    uint32_t excess = 0;
    for (size_t i = 0; i < DEGREE(logn); i++) {
        int32_t sum = 0;
        for (size_t k = 0; k < DEGREE(distribution->log_draws); k++) {
            sum += *draws++;
        }
        a[i] = (int8_t)sum;
        excess |= excess_over(sum, distribution->limit);
    }
    return ~ct_sign32(excess);
}

NO_INLINE ntru_verdict draw_polynomial(int8_t *a, const coefficient_distribution *distribution,
                                       unsigned logn, key_stream *stream, arena scratch)
{
    size_t count =
        DEGREE(logn + distribution->log_draws) + (distribution->mends_parity ? THRESHOLD_RUN : 0);
    int8_t *draws = TAKE(&scratch, int8_t, count);
    for (unsigned attempt = 0; attempt < MAX_PARITY_ATTEMPTS; attempt++) {
        arena rest = scratch;
        const uint8_t *words = key_stream_draw(stream, 2 * count, &rest);
        if (words == NULL) {
            return NTRU_NO_RANDOMNESS;
        }
        coefficients_from_words(draws, words, count, distribution->thresholds, distribution->range);
        uint32_t within = sum_draws(a, draws, distribution, logn), odd = has_odd_sum(a, logn);
        if (distribution->mends_parity) {
            odd = mend_parity(a, draws + DEGREE(logn), odd, logn);
        }
        if (candidate_passes(within & odd)) {
            return NTRU_ACCEPTED;
        }
    }
    return NTRU_BAD_COEFFICIENTS;
}

#endif
