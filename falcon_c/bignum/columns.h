/* A product of wide polynomials, column by column. Column s is the sum of the polynomial products
 * of limb l of a and limb s - l of b. Constant-time. */
#ifndef FALCON_BIGNUM_COLUMNS_H
#define FALCON_BIGNUM_COLUMNS_H

#include "bignum/wide.h"

#define PRODUCT_GUARD_COLUMNS 2 /* lower ones move the result by far less than a unit */

typedef enum {
    PRODUCT_PLAIN, /* out(x) = a(x) b(x) */
    PRODUCT_NORM,  /* out(x^2) = a(x) b(-x), with b = a */
    PRODUCT_LIFT   /* out(x) = a(x^2) b(-x) */
} product_shape;

/* out overlaps neither factor. */
typedef struct {
    wide_poly out, a, b;
    product_shape shape;
    int dropped_limbs; /* divides by 2^LIMB_BITS this often, to within a unit; may be negative */
    bool adds;         /* adds to out. Required if dropped_limbs < 0 */
    bool wraps;        /* what exceeds out is not an overflow, and is not computed */
} wide_product;

FORCE_INLINE size_t product_first_column(const wide_product *job)
{
    int first = job->dropped_limbs - PRODUCT_GUARD_COLUMNS;
    return first > 0 ? (size_t)first : 0;
}

FORCE_INLINE size_t product_end_column(const wide_product *job)
{
    int kept = job->dropped_limbs + job->out.limbs, all = job->a.limbs + job->b.limbs - 1;
    return (size_t)(job->wraps || kept > all ? kept : all);
}

/* The limbs of a that count in a column start here, and there are product_terms() of them. */
FORCE_INLINE size_t product_first_term(const wide_product *job, size_t column)
{
    return smaller_size(larger_size(column + 1, job->b.limbs) - job->b.limbs, job->a.limbs);
}

FORCE_INLINE size_t product_terms(const wide_product *job, size_t column)
{
    return smaller_size(column + 1, job->a.limbs) - product_first_term(job, column);
}

/* Settles a column of one coefficient: sum holds it and the carry, and becomes the next carry.
 * Returns nonzero if it lies above out and is not empty. */
FORCE_INLINE uint32_t product_settle(const wide_product *job, size_t column, size_t index,
                                     int64_t *sum)
{
    int limb = (int)column - job->dropped_limbs;
    if (limb < 0 || limb >= job->out.limbs) {
        uint32_t lost = (uint32_t)limb_split(sum);
        return limb < 0 ? 0 : lost;
    }
    int32_t *word = wide_row(job->out, (size_t)limb) + index;
    if (job->adds) {
        *sum += *word;
    }
    *word = limb_split(sum);
    return 0;
}

FORCE_INLINE uint32_t product_leftover(int64_t carry)
{
    return (uint32_t)carry | (uint32_t)(carry >> 32);
}

#endif
