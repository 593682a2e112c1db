/* The Gram matrix B B* of the basis with rows (g, -f) and (G, -F). Two polynomials describe it:
 *
 *     a = f f* + g g*,    b = F f* + G g*.
 *
 * Its LDL* decomposition is D00 = a, L10 = b / a and, since the determinant is q^2, D11 = q^2 / a.
 * Both are computed exactly with integers, and only then taken to the Fourier domain.
 * Secret: everything. */
#ifndef FALCON_SIGN_GRAM_H
#define FALCON_SIGN_GRAM_H

#include "real/fft.h"
#include "sign/exact.h"
#include "sign/objects.h"

/* Adds the first half of the NTT values of x x*. The adjoint has the same values, reversed. */
static inline void gram_add_norm(int32_t *sum, const int8_t *x, unsigned logn, arena scratch)
{
    size_t half = DEGREE(logn) / 2;
    int32_t *values = TAKE(&scratch, int32_t, 2 * half);
    exact_from_small(values, x, logn);
    for (size_t i = 0; i < half / 2; i++) {
        int32_t last = values[2 * half - 1 - i];
        values[2 * half - 1 - i] = values[half + i];
        values[half + i] = last;
    }
    exact_multiply_add(sum, values, values + half, logn - 1);
}

/* The n/2 values of a, which are real. Meaningless if a's constant term exceeds 2^15 - 1, which
 * bounds the others. The scratch is gram_scratch(). */
NO_INLINE void gram_diagonal(real *values, const int8_t *f, const int8_t *g, unsigned logn,
                             arena scratch)
{
    size_t n = DEGREE(logn);
    int32_t *a = (int32_t *)values; /* n integers take the room of n/2 reals */
    memset(a, 0, sizeof *a * n / 2);
    gram_add_norm(a, f, logn, scratch);
    gram_add_norm(a, g, logn, scratch);
    for (size_t i = 0; i < n / 2; i++) {
        a[n - 1 - i] = a[i];
    }
    exact_coefficients(a, logn);

    int16_t *narrow = TAKE(&scratch, int16_t, n);
    for (size_t i = 0; i < n; i++) {
        narrow[i] = (int16_t)a[i];
    }
    fft_self_adjoint(values, narrow, TAKE(&scratch, cplx, n / 8), logn);
}

/* Adds the NTT values of (X + sign x*)^2. */
static inline void gram_add_square(int32_t *sum, int32_t *term, const int8_t *X, const int8_t *x,
                                   int32_t sign, unsigned logn)
{
    term[0] = X[0] + sign * x[0];
    for (size_t i = 1; i < DEGREE(logn); i++) {
        term[i] = X[i] - sign * x[DEGREE(logn) - i];
    }
    exact_values(term, logn);
    exact_multiply_add(sum, term, term, logn);
}

/* The values of b, with no other memory. A product is a difference of two squares, over 4, and so
 * needs room for one operand only. */
NO_INLINE void gram_cross(cplx *values, const key_parts *key, unsigned logn)
{
    size_t n = DEGREE(logn);
    int32_t *term = (int32_t *)values, *b = term + n;
    memset(b, 0, sizeof *b * n);
    gram_add_square(b, term, key->F, key->f, -1, logn);
    gram_add_square(b, term, key->G, key->g, -1, logn);
    exact_negate(b, logn);
    gram_add_square(b, term, key->F, key->f, 1, logn);
    gram_add_square(b, term, key->G, key->g, 1, logn);
    exact_coefficients(b, logn);
    for (size_t i = 0; i < n; i++) {
        b[i] >>= 2;
    }
    fft_from_upper_half(values, logn);
}

#endif
