/* Columns by the schoolbook. A window holds b, or its even or odd half for a lift, with limbs and
 * coefficients reversed and rotated so that a column of one coefficient is a single dot product
 * with the words of a. Constant-time. */
#ifndef FALCON_BIGNUM_SCHOOLBOOK_H
#define FALCON_BIGNUM_SCHOOLBOOK_H

#include "bignum/columns.h"

/* The least scratch of a product. */
FORCE_INLINE size_t product_scratch(unsigned a_logn, size_t b_limbs)
{
    return wide_block(a_logn, b_limbs + 1);
}

/* Sets the window for coefficient 0. */
static inline void window_fill(int32_t *window, const wide_product *job, size_t parity)
{
    size_t n = DEGREE(job->a.logn), step = job->shape == PRODUCT_LIFT ? 2 : 1;
    size_t twisted = job->shape != PRODUCT_PLAIN;
    for (size_t limb = job->b.limbs; limb-- > 0; window += n) {
        const int32_t *row = wide_row(job->b, limb);
        window[0] = parity ? -row[1] : row[0];
        for (size_t i = 1, at = step * (n - 1) + parity; i < n; i++, at -= step) {
            window[i] = at & twisted ? row[at] : -row[at];
        }
    }
}

/* Moves on to the next coefficient, by starting one word earlier. */
FORCE_INLINE int32_t *window_advance(int32_t *window, size_t n, size_t limbs)
{
    window--;
    for (size_t at = 0; at < limbs * n; at += n) {
        window[at] = -window[at + n];
    }
    return window;
}

FORCE_INLINE uint32_t schoolbook_coefficient(const wide_product *job, const int32_t *window,
                                             size_t index)
{
    unsigned logn = job->a.logn;
    uint32_t lost = 0;
    int64_t sum = 0;
    for (size_t column = product_first_column(job); column < product_end_column(job); column++) {
        size_t first = product_first_term(job, column), terms = product_terms(job, column);
        if (terms > 0) {
            const int32_t *facing = window + ((job->b.limbs - 1 + first - column) << logn);
            sum += limbs_dot(wide_row(job->a, first), facing, terms << logn);
        }
        lost |= product_settle(job, column, index, &sum);
    }
    return lost | product_leftover(sum);
}

NO_INLINE uint32_t product_by_schoolbook(const wide_product *shared, arena scratch)
{
    const wide_product job = *shared; /* a copy, which stores to out cannot change */
    size_t n = DEGREE(job.a.logn), halves = job.shape == PRODUCT_LIFT ? 2 : 1;
    int32_t *start = wide_take(&scratch, job.a.logn, job.b.limbs + 1U).words + n;
    uint32_t lost = 0;
    for (size_t parity = 0; parity < halves; parity++) {
        int32_t *window = start;
        window_fill(window, &job, parity);
        for (size_t index = parity; index < DEGREE(job.out.logn); index += halves) {
            lost |= schoolbook_coefficient(&job, window, index);
            window = window_advance(window, n, job.b.limbs);
            if (job.shape == PRODUCT_NORM) {
                window = window_advance(window, n, job.b.limbs);
            }
        }
    }
    return lost;
}

#endif
