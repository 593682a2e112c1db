/* Entries of the Gram matrix of a basis, exactly. Constant-time. */
#ifndef FALCON_SOLVER_GRAM_H
#define FALCON_SOLVER_GRAM_H

#include "solver/solve.h"

typedef enum {
    BASIS_SHORT_ROW, /* (f, g) */
    BASIS_LONG_ROW   /* (F, G) */
} basis_row;

static inline void gram_load(int32_t *out, const ntru_basis *basis, basis_row row, size_t column,
                             unsigned logn)
{
    if (row == BASIS_SHORT_ROW) {
        narrow_from_int8(out, column == 0 ? basis->f : basis->g, logn);
    } else {
        narrow_from_int16(out, column == 0 ? basis->F : basis->G, 1, logn);
    }
}

/* Replaces a(x) by factor * a(1/x). */
static inline void gram_adjoint(int32_t *a, int32_t factor, unsigned logn)
{
    a[0] *= factor;
    for (size_t i = 1, j = DEGREE(logn) - 1; i <= j; i++, j--) {
        int32_t low = a[i], high = a[j];
        a[i] = -factor * high;
        a[j] = -factor * low;
    }
}

/* weight * a0 b0* + a1 b1*, for rows a and b. Requires: the result is below 2^30.
 * Takes two blocks of 4n bytes. */
NO_INLINE void gram_entry(int32_t *out, const ntru_basis *basis, basis_row a, basis_row b,
                          int32_t weight, unsigned logn, arena scratch)
{
    int32_t *left = TAKE(&scratch, int32_t, DEGREE(logn));
    int32_t *right = TAKE(&scratch, int32_t, DEGREE(logn));
    memset(out, 0, sizeof(int32_t) << logn);
    for (size_t column = 0; column < 2; column++) {
        gram_load(left, basis, a, column, logn);
        gram_load(right, basis, b, column, logn);
        gram_adjoint(right, column == 0 ? weight : 1, logn);
        narrow_multiply_add(out, left, right, logn, primes31);
    }
    ntt31_inverse(out, logn, primes31);
}

/* The mask of "no magnitude exceeds the limit". */
static inline uint32_t all_within(const int32_t *a, size_t count, int32_t limit)
{
    uint32_t excess = 0;
    for (size_t i = 0; i < count; i++) {
        excess |= excess_over(a[i], limit);
    }
    return ~ct_sign32(excess);
}

#endif
