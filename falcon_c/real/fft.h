/* FFT and invFFT: mergefft, applied from single slots upwards, and back. Slots are as in
 * real/poly.h. */
#ifndef FALCON_REAL_FFT_H
#define FALCON_REAL_FFT_H

#include "base/scheme.h"
#include "real/poly.h"
#include "tables/fft_order.h"

#define FFT_SLOTS(logn) (DEGREE(logn) / 2)

/* Fully split, slot k holds coefficients i and i + n/2 as its real and imaginary parts, where
 * i = fft_reversed(k) and k = fft_reversed(i). */
FORCE_INLINE size_t fft_reversed(size_t index, unsigned logn)
{
    return (size_t)fft_bit_reversal[index] >> (MAX_LOGN - logn);
}

/* Where coefficient i lies before fft_forward and after fft_inverse. */
FORCE_INLINE real *fft_coefficient(cplx *poly, size_t i, unsigned logn)
{
    cplx *slot = &poly[fft_reversed(i & (FFT_SLOTS(logn) - 1), logn)];
    return i < FFT_SLOTS(logn) ? &slot->re : &slot->im;
}

FORCE_INLINE void fft_merge_level(cplx *poly, size_t slots, size_t half)
{
    for (size_t at = 0; at < slots; at += 2 * half) {
        poly_merge(poly + at, half);
    }
}

NO_INLINE void fft_forward(cplx *poly, unsigned logn)
{
    size_t slots = FFT_SLOTS(logn);
    /* The shortest runs are named, so that their loops vanish. */
    if (slots > 1) {
        fft_merge_level(poly, slots, 1);
    }
    if (slots > 2) {
        fft_merge_level(poly, slots, 2);
    }
    for (size_t half = 4; half < slots; half *= 2) {
        fft_merge_level(poly, slots, half);
    }
}

static inline void fft_inverse(cplx *poly, unsigned logn)
{
    for (size_t half = FFT_SLOTS(logn) / 2; half > 0; half /= 2) {
        for (size_t at = 0; at < FFT_SLOTS(logn); at += 2 * half) {
            poly_split(poly + at, half);
        }
    }
}

static inline void fft_from_small(cplx *poly, const int8_t *coefficients, unsigned logn)
{
    const int8_t *upper = coefficients + FFT_SLOTS(logn);
    for (size_t i = 0; i < FFT_SLOTS(logn); i++) {
        poly[fft_reversed(i, logn)] = cplx_from_ints(coefficients[i], upper[i]);
    }
    fft_forward(poly, logn);
}

static inline void fft_from_int16(cplx *poly, const int16_t *coefficients, unsigned logn)
{
    const int16_t *upper = coefficients + FFT_SLOTS(logn);
    for (size_t i = 0; i < FFT_SLOTS(logn); i++) {
        poly[fft_reversed(i, logn)] = cplx_from_ints(coefficients[i], upper[i]);
    }
    fft_forward(poly, logn);
}

/* The same for int32_t coefficients that fill the upper half of the polynomial's own memory. Put in
 * the order of the slots, each is read before the growing slots reach it. */
NO_INLINE void fft_from_upper_half(cplx *poly, unsigned logn)
{
    size_t slots = FFT_SLOTS(logn);
    int32_t *coefficients = (int32_t *)poly + 2 * slots;
    for (size_t i = 0; i < 2 * slots; i++) {
        size_t to = 2 * fft_reversed(i & (slots - 1), logn) + (i >= slots);
        if (i < to) {
            int32_t other = coefficients[to];
            coefficients[to] = coefficients[i];
            coefficients[i] = other;
        }
    }
    for (size_t k = 0; k < slots; k++) {
        int32_t pair[2];
        memcpy(pair, coefficients + 2 * k, sizeof pair);
        cplx slot = cplx_from_ints(pair[0], pair[1]);
        memcpy(poly + k, &slot, sizeof slot);
    }
    fft_forward(poly, logn);
}

/* The n/2 real values of a self-adjoint polynomial a, for under half the work of an FFT.
 *
 * Its terms of even degree are self-adjoint, in x^2. Those of degree 3 mod 4 are the adjoint of
 * those of degree 1 mod 4, which are x u(x^4) for a polynomial u. So a(w) = even(w^2) + 2 Re(w
 * u(w^4)). The root i w has the same u, and takes the imaginary part. `spare` has room for n/8
 * slots.
 */
NO_INLINE void fft_self_adjoint(real *values, const int16_t *a, void *spare, unsigned logn)
{
    values[0] = real_from_int(a[0]);
    if (logn >= 2) { /* u is a constant */
        real odd = real_mul(real_from_int((int64_t)2 * a[DEGREE(logn) / 4]), fft_roots[1].re);
        real_add_sub(values[0], odd, &values[0], &values[1]);
    }
    for (unsigned log_u = 1; log_u + 2 <= logn; log_u++) {
        cplx *u = spare;
        size_t half = DEGREE(log_u), quarter = half / 2, stride = DEGREE(logn - log_u);
        for (size_t j = 0; j < quarter; j++) {
            const int16_t *term = a + stride / 4 + j * stride;
            u[fft_reversed(j, log_u)] = cplx_from_ints(2 * term[0], 2 * term[FFT_SLOTS(logn)]);
        }
        fft_forward(u, log_u);
        poly_mul(u, fft_roots + half, quarter);
        for (size_t k = 0; k < quarter; k++) {
            real *turned = values + quarter + k;
            real_add_sub(values[k], u[k].re, &values[k], &values[half + k]);
            real_add_sub(turned[0], u[k].im, &turned[half], &turned[0]);
        }
    }
}

#endif
