/* The Gram matrix B B* of the basis with rows (g, -f) and (G, -F). Two polynomials describe it:
 *
 *     a = f f* + g g*,    b = F f* + G g*.
 *
 * Its LDL* decomposition is D00 = a, L10 = b / a and, since the determinant is q^2, D11 = q^2 / a.
 * Both are computed exactly, mod q and mod p, and only then taken to the Fourier domain.
 * Secret: everything. */
#ifndef FALCON_SIGN_GRAM_H
#define FALCON_SIGN_GRAM_H

#include "modq/exact.h"
#include "real/fft.h"
#include "sign/objects.h"

/* The NTT values of X x*. The adjoint has the values of x, reversed. */
static inline void gram_term(int16_t *restrict out, int16_t *restrict adjoint, const int8_t *X,
                             const int8_t *x, unsigned logn, modulus m)
{
    mod_values_of(out, x, logn, m);
    for (size_t i = 0; i < DEGREE(logn); i++) {
        adjoint[i] = out[DEGREE(logn) - 1 - i];
    }
    if (X != x) {
        mod_values_of(out, X, logn, m);
    }
    mod_multiply(out, adjoint, logn, m);
}

/* The n coefficients of X f* + Y g* mod q, and then mod p. `spare` has room for as many. */
NO_INLINE void gram_residues(int16_t *residues, int16_t *spare, const int8_t *X, const int8_t *Y,
                             const key_parts *key, unsigned logn)
{
    size_t n = DEGREE(logn);
    for (modulus m = MOD_Q; m <= MOD_P; m++, residues += n) {
        gram_term(residues, spare + n, X, key->f, logn, m);
        gram_term(spare, spare + n, Y, key->g, logn, m);
        mod_sum_coefficients(residues, spare, logn, m);
    }
}

/* The n/2 values of a, which are real. Meaningless if a's constant term exceeds 2^15 - 1, which
 * bounds the others. Takes one diagonal_block. */
NO_INLINE void gram_diagonal(real *values, const key_parts *key, unsigned logn, arena scratch)
{
    size_t n = DEGREE(logn);
    int16_t *residues = (int16_t *)values, *a = TAKE(&scratch, int16_t, 2 * n);
    gram_residues(residues, a, key->f, key->g, key, logn);
    for (size_t i = 0; i < n; i++) {
        a[i] = (int16_t)exact_from_residues(residues[i], residues[n + i]);
    }
    fft_self_adjoint(values, a, a + n, logn);
}

/* The values of b, whose coefficients are below 2^20. Takes no other memory. */
NO_INLINE void gram_cross(cplx *values, const key_parts *key, unsigned logn)
{
    size_t n = DEGREE(logn);
    int16_t *residues = (int16_t *)values;
    int32_t *b = (int32_t *)values + n;
    gram_residues(residues, residues + 2 * n, key->F, key->G, key, logn);
    for (size_t i = 0; i < n; i++) {
        b[i] = exact_from_residues(residues[i], residues[n + i]);
    }
    fft_from_upper_half(values, logn);
}

#endif
