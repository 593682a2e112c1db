/* Columns in a residue number system of two primes, with the NTT. Constant-time. */
#ifndef FALCON_BIGNUM_RESIDUES_H
#define FALCON_BIGNUM_RESIDUES_H

#include "bignum/columns.h"
#include "modq/ntt31.h"

#define RESIDUES_MAX_TERMS 512 /* of a column, to keep it within 2^59 */

FORCE_INLINE size_t residues_scratch(const wide_product *job)
{
    return wide_block(job->b.logn, 2 * ((size_t)job->a.limbs + job->b.limbs) + 4);
}

/* Transforms every limb of a, then of b, at the degree of b. */
static inline void residues_of_factors(wide_poly values, const wide_product *job,
                                       const prime31 *prime)
{
    size_t n = DEGREE(values.logn);
    int32_t *a = values.words, *b = wide_move(wide_row(values, job->a.limbs), job->b).words;
    if (job->shape == PRODUCT_LIFT) {
        for (size_t i = 0; i < job->a.limbs * n / 2; i++) {
            a[2 * i] = job->a.words[i];
            a[2 * i + 1] = 0;
        }
    } else {
        wide_move(a, job->a);
    }
    for (size_t i = 1; job->shape != PRODUCT_PLAIN && i < job->b.limbs * n; i += 2) {
        b[i] = -b[i];
    }
    for (size_t limb = 0; limb < values.limbs; limb++) {
        ntt31_forward(wide_row(values, limb), values.logn, prime);
    }
}

static inline void residues_of_column(int32_t *out, wide_poly values, const wide_product *job,
                                      size_t column, const prime31 *prime)
{
    size_t first = product_first_term(job, column), end = first + product_terms(job, column);
    memset(out, 0, sizeof(int32_t) << values.logn);
    for (size_t limb = first; limb < end; limb++) {
        ntt31_multiply_add(out, wide_row(values, limb),
                           wide_row(values, job->a.limbs + column - limb), values.logn, prime);
    }
    if (first < end) {
        ntt31_inverse(out, values.logn, prime);
    }
}

/* The integer within 2^59 that has these centred residues. Its multiple of the first prime is
 * below p/4, and the product below 3p/4, so the two are equal and not merely congruent. */
FORCE_INLINE int64_t residues_join(int32_t first, int32_t second)
{
    return first + (int64_t)NTT31_P0 * mod31_multiply(second - first, NTT31_JOIN, primes31[1]);
}

NO_INLINE uint32_t product_by_residues(const wide_product *shared, arena scratch)
{
    const wide_product job = *shared;
    size_t n = DEGREE(job.out.logn), step = job.shape == PRODUCT_NORM ? 2 : 1;
    wide_poly values[2];
    int32_t *residues[2];
    for (size_t k = 0; k < 2; k++) {
        values[k] = wide_take(&scratch, job.b.logn, (size_t)job.a.limbs + job.b.limbs);
        residues[k] = wide_take(&scratch, job.b.logn, 1).words;
        residues_of_factors(values[k], shared, &primes31[k]);
    }
    int64_t *sums = TAKE(&scratch, int64_t, n);
    memset(sums, 0, n * sizeof *sums);
    uint32_t lost = 0;
    for (size_t column = product_first_column(&job); column < product_end_column(&job); column++) {
        for (size_t k = 0; k < 2; k++) {
            residues_of_column(residues[k], values[k], shared, column, &primes31[k]);
        }
        for (size_t i = 0; i < n; i++) {
            sums[i] += residues_join(residues[0][step * i], residues[1][step * i]);
            lost |= product_settle(&job, column, i, &sums[i]);
        }
    }
    for (size_t i = 0; i < n; i++) {
        lost |= product_leftover(sums[i]);
    }
    return lost;
}

#endif
