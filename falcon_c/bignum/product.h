/* Products of wide polynomials modulo x^n + 1: by the schoolbook or, at high degrees and if there
 * is room, by residues. Both are exact, so the choice changes no result. Constant-time. */
#ifndef FALCON_BIGNUM_PRODUCT_H
#define FALCON_BIGNUM_PRODUCT_H

#include "base/kernels.h"
#include "bignum/residues.h"
#include "bignum/schoolbook.h"

/* Returns the mask of "the result fits out", which means nothing if the product wraps.
 * Requires: product_scratch(); at most 4096 words in a or in b. */
static inline uint32_t wide_multiply(const wide_product *job, arena scratch)
{
    size_t terms = smaller_size(job->a.limbs, job->b.limbs) << job->a.logn;
    bool by_residues = job->b.logn >= PRODUCT_NTT_MIN_LOGN && terms <= RESIDUES_MAX_TERMS &&
                       residues_scratch(job) <= scratch.left;
    return ~ct_nonzero32(by_residues ? product_by_residues(job, scratch)
                                     : product_by_schoolbook(job, scratch));
}

#endif
